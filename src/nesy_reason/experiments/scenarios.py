"""Scenarios: named sets of `solve` settings, the paper's and the user's own."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from nesy_reason.checks.base import Inspection
from nesy_reason.errors import UsageError, require_choice
from nesy_reason.experiments import paper
from nesy_reason.runtime import storage
from nesy_reason.settings import SPECS
from nesy_reason.translation.exemplars import Exemplar, parse_exemplars

Settings = dict[str, Any]
Scenarios = str | Mapping[str, Mapping[str, Any]] | Sequence[str | Mapping[str, Mapping[str, Any]]]

_BUILT_IN = ("default", *paper.NAMES)
_AXES = [name for name in SPECS if name != "model"]


def parse_pairs(text: str) -> Settings:
    """`a=1,b=x|y` as a dict, where `|` makes a list."""

    def value(word: str) -> Any:
        with contextlib.suppress(ValueError):
            return json.loads({"none": "null"}.get(word.lower(), word.lower()))
        return word.split("+") if "+" in word else word

    pairs: Settings = {}
    for pair in filter(str.strip, text.split(",")):
        name, equals, words = pair.partition("=")
        if not equals:
            raise UsageError(f"A setting is written name=value; got {pair!r}.")
        values = [value(word.strip()) for word in words.split("|")]
        is_single = len(values) == 1 and not isinstance(values[0], list)
        pairs[name.strip().replace("-", "_")] = values[0] if is_single else values
    return pairs


def resolve(scenarios: Scenarios) -> dict[str, Settings]:
    """Each scenario's settings, by name, with every axis spread out."""
    found: dict[str, Settings] = {}
    for entry in [scenarios] if isinstance(scenarios, str | Mapping) else scenarios:
        for name, settings in _entry(entry):
            if found.setdefault(name, settings) != settings:
                raise UsageError(f"Two scenarios are named {name!r}.")
    if not found:
        raise UsageError("Give at least one scenario, such as 'default' or 'paper'.")
    return found


def _entry(entry: str | Mapping[str, Mapping[str, Any]]) -> Iterator[tuple[str, Settings]]:
    if isinstance(entry, Mapping):
        for name, settings in entry.items():
            yield from _spread(name, settings)
    elif "=" in entry:
        name, _, pairs = entry.partition(":") if ":" in entry.partition("=")[0] else ("", "", entry)
        yield from _spread(name, parse_pairs(pairs))
    else:
        require_choice("scenario", entry, ["paper", *_BUILT_IN])
        yield from ((name, _built_in(name)) for name in _members(entry))


def _members(name: str) -> Sequence[str]:
    return paper.NAMES if name == "paper" else [name]


def _built_in(name: str) -> Settings:
    return {} if name == "default" else paper.settings_of(name)


def _spread(name: str, given: Mapping[str, Any]) -> Iterator[tuple[str, Settings]]:
    """A list is an axis. `base` names a scenario to start from."""
    if not isinstance(given, Mapping):
        raise UsageError(f"The scenario {name!r} must be a table of settings; got {given!r}.")
    if name in _BUILT_IN:
        raise UsageError(f"{name!r} is a built-in scenario. Use another name, with base={name}.")
    for setting, value in given.items():
        require_choice("setting of a scenario", setting, ["base", *_AXES])
        if value == []:
            raise UsageError(f"The axis {setting} has no values.")
    axes = {key: value for key, value in given.items() if _is_axis(key, value)}
    for values in itertools.product(*axes.values()):
        settings = {**given, **dict(zip(axes, values, strict=True))}
        shown = ",".join(f"{key}={_shown(settings[key])}" for key in (axes if name else settings))
        require_choice("base scenario", base := settings.pop("base", "default"), _BUILT_IN)
        if isinstance(settings.get("exemplars"), str | os.PathLike):
            settings["exemplars"] = parse_exemplars(storage.read_structured(settings["exemplars"]))
        yield ":".join(filter(None, (name, shown))), {**_built_in(base), **settings}


def _is_axis(setting: str, value: object) -> bool:
    if not isinstance(value, list):
        return False
    is_one_value = isinstance(value[0], Exemplar | Inspection)  # these settings take a list
    return not is_one_value


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return "+".join(map(_shown, value))
    if isinstance(value, Mapping):  # its values could hold a key
        return storage.digest(value)[:6]
    return str(value).lower() if isinstance(value, bool) else str(getattr(value, "name", value))
