"""Keep keys out of cache keys, manifests and messages."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Any

_SECRET = re.compile(r"key|secret|token(?!s)|password|credential|authorization|cookie", re.I)
_TRANSPORT = {"timeout", "max_retries", "num_retries"}


def without_secrets(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that can change a reply, with nothing in them that must stay private."""
    kept: dict[str, Any] = {}
    for name, value in options.items():
        if isinstance(value, Mapping):
            kept[name] = without_secrets(value)
        elif not _SECRET.search(str(name)) and name not in _TRANSPORT:
            kept[name] = hide_in_urls(value) if isinstance(value, str) else value
    return kept


def hide_in_urls(text: str) -> str:
    text = re.sub(r"(?<=://)[^/@\s]+@", "", text)
    return re.sub(r"(?i)([?&][\w-]*(?:key|token)=)[^&\s]+", r"\1***", text)


def redacted(text: str, options: Mapping[str, Any]) -> str:
    """`text`, without any secret of these options or of the environment."""
    text = hide_in_urls(text)
    for secret in sorted({*_secrets(options), *_secrets(os.environ)}, key=len, reverse=True):
        text = text.replace(secret, "***")
    return text


def _secrets(options: Mapping[str, Any]) -> Iterator[str]:
    for name, value in options.items():
        if isinstance(value, Mapping):
            yield from _secrets(value)
        elif isinstance(value, str) and _SECRET.search(str(name)):
            yield from (part for part in (value, *value.split()[1:]) if len(part) >= 6)
