"""Partial evaluation of a case: each value is worked out once, and only if it is needed."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import error
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.case import Case, Stated
from nesy_reason.logic.typed.code import Bindings, UnlistedError, entries
from nesy_reason.logic.typed.residue import Known, Sort, Term, Value
from nesy_reason.logic.typed.rulebook import Group
from nesy_reason.logic.typed.ruling import ruled, traced
from nesy_reason.logic.typed.signature import Symbol
from nesy_reason.logic.typed.types import Finite, MistakeError
from nesy_reason.logic.typed.unknowns import Cause, Cell, Unknown, unknowns_in
from nesy_reason.logic.typed.working import Use, Working, cell_name

T = TypeVar("T")
_MOST_LEVELS = 120
"""Of nesting, through all the rules that are in hand, before Python's stack is unwound."""


class _Overriding(NamedTuple):
    """The question whether an exception to these rules holds for these arguments."""

    group: Group
    args: tuple[Value, ...]


class _TooDeepError(Exception):
    """Unwinds the stack. The values that were in hand are then taken up from the innermost."""


class Evaluation:
    def __init__(self, case: Case) -> None:
        self.case, self.rulebook, self.signature = case, case.rulebook, case.signature
        self.reads: list[Working] = []
        self._done: dict[tuple[object, ...], Working] = {}
        self._in_hand: dict[Cell | _Overriding, None] = {}
        self._levels = 0
        self._met_again: list[Cell | _Overriding] = []
        self._circular: list[Cell | _Overriding] = []
        self._unlisted: dict[object, Unknown] = {}
        self._listings = {
            name: Working(True, uses=[Use(premise)])
            for name, premise in case.signature.listed_by.items()
        }
        self._lacks_members = not all(
            self.signature.finite(t).values for t in self.signature.meanings
        )
        self._instances_left = limits.GROUNDING.value

    def outcome(
        self, compute: Callable[[], T], parts: Callable[[T], Iterable[Value]]
    ) -> tuple[T, list[Working]]:
        """Run some code from outside. Raises `MistakeError` if a value depends on itself.

        A value that is met while it is in hand counts as unknown, since known conditions may yet
        show that it was not needed. Whatever did rest on it is worked out again.
        """
        while True:
            self.reads, self._levels = [], 0
            try:
                found = compute()
            except _TooDeepError:
                self._finish_those_in_hand()
                continue
            met_again, self._met_again = self._met_again, []
            while self._circular:
                del self._done[self._circular.pop()]
            if not met_again or not any(map(r.is_circular, parts(found))):
                return found, self.reads
            if not any(key in self._done for key in met_again):
                raise self._depends_on_itself(unknowns_in(parts(found), Cause.CIRCULAR)[0])

    def working(self, cell: Cell) -> Working:
        """From outside, as `outcome`."""
        return self.outcome(lambda: self._read(cell), lambda found: [found.value])[0]

    def value_of(self, symbol: Symbol, args: tuple[Value, ...]) -> Value:
        if found := self._done.get((symbol, args)):  # equal to the cell, and quicker to make
            self.reads.append(found)
            return found.value
        return self._read(Cell(symbol, args)).value

    def is_settled(self, symbol: Symbol, args: tuple[Value, ...]) -> Value:
        return self._read(Cell(symbol, args)).is_settled

    def is_overridden(self, group: Group, args: tuple[Value, ...]) -> Value:
        return group in self.rulebook.overriders and self._read(_Overriding(group, args)).value

    def members(self, type_name: str) -> Sequence[Known] | None:
        if type_name in self._listings:
            self.reads.append(self._listings[type_name])
        return self.signature.finite(type_name).values

    def stand_in(self, type_name: str, bound: Bindings) -> Unknown:
        """Any member of a type that is not listed; not one that a variable already stands for."""
        taken, number = set(bound.values()), 0
        while (found := self.unlisted((type_name, number), type_name, "Int")) in taken:
            number += 1
        return found

    def unlisted(self, key: object, type_name: str, sort: Sort, body: Value = 0) -> Unknown:
        if key not in self._unlisted:
            inputs = unknowns_in([body], Cause.MISSING, Cause.UNLISTED)
            behind = dict.fromkeys(each for found in inputs for each in (found, *found.behind))
            self._unlisted[key] = Unknown(Cause.UNLISTED, sort, type_name, behind=tuple(behind))
        return self._unlisted[key]

    def spend(self, instances: int) -> None:
        self._instances_left -= instances
        if self._instances_left < 0:
            raise limits.GROUNDING.passed()

    def name_of(self, cell: Cell) -> str:
        return cell_name(cell, self.signature)

    def _read(self, key: Cell | _Overriding) -> Working:
        if (found := self._done.get(key)) is None:
            if key in self._in_hand:
                return self._meet_again(key)
            self._in_hand[key] = None
            if self._levels > _MOST_LEVELS:
                raise _TooDeepError
            found = self._work_out(key)
        self.reads.append(found)
        return found

    def _work_out(self, key: Cell | _Overriding) -> Working:
        outer, self.reads = self.reads, []
        levels = self._levels
        self._levels += self.rulebook.height + 2
        try:
            found = self._of_cell(key) if isinstance(key, Cell) else self._of_overriding(key)
        except UnlistedError as unlisted:
            sort = key.symbol.result.sort if isinstance(key, Cell) else "Bool"
            found = self._unlisted_working(key, unlisted.args[0], sort)
        self.reads, self._levels = outer, levels
        self._in_hand.popitem()
        self._done[key] = found
        if self._met_again and r.is_circular(found.value):
            self._circular.append(key)
        return found

    def _finish_those_in_hand(self) -> None:
        while self._in_hand:
            self._levels = 0
            try:
                self._work_out(next(reversed(self._in_hand)))
            except _TooDeepError:
                continue

    def _meet_again(self, key: Cell | _Overriding) -> Working:
        self._met_again.append(key)
        cell = key if isinstance(key, Cell) else Cell(key.group.symbol, key.args)
        sort = key.symbol.result.sort if isinstance(key, Cell) else "Bool"
        value, is_settled = (Unknown(Cause.CIRCULAR, s, cell=cell) for s in (sort, "Bool"))
        return Working(value, is_settled=key in self.case.given or is_settled)

    def _depends_on_itself(self, unknown: Unknown) -> MistakeError:
        cell = unknown.cell
        assert cell is not None
        rules = (rule for rule in self.rulebook.rules if rule.symbol is cell.symbol)
        line = next((rule.line for rule in rules if rule.bindings(cell.args) is not None), None)
        message = (
            f"{self.name_of(cell)} depends on itself. Give a changed value a name of its own, and "
            "put equations under Facts. For rules that truly go round in a circle, use asp."
        )
        return MistakeError("depends-on-itself", message, line)

    def _of_overriding(self, key: _Overriding) -> Working:
        """It holds if the condition of an exception does, or of an exception to one."""
        conditions = [
            rule.condition.value(self, inner)
            for rule, bound in self.rulebook.overriders[key.group].about(key.args)
            for _, inner in entries(self, rule.loops, bound)
        ]
        above = [self.is_overridden(g, key.args) for g in self.rulebook.groups_above[key.group]]
        return Working(r.any_of(*conditions, *above), self.reads)

    def _of_cell(self, cell: Cell) -> Working:
        self.spend(1)
        symbol, book = cell.symbol, self.rulebook
        if self._lacks_members and (stand_in := self._without_members(cell)):
            return stand_in
        facts = self.case.given.get(cell)
        given = self._given(cell, facts) if facts else None
        if given and book.is_input(symbol):
            return given
        working = ruled(self, cell, given.value if given else None)
        working.reads += self.reads
        if isinstance(value := working.value, Term) and working.uses:
            working.value = Term(r.ALIAS, (value,), value.sort)
        if given and given.uses and not r.is_circular(value):
            given.by_rules = working
            return given
        return working

    def _given(self, cell: Cell, facts: list[Stated]) -> Working:
        kind = cell.symbol.result
        is_listed = isinstance(kind, Finite) and kind.is_numeric
        for premise, code in facts:
            value, reads = traced(self, code, {})
            if not isinstance(value, Term) and (not is_listed or kind.holds(value)):
                return Working(value, reads, [Use(premise)], cell)
        return Working(Unknown(Cause.EQUATED, kind.sort, self.name_of(cell), cell=cell), cell=cell)

    def _without_members(self, cell: Cell) -> Working | None:
        """The working for a cell that needs members which the case does not have."""
        symbol, result = cell.symbol, cell.symbol.result
        if isinstance(result, Finite) and not self.signature.finite(result.name).values:
            if self.members(result.name) is None:
                return self._unlisted_working(cell, result.name, result.sort)
            message = f"{self.name_of(cell)} has no value, since {result.name} has no members."
            finding = error("empty-list", message, symbol.line)
            return Working(Unknown(Cause.UNDEFINED, result.sort, finding=finding))
        for arg, kind in zip(cell.args, symbol.parameters, strict=True):
            if isinstance(arg, Term) and self.rulebook.is_input(symbol):
                return self._unlisted_working(cell, kind.name, result.sort)
        return None

    def _unlisted_working(self, key: Cell | _Overriding, type_name: str, sort: Sort) -> Working:
        is_settled = self.unlisted((key, "known"), type_name, "Bool")
        return Working(self.unlisted(key, type_name, sort), is_settled=is_settled)
