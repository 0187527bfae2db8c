"""Each provider's own wire format, through the real litellm, against a server on loopback."""

import json

import pytest
from support import ASP, CATS, FISH, codes

from nesy_reason import ModelError, ModelSetupError, solve
from nesy_reason.experiments import estimate, sweep
from nesy_reason.models import provider
from nesy_reason.runtime import storage

CLAUDE, GEMINI = "anthropic/claude-sonnet-4-5", "gemini/gemini-2.5-flash"
ITEM = {"context": CATS, "question": FISH, "answer": "False"}


def ollama(reason="stop", done=True):
    reply = {"response": ASP, "message": {"role": "assistant", "content": ASP}}
    return {"body": {**reply, "done": done, "done_reason": reason}}


def anthropic(reason="end_turn", **usage):
    counts = {"input_tokens": 10, "output_tokens": 0, **usage}
    reply = {"content": [{"type": "text", "text": ASP}], "stop_reason": reason, "usage": counts}
    return {"body": {"id": "1", "type": "message", "role": "assistant", "model": "c", **reply}}


def gemini(reason="STOP"):
    candidate = {"content": {"role": "model", "parts": [{"text": ASP}]}, "finishReason": reason}
    return {"body": {"candidates": [candidate], "usageMetadata": {"promptTokenCount": 9}}}


def failure(status, message, **fields):
    return {"status": status, "body": {"error": {"message": message, **fields}}}


@pytest.fixture
def ask(server, monkeypatch):
    monkeypatch.setenv("OLLAMA_API_BASE", server.url)  # litellm asks Ollama about the model too

    def run(model, reply=ASP, text=CATS, cache=False, **options):
        server.reply = reply
        options = {"api_base": server.url, "api_key": "a-test-key", **options}
        return solve(text, FISH, language="asp", model=model, model_options=options, cache=cache)

    return run


def last_sent(server):
    return next(r for r in server.requests[::-1] if r.keys() & {"messages", "prompt", "contents"})


@pytest.mark.parametrize(
    ("model", "reply", "code", "cause"),
    [
        ("ollama/m", ollama("length"), "truncated", "Raise max_tokens"),
        ("ollama_chat/m", ollama("length"), "truncated", "Raise max_tokens"),
        ("ollama_chat/m", ollama(None, done=False), "truncated", "not done"),
        ("hosted_vllm/m", {"content": ASP, "finish": "abort"}, "truncated", "abort"),
        ("mistral/m", {"content": ASP, "finish": "error"}, "truncated", "error"),
        ("openai/m", {"content": ASP, "finish": "novel"}, "truncated", "novel"),
        ("openai/m", "<think>and so", "truncated", "thinking"),
        (CLAUDE, anthropic("novel"), "truncated", "novel"),
        (GEMINI, gemini("MALFORMED_RESPONSE"), "truncated", "MALFORMED_RESPONSE"),
        (CLAUDE, anthropic("refusal"), "refused", "refused"),
        (GEMINI, gemini("SAFETY"), "refused", "content filter"),
        ("openai/m", {"content": None, "extra": {"refusal": "I won't."}}, "refused", "I won't."),
        ("openai/m", failure(400, "No.", code="content_filter"), "refused", "content filter"),
        ("openrouter/a/b", failure(403, "Your input was flagged."), "refused", "flagged"),
    ],
)
def test_what_is_not_whole_is_named_and_never_cached(ask, model, reply, code, cause):
    result = ask(model, reply, cache=True)
    assert (result.status, codes(result)) == ("truncated", [code])
    assert cause in result.diagnostics[0].message
    assert not list(storage.cache_dir("replies").rglob("*.json"))


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (400, "The decoder prompt (length 5951) is longer than the maximum model length of 4096."),
        (400, "Input prompt (2716 tokens) is too long and exceeds limit of 2048"),
        (400, "max_tokens must be at least 1, got -120."),
        (500, "the input length exceeds the context length"),
        (413, "Payload Too Large"),
    ],
)
def test_wordings_for_a_prompt_that_is_too_long(ask, status, message):
    assert ask("hosted_vllm/m", failure(status, message)).status == "too_large"


