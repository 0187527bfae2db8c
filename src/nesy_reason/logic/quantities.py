"""The numbers, dates and comparisons that a statement holds, in terms that every kind shares."""

from datetime import date, time
from fractions import Fraction
from typing import NamedTuple

Amount = Fraction | date | time
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SPELLED = {"≤": "<=", "≥": ">="}


class Bound(NamedTuple):
    """Something is compared with a constant, which stands on the right of `operator`."""

    operator: str
    amounts: tuple[Amount, ...]
    """Those in the constant: one, or more for such as `3 * 60`."""


class Operand(NamedTuple):
    amounts: tuple[Amount, ...]
    is_constant: bool


def bounds_of(left: Operand, operator: str, right: Operand) -> list[Bound]:
    """The bound that a comparison sets, if it orders something against a constant."""
    operator = _SPELLED.get(operator, operator)
    if operator not in _MIRRORED or left.is_constant == right.is_constant:
        return []
    if right.is_constant:
        return [Bound(operator, right.amounts)]
    return [Bound(_MIRRORED[operator], left.amounts)]
