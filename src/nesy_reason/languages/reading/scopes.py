"""Settle which quantifier binds each name of a first-order formula."""

import re
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.logic.connectives import Connective, Not, Quantified
from nesy_reason.logic.terms import Apply, Node, Term, Var, constants

_VARIABLE = re.compile(r"\$?[u-z]")
"""A name that is a variable even where nothing binds it."""


@dataclass(frozen=True)
class Bracketed(Node):
    """Kept until scopes are settled, because brackets stop a quantifier's reach."""

    body: Any


class Scopes:
    """Tell variables from constants, and let a quantifier reach a variable just past its scope."""

    def __init__(self) -> None:
        self.free: dict[str, None] = {}
        self.widened: list[str] = []

    def formula(self, node: Any, bound: frozenset[str]) -> Any:
        match node:
            case Bracketed(body):
                return self.formula(body, bound)
            case Not(body):
                return Not(self.formula(body, bound))
            case Quantified(quantifier, variable, body):
                return Quantified(quantifier, variable, self.formula(body, bound | {variable.name}))
            case Connective(operator, parts):
                if wider := self._widen(node, bound):
                    return self.formula(wider, bound)
                return Connective(operator, tuple(self.formula(part, bound) for part in parts))
        return replace(node, args=tuple(self._term(arg, bound) for arg in node.args))

    def _term(self, term: Term, bound: frozenset[str]) -> Term:
        if isinstance(term, Apply):
            return Apply(term.name, tuple(self._term(arg, bound) for arg in term.args))
        if not isinstance(term, str):
            return term
        name = term.removeprefix("$")
        if name not in bound and _VARIABLE.fullmatch(name):
            self.free[name] = None
        return Var(name) if name in bound or name in self.free else term

    def _widen(self, node: Connective, bound: frozenset[str]) -> Quantified | None:
        """`∀x P(x) → Q(x)` becomes `∀x (P(x) → Q(x))`, since x would otherwise be free."""
        path: list[Connective] = [node]
        while isinstance(path[-1].parts[0], Connective):
            path.append(path[-1].parts[0])
        first = path[-1].parts[0]
        inner: Any = first
        names = set()
        while isinstance(inner, Quantified):
            names.add(inner.variable.name)
            inner = inner.body
        loose = _loose(tuple(step.parts[1:] for step in path)) if names else set()
        if not isinstance(first, Quantified) or not (names - bound) & loose:
            return None
        body = first.body
        for step in reversed(path):
            body = Connective(step.operator, (body, *step.parts[1:]))
        self.widened.append(first.variable.name)
        return Quantified(first.quantifier, first.variable, body)


def _loose(tree: Any) -> set[Any]:
    """The argument names in `tree` that no quantifier inside it binds."""
    match tree:
        case tuple():
            return set().union(*map(_loose, tree))
        case Quantified(_, variable, body):
            return _loose(body) - {variable.name}
        case Not(body) | Bracketed(body):
            return _loose(body)
        case Connective(_, parts):
            return _loose(parts)
    return set(constants(tree))
