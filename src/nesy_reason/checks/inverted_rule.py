""" "A unless B" as "if B, then not A", or with another sign wrong."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import TRACED, Check, Finding
from nesy_reason.checks.polarity import misfit
from nesy_reason.english import conditions


class InvertedRule(Check):
    code = "inverted-rule"
    doubt = "{it} may have been translated back to front"
    kinds = withholds = TRACED
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            if conditions.has_exception(passage.sentence) and (found := misfit(passage)):
                message = f"{found.advice} {found.name} has the wrong sign or side."
                yield from (Finding(message, s.line, passage.sentence) for s in passage.statements)


CHECK = InvertedRule()
