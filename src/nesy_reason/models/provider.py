"""Any provider that litellm reaches, with the one retry policy."""

import contextlib
import os
import random
import re
from typing import Any

from nesy_reason.core.evidence import Usage
from nesy_reason.errors import ModelSetupError
from nesy_reason.models.base import REFUSAL, Model, Reply, Request
from nesy_reason.models.exchange import Exchange, load_litellm
from nesy_reason.models.failures import Cause, Failure
from nesy_reason.models.quirks import quirks_of
from nesy_reason.models.redaction import without_secrets
from nesy_reason.runtime import cancellation

RETRIES = 4
FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0
TOKEN_CAP = 8192  # room for a reasoning model to think
_CAP_OPTIONS = {"max_tokens", "max_completion_tokens", "num_predict"}
# What we add unasked, and how a server says that it will not take it.
_COMPLAINTS = {
    "temperature": r"temperature",
    "max_tokens": r"max_(completion_|new_)?tokens|(in|for) the completion|output tokens",
    "cache_control": r"cache_control|cachePoint|prompt caching",
}
_windows: dict[str, int] = {}
"""The `num_ctx` last asked of each model. It never shrinks, as each change reloads the model."""


class ProviderModel(Model):
    def __init__(self, model: str, options: dict[str, Any]) -> None:
        self.model = model
        self.options = dict(options)
        self.quirks = quirks_of(model)
        self.grammar_api = self.options.pop("grammar_api", self.quirks.grammar_api)
        if self.grammar_api not in (None, "llama.cpp", "vllm"):
            raise ModelSetupError("grammar_api must be 'llama.cpp' or 'vllm'.")
        self.takes_grammar = self.grammar_api is not None
        self.withdrawn: set[str] = set()
        """Additions of ours that the server has refused."""

    @property
    def name(self) -> str:
        return self.model

    def cache_key(self) -> object:
        prefix = self.model.partition("/")[0].split("_")[0].upper() if "/" in self.model else ""
        address = re.compile(rf"{re.escape(prefix) or 'OPENAI'}\w*_(?:API_BASE|BASE_URL)")
        servers = {name: url for name, url in os.environ.items() if address.fullmatch(name)}
        return [self.model, without_secrets(self.options), without_secrets(servers)]

    def price(
        self, prompt_tokens: int, completion_tokens: int, reused: int = 0, stored: int = 0
    ) -> float | None:
        """Dollars for one call, or `None` where no price is known.

        Of the prompt's tokens, `reused` came from the provider's cache, and `stored` went into it.
        """
        if "input_cost_per_token" in self.options:
            rate, usual = self.options.get, self.options["input_cost_per_token"]
            return float(
                (prompt_tokens - reused - stored) * usual
                + reused * rate("cache_read_input_token_cost", usual)
                + stored * rate("cache_creation_input_token_cost", usual)
                + completion_tokens * rate("output_cost_per_token", 0)
            )
        litellm = load_litellm()
        if not any(n in litellm.model_cost for n in (self.model, self.model.partition("/")[2])):
            return None
        cached = {"cache_read_input_tokens": reused, "cache_creation_input_tokens": stored}
        with contextlib.suppress(Exception):  # litellm raises a bare Exception for unknown models
            costs = litellm.cost_per_token(self.model, prompt_tokens, completion_tokens, **cached)
            return float(sum(costs))
        return None

    def generate(self, request: Request) -> Reply:
        retries = int(self.options.get("max_retries", self.options.get("num_retries", RETRIES)))
        tries = 0
        while True:
            additions = self._additions()
            outcome = self._try(request, additions)
            if isinstance(outcome, Reply):
                return outcome
            if outcome.cause is Cause.FILTERED:
                return Reply(outcome.said, stop_reason=REFUSAL)
            if refused := _refused(additions, outcome):
                self.withdrawn |= refused
                continue
            wait = _backoff(tries) if outcome.asked_wait is None else outcome.asked_wait
            if not outcome.is_worth_retrying or tries >= retries or wait > LONGEST_WAIT:
                raise outcome.as_error()
            tries += 1
            cancellation.pause(wait)

    def _try(self, request: Request, additions: set[str]) -> Reply | Failure:
        """A failure is returned, not raised, so that no chained error can show a key."""
        exchange = Exchange(self._arguments(request, additions), hides_body=self.quirks.hides_body)
        try:
            return self._read(exchange.perform(), exchange)
        except Exception as problem:
            return Failure(problem, self.model, self.options)

    def _additions(self) -> set[str]:
        """What is sent although the caller did not ask for it."""
        is_own_server = self.quirks.needs_token_cap or self.takes_grammar or self._is_keyless()
        wanted = {
            "temperature": not (self.quirks.keeps_own_temperature or "temperature" in self.options),
            "max_tokens": is_own_server and not _CAP_OPTIONS & self.options.keys(),
            "cache_control": self.quirks.caches_on_request,
        }
        return {name for name, is_wanted in wanted.items() if is_wanted} - self.withdrawn

    def _arguments(self, request: Request, additions: set[str]) -> dict[str, Any]:
        arguments: dict[str, Any] = {"timeout": 300, **self.options}
        arguments.pop("num_retries", None)
        if "temperature" in additions or arguments.get("temperature") == 0:
            arguments["temperature"] = request.temperature  # samples must differ
        if "max_tokens" in additions:
            arguments["max_tokens"] = max(TOKEN_CAP, request.max_tokens or 0)
        if arguments.get("seed") is not None:
            arguments["seed"] += request.draw
        if body := self._extra_body(request):
            arguments["extra_body"] = body
        if self._is_keyless():
            arguments["api_key"] = "none"  # the OpenAI client insists on one
        if self.quirks.sizes_window_by_request and "num_ctx" not in arguments:
            arguments["num_ctx"] = self._window(request)
        messages = _messages(request, marks_prefix="cache_control" in additions)
        return {**arguments, "model": self.model, "messages": messages, "max_retries": 0}

    def _extra_body(self, request: Request) -> dict[str, Any]:
        body = {name: value for name, value in self.quirks.body.items() if name not in self.options}
        body |= self.options.get("extra_body") or {}
        if request.grammar:
            grammar = {"grammar": request.grammar}
            body |= {"structured_outputs": grammar} if self.grammar_api == "vllm" else grammar
        return body

    def _window(self, request: Request) -> int:
        """A power of two that holds the prompt, at two characters a token, and a reply."""
        prompt = sum(len(message["content"]) for message in request.messages) // 2
        needed = prompt + max(4096, self.options.get("max_tokens") or 0)
        _windows[self.model] = max(_windows.get(self.model, 0), 1 << needed.bit_length())
        return _windows[self.model]

    def _is_keyless(self) -> bool:
        """Whether this is a server of the user's own, behind OpenAI's client."""
        own_server = self.options.get("api_base") or self.options.get("base_url")
        has_key = "api_key" in self.options or os.environ.get("OPENAI_API_KEY")
        return self.model.startswith("openai/") and bool(own_server) and not has_key

    def _read(self, response: Any, exchange: Exchange) -> Reply:
        choice, counts = response.choices[0], getattr(response, "usage", None)
        message, stop = choice.message, exchange.stop_reason(choice)
        text = message.refusal if stop == REFUSAL else message.content or ""
        thinking_tokens = _count(counts, "completion_tokens_details", "reasoning_tokens")
        has_thought = getattr(message, "reasoning_content", None) or thinking_tokens
        if has_thought and not text.strip() and stop in ("stop", "length"):
            stop = "thinking"
        return Reply(text, self._usage(counts), stop)

    def _usage(self, counts: Any) -> Usage:
        read, written = _count(counts, "prompt_tokens"), _count(counts, "completion_tokens")
        reused = _count(counts, "prompt_tokens_details", "cached_tokens")
        stored = _count(counts, "prompt_tokens_details", "cache_creation_tokens")
        cost = self.price(read, written, reused, stored) or 0.0
        return Usage(prompt_tokens=read, reused_tokens=reused, completion_tokens=written, cost=cost)


def _count(counts: Any, *path: str) -> int:
    """A count of tokens, of which a provider may leave out any part."""
    for name in path:
        counts = getattr(counts, name, None)
    return int(counts or 0)


def _messages(request: Request, *, marks_prefix: bool) -> list[dict[str, Any]]:
    messages: list[dict[str, Any]] = [dict(message) for message in request.messages]
    if marks_prefix and request.prefix:
        last = messages[request.prefix - 1]
        block = {"type": "text", "text": last["content"], "cache_control": {"type": "ephemeral"}}
        last["content"] = [block]
    return messages


def _refused(additions: set[str], failure: Failure) -> set[str]:
    """Reasoning models take no temperature, and vLLM no cap that its window has no room for."""
    if failure.status not in (400, 403, 422):
        return set()
    return {name for name in additions if failure.mentions(_COMPLAINTS[name])}


def _backoff(tries: int) -> float:
    return min(30.0, FIRST_WAIT * 2.0**tries) * random.uniform(0.75, 1.25)
