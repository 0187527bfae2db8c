"""A policy on disk: YAML with the program as a block. A save changes only the fields that changed,
so a person's comments and layout stay."""

import io
import os
import re
from pathlib import Path
from typing import Any, Literal

from pydantic import ConfigDict, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import LiteralScalarString

from nesy_reason.core.diagnostics import Value
from nesy_reason.errors import DataError, UsageError
from nesy_reason.runtime import storage
from nesy_reason.theory.findings import OpenFinding
from nesy_reason.theory.policy.source import Source
from nesy_reason.theory.policy.trials import Trial

FORMAT_VERSION = 1
_IS_SAVED = re.compile(r"""^\W?(?:format_version\W?\s*:|program: *[|>"'])""", re.MULTILINE)


class Stored(Value):
    model_config = ConfigDict(extra="forbid")

    format_version: int = FORMAT_VERSION
    language: Literal["typed"] = "typed"
    program: str
    cases: tuple[Trial, ...] = ()
    doubts: tuple[OpenFinding, ...] = ()
    source: Source | None = None


def _yaml() -> YAML:
    yaml = YAML()
    yaml.width, yaml.preserve_quotes = 10_000, True
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def load(path: str | os.PathLike[str]) -> tuple[Stored, str | None]:
    """What is in a saved policy, with its text; or what is in a plain program."""
    text = storage.read_structured(path)
    if not _IS_SAVED.search(text):
        return Stored(program=text), None
    try:
        fields = _yaml().load(text)
        if not isinstance(fields, dict) or "format_version" not in fields:
            raise DataError(f"{path} is not a saved policy: it has no format_version.")
        if str(version := fields["format_version"]) != str(FORMAT_VERSION):
            raise DataError(f"{path} has format version {version}. Upgrade nesy-reason to read it.")
        return Stored.model_validate(_plain(fields)), text
    except ValidationError as problem:
        cause = first_fault(problem)
    except (YAMLError, ValueError, RecursionError) as problem:
        cause = " ".join(re.sub(r'in "<[\w ]+>", ', "at ", str(problem)).split())
    raise DataError(f"{path} is not a saved policy. {cause}")


def first_fault(problem: ValidationError) -> str:
    fault = problem.errors()[0]
    place = ", ".join(f"number {p + 1}" if isinstance(p, int) else p for p in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ")
    return f"{place}: {message}." if place else f"{message}."


def save(path: str | os.PathLike[str], stored: Stored, earlier: str | None) -> None:
    """`earlier` is the text that the policy was loaded from."""
    if Path(path).suffix == ".typed":
        if stored.cases or stored.doubts or stored.source:
            raise UsageError(f"{path} could hold only the program. Save it as a .yaml file.")
        storage.write_text(path, stored.program)
        return
    fields = _yaml().load(earlier or f"format_version: {FORMAT_VERSION}\nlanguage: typed\n")
    before = Stored.model_validate({"program": "", **_plain(fields)})
    wanted = stored.model_dump(mode="json", exclude_defaults=True)
    if stored.source and "\n" in stored.source.plan:
        wanted["source"]["plan"] = _as_block(stored.source.plan)
    for name in ("program", "cases", "doubts", "source"):
        if name not in wanted:
            fields.pop(name, None)
        elif name == "cases" and before.cases and stored.cases[: len(before.cases)] == before.cases:
            fields[name].extend(wanted[name][len(before.cases) :])
        elif name not in fields or getattr(before, name) != getattr(stored, name):
            fields[name] = _as_block(wanted[name]) if name == "program" else wanted[name]
    text = io.StringIO()
    _yaml().dump(fields, text)
    storage.write_text(path, text.getvalue())


def _as_block(program: str) -> str:
    """A block cannot hold control characters; quotes can."""
    program = program.lstrip("\ufeff").replace("\r\n", "\n")
    visible = re.sub("[\n\t\xa0]", "", program)
    return LiteralScalarString(program) if visible.isprintable() else program


def _plain(value: Any) -> Any:
    """Without the types in which the YAML library keeps layout."""
    if isinstance(value, dict):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    kind = next((kind for kind in (bool, int, float, str) if isinstance(value, kind)), None)
    return kind(value) if kind else value
