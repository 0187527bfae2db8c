"""Tell apart the callables that have no name of their own, so that a run resumes with its own."""

import functools
from collections.abc import Mapping
from pathlib import PurePath
from types import CodeType, FunctionType
from typing import Any

from nesy_reason.models import Model, ModelChoice
from nesy_reason.models.base import CallableModel
from nesy_reason.models.redaction import without_secrets
from nesy_reason.runtime import storage

_MOST_NESTED = 20


def fingerprints(models: Mapping[str, ModelChoice]) -> dict[str, str]:
    """For each lambda or partial, a hash that is the same in every process."""
    functions = {
        name: model.function if isinstance(model, CallableModel) else model
        for name, model in models.items()
    }
    return {
        name: storage.digest(_outline(function, depth=0))[:16]
        for name, function in functions.items()
        if isinstance(function, functools.partial) or _is_lambda(function)
    }


def _is_lambda(value: object) -> bool:
    return isinstance(value, FunctionType) and value.__name__ == "<lambda>"


def _outline(value: Any, depth: int) -> object:
    """Code and constants count. A list or another object may change as the run goes, as a log of
    calls does, so only its type counts. A function with a name is known by that name."""
    if depth > _MOST_NESTED:  # a lambda can refer to itself
        return None
    if isinstance(value, str | bytes | int | float | PurePath | None):
        return repr(value)
    if isinstance(value, frozenset):
        return sorted(repr(_outline(member, depth + 1)) for member in value)
    if isinstance(value, Model):
        return value.name
    if (parts := _parts(value)) is not None:
        return [_outline(part, depth + 1) for part in parts]
    return getattr(value, "__qualname__", type(value).__qualname__)


def _parts(value: Any) -> tuple[object, ...] | None:
    if isinstance(value, tuple):
        return value
    if isinstance(value, CodeType):
        return value.co_code, value.co_consts, value.co_names
    if isinstance(value, functools.partial):
        return value.func, value.args, _options(value.keywords)
    if not _is_lambda(value):
        return None
    captured = tuple(cell.cell_contents for cell in value.__closure__ or ())
    referred_to = tuple(value.__globals__.get(name) for name in value.__code__.co_names)
    defaults = value.__defaults__, _options(value.__kwdefaults__ or {})
    return value.__code__, defaults, captured, referred_to


def _options(named: Mapping[str, Any]) -> tuple[object, ...]:
    """A new key is no new model, so secrets are left out."""
    return tuple(
        (name, _options(value) if isinstance(value, Mapping) else value)
        for name, value in sorted(without_secrets(named).items(), key=lambda pair: str(pair[0]))
    )
