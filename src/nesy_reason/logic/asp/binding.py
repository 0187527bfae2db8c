"""Which literals of a rule give its variables their values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nesy_reason.logic.asp import nodes
from nesy_reason.logic.asp.nodes import Aggregate, Comparison, Element, Naf
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, variables


def named_variables(tree: object) -> list[Var]:
    return [variable for variable in variables(tree) if variable != nodes.ANONYMOUS]


def global_variables(parts: Iterable[Term]) -> list[Var]:
    """The variables that stand outside every element. The others are local to theirs."""
    outside: list[Term] = []
    for part in map(nodes.unnegated, parts):
        if isinstance(part, Aggregate):
            outside += part.bounds
        elif not isinstance(part, Element | nodes.Optimisation):
            outside.append(part)
    return named_variables(tuple(outside))


def surely_unbound(form: Node) -> list[Var]:
    """The variables that nothing could bind. On the rest, clingo has the last word."""
    if isinstance(form, Rule):  # the common case, which needs no walk over its terms
        used = [arg for atom in form.head for arg in atom.args if isinstance(arg, Var)]
        return [variable for variable in used if variable not in form.variables]
    head, body = nodes.head_of(form), nodes.body_of(form)
    bound = set(global_variables(part for part in body if isinstance(part, Atom | Aggregate)))
    limits: Counter[Var] = Counter()
    for part in (*head, *body):
        comparison = nodes.unnegated(part)
        for link in comparison.links if isinstance(comparison, Comparison) else ():
            is_negated = isinstance(part, Naf) != (part not in body)  # a head acts as its negation
            is_doubly_negated = isinstance(part, Naf) and isinstance(part.literal, Naf)
            equality = "!=" if is_negated != is_doubly_negated else "="
            if link.relation == equality:
                bound.update(variables(link))
            elif link.relation in nodes.ORDERINGS:
                limits.update(variables(link))
    bound.update(variable for variable, count in limits.items() if count > 1)  # 0 < X < 9
    return [variable for variable in global_variables((*head, *body)) if variable not in bound]


class Step(NamedTuple):
    literal: Node
    uses: set[Var]
    binds: set[Var]


def in_binding_order(literals: Sequence[Node], shared: set[Var]) -> list[Step]:
    """The literals that can surely be grounded together, each after those that it needs.

    `shared` are the rule's global variables. What clingo binds by solving an equation is left out.
    """
    steps: list[Step] = []
    bound: set[Var] = set()
    waiting = [(literal, set(named_variables(literal)) & shared) for literal in literals]
    while True:
        still_waiting = []
        for literal, uses in waiting:
            binds = _binds(literal, bound)
            if uses <= bound | binds:
                steps.append(Step(literal, uses, binds - bound))
                bound |= binds
            else:
                still_waiting.append((literal, uses))
        if len(still_waiting) == len(waiting):
            return steps
        waiting = still_waiting


def _binds(literal: Node, bound: set[Var]) -> set[Var]:
    match literal:
        case Atom(_, args):
            return _matched(args)
        case Comparison(args=(left, right), relations=("=",)):
            for pattern, value in ((left, right), (right, left)):
                if set(variables(value)) <= bound:
                    return _matched((pattern,))
        case Aggregate(_, elements, lower, upper) if not (lower and upper):
            assigned = _matched(tuple(b.term for b in literal.bounds if b.relation == "="))
            return assigned - set(variables(elements))
    return set()


def _matched(terms: tuple[Term, ...]) -> set[Var]:
    """The variables that get a value when these terms are matched, with no arithmetic."""
    found: set[Var] = set()
    for term in terms:
        if isinstance(term, Var):
            found.add(term)
        elif isinstance(term, Apply) and term.name not in (*nodes.OPERATORS, nodes.POOL):
            found |= _matched(term.args)
    return found - {nodes.ANONYMOUS}
