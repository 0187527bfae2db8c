"""What all programs share, and what a solver says of one."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from nesy_reason.logic.terms import Atom
from nesy_reason.result import Answer, Diagnostic, Status

P = TypeVar("P")
Q = TypeVar("Q")


class Span(NamedTuple):
    """Where a statement stands in the text. Lines count from 1 and columns from 0."""

    line: int = 0
    column: int = 0
    end_line: int = 0
    end_column: int = 0


@dataclass(frozen=True)
class Statement(Generic[P]):
    form: P
    span: Span = field(default=Span(), compare=False)
    comment: str | None = field(default=None, compare=False)

    @property
    def line(self) -> int:
        return self.span.line


@dataclass(frozen=True)
class Program(Generic[P, Q]):
    kind: ClassVar[str]
    """What a solver must accept to run it."""
    premises: tuple[Statement[P], ...]
    queries: tuple[Statement[Q], ...]
    """One statement to decide, or one for each option."""

    @property
    def query(self) -> Q:
        return self.queries[0].form

    @property
    def statements(self) -> tuple[Statement[Any], ...]:
        return (*self.premises, *self.queries)

    def faults(self) -> list[Diagnostic]:
        """What is wrong with the program beyond its syntax."""
        return []

    def describe(self) -> str:
        """What it needs of a solver, for the message of one that refuses it."""
        return f"a {self.kind} program"


AnyProgram: TypeAlias = Program[Any, Any]


@dataclass(frozen=True)
class Inference:
    """One use of `program.premises[premise]`, resting on earlier inferences."""

    premise: int
    derived: Atom | None = None
    uses: tuple[int, ...] = ()


@dataclass(frozen=True)
class Shortfall:
    """`goal` would follow from `program.premises[premise]` if `needs` were known."""

    goal: Atom
    needs: tuple[Atom, ...]
    premise: int


@dataclass(frozen=True)
class Witness:
    shows: str
    facts: tuple[str, ...]


@dataclass(frozen=True)
class OptionTest:
    passes: bool
    reason: str
    witnesses: tuple[Witness, ...] = ()


@dataclass(frozen=True)
class Verdict:
    status: Status = Status.OK
    answer: Answer | None = None
    proof: tuple[Inference, ...] = ()
    shortfalls: tuple[Shortfall, ...] = ()
    witnesses: tuple[Witness, ...] = ()
    options: tuple[OptionTest, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
