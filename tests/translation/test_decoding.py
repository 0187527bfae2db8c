"""Which lines a held grammar lets a model write."""

import json
import re

import pytest

from nesy_reason.english.tokens import Source
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.translation.constrained.grammars import line_grammar
from nesy_reason.translation.constrained.offers import offer


def can_write(sentence, line):
    """Whether the sentence's ASP grammar takes the line. It has no recursion, so it is a regex."""
    language = LANGUAGES.get("asp")
    made = offer(sentence, Source((sentence,)), Vocabulary(), language)
    grammar = line_grammar(language, sentence, "premises", made)
    rules = dict(rule.split(" ::= ", 1) for rule in grammar.splitlines())

    def piece(found):
        if found[0].startswith('"'):
            return f"(?:{re.escape(json.loads(found[0]))})"
        return "" if found[0] == " " else pattern(found[0])

    def pattern(name):
        return "(?:" + re.sub(r'"(?:[^"\\]|\\.)*"|[a-z][\w-]*| ', piece, rules[name]) + ")"

    return bool(re.fullmatch(pattern("root"), line))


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
