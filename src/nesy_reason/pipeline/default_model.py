"""Which embedded model answers a call that names none: the small translator, wherever it can."""

import os
from collections.abc import Mapping
from typing import Any

from nesy_reason.core.limits import LimitError
from nesy_reason.core.problem import Problem
from nesy_reason.models import MODEL_VARIABLE
from nesy_reason.models.local import tuned
from nesy_reason.settings import require_valid
from nesy_reason.solvers import SOLVERS
from nesy_reason.translation.routing import language_for_solver

_FOR_A_PROMPTED_MODEL = ("language", "context_level", "strategy", "exemplars", "decoding")
_IN_NEED_OF_CHAT = ("cross_check", "fallback")


class LeftOut(str):
    """A default in a signature, which can be told from the same value given by the caller."""


def with_default_model(
    given: Mapping[str, Any], premises: Any, question: Any, options: Any
) -> dict[str, Any]:
    """The settings that the caller gave, with the small translator if it is the default here."""
    is_small = _leave_it_to_us(given) and _is_statement_or_value(premises, question, options)
    return {**given, "model": tuned.NAME} if is_small else dict(given)


def _leave_it_to_us(given: Mapping[str, Any]) -> bool:
    choosing = ("model", "model_options", "translator", *_FOR_A_PROMPTED_MODEL)
    if os.environ.get(MODEL_VARIABLE) or any(given.get(name) is not None for name in choosing):
        return False
    if any(given.get(name) for name in _IN_NEED_OF_CHAT):
        return False
    require_valid(solver=(solver := given.get("solver")))
    return solver is None or language_for_solver(SOLVERS.get(solver)) is None


def _is_statement_or_value(premises: Any, question: Any, options: Any) -> bool:
    try:
        return not Problem.of(premises, question, options).is_puzzle
    except LimitError:  # it is refused before any model is called
        return False
