"""The interface that every model offers."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.core.evidence import Usage
from nesy_reason.errors import UsageError
from nesy_reason.runtime import cancellation

Messages = list[dict[str, str]]

REFUSAL = "refusal"
"""The stop reason of a reply whose text says why there is no other."""
UNFINISHED = "unfinished: "
"""Begins the stop reason of a reply that its server ended, for the reason that follows."""
_OUT_OF_TOKENS = ("length", "max_tokens", "model_length", "model_context_window_exceeded")


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage = field(default_factory=Usage)
    stop_reason: str = "stop"
    probability: float = 1.0
    """What the model gave this very text, where it says."""

    @property
    def was_cut_off(self) -> bool:
        is_unfinished = self.stop_reason.lower().startswith((UNFINISHED, "abort", "error"))
        return self.ran_out_of_tokens or self.was_refused or is_unfinished

    @property
    def ran_out_of_tokens(self) -> bool:
        return self.stop_reason.lower() in _OUT_OF_TOKENS

    @property
    def was_refused(self) -> bool:
        return self.stop_reason.lower() in (REFUSAL, "content_filter")


@dataclass(frozen=True)
class Request:
    messages: Messages
    temperature: float = 0.0
    draw: int = 0
    """Which sample this is. Draws are cached apart, so that repeated samples are real."""
    grammar: str | None = None
    """GBNF that the reply must match. Given only to a model that `takes_grammar`."""
    max_tokens: int | None = None
    """A hint for local models, which have no provider to stop a runaway reply."""
    prefix: int = 0
    """How many leading messages are the same for every problem."""


ModelFunction = Callable[[Messages], str | Reply | Awaitable[str | Reply]]


class Model:
    """Subclass and define `__call__`, or `generate` to see the whole request."""

    takes_grammar: bool = False
    default_strategy: str = "whole"
    quantity_language: str = "typed"
    """What `language="auto"` asks it for on amounts, dates, exceptions and values: typed or fol."""
    only_language: str | None = None
    """The language that it was tuned to write. It can then follow only its default strategy."""
    advice: str | None = None
    """What to try in its place, when it gives no answer."""

    @property
    def name(self) -> str:
        return type(self).__name__

    def cache_key(self) -> object:
        """JSON for all that changes a reply besides the request. `None` turns the cache off."""
        return None

    def __call__(self, messages: Messages) -> str | Reply | Awaitable[str | Reply]:
        if type(self).generate is Model.generate:
            raise UsageError(f"{self.name} must define __call__(messages) or generate(request).")
        return self.generate(Request(messages))

    def generate(self, request: Request) -> Reply:
        reply: Any = self([dict(message) for message in request.messages])
        if inspect.isawaitable(reply):
            reply = cancellation.wait_for(reply)
        if not isinstance(reply, str | Reply):
            raise UsageError(f"The model returned {type(reply).__name__}, not a str or a Reply.")
        return Reply(reply) if isinstance(reply, str) else reply


class CallableModel(Model):
    def __init__(self, function: ModelFunction) -> None:
        self.function = function

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", type(self.function).__name__))

    def __call__(self, messages: Messages) -> str | Reply | Awaitable[str | Reply]:
        return self.function(messages)
