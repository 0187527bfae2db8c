"""Numbers and dates in first-order logic.

A whole numeral is an `int`, as in the other kinds. An equation or a comparison is an `Atom` whose
predicate is its sign, and a calculation is an `Apply` whose name is its operator.
"""

import datetime
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TypeGuard

from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, find

EQUALS = "="
"""The predicate of an equation."""
ORDERS = ("<", "≤", ">", "≥")
RELATIONS = (EQUALS, *ORDERS)
OPERATORS = ("+", "-", "*", "/")
"""Each has two arguments, except for the - that changes a sign."""
QUOTIENT, REMAINDER, ABSOLUTE, CHOICE = "//", "%", "||", "?:"
"""SMT-LIB's div, mod, abs and ite, which `fol` has no way to write."""

_CALCULATIONS = (*OPERATORS, QUOTIENT, REMAINDER, ABSOLUTE, CHOICE)
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
_TIGHTEST = 3


@dataclass(frozen=True)
class DecimalNumeral(Node):
    """A numeral that is not whole. 2.5 and 2.50 are the same one."""

    value: Decimal


@dataclass(frozen=True)
class Date(Node):
    """`date(2025, 6, 30)`."""

    value: datetime.date


@dataclass(frozen=True)
class Find(Apply):
    """A conclusion that asks for the value of each of its `args`."""

    name: str = "?"


def numeral(value: Decimal) -> int | DecimalNumeral:
    return int(value) if value == int(value) else DecimalNumeral(value)


def is_value(term: object) -> TypeGuard[int | DecimalNumeral | Date]:
    """Whether it is a numeral or a date: a name that no other such name can equal."""
    return isinstance(term, int | DecimalNumeral | Date)


def number_of(value: int | DecimalNumeral | Date) -> Fraction:
    """A date counts as its number of days from the start of the calendar."""
    if isinstance(value, Date):
        return Fraction(value.value.toordinal())
    return Fraction(value if isinstance(value, int) else value.value)


def is_days(term: object) -> bool:
    """Whether it is `days(a, b)`, the days from a to b."""
    return isinstance(term, Apply) and term.name == "days" and len(term.args) == 2


def is_calculation(term: object) -> bool:
    return is_days(term) or (isinstance(term, Apply) and term.name in _CALCULATIONS)


def _orders_or_calculates(node: Node) -> bool:
    return is_calculation(node) or (isinstance(node, Atom) and node.predicate in ORDERS)


def has_arithmetic(tree: object) -> bool:
    """Whether anything in it is ordered, calculated or sought."""
    return any(_orders_or_calculates(node) or isinstance(node, Find) for node in find(tree, Node))


def values_in(tree: object) -> list[int | DecimalNumeral | Date]:
    """The numerals and dates that it holds."""
    holders = (node for node in find(tree, Node) if isinstance(node, Atom | Apply))
    return [arg for node in holders for arg in node.args if is_value(arg)]


def amount_names(tree: object) -> set[str]:
    """The bare names that it orders, calculates with, or equates with a number."""

    def is_numeric(node: Node) -> bool:
        if isinstance(node, Atom) and node.predicate == EQUALS:
            return any(is_value(side) or is_calculation(side) for side in node.args)
        return _orders_or_calculates(node)

    holders = (n for n in find(tree, Node) if isinstance(n, Atom | Apply) and is_numeric(n))
    return {arg for node in holders for arg in node.args if isinstance(arg, str)}


def written(term: Term) -> str:
    """A term as it is written, with no more brackets than it needs."""
    match term:
        case Apply("-", (operand,)):
            return f"-{_operand(operand, _TIGHTEST)}"
        case Apply(operator, (left, right)) if operator in OPERATORS:
            binding = _BINDING[operator]
            return f"{_operand(left, binding)} {operator} {_operand(right, binding + 1)}"
        case Apply(name, args) | Atom(name, args):
            return name + (f"({', '.join(map(written, args))})" if args else "")
        case DecimalNumeral(number):
            return f"{number:f}"
        case Date(day):
            return f"date({day.year}, {day.month}, {day.day})"
        case Var(name):
            return name
    return str(term)


def _operand(term: Term, least_binding: int) -> str:
    is_binary = isinstance(term, Apply) and term.name in OPERATORS and len(term.args) == 2
    if isinstance(term, Apply) and is_binary and _BINDING[term.name] < least_binding:
        return f"({written(term)})"
    return written(term)
