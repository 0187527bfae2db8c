"""Unknown where only True and False are offered. It may be right, so it withholds nothing."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Repair, Severity, Stakes


class UnknownOnTwoWay(Check):
    code = "unknown-on-two-way"
    doubt = "the question allows only True or False, and neither follows"
    remedy = "check that the text gives all that is needed, or try a stronger model"
    repair = Repair.ALWAYS
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        if alignment.problem.is_two_way:
            yield Finding(
                "The question offers only True and False, and neither follows. "
                "A sentence may be mistranslated."
            )

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        return "warning" if stakes.is_unknown else None


CHECK = UnknownOnTwoWay()
