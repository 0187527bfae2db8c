"""Which lines a held grammar lets a model write."""

import pytest
from grammar_support import accepts

from nesy_reason.english.tokens import Source
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.translation.constrained.grammars import line_grammar
from nesy_reason.translation.constrained.offers import offer


def can_write(sentence, line):
    language = LANGUAGES.get("asp")
    made = offer(sentence, Source((sentence,)), Vocabulary(), language)
    return accepts(line_grammar(language, sentence, "premises", made), line)


@pytest.mark.parametrize(
    ("sentence", "line"),
    [
        ("Every zebra is a grazer.", "grazer(Z) :- zebra(Z)."),
        ("No zebra is purple.", "-purple(X) :- zebra(X)."),
        ("All old, striped zebras are calm.", "calm(X) :- old(X), striped(X), zebras(X)."),
        ("Every zebra is fast and shy.", "fast(X) :- zebra(X).\nshy(X) :- zebra(X)."),
        ("Ida is fast and Ida is shy.", "fast(ida).\nshy(ida)."),
        ("Ida is shy when Ida is tired.", "shy(ida) :- tired(ida)."),
        ("Anyone who knows someone knows Ida.", "knows(X, ida) :- knows(X, Y)."),
    ],
)
def test_a_faithful_line_can_be_written_conclusion_first(sentence, line):
    assert can_write(sentence, line)


@pytest.mark.parametrize("line", ["grazer(Z).", "grazer(X) :- grazer(X).", "zebra(X) :- zebra(Y)."])
def test_a_conclusion_neither_stands_alone_nor_is_its_own_condition(line):
    assert not can_write("Every zebra is a grazer.", line)


def test_a_variable_stands_only_in_the_scope_of_a_quantifier():
    sentence, language = "Every zebra is a grazer.", LANGUAGES.get("fol")
    made = offer(sentence, Source((sentence,)), Vocabulary(), language)
    grammar = line_grammar(language, sentence, "premises", made)
    assert accepts(grammar, "∀x (Zebra(x) → Grazer(x))")
    assert not accepts(grammar, "Zebra(x) → Grazer(x)")
    assert not accepts(grammar, "∀x (Zebra(x) → ¬Grazer(x))")
