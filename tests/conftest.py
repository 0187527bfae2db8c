import json
import os
import sys
from collections import namedtuple
from pathlib import Path

import pytest
from support import Server

from nesy_reason.cli import main

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"
Finished = namedtuple("Finished", "returncode stdout stderr")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """No test sees the user's cache, model or keys."""
    monkeypatch.setenv("NESY_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    for name in [n for n in os.environ if n.startswith("OPENAI_") or n == "NESY_MODEL"]:
        monkeypatch.delenv(name)


@pytest.fixture
def server():
    with Server() as running:
        yield running


@pytest.fixture
def nesy_here(monkeypatch, capsys):
    """Run a command in this process. A new process spends seconds on importing litellm."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["nesy", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Finished(ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def recorded(shared):
    return lambda name: json.loads((shared / "recorded" / f"{name}.json").read_text("utf-8"))


def pytest_addoption(parser):
    parser.addoption("--fuzz", type=int, default=250, help="mutated replies for each language")
