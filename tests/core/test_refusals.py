import re
from html import escape

import pytest
from support import CATS, CSP, FISH, FOL

from nesy_reason import Reply, Result, run_program, solve
from nesy_reason.core.diagnostics import Diagnostic, Status

MAMMALS = "No mammal is a fish"


def solved(reply, text=CATS, question=FISH, **settings):
    settings = {"language": "fol", "max_repairs": 0} | settings
    return solve(text, question, model=lambda _: reply, **settings)


def lead(result):
    return result.explain().splitlines()[0]


def is_one_sentence(text):
    return text.endswith(".") and not re.search(r"\. [A-Z]", re.sub("“.*?”", "", text))


@pytest.mark.parametrize("status", [status for status in Status if status != "ok"])
def test_every_status_leads_with_a_cause_and_a_remedy(status):
    result = Result(status=status)
    assert lead(result).startswith(f"No answer ({status}): ") and "; " in lead(result)
    assert is_one_sentence(lead(result))
    assert escape(lead(result)) in result._repr_html_()


@pytest.mark.parametrize(
    ("reply", "text", "words"),
    [
        (FOL.replace("¬Fish", "Fish"), CATS, [f"“{MAMMALS}”", '"not"', "reword"]),
        (FOL.replace("∀x (Mammal(x) → ¬Fish(x))\n", ""), CATS, [f"“{MAMMALS}” was left out"]),
        (FOL.replace("¬Fish(x))", f"¬ ::: {MAMMALS}."), CATS, [f"“{MAMMALS}” could not be read"]),
        ("I cannot say.", CATS, ["could not be read or run", "stronger model"]),
        (
            "Premises:\nCat(tom)\n¬Cat(tom)\nConclusion:\nFish(tom)",
            "Tom is a cat. Tom is not a cat.",
            ["“Tom is a cat”", "“Tom is not a cat”", "contradict each other", "correct the text"],
        ),
        (Reply("Premises:", stop_reason="length"), CATS, ["cut off", "raise max_tokens"]),
    ],
)
def test_the_lead_is_in_the_users_terms(reply, text, words):
    said = lead(solved(reply, text))
    assert is_one_sentence(said) and all(part in said for part in words), said


def test_a_program_of_the_users_own_is_theirs_to_correct():
    said = lead(run_program(FOL.replace("Cat(tom)", "Cat(tom"), "fol"))
    assert "line 4" in said and "model" not in said
    assert "options A and B both fit" in lead(
        run_program(CSP.replace("ann == 3", "bo == 2"), "csp")
    )


def test_several_findings_about_one_sentence_quote_it_once():
    about = {"severity": "error", "sentence": "Tom is a cat."}
    found = (
        Diagnostic(code="lost", message="No 3 in: Tom is a cat.", doubt="{it} lost a 3", **about),
        Diagnostic(code="my-check", message="It is odd.", line=2, **about),
        Diagnostic(code="my-check", message="It is odd.", line=3, **about),
    )
    shown = Result(status="suspect", diagnostics=found).explain()
    assert shown.count("Tom is a cat") == shown.count("It is odd") == 1


def test_a_plug_ins_check_leads_in_its_own_words():
    found = Diagnostic(severity="error", code="own", message="It is odd.", sentence="Tom is a cat.")
    said = lead(Result(status="suspect", diagnostics=(found,)))
    assert "the translation of “Tom is a cat” is doubtful (it is odd); reword it" in said


def test_a_note_that_changed_nothing_shows_only_when_verbose():
    result = solved(FOL, f"{CATS} Rex barks.")
    assert result.answer == "False" and result.diagnostics
    assert "Notes" not in result.explain() + result._repr_html_()
    assert all(str(found) in result.explain(verbose=True) for found in result.diagnostics)


def test_a_mend_shows_only_if_the_answer_rests_on_it():
    text = f"{CATS} All dogs bark. Rex is a dog."
    program = FOL.replace("Cat(tom)", "Cat(tom)\n∀x (Dogs(x) → Bark(x))\nDog(rex)")
    idle = solved(program, text)
    used = solved(program.replace("Fish(tom)", "Bark(rex)"), text, "Rex barks.")
    assert (idle.answer, used.answer) == ("False", "True")
    assert "mend-" in idle.explain(verbose=True) and "mend-" not in idle.explain()
    assert "mend-" in used.explain()


def test_checks_that_did_not_run_are_shown():
    program = "Premises:\nKatze(tom) ::: Tom ist eine Katze.\nConclusion:\nKatze(tom)"
    text = "Tom ist eine Katze. Jede Katze schläft gern und frisst viel."
    assert "checks-not-run" in solved(program, text, "Ist Tom eine Katze?").explain()


def test_an_assumed_line_is_shown_in_words():
    program = "Premises:\nCat(tom)\n∀x (Cat(x) → Animal(x)) ::: assumed\nConclusion:\nAnimal(tom)"
    shown = solved(program, "Tom is a cat.", "Tom is an animal.").explain()
    assert "Assuming:\n  If something is a cat, then it is an animal.\n     line 3: ∀x" in shown


def test_a_word_that_was_read_as_another_is_shown_with_its_sentence():
    text = "Ann gets a bonus. Everyone who receives a bonus is happy."
    program = """Premises:
Gets(ann, bonus) ::: Ann gets a bonus.
∀x (Gets(x, bonus) → Happy(x)) ::: Everyone who receives a bonus is happy.
Conclusion:
Happy(ann)"""
    shown = solved(program, text, "Ann is happy.").explain()
    assert '"receives" is read as Gets.\n     in “Everyone who receives a bonus is happy”' in shown
    assert shown.count("is read as") == 1


def test_the_command_line_has_a_flag_for_idle_notes(tmp_path, nesy_here):
    (tmp_path / "cats.fol").write_text(
        FOL.replace("Cat(tom)", "Cat(tom)\nDog(a)\nDog(a, b)"), "utf-8"
    )
    runs = [nesy_here("run", tmp_path / "cats.fol", *flags) for flags in ([], ["--verbose"])]
    quiet, verbose = (done.stdout + done.stderr for done in runs)
    assert quiet.startswith("False") and "mixed-arity" not in quiet and "mixed-arity" in verbose
