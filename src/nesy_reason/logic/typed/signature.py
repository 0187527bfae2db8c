"""What a program declares: its types, their members, and its symbols."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.logic.program import Statement
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.residue import Known
from nesy_reason.logic.typed.spelling import quoted
from nesy_reason.logic.typed.types import (
    BUILT_IN_TYPES,
    Finite,
    MistakeError,
    ValueType,
    named_type,
    numeric_type,
)

Premise = tuple[int, Statement[Any]]
"""A statement, with its place among the program's premises."""
_MOST_NAMES_COMPARED = 500


@dataclass(frozen=True, eq=False)
class Symbol:
    name: str
    parameters: tuple[Finite, ...]
    result: ValueType
    meaning: str | None
    line: int


def nearest(name: str, names: Iterable[str]) -> str:
    """A question to add to a message, if one of `names` is much like `name`."""
    pairs = zip(names, range(_MOST_NAMES_COMPARED), strict=False)
    by_case = {each.lower(): each for each, _ in pairs}
    near = get_close_matches(name.lower(), by_case, n=1, cutoff=0.7)
    return f" Did you mean {by_case[near[0]]}?" if near else ""


@contextlib.contextmanager
def noting(faults: list[Diagnostic], line: int) -> Iterator[None]:
    """Note a statement's first mistake, and go on to the next statement."""
    try:
        yield
    except MistakeError as mistake:
        faults.append(mistake.at(line))


def whole_range(bounds: n.Range) -> range:
    first, last = bounds.first.value, bounds.last.value
    if not isinstance(first, int) or not isinstance(last, int) or first > last:
        message = f"{quoted(bounds)} must go up, between whole numbers. Or list them: 0.5 | 1.5."
        raise MistakeError("bad-range", message)
    return range(first, last + 1)


@dataclass
class Signature:
    types: dict[str, ValueType] = field(default_factory=lambda: dict(BUILT_IN_TYPES))
    symbols: dict[str, Symbol] = field(default_factory=dict)
    members: dict[n.Name | n.Text, tuple[tuple[Finite, Known], ...]] = field(default_factory=dict)
    """Each way to write a member, with its value in each type that has it."""
    listed_by: dict[str, int] = field(default_factory=dict)
    """For a type whose members come with the case, the premise that lists them."""
    meanings: dict[str, str | None] = field(default_factory=dict)
    """For each declared type."""

    @classmethod
    def of(cls, premises: list[Premise], faults: list[Diagnostic]) -> "Signature":
        signature = cls()
        steps = (
            (n.TypeDeclaration, signature._declare_type),
            (n.Listing, signature._list_members),
            (n.SymbolDeclaration, signature._declare_symbol),
        )
        for kind, take in steps:
            taken = set()
            for place, statement in premises:
                if isinstance(statement.form, kind) and statement.form not in taken:
                    taken.add(statement.form)
                    with noting(faults, statement.line):
                        take(place, statement)
        return signature

    def with_listings(self, premises: list[Premise], faults: list[Diagnostic]) -> "Signature":
        """A copy for one case, which lists the members that the declarations left to it."""
        own = {name: dict(getattr(self, name)) for name in ("types", "members", "listed_by")}
        signature = replace(self, **own)
        for place, statement in premises:
            if isinstance(statement.form, n.Listing):
                with noting(faults, statement.line):
                    signature._list_members(place, statement)
        return signature

    @property
    def unlisted(self) -> list[str]:
        """The types whose members are still to come with a case."""
        return [name for name in self.meanings if self.finite(name).values is None]

    def finite(self, name: str) -> Finite:
        """Raises `MistakeError` if there is no such finite type."""
        found = self.types.get(name)
        if isinstance(found, Finite):
            return found
        what = f"{name} is not finite." if found else f"{name} is not a declared type."
        near = "" if found else nearest(name, self.meanings)
        fix = "Declare a type with its members, such as Size = small | large, or Month = 1..12."
        raise MistakeError("unknown-type", f"{what}{near} {fix}")

    def member_of(self, member: n.Name | n.Text, kind: ValueType) -> Known | None:
        found = (value for own, value in self.members.get(member, ()) if own.family == kind.family)
        return next(found, None)

    def _declare_type(self, place: int, statement: Statement[n.TypeDeclaration]) -> None:
        name = statement.form.name
        self._require_new(name)
        self.meanings[name] = statement.comment
        self.types[name] = named_type(name, None)  # so that a bad list gives one mistake, not many
        if statement.form.members is not None:
            self._give_members(name, statement.form.members)

    def _list_members(self, place: int, statement: Statement[n.Listing]) -> None:
        name = statement.form.name
        if name not in self.meanings:
            fix = f"Declare `{name} = ...` first, or for a value write `{name} == value`."
            raise MistakeError("unknown-type", f"{name} is not a declared type. {fix}")
        if self.finite(name).values is not None:
            fix = f"List all of them once: here if it is declared `{name} = ...`, or else there."
            raise MistakeError("listed-twice", f"{name} already has its members. {fix}")
        self.listed_by[name] = place
        self._give_members(name, statement.form.members)

    def _give_members(self, name: str, members: n.Members) -> None:
        if isinstance(members, n.Range):
            self.types[name] = numeric_type(name, whole_range(members))
            return
        numbers = [member.value for member in members if isinstance(member, n.Number)]
        named = [member for member in members if not isinstance(member, n.Number)]
        names = [member.name if isinstance(member, n.Name) else member.text for member in named]
        if numbers and names:
            message = f"{name} mixes numbers and names. Make them all names, such as size_1."
            raise MistakeError("mixed-members", message)
        if len({*numbers, *names}) < len(members):
            raise MistakeError("repeated-member", f"{name} lists a member twice. List each once.")
        kind = numeric_type(name, numbers) if numbers else named_type(name, names)
        self.types[name] = kind
        for value, (member, text) in enumerate(zip(named, names, strict=True)):
            # In quotes, a one-letter member leaves that letter free to be a variable.
            bare = member if n.VARIABLE.fullmatch(text) else n.Name(text)
            for spelling in {bare, n.Text(text)}:
                self.members[spelling] = (*self.members.get(spelling, ()), (kind, value))

    def _declare_symbol(self, place: int, statement: Statement[n.SymbolDeclaration]) -> None:
        form = statement.form
        self._require_new(form.name)
        if form.result not in self.types:
            raise MistakeError(
                "unknown-type",
                f"{form.result} is not a type.{nearest(form.result, self.types)} "
                "Use Bool, Int, Number, Date or Time, or declare it: Size = small | large.",
            )
        parameters, result = tuple(map(self.finite, form.parameters)), self.types[form.result]
        symbol = Symbol(form.name, parameters, result, statement.comment, statement.line)
        self.symbols[form.name] = symbol

    def _require_new(self, name: str) -> None:
        if name in self.meanings or name in self.symbols:
            raise MistakeError("declared-twice", f"{name} is declared twice. Rename one of them.")
