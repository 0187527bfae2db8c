"""The exchange with the model for one sample: a first draft, then repairs while they may help."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from nesy_reason.checks.base import Repair
from nesy_reason.core.diagnostics import Diagnostic, Status, error
from nesy_reason.errors import PromptTooLongError
from nesy_reason.languages.base import Reading
from nesy_reason.models.transcript import TruncatedError
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.job import Job
from nesy_reason.translation import prompts, routing, screening
from nesy_reason.translation.strategies.base import Draft

_NO_SINGLE_ANSWER = (Status.INCONSISTENT, Status.UNDECIDED)
_RAN = (Status.OK, Status.SUSPECT, *_NO_SINGLE_ANSWER)


class Exchange:
    """`consider` each of its `drafts` in turn; then `best` is the one to keep."""

    def __init__(self, job: Job) -> None:
        self._job, self._strategy = job, job.strategy()
        self._best: Candidate | None = None
        self._improved = False

    @property
    def best(self) -> Candidate:
        assert self._best is not None, "no draft has been considered"
        return self._best

    def consider(self, candidate: Candidate) -> None:
        """A repair that is no better is dropped."""
        if self._best is None or _badness(candidate) < _badness(self._best):
            self._best, self._improved = candidate, True

    def drafts(self) -> Iterator[Draft]:
        if (first := self._first()) is None:
            return
        yield first
        dropped = 0
        for _ in range(self._job.settings.max_repairs):
            dropped, self._improved = 0 if self._improved else dropped + 1, False
            best = self.best
            complaints = self._strategy.complaints(_serious(best), _minor(best), best.draft)
            if not complaints:
                return
            with contextlib.suppress(TruncatedError, PromptTooLongError):
                yield self._strategy.repair(best.draft, complaints, dropped)

    def _first(self) -> Draft | None:
        """The first draft. If there is none, `best` says why."""
        try:
            if not (reason := self._why_not_logic()):
                draft = self._strategy.first()
                if not (reason := prompts.declined(draft.text)):
                    return draft
            self._refuse(Status.NOT_LOGIC, "not-logic", reason)
        except TruncatedError as cut:
            self._refuse(Status.TRUNCATED, cut.code, cut)
        except PromptTooLongError as refused:
            self._refuse(Status.TOO_LARGE, "prompt-too-long", refused)
        return None

    def _why_not_logic(self) -> str | None:
        job = self._job
        if not (job.settings.is_checked and job.is_routed):
            return None
        reason = routing.why_not_logic(job.problem)
        if reason is None and self._strategy.must_screen:
            return screening.why_no_claim(job.problem, job.transcript)
        return reason

    def _refuse(self, status: Status, code: str, reason: object) -> None:
        cause = error(code, str(reason))
        self._best = Candidate(Reading("", self._strategy.language, None, (cause,), status))


def _serious(candidate: Candidate) -> list[Diagnostic]:
    """What to send back to the model; nothing if asking again cannot help."""
    if candidate.status not in (*_RAN, Status.INVALID):
        return []
    unsent = [w.diagnostic for w in candidate.weighed if w.check.repair is Repair.NEVER]
    sendable = [d for d in candidate.diagnostics if d not in unsent]
    errors = [d for d in sendable if d.severity == "error"]
    is_insisted_on = any(each.check.repair is Repair.ALWAYS for each in candidate.weighed)
    if candidate.status in _NO_SINGLE_ANSWER or is_insisted_on:  # any doubt may be the cause
        return errors + [d for d in sendable if d.severity == "warning" and d in candidate.findings]
    return errors


def _minor(candidate: Candidate) -> list[Diagnostic]:
    return [each.diagnostic for each in candidate.weighed if each.check.repair is Repair.IF_CHEAP]


class _Badness(NamedTuple):
    """Lower is better, from the first field on."""

    did_not_run: bool = False
    hit_a_limit: bool = False
    faults: int = 0
    doubts: int = 0


def _badness(candidate: Candidate) -> _Badness:
    """A contradiction is one fault, so deleting a sentence to be rid of it gains nothing."""
    if candidate.status not in _RAN:
        errors = sum(diagnostic.severity == "error" for diagnostic in candidate.diagnostics)
        return _Badness(True, candidate.status is not Status.INVALID, errors)
    grave = sum(
        bool(each.check.withholds) or each.check.repair is Repair.ALWAYS
        for each in candidate.weighed
    )
    faults = grave + (candidate.status in _NO_SINGLE_ANSWER)
    return _Badness(faults=faults, doubts=len(candidate.weighed) - grave)
