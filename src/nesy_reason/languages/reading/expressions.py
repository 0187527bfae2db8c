"""What the `csp` and `sat` syntaxes share: Python-like expressions."""

from typing import Any

from nesy_reason.languages.reading.syntax import Builder, whole_number
from nesy_reason.logic.terms import Apply, Term

INFIX = {"*": 6, "%": 6, "+": 5, "-": 5, **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), 4)}
"""Operators that stand between their operands, and how tightly each binds."""


class ExpressionBuilder(Builder):
    def any_of(self, parts: list[Any]) -> Any:
        return Apply("Or", tuple(parts)) if parts[1:] else parts[0]

    def all_of(self, parts: list[Any]) -> Any:
        return Apply("And", tuple(parts)) if parts[1:] else parts[0]

    def negated(self, parts: list[Any]) -> Apply:
        return Apply("Not", (parts[0],))

    def compared(self, parts: list[Any]) -> Any:
        """`a < b < c` is `a < b and b < c`, as in Python."""
        pairs = [self.binary(parts[start : start + 3]) for start in range(0, len(parts) - 1, 2)]
        return self.all_of(pairs or parts)

    def binary(self, parts: list[Any]) -> Apply:
        return Apply(str(parts[1]), (parts[0], parts[2]))

    def name(self, parts: list[Any]) -> str:
        return str(parts[0])

    plus = times = name

    def minus(self, parts: list[Any]) -> Term:
        return -parts[0] if isinstance(parts[0], int) else Apply("Negate", (parts[0],))

    def number(self, parts: list[Any]) -> int:
        return whole_number(parts[0])

    def negative(self, parts: list[Any]) -> int:
        return -self.number(parts)
