"""The question asks whether something holds, and the ASP query asks for values."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Stakes
from nesy_reason.english.tasks import asks_for_value
from nesy_reason.logic.asp import AspProgram
from nesy_reason.logic.asp.binding import named_variables


class OpenQuery(Check):
    code = "variable-in-query"
    doubt = "{it} was translated as a search for names, and not as one claim"
    kinds = withholds = (AspProgram.kind,)
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        if asks_for_value(alignment.problem.statement):
            return
        for query in alignment.program.queries:
            if asked := named_variables(query.form):
                message = (
                    f"The query holds the variable {asked[0].name}. "
                    "Ask about a named individual, in lower case."
                )
                yield Finding(message, query.line)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        return True


CHECK = OpenQuery()
