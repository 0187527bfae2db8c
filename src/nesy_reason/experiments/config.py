"""A sweep's arguments from a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

from nesy_reason.errors import DataError, require_choice
from nesy_reason.runtime import storage

_KEYS: dict[str, type | tuple[type, ...]] = {
    "data": (str, list),
    "models": (str, list),
    "scenarios": (str, list, dict),
    "out": str,
    "api_base": str,
    "model_options": dict,
    "limit": int,
    "seed": int,
    "data_source": str,
    "columns": (str, dict),
    "no_means": str,
    "cache": bool,
    "concurrency": int,
    "scheduler": str,
    "max_cost": (int, float),
}


def read_config(path: Path) -> dict[str, Any]:
    """The arguments of `sweep`. Paths in the file are relative to it."""
    try:
        table = tomllib.loads(storage.read_structured(path))
    except tomllib.TOMLDecodeError as problem:
        raise DataError(f"{path} is not TOML: {problem}.") from None
    found: dict[str, Any] = {}
    for given, value in table.items():
        key = {"model": "models", "scenario": "scenarios"}.get(given, given.replace("-", "_"))
        require_choice(f"key in {path}:", key, _KEYS)
        if not isinstance(value, _KEYS[key]):
            raise DataError(f"{path}: {given} cannot be {type(value).__name__}.")
        if key in ("data", "models", "scenarios"):
            listed = value if isinstance(value, list) else [value]
            allowed = (str, dict) if key == "scenarios" else str
            if not all(isinstance(entry, allowed) for entry in listed):
                raise DataError(f"{path}: {given} must be a list of names.")
            value = [*found.get(key, []), *listed]
        found[key] = value

    def beside(name: Any) -> Any:
        is_there = isinstance(name, str) and (path.parent / name).exists()
        return str(path.parent / name) if is_there else name

    for tables in (entry for entry in found.get("scenarios", []) if isinstance(entry, dict)):
        for own in (t for t in tables.values() if isinstance(t, dict) and "exemplars" in t):
            own["exemplars"] = beside(own["exemplars"])
    if "api_base" in found:
        found.setdefault("model_options", {})["api_base"] = found.pop("api_base")
    if "out" in found:
        found["out"] = path.parent / found["out"]
    if "data_source" in found:
        found["data_source"] = beside(found["data_source"])
    return found | {"data": list(map(beside, found.get("data", [])))}
