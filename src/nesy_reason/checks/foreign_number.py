"""A number or a date that its sentence does not hold."""

from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.amounts import Used, is_said, shown
from nesy_reason.checks.base import TRACED, Check, Finding
from nesy_reason.checks.passage import Passage
from nesy_reason.english.conditions import longest_list
from nesy_reason.english.quantities import Quantity, quantities
from nesy_reason.english.units import implied_numbers
from nesy_reason.logic.quantities import Amount

_MOST_PLACES = 12
_CLOCK_FACTORS = (12, 24, 60)


class ForeignNumber(Check):
    code = "foreign-number"
    doubt = "the translation of {it} has a number that the sentence does not"
    kinds = withholds = TRACED
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            for statement in passage.statements:
                for amount in dict.fromkeys(alignment.program.amounts(statement.form)):
                    if not _is_held(amount, passage, alignment):
                        message = (
                            f"The sentence does not hold {shown(amount)}. Copy its numbers as they "
                            "are, and leave the working to the solver."
                        )
                        yield Finding(message, statement.line, passage.sentence)


def _is_held(amount: Amount, passage: Passage, alignment: Alignment) -> bool:
    sentence = passage.sentence
    if amount == 0 or is_said(amount, sentence):
        return True
    unused = Used(passage.program.amounts(passage.forms), passage.symbols).left_in(sentence)
    is_only_amount = len(passage.program.amounts(passage.forms)) == len(quantities(sentence)) == 1
    copied = (
        left for left in unused if left.is_numeral or (is_only_amount and 1 not in left.values)
    )
    if any(_could_be(amount, left) for left in copied):
        return False  # it has taken the place of the sentence's own number
    if not alignment.is_english and not quantities(sentence):
        return True  # the number may be a word of that language
    is_elsewhere = is_said(amount, alignment.problem.text) or is_said(
        amount, alignment.problem.statement
    )
    if not isinstance(amount, Fraction):  # a day or an hour may be named: "at dawn", "New Year"
        sort = "date" if isinstance(amount, date) else "time"
        return is_elsewhere or all(quantity.unit != sort for quantity in quantities(sentence))
    return abs(amount) in _implied(passage, alignment) or is_elsewhere


def _could_be(amount: Amount, quantity: Quantity) -> bool:
    """Whether the amount could be a miscopy of a number that no line uses."""
    is_same_sort = isinstance(amount, Fraction) != _is_moment(quantity)
    is_factor = isinstance(amount, Fraction) and amount in {1, *implied_numbers(quantity.unit)}
    return not quantity.is_label and is_same_sort and not is_factor


def _is_moment(quantity: Quantity) -> bool:
    return quantity.unit in ("date", "time")


def _implied(passage: Passage, alignment: Alignment) -> set[Fraction]:
    """Numbers that need no numeral: factors between units, counts, and places in an order."""
    program = alignment.program
    meanings = " ".join(program.meanings().get(name, "") for name in passage.symbols)
    listed = longest_list(passage.sentence)
    declared = [s.form for s in program.premises if program.is_declaration(s.form)]
    places = {amount for amount in program.amounts(tuple(declared)) if isinstance(amount, Fraction)}
    longest = max([listed, *(int(place) for place in places if place <= _MOST_PLACES)])
    spoken = " ".join([passage.sentence, *passage.symbols, meanings])
    has_clock = any(quantity.clock for quantity in quantities(passage.sentence))
    places |= set(map(Fraction, _CLOCK_FACTORS)) if has_clock else set()
    return {*implied_numbers(spoken), *map(Fraction, range(1, longest + 1)), *places}


CHECK = ForeignNumber()
