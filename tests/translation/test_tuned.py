"""The tuned translator's notation, grammar and strategy. The scripted model tests wiring alone."""

import pytest
from grammar_support import accepts
from support import codes

from nesy_reason import Model, Reply, Theory, UsageError, solve
from nesy_reason.models.local.tuned import TunedModel
from nesy_reason.translation.tuned import notation
from nesy_reason.translation.tuned.certainty import Bar, Written
from nesy_reason.translation.tuned.grammar import line_grammar

VANS = "Hello! Every courier owns a van. Mira is a courier."
LINES = ("none", "courier(x) -> owns_van(x)", "courier(mira)")


class Scripted(Model):
    takes_grammar = True
    default_strategy, only_language = TunedModel.default_strategy, TunedModel.only_language
    advice = TunedModel.advice

    def __init__(self, *lines):
        self.lines, self.requests = list(lines), []

    def generate(self, request):
        self.requests.append(request)
        line = self.lines.pop(0)
        formula, probability = (line, 1.0) if isinstance(line, str) else line
        written = notation.completion(formula, document=request.messages[0]["content"])
        return Reply(written.rstrip("\n"), probability=probability)


@pytest.mark.parametrize(
    ("formula", "assumptions"),
    [
        ("~exists x.(red_car(x) & ~(top_speed(x) > 2.5))", []),
        ("finds_key(zoë) | room(room_4)", []),
        ("find total_cost / 2", ["total_cost = cost(a_tent) + 12", "hours = 60"]),
    ],
)
def test_a_formula_survives_the_notation_and_its_grammar_takes_it(formula, assumptions):
    written = notation.completion(formula, assumptions, "Find Zoë in Room 4. Assume a RED car.")
    assert "_" not in written and notation.read(written) == (formula, assumptions)
    assert accepts(line_grammar("", {}, is_question=True, may_assume=True), written)


@pytest.mark.parametrize(
    ("formula", "is_taken"),
    [
        ("owns_van(mira)", True),
        ("owns_van(mira, bo)", False),
        ("owns(mira, bo) & owns_vans(mira, bo)", True),
        ("price(van) = 12450.50 * 0.175", True),
        ("price(van) = 12540.50", False),
        ("price(van = 3", False),
        ("assume a = 3; b", False),
    ],
)
def test_the_grammar_holds_arities_long_numerals_and_brackets(formula, is_taken):
    text = "It costs $12,450.50, with 17.5% tax."
    grammar = line_grammar(text, {"owns van": 1}, is_question=True, may_assume=False)
    assert accepts(grammar, notation.completion(formula)) == is_taken


def test_each_sentence_continues_one_text():
    model = Scripted(*LINES, "owns_van(mira)")
    result = solve(VANS, "Does Mira own a van?", model=model)
    assert result.answer == "True" and "free-variable" not in codes(result)
    assert sorted(step.sentence for step in result.proof) == [
        "Every courier owns a van.",
        "Mira is a courier.",
    ]
    assert model.requests[-1].messages[0]["content"] == (
        "\n Hello! ==> none\n"
        " Every courier owns a van. ==> courier( x) -> owns van( x)\n"
        " Mira is a courier. ==> courier( Mira)\n"
        " Question: Does Mira own a van? ==>"
    )


def test_an_assumption_comes_with_the_question_and_is_shown():
    last = "assume minutes(film) = 60 * hours(film); find minutes(film)"
    model = Scripted("hours(film) = 2", last)
    result = solve("The film lasts 2 hours.", "How many minutes is the film?", model=model)
    assert result.value == 120
    assert [step.statement for step in result.assumptions] == ["minutes(film) = 60 * hours(film)"]


