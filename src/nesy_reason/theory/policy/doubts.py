"""How the findings that a build left open weigh on an answer, until they are edited or accepted."""

from collections.abc import Iterable, Sequence

from nesy_reason.checks import CHECKS
from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Repair, Severity, Stakes
from nesy_reason.checks.running import Found, Weighed, weigh
from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.problem import Problem
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.verdict import Verdict

FAILED_PASSAGE = "sentence-not-translated"


class _Kept(Check):
    """Stands for the check that found it. No repair of a question can remove it."""

    repair = Repair.NEVER

    def __init__(self, code: str) -> None:
        self.code = code

    def find(self, alignment: Alignment) -> Iterable[Finding]:
        return ()

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        if self.code == FAILED_PASSAGE:  # it may have been an exception
            return "error" if _names_what_leads(finding.sentence or "", stakes) else "warning"
        if finding.line not in stakes.lines:
            return None
        original = next((check for check in CHECKS.all() if check.code == self.code), None)
        return original.severity(finding, stakes) if original else "warning"


def _names_what_leads(passage: str, stakes: Stakes) -> bool:
    beside = Alignment(Problem(passage, (passage,), ""), stakes.alignment.program, ())
    return Stakes(beside, stakes.verdict).bears_on_query(passage)


def as_found(doubts: Iterable[Diagnostic]) -> list[Found]:
    return [(_Kept(d.code), Finding(d.message, d.line, d.sentence)) for d in doubts]


def weighed(
    doubts: Sequence[Diagnostic], program: AnyProgram, verdict: Verdict
) -> tuple[Weighed, ...]:
    if not doubts:
        return ()
    untied = Alignment(Problem("", (), ""), program, ((),) * len(program.premises))
    return weigh(as_found(doubts), Stakes(untied, verdict))
