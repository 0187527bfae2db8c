"""What a query asks for: single values, tables and lists."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.aggregates import collection
from nesy_reason.logic.typed.code import Bindings, Context, Loop, UnlistedError, entries
from nesy_reason.logic.typed.residue import Value
from nesy_reason.logic.typed.scope import Scope, Typed
from nesy_reason.logic.typed.signature import Signature, Symbol
from nesy_reason.logic.typed.spelling import quoted, spell
from nesy_reason.logic.typed.types import BOOL, INT, MistakeError, ValueType

Valuation: TypeAlias = Callable[[Value], Any]
"""The known value that something has in one case."""


@dataclass(frozen=True)
class Single:
    value: Value
    type: ValueType

    def parts(self) -> Iterator[Value]:
        yield self.value

    def shown(self, case: Valuation, signature: Signature) -> Any:
        return shown(case(self.value), self.type, signature)


@dataclass(frozen=True)
class Listed:
    items: "list[tuple[Value, Finding]]"
    """Each with the condition on which it is in the list."""

    def parts(self) -> Iterator[Value]:
        for is_in, item in self.items:
            yield is_in
            for part in item.parts():
                yield r.choice(is_in, part, False if r.sort_of(part) == "Bool" else 0)

    def shown(self, case: Valuation, signature: Signature) -> Any:
        return [item.shown(case, signature) for is_in, item in self.items if case(is_in)]


@dataclass(frozen=True)
class Table:
    rows: "list[tuple[Single, Finding]]"

    def parts(self) -> Iterator[Value]:
        for _, row in self.rows:
            yield from row.parts()

    def shown(self, case: Valuation, signature: Signature) -> Any:
        return {key.shown(case, signature): row.shown(case, signature) for key, row in self.rows}


Finding: TypeAlias = Single | Listed | Table
Item: TypeAlias = Callable[[Context, Bindings], Finding]


def shown(known: Value, kind: ValueType, signature: Signature) -> Any:
    """As a result gives it. The signature has the members that came with the case."""
    own = signature.types[kind.name]
    try:
        return (own if own.family == kind.family else kind).shown(known)
    except OverflowError:
        raise MistakeError("bad-date", "A date falls outside the years 1 to 9999.") from None


@dataclass(frozen=True)
class Question:
    form: n.Query
    line: int
    items: dict[str, Item]
    """By their text."""

    @classmethod
    def of(cls, scope: Scope, query: n.Query) -> "Question":
        texts = query.written or tuple(map(spell, query.items))
        if query.verb in ("find", "example"):
            items = [_item(scope, form) for form in query.items]
        else:
            items = [_single(_only(scope, query))]
        return cls(query, scope.line, dict(zip(texts, items, strict=True)))


def _only(scope: Scope, query: n.Query) -> Typed:
    (form,) = query.items
    if query.verb in ("minimize", "maximize"):
        found = scope.check(form)
        return scope.number(form) if found.type is BOOL else found
    found = scope.check(form, BOOL)
    if found.type is not BOOL:
        fix = "Compare it with a value." if query.letter else f"Write `find {spell(form)}`."
        raise MistakeError("type-mismatch", f"{quoted(form)} is neither true nor false. {fix}")
    return found


def _single(checked: Typed) -> Item:
    return lambda run, bound: Single(checked.code.value(run, bound), checked.type)


def _item(scope: Scope, form: Node) -> Item:
    is_name_alone = isinstance(form, n.Name) and not scope.meanings(form)
    name = form.name if isinstance(form, n.Name) and is_name_alone else ""
    if symbol := scope.signature.symbols.get(name):
        return _unless_unlisted(lambda run, bound: _table(run, symbol, ()))
    if not isinstance(form, n.Items | n.Comprehension) and name not in scope.signature.meanings:
        return _single(scope.check(form))
    loops, forms, inside = collection(scope, form)
    items = [_item(inside, each) for each in forms]

    def listed(run: Context, bound: Bindings) -> Finding:
        found = entries(run, loops, bound)
        return Listed([(is_in, item(run, inner)) for is_in, inner in found for item in items])

    return _unless_unlisted(listed)


def _table(run: Context, symbol: Symbol, args: tuple[Value, ...]) -> Finding:
    """With several arguments, a table of tables."""
    if len(args) == len(symbol.parameters):
        return Single(run.value_of(symbol, args), symbol.result)
    kind = symbol.parameters[len(args)]
    members = [bound["member"] for bound in Loop("member", kind.name).bindings(run, {})]
    return Table([(Single(m, kind), _table(run, symbol, (*args, m))) for m in members])


def _unless_unlisted(item: Item) -> Item:
    def guarded(run: Context, bound: Bindings) -> Finding:
        try:
            return item(run, bound)
        except UnlistedError as unlisted:
            return Single(run.unlisted(item, unlisted.args[0], "Int"), INT)

    return guarded
