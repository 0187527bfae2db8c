"""What the checks found when a theory was translated, kept until its line is edited."""

from collections.abc import Iterator, Sequence

from nesy_reason.core.diagnostics import Diagnostic, Value
from nesy_reason.languages.base import Reading
from nesy_reason.pipeline.candidate import Candidate


class Doubt(Value):
    code: str
    message: str
    statement: str | None = None
    """The code that it is about. `None` for a sentence that has none."""
    sentence: str | None = None


def doubts_of(candidate: Candidate, statements: Sequence[str]) -> Iterator[Doubt]:
    """`statements` has the code of each premise as the theory will hold it."""
    premises = candidate.reading.program.premises if candidate.reading.program else ()
    for finding in candidate.findings:
        about: list[str | None] = [
            code for s, code in zip(premises, statements, strict=True) if s.line == finding.line
        ]
        if finding.sentence and not finding.line:
            about = [None]
        for statement in about:
            yield Doubt(
                code=finding.code,
                message=finding.message,
                statement=statement,
                sentence=finding.sentence,
            )


def standing(doubts: Sequence[Doubt], reading: Reading) -> list[Diagnostic]:
    """The doubts that still apply, with the lines that they are on now."""
    if not doubts or reading.program is None:
        return []
    lines = {reading.language.format(s.form): s.line for s in reading.program.premises}
    translated = {statement.comment for statement in reading.program.premises}
    return [
        Diagnostic(
            severity="warning",
            code=doubt.code,
            message=doubt.message,
            line=lines.get(doubt.statement or ""),
            sentence=doubt.sentence,
        )
        for doubt in doubts
        if (doubt.statement in lines if doubt.statement else doubt.sentence not in translated)
    ]
