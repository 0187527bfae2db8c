"""The embedded model: what to ask llama.cpp, and how to read its response."""

from typing import Any

from nesy_reason.core.evidence import Usage
from nesy_reason.errors import require_choice, require_count
from nesy_reason.models.base import Model, Reply, Request
from nesy_reason.models.local import runtime, weights

_SAMPLING = ("temperature", "max_tokens", "seed", "top_p", "top_k", "min_p")


class EmbeddedModel(Model):
    takes_grammar = True
    default_strategy = "sentences"

    def __init__(self, source: str, options: dict[str, Any]) -> None:
        for name, value in options.items():
            require_choice("option for a local model", name, (*_SAMPLING, "n_ctx", "threads"))
            if name in ("n_ctx", "threads", "max_tokens"):
                require_count(name, value, 1)
        self.source = source or weights.DEFAULT_REPOSITORY
        self.sampling = {name: options[name] for name in _SAMPLING if name in options}
        self.n_ctx: int = options.get("n_ctx", 8192)
        self.threads: int | None = options.get("threads")

    @property
    def name(self) -> str:
        return f"local:{self.source}"

    def cache_key(self) -> object:
        return [self.name, weights.stamp(self.source), self.sampling, self.n_ctx]

    def generate(self, request: Request) -> Reply:
        body = {
            **self._decoding(request),
            "messages": request.messages,
            "chat_template_kwargs": {"enable_thinking": False, "held": bool(request.grammar)},
        }
        server = runtime.load(weights.fetch(self.source), self.n_ctx, self.threads)
        response = server.complete(body, request.messages[: request.prefix])
        usage, choice = usage_of(response), response["choices"][0]
        return Reply(choice["message"]["content"] or "", usage, choice["finish_reason"])

    def _decoding(self, request: Request) -> dict[str, Any]:
        return {
            "max_tokens": request.max_tokens or 2048,
            **self.sampling,
            "temperature": self.sampling.get("temperature") or request.temperature,
            "seed": self.sampling.get("seed", 0) + request.draw,
            **({"grammar": request.grammar} if request.grammar else {}),
        }


def usage_of(response: dict[str, Any]) -> Usage:
    counts, timings = response["usage"], response["timings"]
    return Usage(
        prompt_tokens=counts["prompt_tokens"],
        reused_tokens=timings["cache_n"],
        completion_tokens=counts["completion_tokens"],
        seconds=(timings["prompt_ms"] + timings["predicted_ms"]) / 1000,
    )
