"""A line that no sentence says, and that is not marked as assumed."""

import functools
from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import TRACED, Check, Finding


class LineWithoutSentence(Check):
    code = "line-without-sentence"
    doubt = "the translation has {it}, which none of your sentences says"
    remedy = "add it to the text if it is true, or try a stronger model"
    withholds = TRACED
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program = alignment.program
        if not alignment.is_traceable:
            return
        for statement, tie in zip(program.premises, alignment.ties, strict=True):
            if not (tie or statement.is_assumed or program.is_declaration(statement.form)):
                message = "No sentence says this. Remove it, or give its sentence as its comment."
                without = functools.partial(program.without, [statement])
                yield Finding(message, statement.line, otherwise=without)


CHECK = LineWithoutSentence()
