"""Expressions once they are type-checked. Each works out its value as far as the case allows."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeAlias

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.residue import Known, Sort, Term, Value
from nesy_reason.logic.typed.signature import Symbol
from nesy_reason.logic.typed.unknowns import Cause, Unknown

Bindings: TypeAlias = Mapping[str, Value]


class Context(Protocol):
    """What code needs of the evaluation that runs it."""

    reads: list[Any]
    """What the value in hand rests on so far. Code removes what turns out not to matter."""

    def value_of(self, symbol: Symbol, args: tuple[Value, ...]) -> Value: ...

    def is_settled(self, symbol: Symbol, args: tuple[Value, ...]) -> Value: ...

    def members(self, type_name: str) -> Sequence[Known] | None: ...

    def stand_in(self, type_name: str, bound: Bindings) -> Unknown: ...

    def unlisted(self, key: object, type_name: str, sort: Sort, body: Value = 0) -> Unknown: ...

    def spend(self, instances: int) -> None: ...


class UnlistedError(Exception):
    """Its argument is a type whose members are needed, and which the case does not list."""


class Code(ABC):
    @abstractmethod
    def value(self, run: Context, bound: Bindings) -> Value: ...


@dataclass(frozen=True)
class Constant(Code):
    known: Known

    def value(self, run: Context, bound: Bindings) -> Value:
        return self.known


@dataclass(frozen=True)
class Variable(Code):
    name: str

    def value(self, run: Context, bound: Bindings) -> Value:
        return bound[self.name]


@dataclass(frozen=True)
class Operation(Code):
    function: Callable[..., Value]
    operands: tuple[Code, ...]

    def value(self, run: Context, bound: Bindings) -> Value:
        return self.function(*[operand.value(run, bound) for operand in self.operands])


@dataclass(frozen=True)
class Binary(Code):
    """The commonest operation, without the cost of a list."""

    function: Callable[[Value, Value], Value]
    left: Code
    right: Code

    def value(self, run: Context, bound: Bindings) -> Value:
        return self.function(self.left.value(run, bound), self.right.value(run, bound))


@dataclass(frozen=True)
class Partial(Code):
    """An operation that has a result only where `is_defined` holds of its operands."""

    function: Callable[..., Value]
    operands: tuple[Code, ...]
    is_defined: Callable[..., Value]
    sort: Sort
    finding: Diagnostic

    def value(self, run: Context, bound: Bindings) -> Value:
        operands = [operand.value(run, bound) for operand in self.operands]
        is_defined = self.is_defined(*operands)
        result = 0 if is_defined is False else self.function(*operands)
        return where_defined(is_defined, result, self.sort, self.finding)


def where_defined(is_defined: Value, result: Value, sort: Sort, finding: Diagnostic) -> Value:
    if is_defined is True:
        return result
    undefined = Unknown(Cause.UNDEFINED, sort, when=r.negation(is_defined), finding=finding)
    return r.choice(is_defined, result, undefined)


@dataclass(frozen=True)
class Lookup(Code):
    """A symbol's value, or with `asks_known` whether a fact or a rule gives it one."""

    symbol: Symbol
    args: tuple[Code, ...]
    asks_known: bool = False

    def value(self, run: Context, bound: Bindings) -> Value:
        read = run.is_settled if self.asks_known else run.value_of
        args: tuple[Value, ...] = ()
        are_known = True
        for arg in self.args:
            args += (value := arg.value(run, bound),)
            are_known = are_known and not isinstance(value, Term)
        return read(self.symbol, args) if are_known else self._whichever(run, args, read)

    def _whichever(
        self, run: Context, args: tuple[Value, ...], read: Callable[..., Value]
    ) -> Value:
        """The value for whichever members the arguments turn out to be."""
        for arg in args:
            if isinstance(arg, Unknown) and arg.cause in (Cause.UNDEFINED, Cause.CIRCULAR):
                sort = "Bool" if self.asks_known else self.symbol.result.sort
                return Unknown(arg.cause, sort, cell=arg.cell, finding=arg.finding)
        candidates: list[Sequence[Value]] = [
            (run.members(kind.name) or (arg,)) if isinstance(arg, Term) else (arg,)
            for arg, kind in zip(args, self.symbol.parameters, strict=True)
        ]
        found = None
        for members in itertools.product(*candidates):
            run.spend(1)
            value = read(self.symbol, members)
            is_meant = r.all_of(*map(r.equal, args, members))
            found = value if found is None else r.choice(is_meant, value, found)
        assert found is not None
        return found


