"""Match the numbers and dates of a line with those of its sentence."""

import re
from datetime import date, time
from fractions import Fraction

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.passage import Passage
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


def unused(sentence: str, amounts: list[Amount], names: list[str]) -> list[Quantity]:
    """The sentence's quantities that are neither among these amounts nor inside these names."""
    in_names = [
        Fraction(digits) for digits in re.findall(r"\d{1,30}(?:\.\d{1,30})?", " ".join(names))
    ]
    return [
        quantity
        for quantity in quantities(sentence)
        if not any(stands_for(amount, quantity, sentence) for amount in (*amounts, *in_names))
    ]


def unused_in(passage: Passage) -> list[Quantity]:
    return unused(passage.sentence, passage.program.amounts(passage.forms), passage.symbols)


def is_elsewhere(amount: Amount, alignment: Alignment) -> bool:
    """Whether any sentence of the problem, or a heading, holds it."""
    sources = (alignment.problem.text, alignment.problem.statement)
    return any(stands_for(amount, q, source) for source in sources for q in quantities(source))


def shown(amount: Amount) -> str:
    return spelled(amount) if isinstance(amount, Fraction) else str(amount)
