"""The contracts that plug-ins are held to, and the promise of a stable public surface."""

import dataclasses
import enum
import importlib
import inspect
import json
import os

import pydantic
import pytest
import typer
from support import FIXTURES

from nesy_reason import Answer
from nesy_reason.cli import app
from nesy_reason.languages import LANGUAGES
from nesy_reason.plugins import Solver, Verdict
from nesy_reason.solvers import SOLVERS
from nesy_reason.testing import check_language, check_solver

PINNED = FIXTURES / "public.json"
PUBLIC = ("", ".agents", ".experiments", ".htt", ".plugins", ".solvers", ".testing")


@pytest.mark.parametrize("name", LANGUAGES.names())
def test_language(name):
    check_language(name)


@pytest.mark.parametrize("name", SOLVERS.names())
def test_solver(name):
    check_solver(name)


def test_the_contract_catches_an_answer_with_no_proof():
    class Guesser(Solver):
        name, accepts = "guesser", ("rules",)

        def solve(self, program, timeout=10):
            return Verdict(answer=Answer.TRUE)

    with pytest.raises(AssertionError, match="proof from guesser is not enough"):
        check_solver(Guesser())


def signature(function):
    found = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in found.parameters.values()]
    return str(found.replace(parameters=bare, return_annotation=found.empty))


def described(thing):
    if not inspect.isclass(thing):
        return signature(thing) if inspect.isfunction(thing) else type(thing).__name__
    if issubclass(thing, enum.Enum):
        return [member.value for member in thing]
    members = {}
    for owner in (base for base in thing.__mro__[::-1] if base.__module__.startswith("nesy")):
        for name, member in vars(owner).items():
            is_written = name == "__init__" and not dataclasses.is_dataclass(owner)
            if is_written or not name.startswith(("_", "model_config")):
                is_function = inspect.isroutine(member) and callable(getattr(thing, name))
                members[name] = signature(getattr(thing, name)) if is_function else "attribute"
    if issubclass(thing, pydantic.BaseModel):
        members |= dict.fromkeys(thing.model_fields, "field")
    elif dataclasses.is_dataclass(thing):
        members |= {f.name: "field" for f in dataclasses.fields(thing) if f.name[0] != "_"}
    return members


def flags(command, path="nesy"):
    yield path, [" ".join([*p.opts, *p.secondary_opts]) for p in command.params]
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def test_the_public_surface_is_as_promised():
    """Additions are fine: run with PIN=1 and commit the file. Anything else breaks users."""
    surface = dict(flags(typer.main.get_command(app)))
    for module in (importlib.import_module(f"nesy_reason{suffix}") for suffix in PUBLIC):
        for name in module.__all__:
            surface[f"{module.__name__}.{name}"] = described(getattr(module, name))
    if os.environ.get("PIN"):
        PINNED.write_text(json.dumps(surface, indent=1, sort_keys=True) + "\n")
    assert surface == json.loads(PINNED.read_text())
