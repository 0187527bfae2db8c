"""A text that is translated once and asked many times."""

from nesy_reason.theory.core import Theory
from nesy_reason.theory.policy import Policy
from nesy_reason.theory.questions import Matches

__all__ = ["Matches", "Policy", "Theory"]
