"""What the checks found when a theory was translated, kept until its line is edited."""

from collections.abc import Iterator, Sequence

from nesy_reason.core.diagnostics import Diagnostic, Value
from nesy_reason.languages.base import Reading
from nesy_reason.pipeline.candidate import Candidate


class OpenFinding(Value):
    code: str
    message: str
    statement: str | None = None
    """The code that it is about. `None` for a sentence that has none."""
    sentence: str | None = None


def open_findings(candidate: Candidate, statements: Sequence[str]) -> Iterator[OpenFinding]:
    """`statements` has the code of each premise as the theory will hold it."""
    premises = candidate.reading.program.premises if candidate.reading.program else ()
    for finding in candidate.findings:
        about: list[str | None] = [
            code for s, code in zip(premises, statements, strict=True) if s.line == finding.line
        ]
        if finding.sentence and not finding.line:
            about = [None]
        for statement in about:
            yield OpenFinding(
                code=finding.code,
                message=finding.message,
                statement=statement,
                sentence=finding.sentence,
            )


def standing(findings: Sequence[OpenFinding], reading: Reading) -> list[Diagnostic]:
    """The findings that still apply, with the lines that they are on now."""
    if not findings or reading.program is None:
        return []
    lines = {reading.language.format(s.form): s.line for s in reading.program.premises}
    translated = {statement.comment for statement in reading.program.premises}
    return [
        Diagnostic(
            severity="warning",
            code=finding.code,
            message=finding.message,
            line=lines.get(finding.statement or ""),
            sentence=finding.sentence,
        )
        for finding in findings
        if (finding.statement in lines if finding.statement else finding.sentence not in translated)
    ]
