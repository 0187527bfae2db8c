"""Decide ASP beyond plain rules: what is in every answer set, and which lines support it."""

from nesy_reason.solvers.answer_sets.deciding import consequences, decide
from nesy_reason.solvers.answer_sets.symbols import ascii_name

__all__ = ["ascii_name", "consequences", "decide"]
