"""Read a reply that holds a few `typed` lines, and join them to a program that is settled."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.core.problem import Problem
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.reading import layout
from nesy_reason.languages.reading.blocks import ParsedBlock, quoted
from nesy_reason.languages.reading.notation import Line, Section
from nesy_reason.languages.typed.language import QUERY
from nesy_reason.logic.program import Span, Statement

TYPED = LANGUAGES.get("typed")
NOTHING_ASKED = Problem("", (), "")
PLAN, LEFT_OUT, NOT_COVERED = "plan", "left out", "not covered"
_NOTES_HEADER = re.compile(rf"[\s#*]*({PLAN}|{LEFT_OUT}|{NOT_COVERED})\**(?::\**|\s*$)(.*)", re.I)
_CODE_HEADER = re.compile(r"[\s#*]*(?:declarations|rules|facts|query)\**(?::|\s*$)", re.I)
_CLAIMS_HEADER = re.compile(r"(?im)^[\s#*]*(?:claims?|queries)\**:\**")
_FENCE = re.compile(r"\s*(?:```|~~~)\w*\s*")


@dataclass(frozen=True)
class Refused:
    """A line of the reply that is not in the program."""

    fault: Diagnostic
    comment: str | None = None
    statement: Statement[Any] | None = None
    """`None` if it does not parse."""

    @classmethod
    def of(cls, statement: Statement[Any], code: str, reason: str) -> "Refused":
        fault = error(code, f"{quoted(TYPED.format(statement.form))}: {reason}")
        return cls(fault, statement.comment, statement)


@dataclass
class Snippet:
    premises: list[Statement[Any]] = field(default_factory=list)
    queries: list[Statement[Any]] = field(default_factory=list)
    refused: list[Refused] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The lines under `Plan:`, `Left out:` and `Not covered:`."""

    @classmethod
    def of(cls, reply: str, usual: Section) -> "Snippet":
        """Lines with no header at all are taken to be in the `usual` section."""
        snippet = cls()
        code = snippet._without_notes(_CLAIMS_HEADER.sub(QUERY.header, reply))
        parts = layout.blocks(code, TYPED, strict=False)[-1]
        if not any(part.section for part in parts):
            parts = [replace(part, section=usual) for part in parts]
        for part in parts:
            for piece in _pieces(part):
                snippet._take(piece)
        return snippet

    def _without_notes(self, reply: str) -> str:
        code, title = [], None
        for line in layout.split_lines(reply):
            if header := _NOTES_HEADER.match(line):
                title, line = header[1].lower(), header[2]
            elif _CODE_HEADER.match(line):
                title = None
            if title is None or _FENCE.fullmatch(line):
                code.append(line)
            elif line.strip():
                self.notes[title].append(line.strip())
        return "\n".join(code)

    def _take(self, part: layout.Part) -> None:
        parsed = ParsedBlock(TYPED, strict=False).take([part])
        self.premises += parsed.premises
        self.queries += parsed.queries
        comments = {line.number: line.comment for line in part.lines}
        faults = [each for each in parsed.diagnostics if each.severity == "error"]
        faults += [_no_statement(line) for line in parsed.passed_over if line.comment]
        for fault in faults:
            placeless = fault.model_copy(update={"line": None, "column": None})
            self.refused.append(Refused(placeless, comments.get(fault.line or 0)))


def _pieces(part: layout.Part) -> list[layout.Part]:
    """Each query by itself: after a program's one query, the reader takes bad lines for chatter."""
    if part.role != "query":
        return [part]
    return [replace(part, lines=chunk) for chunk in TYPED.chunks(part.lines, part.role)]


def _no_statement(line: Line) -> Diagnostic:
    return error("syntax", f"{quoted(line.code)} is not a statement.", line.number)


def line_of(statement: Statement[Any]) -> str:
    return TYPED.commented(TYPED.format(statement.form), statement.comment)


@dataclass(frozen=True)
class Joined:
    """A settled program with more statements after it, one a line."""

    reading: Reading
    own: dict[int, Statement[Any]]
    """Those statements, by their lines."""
    refused: tuple[Refused, ...] = ()


def joined(
    settled: str, premises: Sequence[Statement[Any]], queries: Sequence[Statement[Any]] = ()
) -> Joined:
    """Each added statement with a fault is refused, so that the rest can still be checked."""
    refused: list[Refused] = []
    while True:
        text, own = _laid_out(settled, premises, queries)
        reading = read(text, TYPED, problem=None if queries else NOTHING_ASKED)
        faults = {d.line: d for d in reading.diagnostics if d.severity == "error" and d.line in own}
        if not faults:
            return Joined(reading, own, tuple(refused))
        refused += [Refused.of(own[n], f.code, f.message) for n, f in faults.items() if n]
        premises = [s for line, s in own.items() if line not in faults and s not in queries]
        queries = [s for line, s in own.items() if line not in faults and s in queries]


def _laid_out(
    settled: str, premises: Iterable[Statement[Any]], queries: Iterable[Statement[Any]]
) -> tuple[str, dict[int, Statement[Any]]]:
    lines = layout.split_lines(settled.rstrip()) if settled.strip() else []
    placed = [(TYPED.section_of(s.form), s) for s in TYPED.in_print_order(list(premises))]
    own, current = {}, None
    for section, statement in [*placed, *((QUERY, query) for query in queries)]:
        if section != current:
            lines.append(section.header)
            current = section
        lines.append(line_of(statement))
        own[len(lines)] = replace(statement, span=Span(len(lines)))
    return "\n".join(lines or [TYPED.sections[0].header]) + "\n", own
