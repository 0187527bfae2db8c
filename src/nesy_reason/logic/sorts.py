"""Which terms of a first-order program stand for numbers or dates.

Nothing is declared, so it is inferred. Terms that are equated, compared or put in the same
argument of a symbol are of one sort. That sort is numeric once one of them is ordered or
calculated with. Every other term is a thing, and among things a numeral is just a distinct name.
"""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeAlias

from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.logic.arithmetic import (
    ORDERS,
    RELATIONS,
    Date,
    Find,
    has_arithmetic,
    is_calculation,
    is_days,
    is_value,
    written,
)
from nesy_reason.logic.connectives import Connective, Not, Quantified
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Apply, Atom, Term, Var, constants, find

Scope: TypeAlias = Mapping[Var, Quantified]
"""The quantifier that binds each variable."""


class Sort(Enum):
    THING = "thing"
    NUMBER = "number"
    DATE = "date"


class Symbol(NamedTuple):
    role: str
    """`p` for a predicate, `f` for a function, `c` for a constant."""
    name: str
    arity: int

    @classmethod
    def of(cls, node: Atom | Apply | str) -> "Symbol":
        if isinstance(node, str):
            return cls("c", node, 0)
        if isinstance(node, Atom):
            return cls("p", node.predicate, len(node.args))
        return cls("f", node.name, len(node.args))

    def applied(self, args: tuple[Term, ...]) -> Atom | Apply | str:
        if self.role == "c":
            return self.name
        return Atom(self.name, args) if self.role == "p" else Apply(self.name, args)


class _Use(NamedTuple):
    """A term where it stands. `slot` is what shares its sort with other slots."""

    term: Term
    slot: Hashable
    line: int


