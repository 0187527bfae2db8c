"""A program that tests other options than the problem's."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding


class OptionMismatch(Check):
    code = "option-mismatch"
    doubt = "the translation tests other options than yours"
    withholds = EVERY_KIND
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        offered = [option.letter for option in alignment.problem.options]
        tested = alignment.program.letters
        if offered and tested and sorted(tested) != sorted(offered):
            message = (
                f"The options are {', '.join(offered)}, and the program tests {', '.join(tested)}."
            )
            yield Finding(message, alignment.program.queries[0].line)


CHECK = OptionMismatch()
