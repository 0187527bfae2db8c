"""A name or a string is compared with a number, as in `"12.50" > 50`, which clingo holds true."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Severity, Stakes
from nesy_reason.logic.asp import AspProgram
from nesy_reason.logic.asp.nodes import Aggregate, Comparison
from nesy_reason.logic.asp.program import SYMBOL_COMPARED
from nesy_reason.logic.terms import Node, find

_MESSAGE = (
    "The answer depends on comparing a name or a string with a number. "
    "Write every quantity as a whole number, in one unit and with no quotes."
)


class SymbolCompared(Check):
    """Only the solver sees which values a comparison gets. This weighs its warning."""

    code = SYMBOL_COMPARED
    doubt = "the translation of {it} compares a name with a number"
    kinds = withholds = (AspProgram.kind,)
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for statement in alignment.program.premises:
            if any(isinstance(n, Comparison | Aggregate) for n in find(statement.form, Node)):
                yield Finding(_MESSAGE, statement.line)

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        program, verdict = stakes.alignment.program, stakes.verdict
        assert isinstance(program, AspProgram)
        warnings = verdict.diagnostics if verdict else ()
        if not any(d.code == self.code and d.line == finding.line for d in warnings):
            return None
        return "error" if finding.line in program.lines_leading_to_query() else None


CHECK = SymbolCompared()
