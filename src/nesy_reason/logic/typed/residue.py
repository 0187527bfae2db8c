"""Exact arithmetic and logic on values that may not be known.

Each operation gives a plain `bool`, `int` or `Fraction` where its operands settle that, and else a
`Term`: the residue that a solver must decide. Members, dates and times are whole numbers here.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from nesy_reason.core import limits

Sort: TypeAlias = Literal["Bool", "Int", "Real"]
Known: TypeAlias = bool | int | Fraction
_BITS_A_DIGIT = math.log2(10)
_SHORT = 2**64
_SORTS: dict[type, Sort] = {bool: "Bool", int: "Int", Fraction: "Real"}


class Term:
    """An operator of SMT-LIB on operands of which some are not known. Equal only to itself."""

    __slots__ = ("args", "is_circular", "operator", "sort")

    def __init__(self, operator: str, args: "tuple[Value, ...]", sort: Sort) -> None:
        self.operator, self.args, self.sort = operator, args, sort
        self.is_circular: bool = any(map(is_circular, args))
        """Whether it rests on a value that was still being worked out."""


Value: TypeAlias = Known | Term


class Deferred(Term):
    """A function from a whole number to one, for which SMT-LIB has no operator."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[[Value], Value], operand: Term) -> None:
        super().__init__(function.__name__, (operand,), "Int")
        self.function = function


ALIAS = "alias"
"""The operator of a term that stands for its one operand, so that a proof can cite it."""


def is_circular(value: Value) -> bool:
    return isinstance(value, Term) and value.is_circular


def sort_of(*values: Value) -> Sort:
    """The sort that holds all of them."""
    sorts = [v.sort if isinstance(v, Term) else _SORTS[type(v)] for v in values]
    return "Real" if "Real" in sorts else sorts[0]


def exact(number: int | Fraction) -> int | Fraction:
    """A whole number as an `int`. Raises `LimitError` for one that has grown out of bounds."""
    if type(number) is int and -_SHORT < number < _SHORT:
        return number
    if (size := max(abs(number.numerator), number.denominator)) > _SHORT:
        limits.DIGITS.enforce(int(size.bit_length() / _BITS_A_DIGIT))
    return number.numerator if number.denominator == 1 else number


def negation(value: Value) -> Value:
    if not isinstance(value, Term):
        return not value
    return value.args[0] if value.operator == "not" else Term("not", (value,), "Bool")


def junction(decisive: bool, values: Iterable[Value]) -> Value:
    """`or` if one True settles it; `and` if one False does."""
    unknown = []
    for value in values:
        if isinstance(value, Term):
            unknown.append(value)
        elif value is decisive:
            return decisive
    if len(unknown) > 1:
        return Term("or" if decisive else "and", tuple(unknown), "Bool")
    return unknown[0] if unknown else not decisive


def all_of(*values: Value) -> Value:
    return junction(False, values)


def any_of(*values: Value) -> Value:
    return junction(True, values)


def choice(condition: Value, then: Value, otherwise: Value) -> Value:
    if not isinstance(condition, Term):
        return then if condition else otherwise
    if then == otherwise:
        return then
    return Term("ite", (condition, then, otherwise), sort_of(then, otherwise))


def equal(left: Value, right: Value) -> Value:
    if isinstance(left, Term) or isinstance(right, Term):
        return Term("=", (left, right), "Bool")
    return left == right


def unequal(left: Value, right: Value) -> Value:
    return negation(equal(left, right))


def less(left: Value, right: Value) -> Value:
    if isinstance(left, Term) or isinstance(right, Term):
        return Term("<", (left, right), "Bool")
    return left < right


def at_most(left: Value, right: Value) -> Value:
    if isinstance(left, Term) or isinstance(right, Term):
        return negation(less(right, left))
    return left <= right


def distinct(*values: Value) -> Value:
    if len(values) > 1 and any(isinstance(value, Term) for value in values):
        return Term("distinct", values, "Bool")
    return len(set(values)) == len(values)


def total(*values: Value) -> Value:
    known: int | Fraction = 0
    parts: list[Value] = []
    for value in values:
        if isinstance(value, Term):
            parts.append(value)
        else:
            known += value
    known = exact(known)
    if known or not parts:
        parts.append(known)
    return Term("+", tuple(parts), sort_of(*parts)) if parts[1:] else parts[0]


