"""What a solver says of a program."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.core.diagnostics import Answer, Diagnostic, Status
from nesy_reason.logic.terms import Atom


@dataclass(frozen=True)
class Inference:
    """One use of `program.premises[premise]`, resting on earlier inferences."""

    premise: int
    derived: Atom | None = None
    uses: tuple[int, ...] = ()
    gave: str | None = None
    """The value that it gave, such as `fee(lamp) = 7.3`, where no atom says it."""
    overrode: tuple[int, ...] = ()
    """The premises that would have applied without it."""
    is_assumed: bool = False
    """Whether it only stands in for an input that was not given."""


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
    values: Mapping[str, Any] = field(default_factory=dict)
    """For a query that asks for values: each item as written, with its value."""
    depends_on: tuple[str, ...] = ()
    """For Unknown: the missing inputs that can change the result."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """Any of those inputs in the user's words."""

    @property
    def is_proved(self) -> bool:
        """Whether it gives True, False, an option or a value."""
        return self.status is Status.OK and self.answer is not Answer.UNKNOWN
