"""Constraint programs: check their types, and expand their binders over the finite sorts."""

import itertools
import math
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.logic.constraints.nodes import TESTS, Binder, Choice, Function, Sort
from nesy_reason.logic.program import Program, Statement
from nesy_reason.logic.terms import Apply, Term

BOOL, INT = "bool", "int"
_ORDER = ("<", "<=", ">", ">=")
# operator: (what it takes, how many or None for any number, what it gives)
_OPERATORS: dict[str, tuple[str, int | None, str]] = {
    "And": (BOOL, None, BOOL),
    "Or": (BOOL, None, BOOL),
    "Not": (BOOL, 1, BOOL),
    "Implies": (BOOL, 2, BOOL),
    "Xor": (BOOL, 2, BOOL),
    "Iff": (BOOL, 2, BOOL),
    "Sum": (INT, None, INT),
    "Abs": (INT, 1, INT),
    "Negate": (INT, 1, INT),
    **dict.fromkeys(("+", "-", "*", "%"), (INT, 2, INT)),
    **dict.fromkeys(_ORDER, (INT, 2, BOOL)),
}
BUILT_IN = (*_OPERATORS, "==", "!=", "If", "Distinct", "List")


class Typed(NamedTuple):
    term: Term
    type: str


class MeaningError(Exception):
    pass


