"""Match the numbers and dates of a line with those of its sentence."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable
from datetime import date, time
from fractions import Fraction

from nesy_reason.core.values import spelled
from nesy_reason.english.bounds import operator_for
from nesy_reason.english.quantities import Quantity, quantities, renderings
from nesy_reason.logic.quantities import Amount


def stands_for(amount: Amount, quantity: Quantity, sentence: str) -> bool:
    if isinstance(amount, date):
        if quantity.day is None:  # such as 03/04/2026, or "the 15th"
            return amount.day in quantity.values
        year, month, day = quantity.day
        return (month, day) == (amount.month, amount.day) and year in (None, amount.year)
    if isinstance(amount, time):
        hours = (amount.hour, amount.hour % 12 or 12)
        if quantity.clock is None:  # such as "at 9"
            return not quantity.values.isdisjoint(hours)
        return quantity.clock.minute == amount.minute and quantity.clock.hour in hours
    if abs(amount) in renderings(quantity):
        return True
    is_next_whole = amount.denominator == 1 and not quantity.values.isdisjoint(
        (amount - 1, amount + 1)
    )
    return is_next_whole and operator_for(quantity, sentence) is not None  # "over 17" as >= 18


class Used:
    """The amounts that some code holds, also inside its names, indexed for look-up."""

    def __init__(self, amounts: Iterable[Amount], names: Iterable[str]) -> None:
        in_names = map(Fraction, re.findall(r"\d{1,30}(?:\.\d{1,30})?", " ".join(names)))
        distinct = {*amounts, *in_names}
        self._numbers = {abs(amount) for amount in distinct if isinstance(amount, Fraction)}
        self._moments = [amount for amount in distinct if not isinstance(amount, Fraction)]

    def left_in(self, sentence: str) -> list[Quantity]:
        """The sentence's quantities that none of them stands for."""
        return [each for each in quantities(sentence) if not self._has(each, sentence)]

    def _has(self, quantity: Quantity, sentence: str) -> bool:
        near = renderings(quantity) | {
            value + step for value in quantity.values for step in (-1, 1)
        }
        candidates: list[Amount] = [*(near & self._numbers), *self._moments]
        return any(stands_for(amount, quantity, sentence) for amount in candidates)


def is_said(amount: Amount, text: str) -> bool:
    """Whether the text holds a quantity that the amount may stand for."""
    if isinstance(amount, Fraction):
        near = (
            each for step in (0, -1, 1) for each in _by_rendering(text).get(abs(amount + step), ())
        )
        return any(stands_for(amount, quantity, text) for quantity in near)
    return any(stands_for(amount, quantity, text) for quantity in quantities(text))


@functools.lru_cache(maxsize=256)
def _by_rendering(text: str) -> dict[Fraction, list[Quantity]]:
    index = defaultdict(list)
    for quantity in quantities(text):
        for number in renderings(quantity):
            index[number].append(quantity)
    return index


def shown(amount: Amount) -> str:
    return spelled(amount) if isinstance(amount, Fraction) else str(amount)
