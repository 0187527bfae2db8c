"""The parts of an answer set program.

An operator is an `Apply` that is named by its sign. So are a tuple and a pool.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeGuard

from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Apply, Node, Term, Var

SMALLEST, LARGEST = -(2**31), 2**31 - 1
OPERATORS = frozenset(("+", "-", "*", "/", "\\", "**", "&", "?", "^", "~", "|", ".."))
ORDERINGS = frozenset(("<", "<=", ">", ">="))
TUPLE = ""
POOL = ";"
"""Alternative lists of arguments, each as a tuple. It is the only argument of what holds it."""
ANONYMOUS = Var("_")


@dataclass(frozen=True)
class Extreme(Node):
    """`#inf` or `#sup`: the least and the greatest of all terms."""

    name: str


@dataclass(frozen=True)
class Truth(Node):
    """`#true` or `#false`."""

    name: str


@dataclass(frozen=True)
class Naf(Node):
    """Negation as failure."""

    literal: Node

    @property
    def negates(self) -> bool:
        return True


class Link(NamedTuple):
    left: Term
    relation: str
    right: Term


@dataclass(frozen=True)
class Comparison(Apply):
    """`args[0] relations[0] args[1] ...`. As an `Apply`, its constants are found and renamed."""

    relations: tuple[str, ...] = ()

    @classmethod
    def of(cls, terms: Sequence[Term], relations: Sequence[str]) -> "Comparison":
        return cls("=", tuple(terms), tuple(relations))

    @property
    def links(self) -> list[Link]:
        return list(map(Link, self.args, self.relations, self.args[1:]))


@dataclass(frozen=True)
class Element(Node):
    """`items : literal : conditions`. A conditional literal, or a choice's, has no items."""

    items: tuple[Term, ...] = ()
    literal: Node | None = None
    conditions: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Bound(Node):
    relation: str
    term: Term


@dataclass(frozen=True)
class Aggregate(Node):
    """`lower function { elements } upper`. A choice has no function."""

    function: str
    elements: tuple[Element, ...]
    lower: Bound | None = None
    upper: Bound | None = None

    @property
    def bounds(self) -> list[Bound]:
        return [bound for bound in (self.lower, self.upper) if bound]


@dataclass(frozen=True)
class Cost(Node):
    """`weight@priority, terms`"""

    weight: Term
    priority: Term | None = None
    terms: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Clause(Node):
    """A rule that is not plain. Its head is a disjunction, an aggregate, or empty."""

    head: tuple[Node, ...]
    body: tuple[Node, ...] = ()
    has_commas: bool = field(default=False, compare=False)
    """Whether the head was written with commas, which look like "and" and mean "or"."""


@dataclass(frozen=True)
class WeakConstraint(Node):
    body: tuple[Node, ...]
    cost: Cost


@dataclass(frozen=True)
class Optimisation(Node):
    """`#minimize` or `#maximize`. Each element has one item, a `Cost`."""

    function: str
    elements: tuple[Element, ...]


@dataclass(frozen=True)
class Edge(Node):
    """`#edge (ends) : body`. The edges of an answer set must form no cycle."""

    ends: tuple[Term, ...]
    body: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Const(Node):
    name: str
    value: Term
    overrides: bool = False


AspForm = Rule | Clause | WeakConstraint | Optimisation | Edge | Const


def body_of(form: Node) -> tuple[Node, ...]:
    return form.body if isinstance(form, Rule | Clause | WeakConstraint | Edge) else ()


def head_of(form: Node) -> tuple[Term, ...]:
    """Whatever a statement has besides its body."""
    match form:
        case Rule(head) | Clause(head) | Edge(head):
            return head
        case WeakConstraint(_, cost):
            return (cost,)
        case Const(_, value):
            return (value,)
    return (form,)


def unnegated(literal: Term) -> Term:
    return unnegated(literal.literal) if isinstance(literal, Naf) else literal


def is_operation(term: Term) -> TypeGuard[Apply]:
    return isinstance(term, Apply) and term.name in OPERATORS


def is_pool(term: Term) -> bool:
    return isinstance(term, Apply) and term.name == POOL
