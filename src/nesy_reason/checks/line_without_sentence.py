"""A line that no sentence says."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RULES, Check, Finding


class LineWithoutSentence(Check):
    code = "line-without-sentence"
    withholds = RULES
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        if not alignment.is_traceable:
            return
        program = alignment.program
        for statement, tie in zip(program.premises, alignment.ties, strict=True):
            if not tie and not program.is_declaration(statement.form):
                yield Finding("No sentence says this.", statement.line)


CHECK = LineWithoutSentence()