def test_a_proof_from_an_unsure_line_is_withheld_and_larger_models_are_named():
    script = (*LINES, ("owns_van(mira)", 0.001))
    result = solve(VANS, "Does Mira own a van?", model=Scripted(*script))
    assert (result.status, result.candidate) == ("suspect", "True")
    assert "unsure-translation" in codes(result) and "model='local'" in result.explain()
    assert (
        solve(VANS, "Does Mira own a van?", model=Scripted(*script), checks=False).answer == "True"
    )


def test_an_unsure_line_withholds_unknown_but_no_proof_that_does_without_it():
    script = (("none", 0.001), *LINES[1:])
    proved = solve(VANS, "Does Mira own a van?", model=Scripted(*script, "owns_van(mira)"))
    unknown = solve(VANS, "Does Bo own a van?", model=Scripted(*script, "owns_van(bo)"))
    assert (proved.answer, unknown.status) == ("True", "suspect")


def test_only_the_faulty_line_is_sampled_again():
    model = Scripted(*LINES, "owns_van(x)", "owns_van(mira)")
    assert solve(VANS, "Does Mira own a van?", model=model).answer == "True"
    assert [request.temperature > 0 for request in model.requests] == [False] * 4 + [True]


def test_a_question_to_a_theory_sees_the_related_lines():
    model = Scripted(*LINES, "owns_van(mira)")
    assert Theory.from_text(VANS, model=model).ask("Does Mira own a van?").answer == "True"
    shown = model.requests[-1].messages[0]["content"]
    assert "Every courier owns a van. ==> courier( x) -> owns van( x)\n" in shown


@pytest.mark.parametrize("settings", [{"language": "asp"}, {"options": ["A) Mira", "B) Bo"]}])
def test_what_it_was_not_tuned_for_is_refused_before_any_download(settings):
    with pytest.raises(UsageError, match=r"writes only fol.*model='local'"):
        solve(VANS, "Mira owns a van.", model="local:small", **settings)


@pytest.mark.parametrize(
    ("lines", "is_met"),
    [
        ([(0.5, 20)] * 30, True),
        ([(0.5, 3)], False),
        ([(1.0, 20)] * 30 + [(0.001, 20)], False),
    ],
)
def test_certainty_goes_by_the_token_and_no_guess_hides_in_a_long_text(lines, is_met):
    written = [Written("A sentence.", (), *line) for line in lines]
    assert Bar(a_token=0.9, a_line=0.02).is_met(written) == is_met


ROOMS = "Every room except the kitchen has a carpet. The study is a room."
BUT_THE_KITCHEN = ("room(x) & x != kitchen -> has_carpet(x)", "room(study)")


def test_another_name_is_assumed_to_differ_from_the_one_that_a_rule_excepts():
    script = (*BUT_THE_KITCHEN, "has_carpet(study)")
    result = solve(ROOMS, "Does the study have a carpet?", model=Scripted(*script))
    assert result.answer == "True"
    assert [step.statement for step in result.assumptions] == ["study ≠ kitchen"]
    strict = solve(ROOMS, "Does the study have a carpet?", model=Scripted(*script), assume=False)
    assert strict.answer == "Unknown"


def test_names_that_the_question_equates_are_not_assumed_to_differ():
    model = Scripted(*BUT_THE_KITCHEN, "study = kitchen")
    assert solve(ROOMS, "Is the study the kitchen?", model=model).answer == "Unknown"


@pytest.mark.parametrize(
    ("tiles", "question", "value"),
    [
        (150, "How many boxes do we need?", None),
        (150, "What is the smallest number of boxes?", None),
        (144, "How many boxes do we need?", 12),
        (150, "How many times as many tiles do we need as a box has?", 12.5),
    ],
)
def test_a_fraction_of_a_whole_thing_is_withheld(tiles, question, value):
    model = Scripted(f"tiles = {tiles}", "tiles_per_box = 12", "find tiles / tiles_per_box")
    result = solve(f"We need {tiles} tiles. A box has 12 tiles.", question, model=model)
    assert ("unrounded-count" in codes(result)) == (value is None)
    assert (result.value if result.status == "ok" else None) == value
