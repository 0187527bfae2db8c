"""litellm against a real HTTP server on loopback, and the reply cache."""

import shutil
import socket
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ASP, CATS, FISH, FIXTURES, python

from nesy_reason import ModelError, ModelSetupError, Request, solve
from nesy_reason.models import cache, get_model, provider
from nesy_reason.models.local.embedded import EmbeddedModel
from nesy_reason.runtime import storage

KEY = "sk-test-0123456789abcdef"


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(provider, "FIRST_WAIT", 0.01)


def ask(server, options=None, **settings):
    return solve(CATS, FISH, language="asp", **server.settings(**options or {}), **settings)


def test_a_reply_is_paid_for_once(server):
    first, second = ask(server, {"api_key": KEY}), ask(server, {"api_key": "sk-another-key"})
    assert (first.answer, second.answer, len(server.requests)) == ("False", "False", 1)
    assert (first.usage.prompt_tokens, first.usage.cached_calls, second.usage.cached_calls) == (
        100,
        0,
        1,
    )
    assert server.requests[0]["temperature"] == 0
    stored = "".join(path.read_text() for path in storage.cache_dir("replies").rglob("*.json"))
    assert KEY not in stored + first.model_dump_json()


def test_whatever_changes_a_reply_changes_its_key(server):
    (
        ask(server),
        ask(server, {"max_tokens": 900}),
        ask(server, context_level="text"),
        ask(server, cache=False),
    )
    assert len(server.requests) == 4
    ask(server, samples=3), ask(server, samples=3)
    assert len(server.requests) == 7
    assert server.requests[-1]["temperature"] > 0


def test_a_damaged_entry_is_asked_for_again(server):
    ask(server)
    for path in storage.cache_dir("replies").rglob("*.json"):
        path.write_text('{"format_version": 1, "te')
    assert (ask(server).answer, len(server.requests)) == ("False", 2)


def test_cache_format_1_opens(monkeypatch, tmp_path):
    shutil.copytree(FIXTURES / "cache-v1", tmp_path / "replies")
    monkeypatch.setenv("NESY_CACHE_DIR", str(tmp_path))

    model = get_model("openai/x", {"api_base": "http://127.0.0.1:1/v1", "api_key": KEY})
    reply = cache.load(
        cache.path_for(model, Request([{"role": "user", "content": "Hello"}], draw=2))
    )
    assert (reply.text, reply.usage.prompt_tokens, reply.stop_reason) == ("cat(tom).", 7, "stop")


def test_two_processes_share_the_cache():
    code = (
        "from nesy_reason import Reply; from nesy_reason.runtime import storage\n"
        "from nesy_reason.models import cache\n"
        "path = storage.cache_dir('replies') / 'one.json'\n"
        "for n in range(300):\n"
        "    cache.save(path, Reply('x' * 50_000)); assert len(cache.load(path).text) == 50_000"
    )

    with ThreadPoolExecutor() as pool:
        assert [run.stderr for run in pool.map(python, [code, code])] == ["", ""]


def test_retries(server):
    server.queue = [
        {"status": 429, "headers": {"Retry-After": "1"}},
        {"status": 503},
        {"content": ASP, "delay": 3},
    ]
    assert ask(server, {"timeout": 1}).answer == "False"
    assert len(server.requests) == 4
    assert server.times[1] - server.times[0] >= 1


def test_retries_end(server):
    server.reply = {"status": 500, "message": "melted"}
    with pytest.raises(ModelError, match="melted"):
        ask(server)
    assert len(server.requests) == provider.RETRIES + 1


def test_a_bad_key_is_not_retried_and_never_shown(server):
    server.reply = {"status": 401, "message": f"Incorrect API key provided: {KEY}"}
    with pytest.raises(ModelSetupError, match="OPENAI_API_KEY") as raised:
        ask(server, {"api_key": KEY})
    assert len(server.requests) == 1
    assert KEY not in "".join(traceback.format_exception(raised.value))


def test_a_missing_key_names_the_fix(server, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    monkeypatch.delenv("ANTHROPIC_AUTH_TOKEN", raising=False)
    server.reply = {"status": 401}
    with pytest.raises(ModelSetupError, match="ANTHROPIC_API_KEY"):
        solve(CATS, FISH, model="anthropic/x", model_options={"api_base": server.url})


def test_a_dead_server_names_the_fix():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/v1"
        with pytest.raises(ModelError, match="Start the server"):
            solve(CATS, FISH, model="openai/x", model_options={"api_base": url})


@pytest.mark.parametrize(
    ("response", "status"),
    [
        ({"content": ASP, "finish": "length"}, "truncated"),
        ({"content": None, "extra": {"reasoning_content": "hm"}}, "truncated"),
        ({"content": f"\n<think>fish(tom).</think>{ASP}"}, "ok"),
        (
            {"status": 400, "message": "This model's maximum context length is 10 tokens"},
            "too_large",
        ),
    ],
)
def test_replies_that_raise_nothing(server, response, status):
    server.reply = response
    result = ask(server)
    assert (result.status, "<think>" in result.program) == (status, False)


def test_a_model_that_refuses_a_temperature(server):
    server.queue = [
        {"status": 400, "message": "Unsupported value: 'temperature' does not support 0"}
    ]
    assert ask(server).answer == "False"
    assert "temperature" not in server.requests[1]


@pytest.mark.parametrize("api", ["llama.cpp", "vllm"])
def test_a_server_that_takes_a_grammar_is_sent_one(server, api):
    server.queue = ["mammal(X) :- cat(X).", "-fish(X) :- mammal(X).", "cat(tom).", "fish(tom)."]
    assert ask(server, {"grammar_api": api}, strategy="sentences").answer == "False"
    grammar = server.requests[2].get("structured_outputs", server.requests[2])["grammar"]
    assert ('"tom"' in grammar, '"fish"' in grammar) == (True, False)


def test_a_key_in_the_environment_selects_no_paid_model(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert isinstance(get_model(), EmbeddedModel)
    monkeypatch.setenv("NESY_MODEL", "openai/x")
    assert get_model().name == "openai/x"
