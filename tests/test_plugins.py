"""Extending the library from outside: a new kind of program, and a user's own checks and mends."""

import pytest
from support import CATS, FISH, FIXTURES, FOL, Script, codes

from nesy_reason import Answer, ConversionError, Translator, UsageError, convert, run_program, solve
from nesy_reason.plugins import EVERY_KIND, Check, Finding, Mend, Problem, Repair, Verdict
from nesy_reason.testing import check_check, check_language, check_solver

TEXT = "Ann has 2 plums. Bo has 3 plums. Cy has 4 figs."
ASKED = "There are 5 plums."
TALLY = """Counts:
2 plums ::: Ann has 2 plums.
3 plums ::: Bo has 3 plums.
4 figs ::: Cy has 4 figs.
Total:
5 plums
"""
MISCOUNTED = TALLY.replace("3 plums :", "8 plums :")


@pytest.fixture
def tally(monkeypatch):
    """As if the package in the fixtures were installed."""
    monkeypatch.syspath_prepend(FIXTURES / "tally_plugin")


def test_a_new_kind_is_solved_and_traced(tally):
    result = solve(TEXT, ASKED, language="tally", model=Script(TALLY))
    assert (result.answer, result.solver) == ("True", "counter")
    assert [step.sentence for step in result.proof] == ["Ann has 2 plums.", "Bo has 3 plums."]


def test_its_check_withholds_only_what_the_answer_rests_on(tally):
    result = solve(TEXT, ASKED, language="tally", model=Script(MISCOUNTED), max_repairs=0)
    assert (result.status, result.candidate, codes(result)) == ("suspect", "False", ["miscount"])
    aside = solve(
        TEXT, ASKED, language="tally", model=Script(TALLY.replace("4 figs :", "9 figs :"))
    )
    assert (aside.answer, codes(aside)) == ("True", ["miscount"])


def test_its_check_asks_for_a_repair(tally):
    model = Script(MISCOUNTED, TALLY)
    assert solve(TEXT, ASKED, language="tally", model=model).answer == "True"
    assert "does not say 8" in model.seen[1][-1]["content"]


def test_what_does_not_know_the_kind_refuses_it(tally):
    assert codes(run_program(TALLY, "tally", "z3")) == ["unsupported"]
    with pytest.raises(ConversionError, match="a tally program"):
        convert(TALLY, "tally", "fol")


def test_it_passes_the_contracts(tally):
    check_language("tally")
    check_solver("counter")
    faithful, faulty = ((TEXT, ASKED, reply, "tally") for reply in (TALLY, MISCOUNTED))
    check_check("miscount", faithful=[faithful], faulty=[faulty])


class NoFish(Check):
    code, withholds, repair = "no-fish", EVERY_KIND, Repair.NEVER

    def find(self, alignment):
        for statement in alignment.uses.predicates.get("Fish", []):
            yield Finding("We do not speak of fish.", statement.line)


def test_a_users_check_runs_beside_the_built_in_ones():
    model = Script(FOL)
    result = solve(CATS, FISH, model=model, checks=[NoFish()])
    assert (result.status, result.candidate, len(model.seen)) == ("suspect", "False", 1)
    dropped = Script(FOL.replace("Cat(tom)\n", ""))
    assert {"no-fish", "sentence-not-translated"} <= set(
        codes(solve(CATS, FISH, translator=Translator(model=dropped, checks=[NoFish()])))
    )


def test_a_users_mend_changes_the_program_and_says_so():
    class Untranslate(Mend):
        code = "mend-german"

        def apply(self, edit):
            fact = edit.language.parse_snippet("Cat(tom)")[0]
            edit.replace(2, fact, "Katze was read as Cat.")

    result = solve(
        CATS, FISH, model=Script(FOL.replace("Cat(tom", "Katze(tom")), checks=[Untranslate()]
    )
    assert (result.answer, codes(result), result.program) == ("False", ["mend-german"], FOL)


@pytest.mark.parametrize("checks", ["yes", [len], [NoFish], 1])
def test_what_is_no_check_is_refused(checks):
    with pytest.raises(UsageError, match="checks"):
        solve(CATS, FISH, model=Script(FOL), checks=checks)


def test_attempt_takes_a_judge_in_place_of_the_solver():
    translator, verdict = Translator(model=Script(FOL)), Verdict(answer=Answer.TRUE)
    best = translator.attempt(Problem.of(CATS, FISH), translator.transcript(), lambda *_: verdict)
    assert (best.status, best.verdict, best.reading.text) == ("ok", verdict, FOL)
