"""An answer that is assumed, or taken from the question, and not derived from the text."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding, Severity, Stakes
from nesy_reason.checks.passage import Passage
from nesy_reason.checks.tracing import trace

_MESSAGE = "This line gives the answer, and no sentence of the text says it. Remove it."


class AssumedAnswer(Check):
    code = "assumed-answer"
    doubt = "the answer would come from an assumption and not from your sentences"
    remedy = "add a sentence that states what is missing"
    withholds = EVERY_KIND
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program = alignment.program
        unstated = [
            statement
            for place, statement in enumerate(program.premises)
            if statement.is_assumed or alignment.is_from_question(place)
        ]
        for statement in unstated if alignment.problem.sentences else ():
            if not program.is_declaration(statement.form):
                yield Finding(_MESSAGE, statement.line)
        if alignment.has_words:
            yield from _echoes(alignment)

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        if not stakes.is_proved or finding.line not in stakes.lines:
            return None
        return "error" if finding.sentence or _needs_no_sentence(stakes) else None


def _echoes(alignment: Alignment) -> Iterator[Finding]:
    """Lines that give what the query asks, where their sentence does not plainly say so."""
    program = alignment.program
    asked = {(m.name, m.args) for query in program.queries for m in program.mentions(query.form)}
    for passage in alignment.passages:
        for statement in passage.statements:
            if any(statement is query for query in program.queries):
                continue
            echoed = [m for m in program.stated(statement.form) if (m.name, m.args) in asked]
            names = [name for m in echoed for name in (m.name, *map(str, m.args))]
            if program.is_relational and program.queries and statement.form == program.query:
                names = program.symbols(statement.form)
            doubtful = [
                n for n in names if n in passage.anchors and not _is_plain(n, passage, alignment)
            ]
            if doubtful or (names and passage.is_question):
                yield Finding(_MESSAGE, statement.line, passage.sentence)


def _is_plain(name: str, passage: Passage, alignment: Alignment) -> bool:
    """Whether the sentence says the name, or has no other line that its words could be for."""
    if meaning := passage.program.meanings().get(name):  # its own name need not be the text's
        has_rule = any(map(passage.program.sides, passage.forms))
        return (
            not has_rule and max(passage.anchor(name).share, passage.anchor(meaning).share) >= 0.5
        )
    is_said = passage.anchor(name).is_wholly_said or alignment.share_said(name, passage.prose) == 1
    is_only_line = len(passage.statements) == 1
    return is_said or (is_only_line and not trace(name, passage, alignment).is_guess)


def _needs_no_sentence(stakes: Stakes) -> bool:
    """Whether the answer is the same with every sentence of the text taken away."""
    alignment, program = stakes.alignment, stakes.alignment.program
    stated = [
        statement
        for place, statement in enumerate(program.premises)
        if alignment.ties[place]
        and not alignment.is_from_question(place)
        and not program.is_declaration(statement.form)
    ]
    if stakes.is_final:
        return stakes.lines.isdisjoint(statement.line for statement in stated)
    return stakes.differs(lambda: program.without(stated)) is False


CHECK = AssumedAnswer()
