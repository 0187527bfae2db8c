"""Constraint puzzles over finite sorts and integers, with one test for each option.

An expression is an integer, a name, an `Apply` of an operator or function, or a `Binder`.
"""

from dataclasses import dataclass

from nesy_reason.logic.terms import Node, Term

TESTS = ("is_valid", "is_sat", "is_unsat", "is_accurate_list", "is_exception")


@dataclass(frozen=True)
class Sort(Node):
    """Distinct members, or with `unknowns`, a list of named unknown integers."""

    name: str
    members: tuple[str | int, ...]
    unknowns: bool = False


@dataclass(frozen=True)
class Function(Node):
    """An unknown total function. `result` is a sort, `bool`, `int`, or the integers it can be."""

    name: str
    parameters: tuple[str, ...]
    result: str | tuple[int, ...]


@dataclass(frozen=True)
class Binder(Node):
    """`ForAll`, `Exists`, `Count`, `Sum` or `Distinct` over (variable, sort) pairs."""

    operator: str
    bindings: tuple[tuple[str, str], ...]
    body: Term


@dataclass(frozen=True)
class Choice(Node):
    """An option: one of `TESTS`, applied. With no letter, its position gives it one."""

    test: Term
    letter: str = ""
