"""Translate, read, check, solve: the whole path from a problem to a result."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from nesy_reason.core.diagnostics import Answer, Status, error, warning
from nesy_reason.core.problem import Problem
from nesy_reason.core.result import Result
from nesy_reason.errors import PromptTooLongError, UsageError, require_choice, require_count
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.base import Reading
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.verdict import Verdict
from nesy_reason.models.transcript import Transcript, TruncatedError
from nesy_reason.pipeline import baselines as direct
from nesy_reason.pipeline import results as deciding
from nesy_reason.pipeline.translator import Translator
from nesy_reason.solvers import SOLVERS, Solver
from nesy_reason.solvers.process import pool

_NO_PROGRAM_RAN = (Status.INVALID, Status.TRUNCATED, Status.TIMEOUT, Status.TOO_LARGE)


@dataclass(frozen=True)
class Pipeline:
    translator: Translator
    languages: Sequence[str | Language] = ()
    """Languages that vote, in place of the translator's own."""
    solver: str | Solver | None = None
    samples: int = 1
    fallback: str | None = None
    solver_timeout: float = 10.0

    def __post_init__(self) -> None:
        require_count("samples", self.samples, 1)
        deciding.require_timeout(self.solver_timeout)
        if self.fallback is not None:
            require_choice("fallback", self.fallback, ["cot"])
        for translator in self.translators():
            if self.solver is not None and translator.language != "auto":
                solver, language = SOLVERS.get(self.solver), LANGUAGES.get(translator.language)
                if language.kind not in solver.accepts:
                    raise UsageError(
                        f"The solver {solver.name} cannot run {language.name}. "
                        f"Use solver={language.solver!r}."
                    )

    def run(self, problem: Problem) -> Result:
        transcript = self.translator.transcript()
        draws = range(self.samples) if self.samples > 1 else [None]
        results = [
            self._once(problem, t, transcript, draw) for t in self.translators() for draw in draws
        ]
        result = _vote(results) if results[1:] else results[0]
        if self.fallback and result.status in _NO_PROGRAM_RAN:
            result = _fall_back(result, problem, transcript)
        return result.model_copy(
            update={"attempts": tuple(transcript.attempts), "usage": transcript.usage}
        )

    def translators(self) -> list[Translator]:
        if self.languages:
            return [replace(self.translator, language=language) for language in self.languages]
        if self.translator.language == "auto" and self.solver is not None:
            solver = SOLVERS.get(self.solver)
            if "fol" not in solver.accepts:
                return [
                    replace(self.translator, language="pyke" if solver.name == "pyke" else "asp")
                ]
        return [self.translator]

    def _once(
        self, problem: Problem, translator: Translator, transcript: Transcript, draw: int | None
    ) -> Result:
        def judge(reading: Reading, program: AnyProgram) -> Verdict:
            solver = deciding.solver_for(reading.language, self.solver)
            return pool.decide(solver, program, self.solver_timeout)

        best = translator.attempt(problem, transcript, judge, draw)
        if translator.checks and best.verdict and best.reading.program:
            best = replace(
                best,
                findings=(
                    *best.findings,
                    *deciding.classical_note(best.reading.program, best.verdict),
                ),
            )
        return deciding.result_of(
            best, problem, deciding.solver_for(best.reading.language, self.solver)
        )


def _vote(results: list[Result]) -> Result:
    """Only proved answers vote. The result is the first program that gave the winner."""
    ballots = [
        (str(r.choice if r.answer is None else r.answer), r)
        for r in results
        if r.status is Status.OK
    ]
    if not ballots:
        return next((r for r in results if r.status is Status.SUSPECT), results[0])
    tally = Counter(ballot for ballot, _ in ballots).most_common()
    winner = next(result for ballot, result in ballots if ballot == tally[0][0])
    if tally[1:] and tally[0][1] == tally[1][1]:
        tie = error("tied-vote", f"The vote is tied: {', '.join(f'{k} {n}' for k, n in tally)}.")
        return Result(
            status=Status.UNDECIDED,
            statement=winner.statement,
            votes=dict(tally),
            diagnostics=(tie,),
        )
    return winner.model_copy(update={"votes": dict(tally)})


def _fall_back(result: Result, problem: Problem, transcript: Transcript) -> Result:
    stated: Answer | str | None = None
    with contextlib.suppress(TruncatedError, PromptTooLongError):
        stated = direct.ask(problem, transcript, reasoning=True)
    if stated is None:
        said = warning("fallback-failed", "The chain-of-thought fallback gave no answer either.")
        return result.model_copy(update={"diagnostics": (*result.diagnostics, said)})
    return result.model_copy(update={"status": Status.UNPROVED, "candidate": str(stated)})
