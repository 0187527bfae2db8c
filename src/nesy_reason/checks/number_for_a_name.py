"""A bare number where the question wants someone's name, or a time of day."""

from collections.abc import Iterator
from numbers import Number

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Severity, Stakes
from nesy_reason.english.quantities import quantities
from nesy_reason.english.tasks import asks_for_name, asks_for_time
from nesy_reason.english.units import has_spoken_time


class NumberForAName(Check):
    code = "number-for-a-name"
    doubt = "the translation gives a bare number, and your question asks for something else"
    kinds = withholds = ("fol",)
    is_lexical = False
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program, problem = alignment.program, alignment.problem
        if not program.queries or not program.asks_for_values:
            return
        line = program.queries[0].line
        if asks_for_name(problem.statement):
            yield Finding("The question asks for a name, and the query gives a number.", line)
        elif asks_for_time(problem.statement) and _has_time_of_day(problem.text):
            yield Finding("The question asks for a time of day, which fol cannot give.", line)

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        values = stakes.verdict.values.values() if stakes.verdict else ()
        return "error" if values and all(isinstance(value, Number) for value in values) else None


def _has_time_of_day(text: str) -> bool:
    return has_spoken_time(text) or any(quantity.clock for quantity in quantities(text))


CHECK = NumberForAName()
