"""The interface that every language offers."""

import functools
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal

from nesy_reason.errors import UsageError
from nesy_reason.languages import syntax
from nesy_reason.logic.formulas import literal
from nesy_reason.logic.program import AnyProgram, Program, Statement
from nesy_reason.logic.terms import Atom
from nesy_reason.result import Diagnostic


@dataclass(frozen=True)
class Section:
    """A part of a program. A `legend` documents it and is never run."""

    header: str
    role: Literal["legend", "premises", "query"]
    aliases: tuple[str, ...] = ()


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


class Language(ABC):
    """Text to a typed program and back, and how to ask a model for it."""

    name: str
    program_type: ClassVar[type[AnyProgram]]
    grammar_file: str | Path
    """A path, or a file of this package's `grammars`. It has rules `statement` and `query`."""
    builder: ClassVar[type[syntax.Builder]]
    sections: ClassVar[tuple[Section, ...]]
    instructions: str = ""
    """What the model is told about the syntax."""
    solver: str = "clingo"
    comment_mark: str = ":::"
    comment_above: bool = False
    dash_negates: bool = False
    has_options: bool = False
    """Whether it has one query for each option, and not one in all."""
    header_optional: bool = False
    code_mark: re.Pattern[str] = re.compile(r"\w\(")
    """What gives a line away as code."""
    code_in_legend: re.Pattern[str] = re.compile(r"(?!)")
    hints: ClassVar[tuple[tuple[str, str], ...]] = ()
    """(pattern, likely fix) for statements that do not parse; the first match is used."""
    decoding: ClassVar[Mapping[str, str | None]] = {}
    """For held decoding: GBNF in place of a rule, terminal or "literal"; `None` leaves it out."""

    @property
    def kind(self) -> str:
        return self.program_type.kind

    @functools.cached_property
    def grammar(self) -> str:
        return (syntax.GRAMMARS / self.grammar_file).read_text(encoding="utf-8")

    @abstractmethod
    def format(self, form: Any) -> str:
        """A premise or a query in this language's syntax."""

    def literal(self, atom: Atom) -> str:
        """An atom with its sign, as it stands inside a statement."""
        return self.format(literal(atom) if self.kind == "fol" else atom).removesuffix(".")

    def parse(self, text: str) -> AnyProgram:
        """The program in `text`. To get diagnostics in place of an error, use `validate`."""
        from nesy_reason.languages.reader import read

        reading = read(text, self)
        if reading.program is None:
            raise UsageError("\n".join(map(str, reading.diagnostics)))
        return reading.program

    def render(
        self,
        program: AnyProgram,
        *,
        comments: bool = True,
        fences: bool = False,
        legend: Sequence[str] = (),
    ) -> str:
        """The program as text that parses back to it."""
        parts = []
        for section in self.sections:
            lines = self.section_lines(section, program, comments)
            lines = list(legend) if legend and section.role == "legend" else lines
            if lines or section.role != "legend":
                parts += [section.header, *(["```", *lines, "```"] if fences else lines)]
        return "\n".join(parts) + "\n"

    def section_lines(self, section: Section, program: AnyProgram, comments: bool) -> list[str]:
        statements: Sequence[Statement[Any]] = program.queries
        if section.role != "query":
            statements = [s for s in program.premises if self.section_of(s.form) == section]
        return [
            self.commented(self.format(s.form), s.comment if comments else None) for s in statements
        ]

    def commented(self, code: str, comment: str | None) -> str:
        if not comment:
            return code
        remark = f"{self.comment_mark} {' '.join(comment.split()).lstrip('*')}"
        if self.comment_above:
            return f"{remark}\n{code}"
        return "\n".join(f"{line} {remark}" for line in code.split("\n"))

    def section_of(self, form: Any) -> Section:
        """Where a premise is printed."""
        return next(section for section in self.sections if section.role == "premises")

    def assemble(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> AnyProgram:
        return self.program_type(self.in_print_order(premises), tuple(queries))

    def in_print_order(self, premises: list[Statement[Any]]) -> tuple[Statement[Any], ...]:
        places = {section.header: place for place, section in enumerate(self.sections)}
        return tuple(sorted(premises, key=lambda s: places[self.section_of(s.form).header]))

    def chunks(self, lines: list[Line], role: str) -> Iterator[list[Line]]:
        """Group a section's lines into statements."""
        return ([line] for line in lines)

    def split_comment(self, text: str) -> tuple[str, str | None]:
        code, mark, comment = text.partition(self.comment_mark)
        return code, comment.strip() if mark else None

    def parse_statement(self, text: str, role: str, strict: bool = False) -> tuple[Any, ...]:
        start = "query" if role == "query" else "statement"
        forms: tuple[Any, ...] = syntax.parser(self.grammar, self.builder, strict)(text, start)
        return forms

    def parse_snippet(self, text: str, role: str = "premises") -> list[Any]:
        """The forms in a few lines of code with no header. Raises `ParseError`."""
        split = (self.split_comment(line)[0] for line in text.splitlines())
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

    def predicate_name(self, name: str) -> str:
        """How this language writes a predicate that comes from a sentence or another language."""
        return camel(name)

    def constant_name(self, name: str) -> str:
        return camel(name)

    def variable_name(self, name: str) -> str:
        return name.lower()

    def __repr__(self) -> str:
        return f"<Language {self.name}>"


def _parts(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[^\W\d_A-Z])(?=[A-Z])|(?<=\d)(?=[A-Z])", " ", name))


def camel(name: str) -> str:
    parts = [part[0].upper() + part[1:] for part in _parts(name)]
    return re.sub(r"(?<=\d) (?=\d)", "_", " ".join(parts)).replace(" ", "")


def snake(name: str) -> str:
    return "_".join(_parts(name)).lower()
