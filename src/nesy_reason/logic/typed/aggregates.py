"""The built-in functions over a list, or over `... for x in T`."""

import functools
import itertools
from collections.abc import Callable
from typing import NamedTuple

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import code as c
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.code import Code, Constant, Context, FoldName, Loop
from nesy_reason.logic.typed.residue import Sort, Value
from nesy_reason.logic.typed.scope import Scope, Typed, arithmetic_type, common_type, operation
from nesy_reason.logic.typed.signature import whole_range
from nesy_reason.logic.typed.spelling import quoted, spell
from nesy_reason.logic.typed.types import BOOL, INT, MistakeError, ValueType


class Collection(NamedTuple):
    loops: tuple[Loop, ...]
    items: tuple[Node, ...]
    scope: Scope
    """Where the items stand, inside the loops."""


def collection(scope: Scope, form: Node) -> Collection:
    """The items of a list, a comprehension or a finite type."""
    if isinstance(form, n.Name) and form.name in scope.signature.meanings:
        form = n.Comprehension(n.Name("member"), (n.For("member", form),))
    if isinstance(form, n.Items):
        return Collection((), form.items, scope)
    if not isinstance(form, n.Comprehension):
        fix = "Write [a, b], or `f(x) for x in T`."
        raise MistakeError("type-mismatch", f"{quoted(form)} is not a list. {fix}")
    loops = []
    for loop in form.loops:
        source, kind = _source(scope, loop, form)
        scope = scope.binding(loop.variable, kind)
        condition = scope.condition(n.Logic("and", loop.conditions))
        loops.append(Loop(loop.variable, source, condition))
    return Collection(tuple(loops), (form.item,), scope)


def _source(
    scope: Scope, loop: n.For, whole: Node
) -> tuple[str | range | tuple[Code, ...], ValueType]:
    if isinstance(loop.source, n.Name):
        return loop.source.name, scope.signature.finite(loop.source.name)
    if isinstance(loop.source, n.Range):
        return whole_range(loop.source), INT
    implied = scope.implied_type(loop.variable, (whole,))
    if not loop.source.items:
        return (), implied or INT
    items = scope.alike(loop.source.items, implied)
    return tuple(item.code for item in items), common_type([item.type for item in items])


def _arguments(scope: Scope, call: n.Call) -> Collection:
    return collection(scope, call.args[0] if len(call.args) == 1 else n.Items(call.args))


def fold(name: FoldName, loops: tuple[Loop, ...], body: Code, sort: Sort, text: str) -> Code:
    """One fold for each loop, from the innermost."""
    for place, loop in reversed(list(enumerate(loops))):
        if loop.condition == Constant(True):
            filtered = body
        elif name == "any":
            filtered = c.Junction(False, (loop.condition, body))
        elif name == "all":
            filtered = c.Junction(True, (operation(r.negation, loop.condition), body))
        else:
            filtered = c.Choice(loop.condition, body, Constant(0))
        body = c.Fold(name, loop, filtered, sort, f"{place} {text}")
    return body


def _quantifier(name: FoldName, scope: Scope, call: n.Call, wanted: ValueType | None) -> Typed:
    loops, items, inside = _arguments(scope, call)
    body = c.Junction(name == "any", tuple(map(inside.condition, items)))
    return Typed(fold(name, loops, body, "Bool", spell(call)), BOOL)


def _summand(name: FoldName, scope: Scope, item: Node) -> Typed:
    found = scope.check(item)
    if found.type is BOOL:
        return Typed(c.Choice(found.code, Constant(1), Constant(0)), INT)
    if name == "count":
        return Typed(Constant(1), INT)
    return found if found.type.is_numeric else scope.number(item)


def _sum(name: FoldName, scope: Scope, call: n.Call, wanted: ValueType | None) -> Typed:
    loops, items, inside = _arguments(scope, call)
    summands = [_summand(name, inside, item) for item in items]
    kind = arithmetic_type([summand.type for summand in summands])
    body = operation(r.total, *(summand.code for summand in summands))
    return Typed(fold(name, loops, body, kind.sort, spell(call)), kind)


def _best(
    better: Callable[[Value, Value], Value],
    finding: Diagnostic,
    sort: Sort,
    run: Context,
    items: list[tuple[Value, Value]],
) -> Value:
    has_any: Value = False
    best: Value = 0
    for counts, item in items:
        with_it = r.choice(has_any, better(best, item), item)
        best = item if has_any is False else r.choice(counts, with_it, best)
        has_any = r.any_of(has_any, counts)
    return c.where_defined(has_any, best, sort, finding)


def _extreme(scope: Scope, call: n.Call, wanted: ValueType | None) -> Typed:
    loops, forms, inside = _arguments(scope, call)
    fix = f"Write `{call.name}(...) if any(...) else 0`, or add a condition to the rule."
    finding = error("empty-list", f"{quoted(call)} has no items. {fix}", scope.line)
    if not forms:
        raise MistakeError(finding.code, finding.message)
    items = inside.alike(forms, wanted)
    kind = common_type([item.type for item in items])
    if kind is BOOL:
        raise MistakeError("type-mismatch", f"{quoted(call)} is of Bools. Use all or any.")
    better = r.smaller if call.name == "min" else r.larger
    function = functools.partial(_best, better, finding, kind.sort)
    codes = tuple(item.code for item in items)
    return Typed(c.Gathering(function, loops, codes, kind.sort, spell(call)), kind)


def _all_differ(run: Context, items: list[tuple[Value, Value]]) -> Value:
    if all(counts is True for counts, _ in items):
        return r.distinct(*(item for _, item in items))
    run.spend(len(items) ** 2 // 2)
    repeats = (
        r.all_of(first_counts, second_counts, r.equal(first, second))
        for (first_counts, first), (second_counts, second) in itertools.combinations(items, 2)
    )
    return r.negation(r.any_of(*repeats))


def _distinct(scope: Scope, call: n.Call, wanted: ValueType | None) -> Typed:
    loops, forms, inside = _arguments(scope, call)
    codes = tuple(item.code for item in inside.alike(forms)) if forms else ()
    return Typed(c.Gathering(_all_differ, loops, codes, "Bool", spell(call)), BOOL)


def among(scope: Scope, form: n.Among) -> Typed:
    loops, items, inside = collection(scope, form.items)
    if loops:  # the item stands outside the loops, whose variables must not capture its names
        kind = inside.check(items[0], scope.check(form.item).type).type
        sought = scope.of_family(form.item, kind).code
        candidates = [inside.of_family(items[0], kind).code]
    else:
        sought, *candidates = (each.code for each in scope.alike((form.item, *items)))
    matches = tuple(operation(r.equal, c.Variable("in"), candidate) for candidate in candidates)
    loops = (Loop("in", (sought,)), *loops)
    found = fold("any", loops, c.Junction(True, matches), "Bool", spell(form))
    return Typed(operation(r.negation, found) if form.is_negated else found, BOOL)


AGGREGATES: dict[str, Callable[[Scope, n.Call, ValueType | None], Typed]] = {
    "all": functools.partial(_quantifier, "all"),
    "any": functools.partial(_quantifier, "any"),
    "sum": functools.partial(_sum, "sum"),
    "count": functools.partial(_sum, "count"),
    "min": _extreme,
    "max": _extreme,
    "distinct": _distinct,
}
