"""A rule as a task reads it, and what the solver makes of some."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nesy_reason.logic.terms import Atom

Condition = tuple[str, ...]


class TaskRule(NamedTuple):
    condition: Condition
    conclusion: str


Run = Callable[[str, Sequence[Atom]], Sequence[Atom]]
"""From ASP rules and facts to every atom that Clingo derives."""


@dataclass(frozen=True)
class Derived:
    answer: str | None
    used: Sequence[TaskRule] = ()
    missing: Sequence[Condition] = ()
    """With no answer: conditions that have no rule, the most useful first."""
