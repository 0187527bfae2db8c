"""Any provider that litellm reaches, with the one retry policy."""

import contextlib
import email.utils
import functools
import os
import random
import re
import time
from collections.abc import Iterator, Mapping
from typing import Any

from nesy_reason.core.evidence import Usage
from nesy_reason.errors import ModelError, ModelSetupError, PromptTooLongError
from nesy_reason.models.base import Model, Reply, Request
from nesy_reason.runtime import cancellation

RETRIES = 4
FIRST_WAIT = 0.5
LONGEST_WAIT = 120.0
_SECRET = re.compile(r"key|secret|token(?!s)|password|credential|authorization|cookie", re.I)
_TRANSPORT = {"timeout", "max_retries", "num_retries"}
_TOO_LONG = re.compile(r"context (?:size|length|window)|prompt is too long", re.IGNORECASE)
_GRAMMAR_BY_PROVIDER = {"hosted_vllm": "vllm", "llamafile": "llama.cpp"}


@functools.cache
def load_litellm() -> Any:
    """Import litellm, which takes seconds, without its network fetches or its `.env` loading."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
    import litellm

    litellm.suppress_debug_info = True
    return litellm


def without_secrets(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that can change a reply, with nothing in them that must stay private."""
    kept: dict[str, Any] = {}
    for name, value in options.items():
        if isinstance(value, Mapping):
            kept[name] = without_secrets(value)
        elif not _SECRET.search(str(name)) and name not in _TRANSPORT:
            kept[name] = _hide_in_urls(value) if isinstance(value, str) else value
    return kept


def _hide_in_urls(text: str) -> str:
    text = re.sub(r"(?<=://)[^/@\s]+@", "", text)
    return re.sub(r"(?i)([?&][\w-]*(?:key|token)=)[^&\s]+", r"\1***", text)


def _secrets(options: Mapping[str, Any]) -> Iterator[str]:
    for name, value in options.items():
        if isinstance(value, Mapping):
            yield from _secrets(value)
        elif isinstance(value, str) and _SECRET.search(str(name)):
            yield from (part for part in (value, *value.split()[1:]) if len(part) >= 6)


