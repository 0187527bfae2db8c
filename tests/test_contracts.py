"""The contracts that plug-ins are held to, and the promise of a stable public surface."""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import os

import pydantic
import pytest
import typer
from support import CATS, FISH, FIXTURES, FOL

from nesy_reason import Answer
from nesy_reason.checks import CHECKS
from nesy_reason.checks.mends import MENDS
from nesy_reason.cli import app
from nesy_reason.languages import LANGUAGES
from nesy_reason.plugins import EVERY_KIND, Check, Finding, Solver, Verdict
from nesy_reason.solvers import SOLVERS
from nesy_reason.testing import check_check, check_language, check_solver

PINNED = FIXTURES / "public.json"
RELEASED = sorted(FIXTURES.glob("released-*.json"))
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


@pytest.mark.parametrize("name", [*CHECKS.names(), *MENDS.names()])
def test_check(name):
    check_check(name)


@pytest.mark.parametrize(
    ("findings", "fault"),
    [([Finding("No.", 2)], "withholds a faithful program"), ([], "finds nothing")],
)
def test_the_contract_catches_a_check_that_always_or_never_fires(findings, fault):
    class Fixed(Check):
        code, kinds, withholds = "fixed", ("fol",), EVERY_KIND

        def find(self, alignment):
            return findings

    case = (CATS, FISH, FOL, "fol")
    with pytest.raises(AssertionError, match=fault):
        check_check(Fixed(), faithful=[case], faulty=[case])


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


@pytest.fixture(scope="module")
def surface():
    found = dict(flags(typer.main.get_command(app)))
    for module in (importlib.import_module(f"nesy_reason{suffix}") for suffix in PUBLIC):
        for name in module.__all__:
            found[f"{module.__name__}.{name}"] = described(getattr(module, name))
    return found


def test_the_public_surface_is_pinned(surface):
    """After an addition, run with PIN=1 and commit the file."""
    if os.environ.get("PIN"):
        PINNED.write_text(json.dumps(surface, indent=1, sort_keys=True) + "\n")
    assert surface == json.loads(PINNED.read_text())


def parameters(text):
    """A signature's positional parameters in order, and its keyword ones, each with its default."""
    args = ast.parse(f"def f{text}: pass").body[0].args
    listed = [*args.posonlyargs, *args.args]
    defaults = [None] * (len(listed) - len(args.defaults)) + args.defaults
    positional = [(a.arg, d and ast.unparse(d)) for a, d in zip(listed, defaults, strict=True)]
    pairs = zip(args.kwonlyargs, args.kw_defaults, strict=True)
    keywords = {(a.arg, d and ast.unparse(d)) for a, d in pairs}
    keywords |= {(mark, "any") for mark, a in (("*", args.vararg), ("**", args.kwarg)) if a}
    return positional, keywords


def keeps(now, released):
    """Whether what worked with `released` works with `now`."""
    if isinstance(released, dict):
        return isinstance(now, dict) and all(keeps(now.get(k), v) for k, v in released.items())
    if isinstance(released, list):  # flags, or an enumeration's values
        return isinstance(now, list) and set(released) <= set(now)
    if now == released or not (released.startswith("(") and str(now).startswith("(")):
        return now == released
    (old, old_keywords), (new, new_keywords) = parameters(released), parameters(now)
    added = [*new[len(old) :], *(new_keywords - old_keywords)]
    is_kept = new[: len(old)] == old and old_keywords <= new_keywords
    return is_kept and all(default is not None for _, default in added)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_todays_surface_contains_each_released_one(surface, path):
    """These files are never regenerated."""
    released = json.loads(path.read_text())
    assert [name for name, then in released.items() if not keeps(surface.get(name), then)] == []


@pytest.mark.parametrize(
    ("now", "is_kept"),
    [
        ("(a, b=1, c=2, *, d=3, e=4)", True),
        ("(a, b=2, *, d=3)", False),
        ("(b, a=1, *, d=3)", False),
        ("(a, b=1, *, d=3, e)", False),
        ("(a, b=1)", False),
        (None, False),
    ],
)
def test_what_counts_as_a_break(now, is_kept):
    assert keeps(now, "(a, b=1, *, d=3)") == is_kept
