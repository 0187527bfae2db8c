"""Models: any litellm provider, any callable, and llama.cpp in process."""

import os
from collections.abc import Mapping
from typing import Any

from nesy_reason.errors import UsageError
from nesy_reason.models.base import CallableModel, Messages, Model, ModelFunction, Reply, Request
from nesy_reason.models.local import tuned
from nesy_reason.models.local.embedded import EmbeddedModel
from nesy_reason.models.provider import ProviderModel

__all__ = ["Messages", "Model", "ModelChoice", "Reply", "Request", "get_model"]

ModelChoice = str | Model | ModelFunction | None
MODEL_VARIABLE = "NESY_MODEL"


def get_model(choice: ModelChoice = None, options: Mapping[str, Any] | None = None) -> Model:
    """The model that `model=` and `model_options=` name. Nothing is loaded until it is called."""
    if options is not None and not isinstance(options, Mapping):
        raise UsageError(f"model_options must be a dict, not {type(options).__name__}.")
    if choice is None:
        choice = os.environ.get(MODEL_VARIABLE) or "local"
    if isinstance(choice, str) and choice.strip():
        if choice == tuned.NAME:
            return tuned.TunedModel(dict(options or {}))
        if choice == "local" or choice.startswith("local:"):
            return EmbeddedModel(choice.partition(":")[2], dict(options or {}))
        return ProviderModel(choice, dict(options or {}))
    if not callable(choice):
        raise UsageError(f"model must be a name, a callable or a Model; got {choice!r}.")
    if options:
        raise UsageError("model_options apply to a model given by name, not to a callable.")
    return choice if isinstance(choice, Model) else CallableModel(choice)
