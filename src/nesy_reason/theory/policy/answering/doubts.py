"""How the findings that a build left open weigh on an answer."""

from collections.abc import Iterable

from nesy_reason.checks import CHECKS
from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Repair, Severity, Stakes
from nesy_reason.checks.running import Found
from nesy_reason.languages.base import Reading
from nesy_reason.theory.findings import standing
from nesy_reason.theory.policy.answering.briefing import Briefing


class _Kept(Check):
    """A finding from the time of the build, which no repair of a question can remove."""

    repair = Repair.NEVER

    def __init__(self, code: str, original: Check | None) -> None:
        self.code, self._original = code, original

    def find(self, alignment: Alignment) -> Iterable[Finding]:
        return ()

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        if finding.line is not None and finding.line not in stakes.lines:
            return None
        return self._original.severity(finding, stakes) if self._original else "warning"


def kept_doubts(briefing: Briefing, reading: Reading) -> list[Found]:
    checks = {check.code: check for check in (*CHECKS.all(), *briefing.settings.all_checks)}
    return [
        (_Kept(each.code, checks.get(each.code)), Finding(each.message, each.line, each.sentence))
        for each in standing(briefing.findings, reading)
    ]
