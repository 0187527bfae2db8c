"""One reply: read, mended, checked and, where a solver is at hand, decided."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from nesy_reason.checks.alignment import Alignment, align
from nesy_reason.core.diagnostics import Answer, Diagnostic, Status, warning
from nesy_reason.core.problem import Problem
from nesy_reason.languages.base import Reading
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.verdict import Verdict
from nesy_reason.translation import checks, mends
from nesy_reason.translation.strategies.base import Draft

Judge = Callable[[Reading, AnyProgram], Verdict]
_REPAIRABLE = (Status.INVALID, Status.INCONSISTENT, Status.UNDECIDED, Status.SUSPECT)


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    draft: Draft
    alignment: Alignment | None = None
    verdict: Verdict | None = None
    findings: tuple[Diagnostic, ...] = ()

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return (
            *self.reading.diagnostics,
            *(self.verdict.diagnostics if self.verdict else ()),
            *self.findings,
        )

    @property
    def status(self) -> Status:
        status = self.verdict.status if self.verdict else self.reading.status
        doubted = status is Status.OK and any(d.severity == "error" for d in self.findings)
        return Status.SUSPECT if doubted else status

    @property
    def complaints(self) -> list[Diagnostic]:
        """What to send back to the model; nothing if asking again cannot help."""
        errors = [d for d in self.diagnostics if d.severity == "error"]
        doubts = [d for d in self.findings if d.severity == "warning"]
        is_two_way = any(d.code == "unknown-on-two-way" for d in doubts)
        if self.status in (Status.INCONSISTENT, Status.UNDECIDED) or is_two_way:
            return errors + doubts
        return errors if self.status in _REPAIRABLE else []

    @property
    def badness(self) -> tuple[int, ...]:
        """Lower is better. Deleting a sentence to be rid of a contradiction gains nothing."""
        if self.alignment is None or self.status not in (Status.OK, *_REPAIRABLE[1:]):
            return 2 if self.status is not Status.INVALID else 1, sum(
                d.severity == "error" for d in self.diagnostics
            )
        faults = sum(
            d.code in checks.RARELY_WRONG or d.code == "unknown-on-two-way" for d in self.findings
        )
        faults += self.status in (Status.INCONSISTENT, Status.UNDECIDED)
        return 0, faults, sum(d.code not in checks.RARELY_WRONG for d in self.findings)


def assess(
    reading: Reading,
    draft: Draft,
    problem: Problem,
    judge: Judge | None,
    *,
    mend: bool,
    check: bool,
    lexical: bool,
) -> Candidate:
    if reading.program is None and mend and lexical:
        reading = mends.fill_query_sign(reading, problem)
    if reading.program is None:
        return Candidate(reading, draft)
    alignment = align(problem, reading.program, draft.owners)
    if mend and lexical:
        mended, owners = mends.mend(reading, alignment, draft.owners)
        if mended is not reading and mended.program:
            reading, draft = mended, replace(draft, owners=owners)
            alignment = align(problem, mended.program, owners)
    verdict = judge(reading, alignment.program) if judge else None
    findings = (
        checks.weigh(checks.check(alignment, lexical=lexical), alignment, verdict) if check else []
    )
    if check and verdict and verdict.answer is Answer.UNKNOWN and problem.is_two_way:
        message = (
            "The question offers only True and False, and neither follows. "
            "A sentence may be mistranslated."
        )
        findings.append(warning("unknown-on-two-way", message))
    return Candidate(reading, draft, alignment, verdict, tuple(findings))
