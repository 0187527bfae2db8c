"""Replies on disk: one file each, so that processes need no lock and a kill tears nothing."""

import contextlib
import json
import logging
from dataclasses import asdict
from pathlib import Path

from nesy_reason.core.evidence import Usage
from nesy_reason.errors import DataError
from nesy_reason.models.base import Model, Reply, Request
from nesy_reason.runtime import storage

FORMAT_VERSION = 1
_log = logging.getLogger("nesy_reason")


def path_for(model: Model, request: Request) -> Path | None:
    """Where this reply belongs. Only a digest of the settings is stored, never the settings."""
    identity = model.cache_key()
    if identity is None:
        return None
    asked = {name: value for name, value in asdict(request).items() if name != "prefix"}
    key = storage.digest([identity, asked])
    return storage.cache_dir("replies") / key[:2] / f"{key}.json"


def load(path: Path) -> Reply | None:
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        entry = json.loads(path.read_bytes())
        if entry["format_version"] == FORMAT_VERSION and isinstance(entry["text"], str):
            usage = Usage(**{**entry["usage"], "cached_calls": 1})
            return Reply(entry["text"], usage, entry["stop_reason"], entry.get("probability", 1.0))
    return None


def save(path: Path, reply: Reply) -> None:
    entry = {
        "format_version": FORMAT_VERSION,
        "text": reply.text,
        "stop_reason": reply.stop_reason,
        "probability": reply.probability,
        "usage": reply.usage.model_dump(),
    }
    try:
        storage.write_text(path, json.dumps(entry))
    except DataError as problem:
        _log.warning("The reply was not cached. %s", problem)
