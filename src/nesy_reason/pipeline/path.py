"""The whole path from a problem to a result. `solve`, theories and sweeps all take it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from nesy_reason.checks.alignment import Alignment, align
from nesy_reason.checks.base import Stakes
from nesy_reason.checks.mends.applying import mend
from nesy_reason.checks.running import Found, check, weigh
from nesy_reason.core.diagnostics import Status, error
from nesy_reason.core.limits import LimitError
from nesy_reason.core.problem import Problem
from nesy_reason.core.result import Result
from nesy_reason.languages.base import Reading
from nesy_reason.logic.program import AnyProgram
from nesy_reason.pipeline.baselines import with_fallback
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.cross_check import CrossChecker
from nesy_reason.pipeline.job import Job
from nesy_reason.pipeline.repair import Exchange
from nesy_reason.pipeline.results import Outcome, outcome_of, with_advice
from nesy_reason.pipeline.voting import vote
from nesy_reason.settings import Settings
from nesy_reason.translation.strategies.base import Draft

Examiner = Callable[[Job, Reading, AnyProgram, Draft], tuple[Alignment, list[Found]]]


def _examine(
    job: Job, reading: Reading, program: AnyProgram, draft: Draft
) -> tuple[Alignment, list[Found]]:
    """Tie each line to its sentence, and run the checks."""
    settings = job.settings
    alignment = align(job.problem, program, draft.owners, not job.has_words, job.background)
    own_checks = draft.checks if settings.is_checked else ()
    return alignment, check(alignment, [*settings.all_checks, *own_checks])


def run(job: Job, examine: Examiner = _examine) -> Outcome:
    """Translate, read, mend, check, solve, cross-check, repair, vote."""
    problem, settings = job.problem, job.settings
    mends = [each for each in settings.all_mends if job.has_words or not each.is_lexical]
    outcomes = []
    for sample in job.samples():
        exchange, cross_checker = Exchange(sample), CrossChecker(sample)
        for draft in exchange.drafts():  # the translation, and then each repair of it
            reading = sample.read(draft.text)
            reading, owners = mend(reading, problem, draft.owners, mends)
            draft = replace(draft, owners=owners)
            if reading.program is None:
                exchange.consider(Candidate(reading, draft))
                continue
            alignment, found = examine(sample, reading, reading.program, draft)
            verdict = sample.solve(reading, reading.program)
            stakes = Stakes(alignment, verdict, partial(sample.solve, reading))
            candidate = Candidate(reading, draft, alignment, verdict, weigh(found, stakes))
            candidate = cross_checker.check(candidate, stakes)
            exchange.consider(candidate)
        outcomes.append(outcome_of(exchange.best, sample))
    winner = vote(outcomes, settings.agreement)
    result = with_advice(with_fallback(winner.result, job), job)
    calls = {"attempts": tuple(job.transcript.attempts), "usage": job.transcript.usage}
    return Outcome(result.model_copy(update=calls), winner.candidate)


def answer(premises: Any, question: Any, options: Any, settings: Settings, **job: Any) -> Result:
    """`run`, on a problem as a caller gives it."""
    try:
        problem = Problem.of(premises, question, options)
    except LimitError as passed:
        return Result(status=Status.TOO_LARGE, diagnostics=(error("limit", str(passed)),))
    return run(Job.of(problem, settings, **job)).result
