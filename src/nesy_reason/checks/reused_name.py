"""A name that stands for another word, as `Gets` for "receives". That reading is an assumption."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding, Repair, Severity, Stakes
from nesy_reason.checks.tracing import Trace, trace


class ReusedName(Check):
    code = "reused-name"
    kinds = RELATIONAL
    is_english = True
    is_assumption = True
    repair = Repair.NEVER

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            for statement in passage.statements:
                for name in alignment.program.symbols(statement.form):
                    traced = trace(name, passage, alignment) if name in passage.anchors else None
                    if traced and traced.how is Trace.READ:
                        yield Finding(
                            f'"{traced.word}" is read as {name}.', statement.line, passage.sentence
                        )

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        return "info" if stakes.include(finding) and not stakes.is_unknown else None


CHECK = ReusedName()
