"""The part of a language that the reader needs."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.languages.reading import syntax
from nesy_reason.languages.reading.line_ends import with_plain_line_ends
from nesy_reason.logic.program import AnyProgram, Program, Statement


@dataclass(frozen=True)
class Section:
    """A part of a program. A `legend` documents it and is never run."""

    header: str
    role: Literal["legend", "premises", "query"]
    aliases: tuple[str, ...] = ()
    start: str | None = None
    """Where sections differ in syntax: what `parse_statement` is given in place of the role."""


@dataclass(frozen=True)
class Line:
    """One line. `code` has blanks in place of markup, so its columns are those of the text."""

    number: int
    code: str
    comment: str | None = None
    column: int = 0
    """Where `code` begins, when it is only a part of the line."""
    aside: bool = False
    """Whether it is a Markdown heading, or lies outside the fences of a fenced program."""
    dashed: bool = False
    """Whether a dash that could be a bullet or a negation was taken off it."""


class Notation:
    """How a language is laid out and parsed. `Language` adds printing and prompting."""

    name: str
    program_type: ClassVar[type[AnyProgram]]
    grammar_file: str | Path
    """A path, or a file of this package's `grammars`. It has rules `statement` and `query`."""
    builder: ClassVar[type[syntax.Builder]]
    sections: ClassVar[tuple[Section, ...]]
    comment_mark: str = ":::"
    dash_negates: bool = False
    has_options: bool = False
    """Whether it has one query for each option, and not one in all."""
    header_optional: bool = False
    sections_repeat: bool = False
    """Whether a section may come again after the last query, as part of the same program."""
    takes_remarks: bool = True
    """Whether words may stand beside a statement, after a colon or a dash, or in brackets."""
    code_mark: re.Pattern[str] = re.compile(r"\w\(")
    """What gives a line away as code."""
    code_in_legend: re.Pattern[str] = re.compile(r"(?!)")
    """What shows a line to be a statement, and not just a name with its arguments."""
    hints: ClassVar[tuple[tuple[str, str], ...]] = ()
    """(pattern, likely fix) for statements that do not parse; the first match is used."""

    @property
    def kind(self) -> str:
        return self.program_type.kind

    @functools.cached_property
    def grammar(self) -> str:
        return (syntax.GRAMMARS / self.grammar_file).read_text(encoding="utf-8")

    def section_of(self, form: Any) -> Section:
        """Where a premise is printed."""
        return next(section for section in self.sections if section.role == "premises")

    def assemble(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> AnyProgram:
        return self.program_type(self.in_print_order(premises), tuple(queries))

    def supersedes(self, new: Any, old: Any) -> bool:
        """Whether a premise that joins a theory takes the place of one of its own."""
        return False

    def in_print_order(self, premises: list[Statement[Any]]) -> tuple[Statement[Any], ...]:
        places = {section.header: place for place, section in enumerate(self.sections)}
        return tuple(sorted(premises, key=lambda s: places[self.section_of(s.form).header]))

    def chunks(self, lines: list[Line], role: str) -> Iterator[list[Line]]:
        """Group a section's lines into statements. One goes on while it has a bracket open."""
        pending: list[Line] = []
        opened = 0
        for line in lines:
            pending.append(line)
            opened += self.opened(line.code)
            if opened <= 0:
                yield pending
                pending, opened = [], 0
        if pending:
            yield pending

    def leaves_open(self, code: str, was_open: bool) -> bool:
        """Whether a statement goes on after this line, so that the next one has no bullet."""
        return False

    def opened(self, code: str) -> int:
        """Where a statement goes on while a bracket is open: how many more this line opens."""
        return 0

    def takes_together(self, queries: list[Statement[Any]]) -> bool:
        """Whether these queries make one question."""
        return self.has_options

    def without_block_comments(self, text: str) -> str:
        """The text with blanks in place of comments that span lines."""
        return text

    def split_comment(self, text: str) -> tuple[str, str | None]:
        code, mark, comment = text.partition(self.comment_mark)
        return code, comment.strip() if mark else None

    def parse_statement(self, text: str, role: str, strict: bool = False) -> tuple[Any, ...]:
        start = "query" if role == "query" else "statement"
        forms: tuple[Any, ...] = syntax.parser(self.grammar, self.builder, strict)(text, start)
        return forms

    def parse_snippet(self, text: str, role: str = "premises") -> list[Any]:
        """The forms in a few lines of code with no header. Raises `ParseError`."""
        plain, _ = with_plain_line_ends(text, self.split_comment)
        split = (self.split_comment(line)[0] for line in plain.splitlines())
        lines = [Line(number, code) for number, code in enumerate(split, 1) if code.strip()]
        return [
            self.settle(Statement(form), role)[0].form
            for chunk in self.chunks(lines, role)
            for form in self.parse_statement("\n".join(line.code for line in chunk).strip(), role)
        ]

    def settle(
        self, statement: Statement[Any], role: str
    ) -> tuple[Statement[Any], list[Diagnostic]]:
        """Finish a parsed statement, with any doubts about how it was read."""
        return statement, []

    def faults(self, program: Program[Any, Any]) -> list[Diagnostic]:
        return program.faults()
