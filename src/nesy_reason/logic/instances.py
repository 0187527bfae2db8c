"""Instances of first-order formulas: with terms in place of variables, and negation on atoms."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from nesy_reason.logic.arithmetic import RELATIONS, Find, is_calculation
from nesy_reason.logic.connectives import Connective, Formula, Not, Quantified
from nesy_reason.logic.terms import Apply, Atom, N, Node, Term, Var

Binding: TypeAlias = Mapping[Var, Term]
Cell: TypeAlias = Atom | Apply | str
"""A symbol with its arguments: one place in the symbol's table."""
Normal: TypeAlias = Atom | Connective
"""Literals under ∧ and ∨. A literal is an `Atom` that bears its own sign."""

UNNAMED = Var("")
"""Among a quantifier's instances: all the things that the others leave out."""
OPEN = Atom("")
"""In a normal form: what is said of `UNNAMED`. Nothing can be known of it."""

_MOST_LITERALS = 5000


class TooManyInstancesError(Exception):
    pass


def substituted(tree: N, binding: Binding) -> N:
    """With terms for its free variables. A quantifier hides a variable of the same name."""
    rebuilt: Any = tree
    if isinstance(tree, Var):
        rebuilt = binding.get(tree, tree)
    elif isinstance(tree, Quantified):
        inner = {variable: term for variable, term in binding.items() if variable != tree.variable}
        rebuilt = replace(tree, body=substituted(tree.body, inner))
    elif isinstance(tree, tuple):
        rebuilt = tuple(substituted(part, binding) for part in tree)
    elif isinstance(tree, Node):
        rebuilt = replace(tree, **{k: substituted(v, binding) for k, v in vars(tree).items()})
    return rebuilt  # type: ignore[no-any-return]


def matched(pattern: Term, instance: Term, binding: Binding) -> Binding | None:
    """`binding`, extended so that `pattern` becomes `instance`; `None` if nothing does that."""
    if isinstance(pattern, Var):
        return (
            {**binding, pattern: instance} if binding.get(pattern, instance) == instance else None
        )
    if not isinstance(pattern, Atom | Apply) or not isinstance(instance, Atom | Apply):
        return binding if pattern == instance else None
    is_alike = replace(pattern, args=()) == replace(instance, args=())
    if not is_alike or len(pattern.args) != len(instance.args):
        return None
    for part, other in zip(pattern.args, instance.args, strict=True):
        if (extended := matched(part, other, binding)) is None:
            return None
        binding = extended
    return binding


def is_relation(node: object) -> bool:
    return isinstance(node, Atom) and node.predicate in RELATIONS


def quantities(node: Term) -> Iterator[Apply | str]:
    """The functions and names whose values an equation, a comparison or a `Find` is made of."""
    if isinstance(node, Atom | Apply) and (
        is_relation(node) or is_calculation(node) or isinstance(node, Find)
    ):
        for arg in node.args:
            yield from quantities(arg)
    elif isinstance(node, Apply | str):
        yield node


class NormalForms:
    """Puts formulas in negation normal form. A quantifier becomes a list of its instances.

    `instances` gives the terms for a quantifier, and is told whether it acts as "for all" there.
    """

    def __init__(self, instances: Callable[[Quantified, bool], Iterable[Term]]) -> None:
        self._instances = instances
        self._literals = 0

    def of(self, formula: Formula) -> Normal:
        """Raises `TooManyInstancesError`."""
        self._literals = 0
        return self._normal(formula, True, {})

    def _normal(self, formula: Any, positive: bool, binding: Binding) -> Normal:
        match formula:
            case Not(body):
                return self._normal(body, not positive, binding)
            case Quantified():
                return self._expanded(formula, positive, binding)
            case Connective("→", (condition, conclusion)):
                return self._normal(
                    Connective("∨", (Not(condition), conclusion)), positive, binding
                )
            case Connective("↔" | "⊕" as operator, (left, right)):
                right = right if positive == (operator == "↔") else Not(right)
                both_ways = Connective("→", (left, right)), Connective("→", (right, left))
                return self._normal(Connective("∧", both_ways), True, binding)
            case Connective(operator, parts):
                normal = (self._normal(part, positive, binding) for part in parts)
                return _flat(positive == (operator == "∧"), normal)
        self._literals += 1
        if self._literals > _MOST_LITERALS:
            raise TooManyInstancesError
        return Atom(formula.predicate, substituted(formula.args, binding), positive)

    def _expanded(self, binder: Quantified, positive: bool, binding: Binding) -> Normal:
        is_universal = positive == (binder.quantifier == "∀")
        parts = (
            OPEN
            if term == UNNAMED
            else self._normal(binder.body, positive, {**binding, binder.variable: term})
            for term in self._instances(binder, is_universal)
        )
        return _flat(is_universal, parts)


def _flat(is_conjunction: bool, parts: Iterable[Normal]) -> Normal:
    operator = "∧" if is_conjunction else "∨"
    flat = [inner for part in parts for inner in parts_of(part, operator)]
    return Connective(operator, tuple(flat)) if flat[1:] else flat[0]


def parts_of(formula: Any, operator: str) -> tuple[Any, ...]:
    """What `operator` joins in it, or else the formula itself."""
    is_joined = isinstance(formula, Connective) and formula.operator == operator
    return formula.parts if is_joined else (formula,)
