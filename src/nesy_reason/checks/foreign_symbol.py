"""A name that its sentence does not say."""

from collections.abc import Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding, Stakes
from nesy_reason.checks.passage import Passage
from nesy_reason.checks.tracing import Trace, trace
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.terms import renaming

_ADVICE = "Use the sentence's own words; if one word implies another, say so in an assumed line."


class _ExtraCondition(Finding):
    """It can lose a proof, but cannot make one."""


class _ExtraClaim(Finding):
    """It can make a proof, but cannot lose one."""


class ForeignSymbol(Check):
    code = "foreign-symbol"
    doubt = "the translation of {it} speaks of something that the sentence does not"
    kinds = withholds = RELATIONAL

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program = alignment.program
        for passage in alignment.passages:
            for statement in passage.statements:
                if not any(statement is query for query in program.queries):
                    names = (n for n in program.symbols(statement.form) if n in passage.anchors)
                    yield from filter(
                        None, (_finding(n, statement, passage, alignment) for n in names)
                    )

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        if isinstance(finding, _ExtraCondition):
            return not stakes.is_final and stakes.include(finding)
        if stakes.is_unknown and not isinstance(finding, _ExtraClaim):
            return stakes.reach(finding)
        return stakes.include(finding)


def _finding(
    name: str, statement: Statement[Any], passage: Passage, alignment: Alignment
) -> Finding | None:
    program, is_predicate = alignment.program, name not in passage.individuals
    how, word, _ = trace(name, passage, alignment)
    if how in (Trace.SAID, Trace.READ):
        return None

    def without() -> AnyProgram:
        return program.with_form(
            statement, renaming(name, f"{name}_unsaid", is_predicate)(statement.form)
        )

    place = statement.line, passage.sentence
    if how is Trace.SWAPPED:
        return Finding(
            f"The line has {name} where its sentence says {word}. {_ADVICE}", *place, without
        )
    if len(name) == 1:
        return Finding(f"{name} is read as one individual's name. Write it as a variable.", *place)
    _, conclusion = program.sides(statement.form) or ((), statement.form)
    if is_predicate and name not in program.symbols(conclusion):
        return _ExtraCondition(f"{name} is not in the sentence. Remove it.", *place)
    kind = _ExtraClaim if program.stated(statement.form) else Finding
    return kind(f"{name} is not in the sentence. {_ADVICE}", *place, without)


CHECK = ForeignSymbol()
