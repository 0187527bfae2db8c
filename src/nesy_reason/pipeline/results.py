"""Run a program that has been read, and put the verdict in the user's terms."""

import math
from typing import Any

from nesy_reason.core.diagnostics import Answer, Diagnostic, Status, note, warning
from nesy_reason.core.evidence import Gap, OptionVerdict, Step, World
from nesy_reason.core.problem import Problem
from nesy_reason.core.result import Result
from nesy_reason.errors import UsageError
from nesy_reason.languages import Language
from nesy_reason.languages.reading import layout
from nesy_reason.logic.formulas import classical
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.rules import RuleProgram
from nesy_reason.logic.verdict import Verdict
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.solvers import SOLVERS, Solver
from nesy_reason.solvers.process import pool

_SECOND_OPINION = 1.0  # seconds


def require_timeout(seconds: object) -> None:
    if (
        isinstance(seconds, bool)
        or not isinstance(seconds, int | float)
        or not 0 < seconds < math.inf
    ):
        raise UsageError(f"solver_timeout must be a positive number of seconds; got {seconds!r}.")


def solver_for(language: Language, choice: str | Solver | None) -> Solver:
    return SOLVERS.get(language.solver if choice is None else choice)


def classical_note(program: AnyProgram, verdict: Verdict) -> list[Diagnostic]:
    """A note if a rule program says Unknown where classical logic would decide."""
    if verdict.answer is not Answer.UNKNOWN or not isinstance(program, RuleProgram):
        return []
    other = pool.run(SOLVERS.get("z3"), classical(program), _SECOND_OPINION, "entailed")
    if not isinstance(other, Answer) or other is Answer.UNKNOWN:
        return []
    message = (
        f"Classical logic gives {other} here, by contraposition or by cases, which rule languages "
        "do not use. For that answer, use language='fol'."
    )
    return [note("classical-logic-decides", message)]


def result_of(candidate: Candidate, problem: Problem | None, solver: Solver | None) -> Result:
    reading, verdict, status = candidate.reading, candidate.verdict, candidate.status
    language, program = reading.language, reading.program
    known: dict[str, Any] = {"status": status, "language": language.name, "program": reading.text}
    if verdict is None or program is None:
        statement = problem.statement if problem else None
        return Result(**known, diagnostics=candidate.diagnostics, statement=statement)
    lines = layout.split_lines(reading.text)

    def sentence(premise: int) -> str | None:
        return (
            candidate.alignment.sentence(premise)
            if candidate.alignment
            else program.premises[premise].comment
        )

    proof = tuple(
        Step(
            line=(used := program.premises[step.premise]).line,
            text=lines[used.line - 1].strip("\ufeff \t"),
            sentence=sentence(step.premise),
            statement=language.format(used.form),
            derived=language.literal(step.derived) if step.derived else None,
            uses=step.uses,
        )
        for step in verdict.proof
    )
    missing = tuple(
        Gap(
            goal=language.literal(s.goal),
            needs=tuple(map(language.literal, s.needs)),
            line=program.premises[s.premise].line,
            sentence=sentence(s.premise),
        )
        for s in verdict.shortfalls
    )
    options = _options(program, verdict, problem)
    answer, diagnostics = verdict.answer, candidate.diagnostics
    choice = next((option.letter for option in options if option.passes), None)
    if answer is not None and problem:
        choice = problem.letter_of(answer)
        if problem.is_puzzle and choice is None:
            message = f"{language.name} decides one statement. For these options, use csp or sat."
            diagnostics += (warning("options-not-used", message),)
    if status is Status.OK:
        known |= {"answer": answer, "choice": choice}
    elif status is Status.SUSPECT:
        known["candidate"] = choice if answer is None else answer.value
    if problem:
        known["statement"] = problem.statement
    elif not options:
        known["statement"] = program.queries[0].comment or language.format(program.query)
    return Result(
        **known,
        solver=solver.name if solver else None,
        proof=proof,
        missing=missing,
        worlds=tuple(World(shows=w.shows, facts=w.facts) for w in verdict.witnesses),
        options=options,
        diagnostics=diagnostics,
    )


def _options(
    program: AnyProgram, verdict: Verdict, problem: Problem | None
) -> tuple[OptionVerdict, ...]:
    said = {option.letter: option.text for option in problem.options} if problem else {}
    return tuple(
        OptionVerdict(
            letter=letter,
            passes=test.passes,
            reason=test.reason,
            line=query.line,
            sentence=said.get(letter, None if query.comment == f"({letter})" else query.comment),
            worlds=tuple(World(shows=w.shows, facts=w.facts) for w in test.witnesses),
        )
        for letter, query, test in zip(
            program.letters, program.queries, verdict.options, strict=False
        )
    )
