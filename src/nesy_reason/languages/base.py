"""The interface that every language offers, and a text as one of them reads it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Diagnostic, Status, error, note
from nesy_reason.core.problem import Problem
from nesy_reason.core.thinking import blank_thinking
from nesy_reason.errors import UsageError
from nesy_reason.languages.reading import layout
from nesy_reason.languages.reading.names import camel, distinctly
from nesy_reason.languages.reading.notation import Notation, Section
from nesy_reason.languages.reading.reader import read_program
from nesy_reason.logic.program import AnyProgram, Span, Statement
from nesy_reason.logic.terms import Atom

MOST_ERRORS = 20
MOST_CONDITIONS = 6
"""Of a rule that opens with its conclusion, under constrained decoding."""


class Language(Notation, ABC):
    """Text to a typed program and back, and how to ask a model for it."""

    instructions: str = ""
    """What the model is told about the syntax."""
    bridging: str = ""
    """What it is told about bridging premises, where the usual words do not do."""
    has_declarations: bool = False
    """Whether names are declared before use, so that no sentence can be translated alone."""
    solver: str = "clingo"
    comment_above: bool = False
    joiner: str = "\n"
    """What stands between two statements that take the place of one."""
    decoding: ClassVar[Mapping[str, str | None]] = {}
    """GBNF to decode in place of a rule, terminal or "literal"; `None` leaves it out."""

    @property
    def takes_options(self) -> bool:
        """Whether a program can test a question's options."""
        return self.has_options

    @abstractmethod
    def format(self, form: Any) -> str:
        """A premise or a query in this language's syntax."""

    def premise(self, statement: Statement[Any]) -> str:
        """A premise's code, where that is more than its form: SMT-LIB wraps it in `assert`."""
        return self.format(statement.form)

    def literal(self, atom: Atom) -> str:
        """An atom with its sign, as it stands inside a statement."""
        return self.format(self.program_type.literal_form(atom)).removesuffix(".")

    def claims_by_member(self, query: Any, program: AnyProgram) -> dict[str, Any] | None:
        """Where individuals are declared: the query about each one that an open query covers."""
        return None

    def parse(self, text: str) -> AnyProgram:
        """The program in `text`. To get diagnostics in place of an error, use `validate`."""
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

    def adopt(self, program: AnyProgram) -> AnyProgram:
        """A program of this language's kind, in its names and constructs."""

        def constant(name: str) -> str:
            """One letter could be taken for a variable, and a bare number for an integer."""
            bare = name.strip("\"'")
            is_safe = len(bare) > 1 and not bare.isdigit()
            return self.constant_name(bare if is_safe else f"c_{bare}")

        return program.renamed(
            distinctly(self.predicate_name), distinctly(constant), distinctly(self.variable_name)
        )

    def predicate_name(self, name: str) -> str:
        """How this language writes a predicate that comes from a sentence or another language."""
        return camel(name)

    def constant_name(self, name: str) -> str:
        return camel(name)

    def variable_name(self, name: str) -> str:
        return name.lower()

    def __repr__(self) -> str:
        return f"<Language {self.name}>"


@dataclass(frozen=True)
class Reading:
    text: str
    language: Language
    program: AnyProgram | None
    diagnostics: tuple[Diagnostic, ...] = ()
    status: Status = Status.OK


def read(
    text: str,
    language: Language,
    *,
    strict: bool = False,
    problem: Problem | None = None,
    background: Sequence[Statement[Any]] = (),
) -> Reading:
    """Read and validate. `problem` singles out one program or query when there are several.

    If it has no question, the program needs no query, and any that it has is left out.
    The program includes `background`, whose statements stand on no line.
    """
    try:
        limits.PROGRAM.enforce(len(text))
        text = text if strict else blank_thinking(text)
        program, diagnostics, text = read_program(text, language, strict, problem, background)
    except (limits.LimitError, RecursionError) as passed:
        reason = passed if isinstance(passed, limits.LimitError) else limits.NESTING.passed()
        return Reading(text, language, None, (error("limit", str(reason)),), Status.TOO_LARGE)
    diagnostics.sort(key=lambda d: (d.severity != "error", d.line or 10**9))
    failed = bool(diagnostics) and diagnostics[0].severity == "error"
    if len(diagnostics) > MOST_ERRORS:
        more = note("more", f"And {len(diagnostics) - MOST_ERRORS} more findings.")
        diagnostics = [*diagnostics[:MOST_ERRORS], more]
    status = Status.INVALID if failed else Status.OK
    return Reading(text, language, None if failed else program, tuple(diagnostics), status)


def rewritten(reading: Reading, changes: dict[Span, str]) -> str:
    """The text with some statements replaced, and every other one still on its line."""
    lines = layout.split_lines(layout.normalised(reading.text))
    for span, code in sorted(changes.items(), reverse=True):
        old = lines[span.line - 1 : span.end_line]
        new = (old[0][: span.column] + code + old[-1][span.end_column :]).split("\n")
        lines[span.line - 1 : span.end_line] = new + [""] * (len(old) - len(new))
    return "\n".join(lines)
