"""A bridging premise, where `assume=False` allows none. It runs even with the checks off."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding, Stakes


class AssumedLine(Check):
    code = "assumed-line"
    doubt = "the answer needs an assumption that your text does not state"
    remedy = "add a sentence that states it, or allow it with assume=True"
    withholds = EVERY_KIND
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for statement in alignment.program.premises:
            if statement.is_assumed and not alignment.program.is_declaration(statement.form):
                message = (
                    "This line is assumed, and assume=False allows only what the sentences state."
                )
                yield Finding(message, statement.line)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        return not stakes.is_unknown and stakes.include(finding)