def _settle(run: Context, decisive: bool, operands: Iterable[tuple[Code, Bindings]]) -> Value:
    """`or` or `and`, stopping at a value that settles it, which is then all that it rests on."""
    reads, unknown = run.reads, []
    start = len(reads)
    for code, bound in operands:
        before = len(reads)
        value = code.value(run, bound)
        if value is decisive:
            del reads[start:before]
            return decisive
        if isinstance(value, Term):
            unknown.append(value)
    return r.junction(decisive, unknown) if unknown else not decisive


@dataclass(frozen=True)
class Junction(Code):
    decisive: bool
    """True for `or`, and False for `and`."""
    operands: tuple[Code, ...]

    def value(self, run: Context, bound: Bindings) -> Value:
        return _settle(run, self.decisive, zip(self.operands, itertools.repeat(bound)))


@dataclass(frozen=True)
class Choice(Code):
    condition: Code
    then: Code
    otherwise: Code

    def value(self, run: Context, bound: Bindings) -> Value:
        condition = self.condition.value(run, bound)
        if not isinstance(condition, Term):
            return (self.then if condition else self.otherwise).value(run, bound)
        return r.choice(condition, self.then.value(run, bound), self.otherwise.value(run, bound))


@dataclass(frozen=True)
class Loop:
    variable: str
    source: str | range | tuple[Code, ...]
    """A type's name, or the values themselves."""
    condition: Code = Constant(True)

    def bindings(self, run: Context, bound: Bindings) -> Iterator[Bindings]:
        """Raises `UnlistedError`."""
        values: Sequence[Value] | None
        if isinstance(self.source, tuple):
            values = [item.value(run, bound) for item in self.source]
        elif isinstance(self.source, range):
            values = self.source
        elif (values := run.members(self.source)) is None:
            raise UnlistedError(self.source)
        run.spend(values.stop - values.start if isinstance(values, range) else len(values))
        return ({**bound, self.variable: value} for value in values)


def entries(
    run: Context, loops: Sequence[Loop], bound: Bindings, guard: Value = True
) -> Iterator[tuple[Value, Bindings]]:
    """Each binding of the loops' variables that may pass their conditions, and when it does."""
    if not loops:
        yield guard, bound
        return
    for inner in loops[0].bindings(run, bound):
        passes = r.all_of(guard, loops[0].condition.value(run, inner))
        if passes is not False:
            yield from entries(run, loops[1:], inner, passes)


FoldName: TypeAlias = Literal["all", "any", "sum", "count"]
NEUTRAL: dict[FoldName, Known] = {"all": True, "any": False, "sum": 0, "count": 0}


@dataclass(frozen=True)
class Fold(Code):
    """`all`, `any` or a sum over one loop. The body has the loop's condition in it."""

    name: FoldName
    loop: Loop
    body: Code
    sort: Sort
    text: str

    def value(self, run: Context, bound: Bindings) -> Value:
        try:
            bindings = self.loop.bindings(run, bound)
        except UnlistedError as unlisted:
            return self._for_any_list(run, bound, unlisted.args[0])
        if self.sort == "Bool":
            return _settle(run, self.name == "any", zip(itertools.repeat(self.body), bindings))
        return r.total(*[self.body.value(run, inner) for inner in bindings])

    def _for_any_list(self, run: Context, bound: Bindings, type_name: str) -> Value:
        """The list does not matter if no member could add anything."""
        inner = {**bound, self.loop.variable: run.stand_in(type_name, bound)}
        body = self.body.value(run, inner)
        if body == NEUTRAL[self.name]:
            return body
        found = run.unlisted((self.text, *bound.items()), type_name, self.sort, body)
        return r.absolute(found) if self.name == "count" else found


@dataclass(frozen=True)
class Gathering(Code):
    """A function of all the items at once, each with the condition on which it counts."""

    function: Callable[[Context, list[tuple[Value, Value]]], Value]
    loops: tuple[Loop, ...]
    items: tuple[Code, ...]
    sort: Sort
    text: str

    def value(self, run: Context, bound: Bindings) -> Value:
        try:
            found = list(entries(run, self.loops, bound))
        except UnlistedError as unlisted:
            return run.unlisted((self.text, *bound.items()), unlisted.args[0], self.sort)
        items = [(guard, item.value(run, inner)) for guard, inner in found for item in self.items]
        return self.function(run, items)
