"""How providers differ, in one table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Quirks:
    needs_token_cap: bool = False
    """Nothing but the context window ends a runaway reply."""
    grammar_api: str | None = None
    """How it takes a grammar for constrained decoding."""
    keeps_own_temperature: bool = False
    """Its makers advise against any other. A model that refuses one needs no entry."""
    caches_on_request: bool = False
    """It reuses a prompt's prefix only if that is marked with `cache_control`."""
    sizes_window_by_request: bool = False
    """Its context window is small unless `num_ctx` asks for more."""
    hides_body: bool = False
    """litellm neither reads its stop reason nor logs its response."""
    body: Mapping[str, Any] = field(default_factory=dict)
    """Fields that stop it from shortening a prompt in silence."""


_OLLAMA = {
    "needs_token_cap": True,
    "sizes_window_by_request": True,
    "body": {"truncate": False, "shift": False},
}
# A model has the quirks of every pattern that matches the start of its name.
_TABLE: dict[str, Mapping[str, Any]] = {
    r"hosted_vllm/": {"needs_token_cap": True, "grammar_api": "vllm"},
    r"llamafile/": {"needs_token_cap": True, "grammar_api": "llama.cpp"},
    r"lm_studio/": {"needs_token_cap": True},
    r"ollama_chat/": _OLLAMA,
    r"ollama/": {**_OLLAMA, "hides_body": True},
    r"openrouter/": {"body": {"plugins": [{"id": "context-compression", "enabled": False}]}},
    r"anthropic/|claude": {"caches_on_request": True},
    r"(azure_ai|bedrock|openrouter|vertex_ai)/.*claude": {"caches_on_request": True},
    r"(.*/)?gemini-([3-9]|.*latest)": {"keeps_own_temperature": True},
}


def quirks_of(model: str) -> Quirks:
    found: dict[str, Any] = {}
    for pattern, quirks in _TABLE.items():
        if re.match(pattern, model):
            found |= quirks
    return Quirks(**found)
