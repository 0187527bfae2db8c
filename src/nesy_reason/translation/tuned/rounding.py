"""Withhold a fraction where whole things are counted: the tuned translator cannot round."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding, Repair, Severity, Stakes
from nesy_reason.english.topics import may_count_whole_things


class Unrounded(Check):
    code = "unrounded-count"
    doubt = "{it} may want a whole number, and this translator cannot round"
    withholds = EVERY_KIND
    repair = Repair.NEVER

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        question = alignment.problem.statement
        if may_count_whole_things(question):
            yield Finding("The result is not a whole number.", sentence=question)

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        values = stakes.verdict.values.values() if stakes.verdict else ()
        numbers = [value for value in values if isinstance(value, Decimal | Fraction)]
        return "error" if any(number % 1 for number in numbers) else None
