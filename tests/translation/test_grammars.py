"""The grammars that hold a reply to its sentence."""

import pytest
from grammar_support import accepts

from nesy_reason import Model, Reply, translate
from nesy_reason.english.tokens import Source
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.terms import Atom
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.translation.constrained.grammars import line_grammar
from nesy_reason.translation.constrained.offers import offer


@pytest.mark.parametrize(
    ("sentence", "wrong", "allowed"),
    [
        ("Cats are pets.", "Pet($x, True) >>> Cat($x, True)", "Cats($x, True) >>> Pet($x, True)"),
        (
            "Al runs unless Al is ill.",
            "Ill(Al, True) >>> Runs(Al, False)",
            "Ill(Al, False) >>> Runs(Al, True)",
        ),
    ],
)
def test_the_repair_of_a_rule_cannot_repeat_it(sentence, wrong, allowed):
    grammars = []

    class Stubborn(Model):
        takes_grammar, default_strategy = True, "sentences"

        def generate(self, request):
            grammars.append(request.grammar)
            return Reply(wrong if sentence in request.messages[-1]["content"] else "Pet(Al, True)")

    translate(sentence, "Al is a pet.", language="logic-lm", model=Stubborn(), max_repairs=1)
    assert accepts(grammars[-1], allowed) and not accepts(grammars[-1], wrong)


@pytest.mark.parametrize(
    "said", ["neither a cook nor a vet", "a cook and a vet", "a cook or a vet"]
)
def test_a_second_noun_is_on_offer_for_the_same_subject(said):
    sentence = f"Jun is {said}."
    made = offer(sentence, Source((sentence,)), Vocabulary(), LANGUAGES.get("fol"))
    assert made.allows([Atom("Vet", ("jun",))])


def test_a_conclusion_is_held_to_the_words_after_then():
    sentence, language = (
        "If someone feeds the cat then the cat feeds the dog.",
        LANGUAGES.get("asp"),
    )
    made = offer(sentence, Source((sentence,)), Vocabulary(), language)
    grammar = line_grammar(language, sentence, "premises", made)
    assert accepts(grammar, "feeds(cat, dog) :- feeds(X, cat).")
    assert not accepts(grammar, "feeds(X, cat) :- feeds(cat, dog).")
    sentence = "If someone feeds the cat and they are kind then the cat feeds the dog."
    made = offer(sentence, Source((sentence,)), Vocabulary(), language)
    grammar = line_grammar(language, sentence, "premises", made)
    assert accepts(grammar, "feeds(cat, dog) :- feeds(X, cat), kind(X).")


def test_a_name_of_one_clause_is_not_the_subject_of_the_next():
    sentence = "If something feeds the cat and it feeds the dog then it is kind."
    made = offer(sentence, Source((sentence,)), Vocabulary(), LANGUAGES.get("asp"))
    assert not made.allows([Atom("feeds", ("cat", "dog"))])
    grammar = line_grammar(LANGUAGES.get("asp"), sentence, "premises", made)
    assert accepts(grammar, "kind(X) :- feeds(X, cat), feeds(X, dog).")


@pytest.mark.parametrize(("language", "line"), [("csp", "B) al == 1"), ("sat", "is_sat(al)")])
def test_a_puzzle_is_held_to_one_line_for_each_option(language, line):
    grammars = []

    class Listener(Model):
        takes_grammar = True

        def generate(self, request):
            grammars.append(request.grammar)
            return Reply("")

    options = ["B) Al is first.", "D) Bo is first."]
    translate("Al is before Bo.", "Who?", options=options, language=language, model=Listener())
    one, other = f"{line} ::: Al is first.\n", f"{line.replace('B)', 'D)')}\n"
    assert accepts(grammars[0], one + other, rule="options")
    for lines in (one, one + one, one + other + other):
        assert not accepts(grammars[0], lines, rule="options")


@pytest.mark.parametrize(
    ("language", "plain", "beyond"),
    [
        (
            "asp",
            "-a(X) :- b(X, c), d.",
            ["a :- not b.", ":- a.", "{a}.", "a(1+2).", "#show a/1.", "a :- b, b, b, b, b, b, b."],
        ),
        (
            "fol",
            "∀x (A(x) → ¬B(x, c) ∨ C)",
            ["a = b", "A(b) > 3", "find a", "a + b", "A(3)", "A(b + c)", "∀x (A(x) → f(x) < b)"],
        ),
        ("logic-lm", "A($x, True) >>> B($x, False)", ["A(B)", "!A(B, True)", "A(B, True)."]),
        ("pyke", "A(B, True)", ["A(B)", 'A("b", True)', "facts.A(B, True)"]),
    ],
)
def test_the_embedded_model_is_held_to_the_plain_part_of_a_language(language, plain, beyond):
    for role in ("query", "premises"):
        grammar = line_grammar(LANGUAGES.get(language), "It holds.", role, None)
        assert [line for line in beyond if accepts(grammar, line)] == []
    assert accepts(grammar, plain)