@pytest.mark.parametrize("model", ["ollama/m", "ollama_chat/m"])
def test_ollama_is_capped_may_not_cut_and_is_not_made_to_reload(ask, server, model):
    ask(model, ollama(), text=f"{CATS} Tom is {'very ' * 2000}old.")
    wide = last_sent(server)["options"]["num_ctx"]
    assert ask(model, ollama()).answer == "False"
    sent = last_sent(server)
    assert (sent["truncate"], sent["shift"]) == (False, False)
    assert (sent["options"]["num_ctx"], sent["options"]["num_predict"]) == (wide, 8192)


def test_a_cap_goes_only_where_there_is_none_and_there_is_room(ask, server):
    ask("openai/gpt-4o-mini"), ask("hosted_vllm/m", max_tokens=30)
    server.queue = [failure(400, "'max_tokens' is too large. The maximum context length is 4096")]
    assert ask("hosted_vllm/m").answer == "False"
    assert [sent.get("max_tokens") for sent in server.requests] == [None, 30, 8192, None]


@pytest.mark.parametrize(
    ("model", "reply"),
    [
        ("openai/gpt-4o-mini", failure(429, "Check your plan.", code="insufficient_quota")),
        (CLAUDE, failure(400, "Your credit balance is too low to access the Anthropic API.")),
        ("deepseek/deepseek-chat", failure(402, "Insufficient Balance")),
    ],
)
def test_an_empty_account_costs_one_call(ask, server, model, reply):
    with pytest.raises(ModelSetupError, match="out of credit"):
        ask(model, reply)
    assert len(server.requests) == 1


def test_a_flagged_input_costs_a_sweep_one_row(server, tmp_path):
    server.queue = [failure(403, "This model requires moderation. Your input was flagged.")]
    options = {"api_base": server.url, "api_key": "a-test-key"}
    settings = {"models": "openrouter/a/b", "scenarios": "asp-comment", "cache": False}
    done = sweep([ITEM] * 3, out=tmp_path, model_options=options, **settings)
    rows = map(json.loads, (tmp_path / "results.jsonl").read_text().splitlines())
    assert (done.stopped, sorted(row["status"] for row in rows)) == (
        None,
        ["ok", "ok", "truncated"],
    )


def test_geminis_wait_is_in_the_body(ask, server, monkeypatch):
    waits = []
    monkeypatch.setattr(provider.cancellation, "pause", lambda seconds=0: waits.append(seconds))
    message = "You exceeded your current quota, please check your plan and billing details."
    server.queue = [failure(429, message, details=["x" * 500, {"retryDelay": "14.5s"}])]
    assert (ask(GEMINI, gemini()).answer, max(waits)) == ("False", 14.5)


def test_a_model_may_keep_its_own_temperature(ask, server):
    for options, expected in [({}, (None, 1)), ({"temperature": 0.3}, (0.3,))]:
        ask("gemini/gemini-3-flash-preview", gemini(), **options)
        assert last_sent(server).get("generationConfig", {}).get("temperature") in expected
    ask("openai/m", temperature=None)
    assert "temperature" not in last_sent(server)


def test_claude_caches_the_prefix_and_cached_tokens_have_their_own_price(ask, server):
    cold = ask(CLAUDE, anthropic(input_tokens=1010)).usage
    stored = ask(CLAUDE, anthropic(cache_creation_input_tokens=1000)).usage
    warm = ask(CLAUDE, anthropic(cache_read_input_tokens=1000)).usage
    *_, last_exemplar, problem = last_sent(server)["messages"]
    assert ("cache_control" in str(last_exemplar), "cache_control" in str(problem)) == (True, False)
    assert (warm.reused_tokens, warm.cost < cold.cost / 5, stored.cost > cold.cost) == (1000, 1, 1)
    prices = {"input_cost_per_token": 2, "cache_read_input_token_cost": 1}
    assert ask(CLAUDE, anthropic(cache_read_input_tokens=1000), **prices).usage.cost == 1020


def test_an_estimate_prices_each_call_by_itself():
    model = "gemini/gemini-2.5-pro"  # dearer above 200,000 tokens in one prompt
    one, many = (estimate([ITEM] * n, models=model) for n in (1, 500))
    assert many.prompt_tokens > 200_000
    assert many.cost == pytest.approx(500 * one.cost)


def test_the_timeout_bounds_a_whole_try(ask):
    with pytest.raises(ModelError, match=r"(?i)timeout"):
        ask("openai/m", {"content": ASP, "keep_alive": 40}, timeout=0.3, max_retries=0)
