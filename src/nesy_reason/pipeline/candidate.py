"""One reply: read, mended, checked and, where a solver is at hand, decided."""

from dataclasses import dataclass, field

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.running import Weighed
from nesy_reason.core.diagnostics import Diagnostic, Status
from nesy_reason.languages.base import Reading
from nesy_reason.logic.verdict import Verdict
from nesy_reason.translation.strategies.base import Draft


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    draft: Draft = field(default_factory=lambda: Draft(""))
    alignment: Alignment | None = None
    verdict: Verdict | None = None
    weighed: tuple[Weighed, ...] = ()
    notes: tuple[Diagnostic, ...] = ()
    """Findings that come from no check."""

    @property
    def findings(self) -> tuple[Diagnostic, ...]:
        return (*(each.diagnostic for each in self.weighed), *self.notes)

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        from_solver = self.verdict.diagnostics if self.verdict else ()
        return (*self.reading.diagnostics, *from_solver, *self.findings)

    @property
    def status(self) -> Status:
        status = self.verdict.status if self.verdict else self.reading.status
        is_doubted = any(finding.severity == "error" for finding in self.findings)
        return Status.SUSPECT if status is Status.OK and is_doubted else status
