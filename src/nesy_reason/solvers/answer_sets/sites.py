"""The places where a program computes or compares, and the conditions under which it does."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from nesy_reason.logic.asp import nodes
from nesy_reason.logic.asp.binding import Step, global_variables, in_binding_order, named_variables
from nesy_reason.logic.asp.nodes import Aggregate, Bound, Comparison, Element
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, find, rename, variables
from nesy_reason.solvers.answer_sets.arithmetic import WEIGHT

SUMMAND = "summand"
"""In place of an operator's sign, for a #sum's element: its weight, and then its whole tuple."""
_ANY_COUNT = 0
_LEAST = Var("Least''0''")


@dataclass(frozen=True)
class Scope:
    """The literals that hold wherever a term is evaluated. Together they are a safe body."""

    literals: tuple[Node, ...]
    holders: tuple[Term, ...] = ()
    """The literals that the term itself stands in."""

    def inside(self, holder: Term) -> "Scope":
        return replace(self, holders=(*self.holders, holder))

    def given(self, *conditions: Node) -> "Scope":
        return replace(self, literals=(*self.literals, *conditions))

    def binders(self, term: Term) -> tuple[Node, ...]:
        """As few literals as will give the term's variables their values, and maybe more values."""
        steps = self._steps(term, self.holders)
        if steps is None:
            return self.literals
        needed, kept = set(variables(term)), []
        for step in reversed(steps):
            if step.binds & needed:
                needed |= step.uses
                kept.append(step.literal)
        return tuple(kept)

    def guards(self, terms: tuple[Term, ...], doubted: Collection[Term]) -> tuple[Node, ...]:
        """All the literals but the `doubted`, which could hide the terms' values by failing."""
        for left_out in (doubted, self.holders):
            if (steps := self._steps(terms, left_out)) is not None:
                return tuple(step.literal for step in steps)
        return self.literals

    def _steps(self, terms: object, left_out: Collection[Term]) -> list[Step] | None:
        """`None` if the other literals are not sure to bind the terms."""
        others = [literal for literal in self.literals if literal not in left_out]
        steps = in_binding_order(others, set(global_variables(self.literals)))
        bound = {variable for step in steps for variable in step.binds}
        return steps if bound.issuperset(variables(terms)) else None


@dataclass(frozen=True)
class Site:
    sign: str
    operands: tuple[Term, ...]
    scope: Scope


def sites_of(form: Node) -> list[Site]:
    if not any(isinstance(node, Apply | Aggregate | nodes.Cost) for node in find(form, Node)):
        return []
    head, body = nodes.head_of(form), nodes.body_of(form)
    finder = _Finder(set(global_variables((*head, *body))))
    found = [site for part in head for site in finder.in_part(part, Scope(body), is_body=False)]
    for part in body:
        found += finder.in_part(part, Scope(body).inside(part), is_body=True)
    return [site for site in found if _has_values(site)]


def _has_values(site: Site) -> bool:
    used = variables(site.operands)
    return not used or set(used) <= set(global_variables(site.scope.literals))


@dataclass(frozen=True)
class _Finder:
    shared: set[Var]
    """The statement's global variables."""

    def in_part(self, part: Term, scope: Scope, is_body: bool) -> Iterator[Site]:
        match inner := nodes.unnegated(part):
            case Element():
                yield from _in_element(*self._entered(inner, scope, is_body))
            case nodes.Optimisation(_, elements):
                for element in elements:
                    yield from _in_element(*self._entered(element, scope, is_body))
            case Aggregate():
                yield from self._in_aggregate(inner, scope, is_body)
            case _:
                yield from _in_literal(inner, scope)

    def _in_aggregate(self, aggregate: Aggregate, scope: Scope, is_body: bool) -> Iterator[Site]:
        is_extremum = aggregate.function in ("#min", "#max")
        for bound in aggregate.bounds:
            yield from _in_literal(bound, scope)
            if not is_extremum and not isinstance(bound.term, int):
                yield Site(_ordering(bound), (_ANY_COUNT, bound.term), scope)
        for written in aggregate.elements:
            element, inner = self._entered(written, scope, is_body)
            yield from _in_element(element, inner)
            if not element.items:
                continue
            weight = element.items[0]
            if aggregate.function.startswith("#sum"):
                yield Site(WEIGHT, (weight,), inner)
                yield Site(SUMMAND, (weight, Apply(nodes.TUPLE, element.items)), inner)
            elif is_extremum:
                for bound in aggregate.bounds:
                    if bound.relation in nodes.ORDERINGS:
                        yield Site(bound.relation, (weight, bound.term), inner)
                if is_body:  # the elements are compared with each other, too
                    least = Aggregate("#min", aggregate.elements, Bound("=", _LEAST))
                    yield Site("<", (_LEAST, weight), inner.given(least))

    def _entered(self, element: Element, scope: Scope, is_body: bool) -> tuple[Element, Scope]:
        """An element with the scope inside it. Its local variables get names that no other has."""

        def unshared(name: str) -> str:
            is_local = Var(name) not in self.shared and Var(name) != nodes.ANONYMOUS
            return f"{name}''0''" if is_local else name

        element = rename(element, variable=unshared)
        inner = scope.given(*element.conditions)
        if is_body and isinstance(element.literal, Atom):
            bound = self.shared.union(variables(element.conditions))
            if not bound.issuperset(named_variables(element.literal)):  # as in `2 { p(X) }`
                inner = inner.given(element.literal)
        return element, inner


def _ordering(bound: Bound) -> str:
    """A count that must equal a symbol never does, which is as wrong as one that is less."""
    is_assigned = bound.relation == "=" and variables(bound.term)
    return bound.relation if is_assigned or bound.relation in nodes.ORDERINGS else "<="


def _in_element(element: Element, scope: Scope) -> Iterator[Site]:
    for part in (*element.items, element.literal, *element.conditions):
        if part is not None:
            yield from _in_literal(part, scope.inside(part))


def _in_literal(literal: Term, scope: Scope) -> Iterator[Site]:
    for node in find(literal, Node):
        if nodes.is_operation(node):
            yield Site(node.name, node.args, scope)
        elif isinstance(node, nodes.Cost):
            numbers = (node.weight, node.priority)
            yield from (Site(WEIGHT, (term,), scope) for term in numbers if term is not None)
        elif isinstance(node, Comparison):
            for link in node.links:
                yield from (Site(link.relation, pair, scope) for pair in _pairs(*link[::2]))


def _pairs(left: Term, right: Term) -> Iterator[tuple[Term, Term]]:
    """What is compared with what: tuples of one length are compared place by place."""
    match left, right:
        case Apply(nodes.TUPLE, first), Apply(nodes.TUPLE, second) if len(first) == len(second) > 1:
            for pair in zip(first, second, strict=True):
                yield from _pairs(*pair)
        case _:
            yield left, right
