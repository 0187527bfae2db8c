"""A theory on disk: YAML, with the program as a block that can be edited by hand."""

import os
from typing import Any

import yaml
from pydantic import ConfigDict, ValidationError

from nesy_reason.core.diagnostics import Value
from nesy_reason.errors import DataError
from nesy_reason.runtime import storage
from nesy_reason.theory.findings import OpenFinding

FORMAT_VERSION = 1


class Stored(Value):
    model_config = ConfigDict(extra="forbid")

    format_version: int = FORMAT_VERSION
    language: str
    program: str
    doubts: tuple[OpenFinding, ...] = ()


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def save(path: str | os.PathLike[str], stored: Stored) -> None:
    values = stored.model_dump(mode="json", exclude_none=True)
    text = yaml.dump(values, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)
    storage.write_text(path, text)


def load(path: str | os.PathLike[str]) -> Stored:
    try:
        values: Any = yaml.safe_load(storage.read_structured(path))
        if not isinstance(values, dict) or "format_version" not in values:
            raise DataError(f"{path} is not a saved theory: it has no format_version.")
        if str(version := values["format_version"]) != str(FORMAT_VERSION):
            raise DataError(f"{path} has format version {version}. Upgrade nesy-reason to read it.")
        return Stored.model_validate(values)
    except yaml.YAMLError as problem:
        cause = " ".join(str(problem).replace('in "<unicode string>", ', "at ").split())
    except ValidationError as problem:
        fault = problem.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
    raise DataError(f"{path} is not a saved theory. {cause}")