def product(left: Value, right: Value) -> Value:
    if isinstance(left, Term) or isinstance(right, Term):
        return Term("*", (left, right), sort_of(left, right))
    return exact(left * right)


def minus(value: Value) -> Value:
    return product(-1, value)


def difference(left: Value, right: Value) -> Value:
    return total(left, minus(right))


def quotient(left: Value, right: Value) -> Value:
    """The caller sees to it that a quotient by zero is never used."""
    if isinstance(right, Term):
        return Term("/", (left, right), "Real")
    return product(left, exact(1 / Fraction(right))) if right else 0


def floor(value: Value) -> Value:
    if not isinstance(value, Term):
        return math.floor(value)
    return value if value.sort == "Int" else Term("to_int", (value,), "Int")


def ceiling(value: Value) -> Value:
    return minus(floor(minus(value)))


def floor_quotient(left: Value, right: Value) -> Value:
    """Python's `//`. SMT-LIB's `div` agrees with it only for a positive divisor."""
    if isinstance(left, Term) and left.sort == "Int" and isinstance(right, int) and right > 0:
        return Term("div", (left, right), "Int")
    return floor(quotient(left, right))


def remainder(left: Value, right: Value) -> Value:
    """Python's `%`, which has the divisor's sign."""
    return difference(left, product(right, floor_quotient(left, right)))


def is_whole(value: Value) -> Value:
    return sort_of(value) == "Int" or equal(floor(value), value)


def absolute(value: Value) -> Value:
    return choice(less(value, 0), minus(value), value)


def rounded(value: Value, digits: int = 0) -> Value:
    """With halves away from zero."""
    scale = exact(Fraction(10) ** digits)
    size = floor(total(product(absolute(value), scale), Fraction(1, 2)))
    return quotient(choice(less(value, 0), minus(size), size), scale)


def smaller(left: Value, right: Value) -> Value:
    return choice(less(right, left), right, left)


def larger(left: Value, right: Value) -> Value:
    return choice(less(left, right), right, left)


_OPERATIONS: dict[str, Callable[..., Value]] = {
    **{"not": negation, "and": all_of, "or": any_of, "ite": choice, ALIAS: lambda value: value},
    **{"=": equal, "<": less, "distinct": distinct, "+": total, "*": product, "/": quotient},
    **{"to_int": floor, "div": floor_quotient},
}


def operands_first(values: Iterable[Value], done: Any = ()) -> Iterator[Term]:
    """Each term in `values` once, after its operands, leaving out those in `done`. No recursion."""
    seen: set[Term] = set()
    stack = [(value, False) for value in reversed(list(values))]
    while stack:
        term, is_ready = stack.pop()
        if not isinstance(term, Term):
            continue
        if is_ready:
            yield term
        elif term not in seen and term not in done:
            seen.add(term)
            stack.append((term, True))
            stack += [(arg, False) for arg in reversed(term.args)]


class Substitution:
    """Values with something else in place of each unknown, worked out again."""

    def __init__(self, replacement: Callable[[Any], Value]) -> None:
        self._replacement = replacement
        self._done: dict[Term, Value] = {}

    def __call__(self, value: Value) -> Value:
        if not isinstance(value, Term):
            return value
        done = self._done
        for term in operands_first([value], done):
            args = [done[arg] if isinstance(arg, Term) else arg for arg in term.args]
            if isinstance(term, Deferred):
                done[term] = term.function(*args)
            else:
                done[term] = _OPERATIONS[term.operator](*args) if args else self._replacement(term)
        return done[value]


def reaching(values: Iterable[Value], targets: Iterable[Term]) -> list[Value]:
    """For each value, the condition under which it cannot be had without one of `targets`.

    A branch that is not taken is not needed, nor is the rest of an `and` or `or` that is settled.
    """
    values = list(values)
    reached: dict[Value, Value] = dict.fromkeys(targets, True)
    for term in operands_first(values, reached) if reached else ():
        needs = [reached.get(arg, False) for arg in term.args]
        needed = any_of(*needs)
        if needed is not False and term.operator == "ite":
            needed = any_of(needs[0], choice(term.args[0], needs[1], needs[2]))
        elif needed is not False and term.operator in ("and", "or"):
            idle = term.args if term.operator == "and" else map(negation, term.args)
            needed = all_of(needed, *map(any_of, needs, idle))
        reached[term] = needed
    return [reached.get(value, False) for value in values]
