"""The leaves of a residue: what is not known, and why."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from nesy_reason.core.diagnostics import Diagnostic, warning
from nesy_reason.logic.typed.residue import Sort, Term, Value, operands_first
from nesy_reason.logic.typed.signature import Symbol


class Cell(NamedTuple):
    """A symbol with its arguments: the place of one value."""

    symbol: Symbol
    args: tuple[Value, ...]


class Cause(Enum):
    MISSING = auto()
    """An input that no plain fact gives."""
    EQUATED = auto()
    """A plain fact gives it, in terms of something that is not known."""
    UNLISTED = auto()
    """It turns on members that the case does not list."""
    NO_RULE = auto()
    CLASH = auto()
    UNDEFINED = auto()
    """An operation that has no result, such as a division by zero."""
    CIRCULAR = auto()


class Unknown(Term):
    __slots__ = ("behind", "cause", "cell", "finding", "name", "when")

    def __init__(
        self,
        cause: Cause,
        sort: Sort,
        name: str = "",
        *,
        cell: Cell | None = None,
        when: Value = True,
        finding: Diagnostic | None = None,
        behind: "tuple[Unknown, ...]" = (),
    ) -> None:
        super().__init__("unknown", (), sort)
        self.is_circular = cause is Cause.CIRCULAR
        self.cause, self.name, self.cell = cause, name, cell
        self.when = when
        """The condition under which it takes the place of a value."""
        self.finding = finding
        """What to say if a result turns on it."""
        self.behind = behind
        """For one that is unlisted: the other inputs that would count once the members came."""

    @property
    def doubt(self) -> Diagnostic | None:
        """Its finding, for a result that it leaves open in some cases only."""
        if self.finding is None or self.cause is not Cause.UNDEFINED:
            return self.finding
        message = f"In some case that fits the facts: {self.finding.message}"
        return warning(self.finding.code, message, self.finding.line)


def unknowns_in(values: Iterable[Value], *causes: Cause) -> list[Unknown]:
    """Those with one of the causes, or all."""
    found = (term for term in operands_first(values) if isinstance(term, Unknown))
    return [unknown for unknown in found if not causes or unknown.cause in causes]
