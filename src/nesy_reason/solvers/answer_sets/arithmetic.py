"""What goes wrong in silence when clingo computes with, or compares, some values.

It wraps at 32 bits, drops a rule on `1/0` or `a+1`, and holds every symbol greater than any number.
"""

import operator
import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from nesy_reason.logic.asp.nodes import LARGEST, ORDERINGS, SMALLEST
from nesy_reason.logic.asp.program import SYMBOL_COMPARED
from nesy_reason.solvers.answer_sets.symbols import Value

WEIGHT = "weight"
"""In place of an operator's sign, for a term that clingo adds up."""
QUOTED_NUMBER = re.compile(r'"[^\w"]{0,2}(\d[\d,]*)(?:\.\d+)?%?"')
_EXTREMES = ("#inf", "#sup")
_OVERFLOWING_EXPONENT = 64


class Trouble(NamedTuple):
    code: str
    message: str


def quotient(a: int, b: int) -> int:
    """As in C, it is rounded towards zero."""
    size = abs(a) // abs(b)
    return size if (a < 0) == (b < 0) else -size


def remainder(a: int, b: int) -> int:
    return a - b * quotient(a, b)


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        return quotient(0, base)  # clingo gives 0, and no value if the base is 0
    return int(base ** min(exponent, _OVERFLOWING_EXPONENT))


_UNARY: dict[str, Callable[..., int]] = {"-": operator.neg, "|": abs}
_BINARY: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "\\": remainder,
    "**": _power,
}
"""The other operators give a fitting number for any numbers."""


def trouble_with(sign: str, values: tuple[Value, ...]) -> Trouble | None:
    if any(value in _EXTREMES for value in values):
        return None  # the #min or #max of nothing, which is meant to compare and not to compute
    if sign in ORDERINGS or sign in ("=", "!="):
        return _in_comparison(sign, *values)
    if sign == "-" and len(values) == 1 and isinstance(values[0], str):
        is_string = values[0].startswith('"')  # any other symbol has a negation
        return _undefined(sign, values) if is_string else None
    if not all(isinstance(value, int) for value in values):
        return _undefined(sign, values)
    compute = (_BINARY if values[1:] else _UNARY).get(sign)
    try:
        if compute is None or SMALLEST <= compute(*values) <= LARGEST:
            return None
    except ZeroDivisionError:
        return _undefined(sign, values)
    message = f"{_written(sign, values)} does not fit clingo's 32-bit integers. Use smaller units."
    return Trouble("integer-range", message)


def telling_values(values: Collection[Value]) -> set[Value]:
    """A few of an operand's values that run into trouble if any of them does."""
    numbers = sorted(value for value in values if isinstance(value, int))
    symbols = [value for value in values if isinstance(value, str) and value not in _EXTREMES]
    strings = [symbol for symbol in symbols if symbol.startswith('"')]
    quoted = sorted(filter(_digits_in, strings), key=_digits_in)
    ends: tuple[Value, ...] = (*numbers[:1], *numbers[-1:], *quoted[:1], *quoted[-1:])
    return {*ends, *symbols[:1], *strings[:1], *({0, -1} & set(numbers))}


def _in_comparison(sign: str, left: Value, right: Value) -> Trouble | None:
    symbols = [value for value in (left, right) if isinstance(value, str)]
    digits = set(map(_digits_in, symbols))
    if len(symbols) == 1 and sign in ORDERINGS:
        cause = f"{symbols[0]} is no number, and clingo holds it greater than any number"
    elif len(symbols) == 1 and digits != {0}:
        cause = f"{symbols[0]} is text, and equals no number"
    elif sign in ORDERINGS and len(digits) == 2 and 0 not in digits:
        cause = "both are text, which clingo orders letter by letter"
    else:
        return None
    fix = "Write quantities as whole numbers, in one unit."
    return Trouble(SYMBOL_COMPARED, f"In {left} {sign} {right}, {cause}. {fix}")


def _digits_in(symbol: str) -> int:
    """For a number in quotes, how many digits stand before its point. Otherwise 0."""
    found = QUOTED_NUMBER.fullmatch(symbol)
    return len(found[1]) if found else 0


def _undefined(sign: str, values: tuple[Value, ...]) -> Trouble:
    if sign == WEIGHT:
        return Trouble("undefined-operation", f"{values[0]} is no number, so it cannot be added.")
    return Trouble("undefined-operation", f"{_written(sign, values)} has no value.")


def _written(sign: str, values: tuple[Value, ...]) -> str:
    if values[1:]:
        return f"{values[0]} {sign} {values[1]}"
    return f"|{values[0]}|" if sign == "|" else f"{sign}({values[0]})"
