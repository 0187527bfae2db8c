"""A program about another text."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import TRACED, Check, Finding, Stakes


class UnrelatedProgram(Check):
    code = "unrelated-program"
    doubt = "the model wrote a program that is not about your text"
    withholds = (*TRACED, "constraints")
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        if not alignment.is_traceable:
            return
        if alignment.program.premises and alignment.problem.sentences and not any(alignment.ties):
            yield Finding("The program is not about this text.")

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        return True


CHECK = UnrelatedProgram()
