"""The light grammar that holds a line of the tuned translator.

Brackets balance, a name that has taken arguments keeps their number, and a long numeral is one of
the text's. Words are left free: a faithful line often needs one that the text lacks, such as
`weight` for "heavier". The checks judge those.
"""

import re
import string
from collections.abc import Iterable, Mapping
from decimal import Decimal

from nesy_reason.translation.constrained.gbnf import compile_grammar
from nesy_reason.translation.constrained.nodes import (
    EMPTY,
    ROOT,
    Characters,
    Node,
    Ref,
    Repeat,
    choice,
    optional,
    series,
)
from nesy_reason.translation.tuned.notation import ASSUME, NOTHING, SEPARATOR

_OPERATORS = "& | -> <-> = != < <= > >= + - * /".split()
_MOST_ASSUMPTIONS = 3
_MOST_NEW_ARGUMENTS = 3
_NUMERAL = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_DIGIT = Characters("0-9")
_LETTERS = r"A-Za-z\u00c0-\u1fff"
_IN_A_NAME = f"{string.ascii_letters}{string.digits} "
_EXPRESSION, _OPERAND, _NAME_END = Ref("expression"), Ref("operand"), Ref("name-end")


def line_grammar(
    text: str, arities: Mapping[str, int], *, is_question: bool, may_assume: bool
) -> str:
    """GBNF for what follows a cue. `arities` has the names so far, as the model spells them."""
    line = choice([f" {NOTHING}", _EXPRESSION])
    if is_question:  # `find` is let through as the first word of a name
        assumption = series(f" {ASSUME}", _EXPRESSION, SEPARATOR)
        assumptions = Repeat(assumption, most=_MOST_ASSUMPTIONS) if may_assume else EMPTY
        line = series(assumptions, optional(" find"), _EXPRESSION)
    operation = series(choice(f" {operator}" for operator in _OPERATORS), _OPERAND)
    rules = {
        ROOT: series(line, "\n"),
        _EXPRESSION.name: series(_OPERAND, Repeat(operation)),
        _OPERAND.name: series(optional(" "), _operand(text, arities)),
        _NAME_END.name: Repeat(Characters(f"{_LETTERS}0-9 ")),
    }
    return compile_grammar(rules)


def _operand(text: str, arities: Mapping[str, int]) -> Node:
    quantifier = series("exists ", Characters("xyz"), ".")
    return choice(
        [
            series(choice("~-"), _OPERAND),
            series(optional(quantifier), "(", _EXPRESSION, ")"),
            _numeral(text),
            series(Characters(_LETTERS), _NAME_END),
            *(series(name, _arguments(arity, arity)) for name, arity in arities.items()),
            series(_name_other_than(arities), _arguments(1, _MOST_NEW_ARGUMENTS)),
        ]
    )


def _arguments(least: int, most: int) -> Node:
    return series("(", _EXPRESSION, Repeat(series(",", _EXPRESSION), least - 1, most - 1), ")")


def _name_other_than(names: Iterable[str], start: str = "") -> Node:
    """The rest of a name after `start`: it leaves the known names, or stops where none does."""
    sharing = [name for name in names if name.startswith(start)]
    next_known = sorted({name[len(start)] for name in sharing if name != start})
    free = [char for char in _IN_A_NAME if char not in next_known and (start or char.isalpha())]
    leaves = series(Characters("".join(free) + r"\u00c0-\u1fff"), _NAME_END)
    follows = [series(char, _name_other_than(sharing, start + char)) for char in next_known]
    stops = [EMPTY] if start and start not in sharing else []
    return choice([leaves, *follows, *stops])


def _numeral(text: str) -> Node:
    """One of the text's, also as a percentage; or one that words, dates and units give."""
    written = [numeral.replace(",", "") for numeral in _NUMERAL.findall(text)]
    hundredths = [f"{Decimal(numeral).scaleb(-2):f}" for numeral in written]
    short = series(_DIGIT, optional(_DIGIT))
    round_or_fraction = choice([Repeat(series("0")), ".5", ".25", ".75"])
    return choice([*written, *hundredths, "365", series(short, round_or_fraction)])
