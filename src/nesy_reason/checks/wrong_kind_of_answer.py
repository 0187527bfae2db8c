"""A query for True or False where the question wants a value, or the other way round."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding, Stakes
from nesy_reason.english.tasks import asks_for_value, asks_for_verdict


class WrongKindOfAnswer(Check):
    code = "wrong-kind-of-answer"
    doubt = "the translation asks for another kind of answer than your question"
    withholds = EVERY_KIND
    is_lexical = False
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program = alignment.program
        if program.queries and not program.letters and (fault := _fault(alignment)):
            yield Finding(fault, program.queries[0].line)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        return True


def _fault(alignment: Alignment) -> str | None:
    problem, gives_value = alignment.problem, alignment.program.asks_for_values
    if problem.is_puzzle:
        return "The question has options. Test each on a line of its own." if gives_value else None
    if gives_value and (problem.options or asks_for_verdict(problem.question)):
        return "The question is true or false, and the query asks for a value. Ask the statement."
    if not gives_value and not problem.options and asks_for_value(problem.question):
        return "The question asks for a value, and the query is true or false. Ask for the value."
    return None


CHECK = WrongKindOfAnswer()