@dataclass
class Grounding:
    """With `expand=False` each binder is tried on one tuple, which is enough to check types."""

    program: Program[Term, Choice]
    expand: bool = True
    sorts: dict[str, tuple[Typed, ...]] = field(default_factory=dict)
    members: dict[str, str] = field(default_factory=dict)
    """The type of each member: the first sort to list it."""
    functions: dict[str, Function] = field(default_factory=dict)
    constraints: dict[int, Term] = field(default_factory=dict)
    """By index into the program's premises."""
    tests: list[Apply] = field(default_factory=list)
    faults: list[Diagnostic] = field(default_factory=list)
    size: int = 0

    def __post_init__(self) -> None:
        order = {Sort: 0, Function: 1, Choice: 3}
        numbered = enumerate(self.program.statements)
        for index, statement in sorted(numbered, key=lambda s: order.get(type(s[1].form), 2)):
            try:
                self._take(index, statement)
            except MeaningError as problem:
                column = statement.span.column + 1
                self.faults.append(error("ill-formed", str(problem), statement.line, column))

    def values(self, function: Function) -> tuple[Term, ...] | None:
        """What a function can give, or `None` for a boolean or an unbounded integer."""
        if isinstance(function.result, tuple):
            return function.result
        members = self.sorts.get(function.result)
        return None if members is None else tuple(member.term for member in members)

    def cells(self, function: Function) -> list[Apply]:
        domains = [self.sorts.get(name, ()) for name in function.parameters]
        self._grow(math.prod(map(len, domains)))
        rows = itertools.product(*domains)
        return [Apply(function.name, tuple(member.term for member in row)) for row in rows]

    def _take(self, index: int, statement: Statement[Term]) -> None:
        match statement.form:
            case Sort(name, members, unknowns) as sort:
                listed = tuple(self._member(sort, member, unknowns) for member in members)
                if len({member.type for member in listed}) > 1:
                    raise MeaningError(f"{name} mixes members of different types.")
                if len(set(listed)) < len(listed):
                    raise MeaningError(f"{name} lists a member twice.")
                if self.sorts.setdefault(name, listed) != listed or name in (BOOL, INT):
                    raise MeaningError(f"The sort {name} is declared twice.")
            case Function(name, parameters, result) as function:
                for used in (*parameters, result):
                    self._type_of(used)
                taken = name in BUILT_IN or (name in self.members and not parameters)
                if taken or self.functions.setdefault(name, function) != function:
                    raise MeaningError(f"The name {name} is already taken.")
            case Choice(test):
                self.tests.append(self._test(test))
            case constraint:
                self.constraints[index] = self._as(BOOL, constraint, {})

    def _member(self, sort: Sort, member: str | int, unknown: bool) -> Typed:
        if isinstance(member, int):
            return Typed(member, INT)
        if unknown:
            self.functions[member] = Function(member, (), INT)
            return Typed(Apply(member), INT)
        return Typed(member, self.members.setdefault(member, sort.name))

    def _type_of(self, sort: str | tuple[int, ...]) -> str:
        if isinstance(sort, tuple) or sort in (BOOL, INT):
            return BOOL if sort == BOOL else INT
        return self._sort(sort)[0].type

    def _sort(self, name: str) -> tuple[Typed, ...]:
        if name not in self.sorts:
            raise MeaningError(_undeclared("finite sort", name, list(self.sorts)))
        return self.sorts[name]

    def _test(self, test: Term) -> Apply:
        if not isinstance(test, Apply) or test.name not in TESTS or len(test.args) != 1:
            raise MeaningError(f"An option is one of {', '.join(TESTS)}, with one argument.")
        (argument,) = test.args
        if test.name == "is_exception":
            return Apply(test.name, (self._test(argument),))
        if test.name != "is_accurate_list":
            return Apply(test.name, (self._as(BOOL, argument, {}),))
        if not isinstance(argument, Apply) or argument.name != "List":
            raise MeaningError("is_accurate_list takes a list of conditions in square brackets.")
        return Apply(test.name, tuple(self._as(BOOL, item, {}) for item in argument.args))

    def _grow(self, amount: int) -> None:
        self.size += amount
        if amount > 1 or not self.size % 1024:
            limits.GROUNDING.enforce(self.size)

    def _as(self, wanted: str, term: Term, scope: dict[str, Typed]) -> Term:
        return _cast(self._ground(term, scope), wanted)

    def _ground(self, term: Term, scope: dict[str, Typed]) -> Typed:
        self._grow(1)
        match term:
            case int():
                return Typed(term, INT)
            case "True" | "False":
                return Typed(Apply("And" if term == "True" else "Or"), BOOL)
            case str() if term in scope:
                return scope[term]
            case str() if term in self.members:
                return Typed(term, self.members[term])
            case str():
                return self._apply(term, [])
            case Binder(operator, bindings, body):
                domains = [self._sort(sort)[: None if self.expand else 1] for _, sort in bindings]
                self._grow(math.prod(map(len, domains)))
                names = [name for name, _ in bindings]
                rows = (dict(zip(names, row, strict=True)) for row in itertools.product(*domains))
                parts = [self._ground(body, scope | row) for row in rows]
                if operator == "Count":
                    parts = [Typed(_cast(part, BOOL), BOOL) for part in parts]
                name = {"ForAll": "And", "Exists": "Or", "Count": "Sum"}.get(operator, operator)
                return self._apply(name, parts)
            case Apply("And" | "Or" | "Sum" | "Distinct" as name, (Apply("List", items),)):
                return self._apply(name, [self._ground(item, scope) for item in items])
            case Apply(name, args):
                return self._apply(name, [self._ground(arg, scope) for arg in args])
        raise MeaningError("A declaration cannot stand inside an expression.")

    def _apply(self, name: str, args: list[Typed]) -> Typed:
        if name in _OPERATORS:
            takes, count, gives = _OPERATORS[name]
            wanted = [takes] * (len(args) if count is None else count)
        elif name in ("==", "!=", "Distinct"):
            wanted, gives = [_common(args)] * (len(args) if name == "Distinct" else 2), BOOL
        elif name == "If":
            gives = _common(args[1:])
            wanted = [BOOL, gives, gives]
        elif name in self.functions:
            function = self.functions[name]
            wanted = [self._type_of(parameter) for parameter in function.parameters]
            gives = self._type_of(function.result)
        elif name == "List" or name in TESTS:
            raise MeaningError(f"{'A list' if name == 'List' else name} cannot stand here.")
        else:
            raise MeaningError(_undeclared("name", name, [*self.functions, *self.members]))
        if len(wanted) != len(args):
            raise MeaningError(f"{name} takes {len(wanted)} argument(s), and is given {len(args)}.")
        return Typed(Apply(name, tuple(map(_cast, args, wanted))), gives)


def _common(args: list[Typed]) -> str:
    types = [arg.type for arg in args]
    return INT if not types or set(types) == {BOOL, INT} else types[0]


def _cast(value: Typed, wanted: str) -> Term:
    if value.type == wanted:
        return value.term
    if (value.type, wanted) == (BOOL, INT):  # as in Python, a condition counts as 1 or 0
        return Apply("If", (value.term, 1, 0))
    names = {BOOL: "a condition", INT: "a number"}
    given, needed = (names.get(t, f"a member of {t}") for t in (value.type, wanted))
    fix = " Members have no order or arithmetic: use numbers." if wanted == INT else ""
    raise MeaningError(f"Found {given} where {needed} is needed.{fix}")


def _undeclared(what: str, name: str, known: list[str]) -> str:
    near = get_close_matches(name, known, n=1)
    return f"The {what} {name} is not declared." + (f" Did you mean {near[0]}?" if near else "")
