"""Condition and conclusion swapped, as often with "only"."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import TRACED, Check, Finding
from nesy_reason.checks.polarity import misfit
from nesy_reason.english import conditions


class ReversedRule(Check):
    code = "reversed-rule"
    doubt = "{it} may have been translated with its condition and conclusion exchanged"
    kinds = withholds = TRACED
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            found = misfit(passage)
            if found and found.is_turned and not conditions.has_exception(passage.sentence):
                message = f"{found.advice} {found.name} is on the wrong side."
                yield from (Finding(message, s.line, passage.sentence) for s in passage.statements)


CHECK = ReversedRule()