class ProviderModel(Model):
    def __init__(self, model: str, options: dict[str, Any]) -> None:
        self.model = model
        self.options = dict(options)
        provider = model.partition("/")[0]
        self.grammar_api = self.options.pop("grammar_api", _GRAMMAR_BY_PROVIDER.get(provider))
        if self.grammar_api not in (None, "llama.cpp", "vllm"):
            raise ModelSetupError("grammar_api must be 'llama.cpp' or 'vllm'.")
        self.takes_grammar = self.grammar_api is not None
        self.takes_temperature = True

    @property
    def name(self) -> str:
        return self.model

    def cache_key(self) -> object:
        prefix = self.model.partition("/")[0].split("_")[0].upper() if "/" in self.model else ""
        address = re.compile(rf"{re.escape(prefix) or 'OPENAI'}\w*_(?:API_BASE|BASE_URL)")
        servers = {name: url for name, url in os.environ.items() if address.fullmatch(name)}
        return [self.model, without_secrets(self.options), without_secrets(servers)]

    def price(self, prompt_tokens: int, completion_tokens: int) -> float | None:
        """Dollars for that many tokens, or `None` where no price is known."""
        if "input_cost_per_token" in self.options:
            reading = prompt_tokens * self.options["input_cost_per_token"]
            return float(reading + completion_tokens * self.options.get("output_cost_per_token", 0))
        prices = load_litellm().model_cost
        if self.model not in prices and self.model.partition("/")[2] not in prices:
            return None
        with contextlib.suppress(Exception):  # litellm raises a bare Exception for unknown models
            return float(
                sum(load_litellm().cost_per_token(self.model, prompt_tokens, completion_tokens))
            )
        return None

    def generate(self, request: Request) -> Reply:
        litellm = load_litellm()
        retries = int(self.options.get("max_retries", self.options.get("num_retries", RETRIES)))
        tries = 0
        while True:
            arguments = self._arguments(request)
            try:
                return self._read(litellm.completion(**arguments))
            except Exception as problem:
                if self._refused_temperature(problem, arguments):
                    self.takes_temperature = False
                    continue
                failure, wait = self._diagnose(problem), _wait(problem, tries)
            # Raised outside the handler, so that no chained error can show a key.
            if not failure[1] or tries >= retries or wait > LONGEST_WAIT:
                raise failure[0]
            tries += 1
            cancellation.pause(wait)

    def _arguments(self, request: Request) -> dict[str, Any]:
        arguments: dict[str, Any] = {"timeout": 300, **self.options}
        arguments.pop("num_retries", None)
        if self.takes_temperature and not arguments.get("temperature"):
            arguments["temperature"] = request.temperature
        if arguments.get("seed") is not None:
            arguments["seed"] += request.draw
        if request.grammar:
            held: dict[str, Any] = {"grammar": request.grammar}
            held = {"structured_outputs": held} if self.grammar_api == "vllm" else held
            arguments["extra_body"] = {**arguments.get("extra_body", {}), **held}
        if "api_key" not in arguments and self._is_keyless_server():
            arguments["api_key"] = "none"  # the OpenAI client insists on one
        if self.model.startswith("ollama"):
            # Ollama silently cuts a prompt that is longer than its window, so ask for room.
            needed = sum(len(message["content"]) for message in request.messages) // 2 + 4096
            arguments.setdefault("num_ctx", 1 << needed.bit_length())
        messages = [dict(message) for message in request.messages]
        return {**arguments, "model": self.model, "messages": messages, "max_retries": 0}

    def _is_keyless_server(self) -> bool:
        own_server = self.options.get("api_base") or self.options.get("base_url")
        has_key = os.environ.get("OPENAI_API_KEY")
        return self.model.startswith("openai/") and bool(own_server) and not has_key

    def _refused_temperature(self, problem: Exception, arguments: dict[str, Any]) -> bool:
        """Reasoning models take no temperature. Only one that we added is withdrawn."""
        ours = "temperature" in arguments and "temperature" not in self.options
        return ours and getattr(problem, "status_code", 0) == 400 and "temperature" in str(problem)

    def _read(self, response: Any) -> Reply:
        if not response.choices:
            raise ModelError("the response held no choices")
        choice, counts = response.choices[0], getattr(response, "usage", None)
        read = getattr(counts, "prompt_tokens", 0) or 0
        written = getattr(counts, "completion_tokens", 0) or 0
        cost = self.price(read, written) or 0.0
        usage = Usage(prompt_tokens=read, completion_tokens=written, cost=cost)
        text, stop = choice.message.content or "", choice.finish_reason or "stop"
        details = getattr(counts, "completion_tokens_details", None)
        thought = getattr(choice.message, "reasoning_content", None)
        if not text.strip() and (thought or getattr(details, "reasoning_tokens", 0)):
            stop = "thinking"
        return Reply(text, usage, stop)

    def _diagnose(self, problem: Exception) -> tuple[ModelError, bool]:
        """Our error for a provider's, and whether trying again can help."""
        said = _hide_in_urls(str(problem).split("Traceback")[0])
        for secret in sorted({*_secrets(self.options), *_secrets(os.environ)}, key=len)[::-1]:
            said = said.replace(secret, "***")
        said = " ".join(said.split())[:400]
        status, kind = getattr(problem, "status_code", 500), type(problem).__name__
        if kind == "ContextWindowExceededError" or (status < 429 and _TOO_LONG.search(said)):
            return PromptTooLongError(f"The prompt does not fit {self.model}: {said}"), False
        if status in (401, 403) or re.search(
            r"(?i)missing.*(key|credentials)|api_key client", said
        ):
            provider = self.model.partition("/")[0] if "/" in self.model else "openai"
            fix = f"Set {provider.upper()}_API_KEY, or pass api_key in model_options"
            return ModelSetupError(f"{self.model} has no valid API key. {fix}. ({said})"), False
        if status in (402, 404) or "Provider NOT provided" in said or "insufficient_quota" in said:
            fix = (
                "Check the name (provider/model, such as openai/gpt-4o-mini), api_base and account"
            )
            return ModelSetupError(f"{self.model} is not available. {fix}. ({said})"), False
        if re.search(r"(?i)connection (error|refused)|cannot connect|name or service", said):
            server = _hide_in_urls(str(self.options.get("api_base", "its server")))
            fix = "Start the server, or check api_base and the network"
            return ModelError(f"Cannot reach {self.model} at {server}. {fix}. ({said})"), True
        transient = status in (408, 409, 429) or status >= 500
        fix = "Try again later, or raise max_retries" if transient else "Check model_options"
        return ModelError(f"{self.model} failed. {fix}. ({said})"), transient


def _wait(problem: Exception, tries: int) -> float:
    """Seconds before the next try: what Retry-After asks for, else a growing pause."""
    headers = getattr(problem, "litellm_response_headers", None) or getattr(
        getattr(problem, "response", None), "headers", {}
    )
    asked = str(headers.get("retry-after", ""))
    with contextlib.suppress(ValueError):
        return max(0.0, float(asked))
    with contextlib.suppress(ValueError):
        return max(0.0, email.utils.parsedate_to_datetime(asked).timestamp() - time.time())
    return min(30.0, FIRST_WAIT * 2.0**tries) * random.uniform(0.75, 1.25)
