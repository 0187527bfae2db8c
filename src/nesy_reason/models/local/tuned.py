"""The tuned translator: a small model with our adapter. It continues a text, and cannot chat."""

import functools
import hashlib
import math
from pathlib import Path
from typing import Any

from nesy_reason.errors import ModelSetupError, UsageError
from nesy_reason.models.base import Reply, Request
from nesy_reason.models.local import runtime, weights
from nesy_reason.models.local.embedded import EmbeddedModel, usage_of

NAME = "local:small"
BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
REVISION = "a10cc1512eabd3dde888204e902eca88bddb4951"
ADAPTER = Path(__file__).with_name("adapter.safetensors")
DOCUMENT = "document"
"""The role of the one message that it takes, which is the text to continue."""
LARGER_OPTIONS = (
    "model='local' (SmolLM3-3B, a 6.2 GB download), or a provider's, "
    "such as model='openai/gpt-4o-mini'"
)
_CONTEXT_TOKENS = 4096


class TunedModel(EmbeddedModel):
    default_strategy = "tuned"
    only_language = "fol"
    advice = f"This was the small translator. Try a larger model: {LARGER_OPTIONS}."

    def __init__(self, options: dict[str, Any]) -> None:
        options = {"n_ctx": _CONTEXT_TOKENS, **options}
        adapter = options.pop("adapter", ADAPTER)
        if not isinstance(adapter, str | Path):
            raise UsageError(f"adapter must be the path of a safetensors file; got {adapter!r}.")
        self.adapter = Path(adapter).expanduser()
        super().__init__(BASE, options)

    @property
    def name(self) -> str:
        return NAME

    def cache_key(self) -> object:
        return [super().cache_key(), REVISION, self._tuning.digest]

    @functools.cached_property
    def _tuning(self) -> weights.Tuning:
        try:
            digest = _digest(self.adapter, self.adapter.stat().st_mtime_ns)
        except OSError as problem:
            raise ModelSetupError(f"Cannot open {self.adapter}: {problem.strerror}.") from None
        return weights.Tuning(REVISION, self.adapter, digest)

    def generate(self, request: Request) -> Reply:
        if [message["role"] for message in request.messages] != [DOCUMENT]:
            raise UsageError(f"{NAME} only translates sentences. For this, use {LARGER_OPTIONS}.")
        body = {**self._decoding(request), "prompt": request.messages[0]["content"], "n_probs": 1}
        if not request.grammar:
            body["stop"] = ["\n"]
        server = runtime.load(weights.fetch_tuned(BASE, self._tuning), self.n_ctx, self.threads)
        response = server.continue_text(body)
        usage, choice = usage_of(response), response["choices"][0]
        probability = _probability_of_line(choice["logprobs"]["content"])
        return Reply(choice["text"].removesuffix("\n"), usage, choice["finish_reason"], probability)


def _probability_of_line(tokens: list[dict[str, Any]]) -> float:
    """Up to its line break. The end that a grammar then forces is not the model's choice."""
    log_probability = 0.0
    for token in tokens:
        log_probability += token["logprob"]
        if "\n" in token["token"]:
            break
    return math.exp(log_probability)


@functools.cache
def _digest(adapter: Path, modified: int) -> str:
    """Of its content, so that installing the package again converts nothing."""
    return hashlib.sha256(adapter.read_bytes()).hexdigest()[:16]