class Sorts:
    def __init__(
        self, statements: Sequence[Statement[Any]], numerals_are_numbers: bool = False
    ) -> None:
        self._leaders: dict[Hashable, Hashable] = {}
        self._uses: list[_Use] = []
        self._operands: list[_Use] = []
        """The terms that are ordered or calculated with, and the calculations."""
        self._equated: list[_Use] = []
        """The terms that stand alone beside = or after `find`."""
        self._sought: list[_Use] = []
        self._shifts: list[tuple[str, Hashable, Hashable, Hashable]] = []
        """Each sum or difference: its operator, and the slots of its sides and its result."""
        self._line = 0
        forms = tuple(statement.form for statement in statements)
        self.is_arithmetical = numerals_are_numbers or has_arithmetic(forms)
        for statement in statements if self.is_arithmetical else ():
            self._line = statement.line
            self._formula(statement.form, {})
        with_values = {self._leader(use.slot) for use in self._uses if is_value(use.term)}
        self._numeric = {self._leader(use.slot) for use in self._operands}
        self._numeric |= {self._leader(use.slot) for use in self._sought} & with_values
        self._numeric |= with_values if numerals_are_numbers else set()
        self._dated = {self._leader(u.slot) for u in self._uses if isinstance(u.term, Date)}
        self._spread_dates()

    def of_argument(self, symbol: Symbol, place: int) -> Sort:
        return self._sort((symbol, place))

    def of_result(self, symbol: Symbol) -> Sort:
        return self._sort(symbol)

    def of_variable(self, binder: Quantified) -> Sort:
        return self._sort(binder) if self.is_arithmetical else Sort.THING

    def of_term(self, term: Term, scope: Scope) -> Sort:
        if is_value(term):
            return Sort.DATE if isinstance(term, Date) else Sort.NUMBER
        if isinstance(term, Var):
            return self.of_variable(scope[term])
        assert isinstance(term, Apply | str)
        if is_calculation(term):
            return Sort.DATE if self._sort(term) is Sort.DATE else Sort.NUMBER
        return self.of_result(Symbol.of(term))

    def faults(self) -> Iterator[Diagnostic]:
        """Where arithmetic would treat a name or a date as if it were a plain number."""
        amounts = {use.term for use in (*self._operands, *self._equated)}
        ranged_over = {self._leader(u.slot) for u in self._operands if isinstance(u.term, Var)}
        for term, slot, line in self._uses:
            sort = self._sort(slot)
            if sort is Sort.DATE and is_value(term) and not isinstance(term, Date):
                fix = "Write a date as date(2025, 6, 30), and the time between two as days(a, b)."
                yield error("mixed-sorts", f"{written(term)} is compared with a date. {fix}", line)
            if sort is Sort.THING or not isinstance(term, str):
                continue
            if re.match(r'["$\d]', term) and not re.match(r"\d+(?:st|nd|rd|th)_", term):
                fix = (
                    "Write a number as plain digits, with no unit, and a date as date(2025, 6, 30)."
                )
                yield error(
                    "mixed-sorts", f"{term} is a name, and is used as a number. {fix}", line
                )
            elif term not in amounts and self._leader(slot) in ranged_over:
                fix = f"Compare a quantity of it, such as size({term}), or give it a value."
                yield error(
                    "mixed-sorts", f"{term} is a name, and is used as a number. {fix}", line
                )

    def _sort(self, slot: Hashable) -> Sort:
        if (leader := self._leader(slot)) not in self._numeric:
            return Sort.THING
        return Sort.DATE if leader in self._dated else Sort.NUMBER

    def _leader(self, slot: Hashable) -> Hashable:
        """The slot that stands for all those of the same sort."""
        while (parent := self._leaders.get(slot, slot)) != slot:
            self._leaders[slot] = self._leaders.get(parent, parent)
            slot = parent
        return slot

    def _unite(self, first: Hashable, second: Hashable) -> None:
        self._leaders[self._leader(first)] = self._leader(second)

    def _formula(self, formula: Any, scope: Scope) -> None:
        match formula:
            case Not(body):
                self._formula(body, scope)
            case Connective(_, parts):
                for part in parts:
                    self._formula(part, scope)
            case Quantified(_, variable, body):
                self._formula(body, {**scope, variable: formula})
            case Find(args=terms):
                sought = [self._term(term, scope) for term in terms]
                self._sought += sought
                self._equated += sought
            case Atom(relation, args) if relation in RELATIONS:
                left, right = (self._term(arg, scope) for arg in args)
                self._unite(left.slot, right.slot)
                (self._operands if relation in ORDERS else self._equated).extend((left, right))
            case _:
                self._arguments(formula, scope)

    def _arguments(self, node: Atom | Apply, scope: Scope) -> None:
        for place, arg in enumerate(node.args):
            self._unite(self._term(arg, scope).slot, (Symbol.of(node), place))

    def _term(self, term: Term, scope: Scope) -> _Use:
        slot: Hashable
        if is_value(term):
            slot = len(self._uses)  # 3 as a room and 3 as a price tie nothing together
        elif isinstance(term, Var):
            slot = scope[term]
        elif isinstance(term, Apply) and is_calculation(term):
            slot = term
            self._calculation(term, scope)
        else:
            assert isinstance(term, Apply | str)
            slot = Symbol.of(term)
            if isinstance(term, Apply):
                self._arguments(term, scope)
        self._uses.append(_Use(term, slot, self._line))
        return self._uses[-1]

    def _calculation(self, term: Apply, scope: Scope) -> None:
        operands = [self._term(arg, scope) for arg in term.args]
        self._operands += [*operands, _Use(term, term, self._line)]
        if is_days(term):
            self._unite(operands[0].slot, operands[1].slot)
        elif term.name in "+-" and len(operands) == 2:
            self._shifts.append((term.name, operands[0].slot, operands[1].slot, term))

    def _spread_dates(self) -> None:
        """A date plus or minus some days is a date, and a date minus a date is not."""
        known = 0
        while known < len(self._dated):
            known = len(self._dated)
            for operator, *slots in self._shifts:
                left, right, result = map(self._leader, slots)
                if left in self._dated and right not in self._dated:
                    if operator == "+" or not self._could_be_date(right):
                        self._dated.add(result)
                elif right in self._dated:
                    self._dated.add(result if operator == "+" else left)
                elif result in self._dated:
                    self._dated.add(left if self._could_be_date(left) else right)

    def _could_be_date(self, leader: Hashable) -> bool:
        """Whether nothing of its sort is plainly a number."""
        return not any(
            self._leader(slot) == leader and _is_plain_number(term) for term, slot, _ in self._uses
        )


def _is_plain_number(term: Term) -> bool:
    if isinstance(term, Apply):
        return is_days(term) or term.name in ("*", "/")
    return is_value(term) and not isinstance(term, Date)


def run_together(statements: Sequence[Statement[Any]], is_error: bool) -> Iterator[Diagnostic]:
    """Names such as `bill+tip` or `x-1`, which were surely meant as calculations."""
    names = {s.line: _names(s.form) for s in statements}
    known = {name for of_line in names.values() for name in of_line}
    for line, of_line in names.items():
        for name in of_line:
            parts = re.split(r"[+-]", name)
            are_terms = all(p in known or re.fullmatch(r"[\d.]*|[u-z]", p) for p in parts)
            is_code = all(map(str.isdigit, parts))  # such as a score, or a telephone number
            if parts[1:] and all(parts) and are_terms and not is_code:
                message = f"{name} is read as one name. To calculate, put spaces round + and -."
                yield (error if is_error else warning)("sign-in-name", message, line)


def _names(form: Any) -> list[str]:
    functions = [call.name for call in find(form, Apply)]
    return list(dict.fromkeys([*map(str, constants(form)), *functions]))
