"""The forms of a typed program, as they are written. Names are resolved by the type checker."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from nesy_reason.logic.terms import Node

VARIABLE = re.compile(r"[a-z][0-9]?")
"""What a rule's variable looks like. Any longer name must be declared."""


@dataclass(frozen=True)
class Number(Node):
    text: str
    """As written, such as `4.90` or `-3`."""

    @property
    def value(self) -> int | Fraction:
        number = Fraction(self.text)
        return number.numerator if number.denominator == 1 else number


@dataclass(frozen=True)
class Name(Node):
    """A variable, a symbol with no arguments, or a member."""

    name: str


@dataclass(frozen=True)
class Text(Node):
    """In quotes: a date or a time, or a member whose name is not one word."""

    text: str


@dataclass(frozen=True)
class Call(Node):
    """A declared symbol or a built-in function, applied."""

    name: str
    args: tuple[Node, ...]


@dataclass(frozen=True)
class Not(Node):
    operand: Node

    @property
    def negates(self) -> bool:
        return True


@dataclass(frozen=True)
class Minus(Node):
    operand: Node


@dataclass(frozen=True)
class Logic(Node):
    operator: Literal["and", "or"]
    operands: tuple[Node, ...]


@dataclass(frozen=True)
class Comparison(Node):
    """`operators[n]` stands between `operands[n]` and `operands[n + 1]`."""

    operands: tuple[Node, ...]
    operators: tuple[str, ...]

    @property
    def negates(self) -> bool:
        return "!=" in self.operators


@dataclass(frozen=True)
class Arithmetic(Node):
    """A run of operators that bind equally tightly, worked from the left."""

    operands: tuple[Node, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True)
class Among(Node):
    item: Node
    items: Node
    is_negated: bool = False

    @property
    def negates(self) -> bool:
        return self.is_negated


@dataclass(frozen=True)
class Conditional(Node):
    then: Node
    condition: Node
    otherwise: Node


@dataclass(frozen=True)
class Items(Node):
    """A list, or in round brackets a tuple."""

    items: tuple[Node, ...]
    is_tuple: bool = False


@dataclass(frozen=True)
class Range(Node):
    first: Number
    last: Number


@dataclass(frozen=True)
class For(Node):
    variable: str
    source: Name | Items | Range
    conditions: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Comprehension(Node):
    item: Node
    loops: tuple[For, ...]


Member: TypeAlias = Name | Number | Text
Members: TypeAlias = tuple[Member, ...] | Range


@dataclass(frozen=True)
class TypeDeclaration(Node):
    name: str
    members: Members | None
    """`None` leaves them to the case."""


@dataclass(frozen=True)
class SymbolDeclaration(Node):
    name: str
    parameters: tuple[str, ...]
    result: str


@dataclass(frozen=True)
class Head(Node):
    symbol: str
    args: tuple[Member, ...] = ()
    value: Node | None = None
    """`None` for `f(args)` and `not f(args)`."""
    is_negated: bool = False

    @property
    def negates(self) -> bool:
        return self.is_negated

    @property
    def subject(self) -> Node:
        """What it gives a value to, as an expression."""
        return Call(self.symbol, self.args) if self.args else Name(self.symbol)


@dataclass(frozen=True)
class Rule(Node):
    head: Head
    condition: Node | None = None
    label: str | None = None
    overrides: tuple[str, ...] = ()
    is_default: bool = False


@dataclass(frozen=True)
class Requirement(Node):
    condition: Node


@dataclass(frozen=True)
class Listing(Node):
    """A case's members for a type that was declared with `...`."""

    name: str
    members: Members


@dataclass(frozen=True)
class Fact(Node):
    condition: Node


@dataclass(frozen=True)
class Query(Node):
    verb: str
    """`find`, `example`, `minimize`, `maximize`, `must`, `could`, `cannot`; empty for a claim."""
    items: tuple[Node, ...]
    letter: str | None = None
    written: tuple[str, ...] = field(default=(), compare=False)
    """Each item's own text, where the query was read from one."""


def conjuncts(condition: Node) -> list[Node]:
    """The parts that `and` joins, with `a == b == c` as two."""
    if isinstance(condition, Logic) and condition.operator == "and":
        return [part for operand in condition.operands for part in conjuncts(operand)]
    if isinstance(condition, Comparison) and condition.operators[1:]:
        operands = condition.operands
        return [Comparison(operands[n : n + 2], (op,)) for n, op in enumerate(condition.operators)]
    return [condition]
