"""Say of each finding which sentence it is about, and whether it changed anything."""

from nesy_reason.core.diagnostics import Answer, Diagnostic, Status
from nesy_reason.core.problem import Problem
from nesy_reason.languages.reading import layout
from nesy_reason.pipeline.candidate import Candidate

_ALWAYS_SHOWN = ("checks-not-run", "classical-logic-decides")
_EXPLAINS_UNKNOWN = "unmentioned-query"


def for_the_user(candidate: Candidate, problem: Problem | None) -> tuple[Diagnostic, ...]:
    if not candidate.diagnostics:
        return ()
    sentences, idle = _sentences_by_line(candidate, problem), _idle(candidate)
    return tuple(
        found.model_copy(
            update={
                "sentence": found.sentence or sentences.get(found.line or 0),
                "is_idle": found in idle,
            }
        )
        for found in candidate.diagnostics
    )


def _sentences_by_line(candidate: Candidate, problem: Problem | None) -> dict[int, str | None]:
    """A contradiction is about all of its sentences, and not that of its last line."""
    if problem is None or candidate.status is Status.INCONSISTENT:
        return {}
    if (alignment := candidate.alignment) is None:
        return _sentences_of_unread_lines(candidate, problem)
    program = alignment.program
    found = {s.line: alignment.sentence(place) for place, s in enumerate(program.premises)}
    return found | {query.line: problem.statement for query in program.queries}


def _sentences_of_unread_lines(candidate: Candidate, problem: Problem) -> dict[int, str | None]:
    """A comment counts only if it is one of the user's sentences."""
    sources = (*problem.sentences, problem.statement)
    by_text = {_gist(sentence): sentence for sentence in sources}
    language, lines = candidate.reading.language, layout.split_lines(candidate.reading.text)
    comments = (_gist(language.split_comment(line)[1] or "") for line in lines)
    found: dict[int, str | None] = {}
    for number, comment in enumerate(comments, 1):
        if comment and comment in by_text:
            stands_alone = not language.split_comment(lines[number - 1])[0].strip()
            found[number + stands_alone] = by_text[comment]
    owners = candidate.draft.owners
    return found | {line: sources[owner] for line, owner in owners.items() if owner < len(sources)}


def _gist(sentence: str) -> str:
    return "".join(filter(str.isalnum, sentence.casefold()))


def _idle(candidate: Candidate) -> set[Diagnostic]:
    """Where there is no single answer, any doubt about a line that bears on it may be the cause."""
    program, verdict = candidate.reading.program, candidate.verdict
    if program is None or verdict is None:
        return set()
    is_conflict = verdict.status is Status.INCONSISTENT and verdict.proof
    used = program.lines_of_proof(verdict) if is_conflict else program.rests_on(verdict)
    unused = {statement.line for statement in program.statements} - used
    mends = [found for found in candidate.reading.diagnostics if _is_mend(found)]
    notes = [d for d in candidate.diagnostics if d.severity != "error" and not _is_mend(d)]
    idle = {found for found in notes if found.line in unused}
    if verdict.status is Status.OK:
        shown = (*_ALWAYS_SHOWN, *[_EXPLAINS_UNKNOWN] * (verdict.answer is Answer.UNKNOWN))
        idle |= {found for found in set(notes) & set(candidate.findings) if found.code not in shown}
    return idle | _idle_mends(mends, _mended_lines(candidate) & used)


def _is_mend(found: Diagnostic) -> bool:
    return found.code.startswith("mend-")


def _mended_lines(candidate: Candidate) -> set[int]:
    as_written = {line.strip() for line in layout.split_lines(candidate.draft.text)}
    lines = enumerate(layout.split_lines(candidate.reading.text), 1)
    return {number for number, line in lines if line.strip() not in as_written}


def _idle_mends(mends: list[Diagnostic], used_and_mended: set[int]) -> set[Diagnostic]:
    """A note names only the first line that its mend changed, so any could have changed another."""
    if used_and_mended - {mend.line for mend in mends}:
        return set()
    return {mend for mend in mends if mend.line not in used_and_mended}
