"""Put a solver's verdict in the user's terms."""

import functools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from nesy_reason.core.diagnostics import Status, note, warning
from nesy_reason.core.evidence import Gap, OptionVerdict, Step, World
from nesy_reason.core.problem import Problem
from nesy_reason.core.result import Result
from nesy_reason.core.values import equations
from nesy_reason.languages.plain_words import in_words
from nesy_reason.languages.reading import layout
from nesy_reason.logic.plain_words import PlainWords
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.job import Job
from nesy_reason.pipeline.relevance import for_the_user
from nesy_reason.pipeline.second_opinion import classical_note
from nesy_reason.solvers import Solver

_FIRST_STEPS = 6
_lines = functools.lru_cache(maxsize=1)(layout.split_lines)  # who() has many results of one text


class Outcome(NamedTuple):
    result: Result
    candidate: Candidate
    """The program that the result came from."""


def outcome_of(candidate: Candidate, job: Job) -> Outcome:
    program, verdict = candidate.reading.program, candidate.verdict
    if program and verdict and job.settings.is_checked and not job.judge:
        candidate = replace(candidate, notes=classical_note(program, verdict))
    solver = job.settings.solver_for(candidate.reading.language)
    return Outcome(result_of(candidate, job.problem, solver), candidate)


def with_advice(result: Result, job: Job) -> Result:
    """Where there is no answer, add what the model says to try in its place."""
    advice = job.transcript.model.advice
    if result.status is Status.OK or not advice or not job.transcript.attempts:
        return result
    diagnostics = (*result.diagnostics, note("larger-model", advice))
    return result.model_copy(update={"diagnostics": diagnostics})


def result_of(
    candidate: Candidate,
    problem: Problem | None,
    solver: Solver | None,
    wordings: dict[int, str] | None = None,
) -> Result:
    """`wordings` keeps assumed lines' plain words, for a caller whose lines stay the same."""
    reading, verdict, status = candidate.reading, candidate.verdict, candidate.status
    language, program = reading.language, reading.program
    known: dict[str, Any] = {"status": status, "language": language.name, "program": reading.text}
    diagnostics = for_the_user(candidate, problem)
    if verdict is None or program is None:
        statement = problem.statement if problem else None
        return Result(**known, diagnostics=diagnostics, statement=statement)
    lines = _lines(reading.text)

    def sentence(premise: int) -> str | None:
        return (
            candidate.alignment.sentence(premise)
            if candidate.alignment
            else program.premises[premise].comment
        )

    def conclusion(inference: Inference) -> str | None:
        """Its names are in the sentences of the step, of what it uses, or of the first steps."""
        if not inference.derived or not inference.uses:
            return None
        nearby = [inference, *(verdict.proof[index] for index in inference.uses)]
        nearby += verdict.proof[:_FIRST_STEPS]
        return PlainWords([sentence(step.premise) for step in nearby]).conclusion(inference.derived)

    worded = {} if wordings is None else wordings

    def words_for(statement: Statement[Any]) -> str:
        if statement.line not in worded:
            worded[statement.line] = _in_words(statement, candidate)
        return worded[statement.line]

    def step_of(inference: Inference) -> Step:
        used = program.premises[inference.premise]
        return Step(
            line=used.line,
            text=lines[used.line - 1].strip("\ufeff \t"),
            sentence=used.comment if used.is_assumed else sentence(inference.premise),
            statement=language.format(used.form),
            derived=language.literal(inference.derived) if inference.derived else inference.gave,
            conclusion=conclusion(inference),
            uses=inference.uses,
            overrode=tuple(step_of(Inference(premise)) for premise in inference.overrode),
            in_words=words_for(used) if used.is_assumed else None,
            assumed=used.is_assumed or inference.is_assumed,
        )

    proof = tuple(map(step_of, verdict.proof))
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
    answer = verdict.answer
    choice = next((option.letter for option in options if option.passes), None)
    if answer is not None and problem:
        choice = problem.letter_of(answer)
        if problem.is_puzzle and choice is None:
            message = f"{language.name} decides one statement. For these options, use csp or sat."
            diagnostics += (warning("options-not-used", message),)
    if status is Status.OK:
        known |= {"answer": answer, "choice": choice, "values": dict(verdict.values)}
    elif status is Status.SUSPECT and verdict.values:
        known["candidate"] = equations(verdict.values)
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
        assumptions=(*(step for step in proof if step.assumed), *_readings(candidate, lines)),
        missing=missing,
        depends_on=verdict.depends_on,
        phrases=dict(verdict.phrases),
        worlds=tuple(World(shows=w.shows, facts=w.facts) for w in verdict.witnesses),
        options=options,
        diagnostics=diagnostics,
    )


def _in_words(statement: Statement[Any], candidate: Candidate) -> str:
    reading, alignment = candidate.reading, candidate.alignment
    assert reading.program is not None
    comments = [premise.comment or "" for premise in reading.program.premises]
    sentences = alignment.sources if alignment else comments
    return in_words(reading.program, reading.language, [statement], sentences=sentences)[0]


def _readings(candidate: Candidate, lines: list[str]) -> Iterator[Step]:
    """Where the answer rests on reading one of the user's words as another."""
    for each in candidate.weighed:
        found = each.diagnostic
        if each.check.is_assumption and found.line:
            text = lines[found.line - 1].strip()
            yield Step(
                line=found.line,
                text=text,
                sentence=found.sentence,
                statement=found.message,
                assumed=True,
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
