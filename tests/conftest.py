import json
import os
from pathlib import Path

import pytest
from support import Server

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"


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
