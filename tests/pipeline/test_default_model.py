"""Which embedded model a call with no model goes to. Neither is loaded."""

import pytest
from support import CATS, FISH
from typer.testing import CliRunner

from nesy_reason import Theory, Translator, solve, solve_many, translate
from nesy_reason.cli import app
from nesy_reason.models.local.embedded import EmbeddedModel
from nesy_reason.models.local.tuned import TunedModel

SMALL, LARGE = "local:small", "local:HuggingFaceTB/SmolLM3-3B"


class Called(BaseException):
    pass


@pytest.fixture(autouse=True)
def stop_at_the_first_call(monkeypatch):
    def generate(self, request):
        raise Called(self.name)

    monkeypatch.setattr(EmbeddedModel, "generate", generate)
    monkeypatch.setattr(TunedModel, "generate", generate)


def model_of(function, *arguments, **settings):
    with pytest.raises(Called) as called:
        function(*arguments, **settings)
    return str(called.value)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"samples": 3, "checks": False, "solver": "z3", "max_repairs": 0, "cache": False},
        {"options": ["A) True", "B) False", "C) Unknown"]},
    ],
)
def test_a_statement_goes_to_the_small_translator(settings):
    assert model_of(solve, CATS, FISH, **settings) == SMALL


def test_so_do_a_value_a_batch_and_a_translation():
    assert model_of(solve, "A pen costs 2 euros.", "How much do 3 pens cost?") == SMALL
    assert model_of(solve_many, [(CATS, FISH)]) == model_of(translate, CATS, FISH) == SMALL


@pytest.mark.parametrize(
    "settings",
    [
        {"model": "local"},
        {"language": "fol"},
        {"language": "auto"},
        {"context_level": "comment"},
        {"strategy": "whole"},
        {"exemplars": 0},
        {"decoding": "source"},
        {"translator": Translator()},
        {"model_options": {"threads": 1}},
        {"options": ["A) Tom", "B) Rex"]},
        {"solver": "pyke"},
        {"cross_check": True},
        {"fallback": "cot"},
    ],
    ids=str,
)
def test_what_needs_a_prompted_model_keeps_the_3b(settings):
    assert model_of(solve, CATS, FISH, **settings) == LARGE


def test_a_theory_keeps_the_3b():
    assert model_of(Theory.from_text, CATS) == LARGE


def test_the_variable_comes_first(monkeypatch):
    monkeypatch.setenv("NESY_MODEL", "local")
    assert model_of(solve, CATS, FISH) == LARGE


@pytest.mark.parametrize("command", ["solve", "translate"])
@pytest.mark.parametrize(("flags", "model"), [([], SMALL), (["--decoding", "source"], LARGE)])
def test_the_command_line_chooses_alike(command, flags, model):
    assert model_of(CliRunner().invoke, app, [command, CATS, FISH, *flags]) == model
