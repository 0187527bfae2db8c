"""Sweeps: what is asked, what is kept, and what happens when things go wrong."""

import errno
import itertools
import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest
from support import FIXTURES, nesy, until

from nesy_reason import DataError, ModelSetupError, UsageError
from nesy_reason.experiments import (
    estimate,
    generate,
    read_rows,
    report,
    runner,
    score,
    store,
    sweep,
)
from nesy_reason.runtime import cancellation

ITEMS = generate(60, depth=1)
PRICED = {"input_cost_per_token": 0.001, "output_cost_per_token": 0}  # ten cents a call
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals")


def oracle(messages):
    """The generator's own program for the problem that is asked."""
    messages = messages["messages"] if isinstance(messages, dict) else messages
    return next(item.reply for item in ITEMS if item.context in messages[-1]["content"])


def run(server, out, n=6, options=(), **settings):
    server.reply = oracle
    options = {"api_base": server.url, "max_retries": 0, **dict(options)}
    settings = {"scenarios": "logic-lm", "cache": False, "concurrency": 2, **settings}
    return sweep(ITEMS[:n], out=out, models="openai/x", model_options=options, **settings)


def command(server, out, *more):
    server.reply = oracle
    return [
        *(sys.executable, "-m", "nesy_reason", "sweep", "generated:n=60,depth=1", "--no-cache"),
        *("--model", "openai/x", "--api-base", server.url, "--scenario", "logic-lm"),
        *("--concurrency", "4", "--out", str(out), *more),
    ]


def lines(out):
    path = out / "results.jsonl"
    return path.read_bytes().count(b"\n") if path.exists() else 0


def test_a_row_and_the_manifest(server, tmp_path):
    outcome = run(server, tmp_path, options={"api_key": "sk-very-secret"})
    assert (outcome.rows, outcome.planned, outcome.stopped) == (6, 6, None)
    rows = [json.loads(line) for line in (tmp_path / "results.jsonl").read_text().splitlines()]
    assert sorted((r["id"], r["scenario"], r["status"], r["choice"], r["gold"]) for r in rows) == [
        (item.id, "logic-lm", "ok", item.answer, item.answer) for item in ITEMS[:6]
    ]
    assert all(len(row["attempts"]) == 1 for row in rows)
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest["format_version"] == 1 and manifest["versions"]["clingo"]
    assert len(manifest["settings"]["data"][0]["sha256"]) == 64
    assert not [path for path in tmp_path.iterdir() if "very-secret" in path.read_text()]


def test_the_papers_scenarios_follow_its_method(server, tmp_path):
    server.queue = ["Answer: True", "It follows.\nAnswer: False"] + ["Sure! " + ITEMS[0].reply] * 9
    run(server, tmp_path, n=1, scenarios="paper", concurrency=1)
    rows = {row.scenario: row for row in read_rows(tmp_path)}
    levels = ("no-context", "text", "prog", "comment")
    programs = ["logic-lm", *(f"{lang}-{level}" for lang in ("pyke", "asp") for level in levels)]
    assert list(rows) == ["standard", "cot", *programs]
    assert [(rows[n].choice, rows[n].executed) for n in ("standard", "cot")] == [
        ("A", None),
        ("B", None),
    ]
    assert {(rows[name].status, rows[name].choice) for name in programs} == {("invalid", None)}
    assert {(r["temperature"], len(r["messages"])) for r in server.requests} == {(0, 4)}
    assert len({json.dumps(request["messages"]) for request in server.requests}) == 11


def test_any_setting_is_an_axis(tmp_path):
    scenarios = [
        {"mine": {"base": "logic-lm", "solver": ["z3", "clingo"]}},
        "language=logic-lm,mend=true|false",
    ]
    sweep(ITEMS[:2], out=tmp_path, models={"a": oracle, "b": oracle}, scenarios=scenarios)
    rows = list(read_rows(tmp_path))
    assert len({row.key for row in rows}) == 16 and all(row.correct for row in rows)
    assert {(row.scenario, row.solver) for row in rows} == {
        ("mine:solver=z3", "z3"),
        ("mine:solver=clingo", "clingo"),
        ("language=logic-lm,mend=true", "pyke"),
        ("language=logic-lm,mend=false", "pyke"),
    }
    for bad in ("asp-coment", "x:languge=asp", "x:language=prolog"):
        with pytest.raises(UsageError, match="Unknown"):
            sweep(ITEMS, out=tmp_path / "no", models=oracle, scenarios=bad)
    assert not (tmp_path / "no").exists()


def test_a_toml_file_holds_the_same_settings(server, tmp_path, nesy_here):
    server.reply = oracle
    (tmp_path / "items.json").write_text(json.dumps([vars(item) for item in ITEMS]))
    (tmp_path / "study.toml").write_text(
        f'data = "items.json"\nmodel = "openai/x"\napi_base = "{server.url}"\nout = "run"\n'
        'limit = 9\nseed = 1\n[scenario.mine]\nlanguage = "logic-lm"\nmend = [true, false]\n'
    )
    done = nesy_here("sweep", tmp_path / "study.toml", "--limit", 2, "--json")
    assert [(s["n"], s["correct"]) for s in json.loads(done.stdout)["scenarios"]] == [(2, 2)] * 2
    assert lines(tmp_path / "run") == 4


@posix
@pytest.mark.parametrize("sign", ["SIGKILL", "SIGINT"])
def test_the_same_command_resumes(server, tmp_path, sign):
    server.delay = 0.2
    with subprocess.Popen(
        command(server, tmp_path),
        stderr=subprocess.DEVNULL,
        # A shell's background job ignores Ctrl-C, and its children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as first:
        until(lambda: lines(tmp_path) >= 4)
        with pytest.raises(UsageError, match="Another process"):
            run(server, tmp_path)
        first.send_signal(getattr(signal, sign))
    assert lines(tmp_path) < 60
    server.delay = 0
    again = subprocess.run(command(server, tmp_path), capture_output=True, text=True)
    assert again.returncode == 0 and "100.0% right" in again.stderr
    assert lines(tmp_path) == len({row.id for row in read_rows(tmp_path)}) == 60
    assert len(server.requests) <= (64 if sign == "SIGKILL" else 60)


@pytest.fixture
def ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


@pytest.mark.parametrize("at", [1, 3, 6])
@pytest.mark.parametrize("step", ["starting", "writing"])
def test_ctrl_c_in_mid_step_loses_no_paid_row(server, tmp_path, monkeypatch, ctrl_c, step, at):
    start, add, steps = cancellation.start_thread, store.Writer.add, itertools.count(1)

    def press():
        if next(steps) == at:
            ctrl_c()

    def starting(work):
        future = start(work)
        press()
        return future

    def writing(writer, row):
        press()
        add(writer, row)

    if step == "starting":
        monkeypatch.setattr(runner, "cancellation", SimpleNamespace(start_thread=starting))
    else:
        monkeypatch.setattr(store.Writer, "add", writing)
    with pytest.raises(KeyboardInterrupt):
        run(server, tmp_path)
    assert at <= lines(tmp_path) == len(server.requests) <= at + 1


def test_a_second_ctrl_c_does_not_wait(server, tmp_path, monkeypatch, ctrl_c):
    monkeypatch.setattr(store.Writer, "add", lambda *_: (ctrl_c(), ctrl_c(), pytest.fail()))
    with pytest.raises(KeyboardInterrupt):
        run(server, tmp_path, concurrency=1)
    assert len(server.requests) == 1


@pytest.mark.parametrize(("cut", "calls"), [(1, 6), (40, 7)])
def test_a_torn_last_line_costs_that_row_at_most(server, tmp_path, cut, calls):
    run(server, tmp_path)
    path = tmp_path / "results.jsonl"
    path.write_bytes(path.read_bytes()[:-cut])
    assert report(tmp_path).records()[0]["n"] == 12 - calls
    assert (run(server, tmp_path).rows, lines(tmp_path), len(server.requests)) == (6, 6, calls)


def test_a_damaged_line_is_named_and_nothing_is_cut(server, tmp_path):
    run(server, tmp_path)
    path = tmp_path / "results.jsonl"
    path.write_bytes(damaged := b"{oops\n" + path.read_bytes())
    with pytest.raises(DataError, match="line 1"):
        run(server, tmp_path)
    assert path.read_bytes() == damaged


def test_a_full_disk(server, tmp_path, monkeypatch):
    def filling(path, mode="r", *args, **kwargs):
        if mode == "ab" and lines(tmp_path) == 3:
            with open(path, "ab") as file:
                file.write(b'{"status": "o')
            raise OSError(errno.ENOSPC, "No space left on device")
        return open(path, mode, *args, **kwargs)

    with monkeypatch.context() as patch, pytest.raises(DataError, match="No space left"):
        patch.setattr(Path, "open", filling)
        run(server, tmp_path, cache=True, concurrency=1)
    assert (run(server, tmp_path, cache=True).rows, len(server.requests)) == (6, 6)


def test_spare_rows_never_put_more_calls_at_the_server(server, tmp_path):
    server.delay = 0.2
    assert run(server, tmp_path, n=12, cache=True, concurrency=4).rows == 12
    assert min(b - a for a, b in zip(server.times, server.times[4:], strict=False)) >= 0.2


def test_a_provider_failure_is_no_row_and_is_retried(server, tmp_path):
    server.queue = [{"status": 500}, {"status": 429}]
    first = run(server, tmp_path)
    assert (first.rows, first.failed) == (4, 2) and "failed on 2 rows" in first.stopped
    assert report(tmp_path).records()[0]["overall_acc"] == 1
    assert "2 rows are yet to run" in report(tmp_path).render()
    assert (run(server, tmp_path).rows, len(server.requests)) == (6, 8)


def test_a_server_that_only_fails_stops_the_run(server, tmp_path):
    server.queue = [{"status": 500}] * 60
    assert run(server, tmp_path, n=60).rows == 0
    assert len(server.requests) <= 22


@pytest.mark.parametrize("cache", [False, True])
def test_a_bad_key_stops_the_run_at_once(server, tmp_path, cache):
    server.queue = [{"status": 401}] * 60
    with pytest.raises(ModelSetupError, match="API key"):
        run(server, tmp_path, n=60, cache=cache)
    assert len(server.requests) <= 2 and lines(tmp_path) == 0


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"n": 5}, "data"),
        ({"seed": 1}, "seed"),
        ({"scenarios": "asp-text"}, "scenarios"),
        ({"options": {"temperature": 1}}, "model_options"),
    ],
)
def test_changed_settings_are_refused(server, tmp_path, change, named):
    run(server, tmp_path)
    with pytest.raises(UsageError, match=f"other settings: {named} was"):
        run(server, tmp_path, **change)
    assert run(server, tmp_path, concurrency=5, options={"api_key": "another"}).rows == 6
    assert len(server.requests) == 6


def test_the_cost_limit_holds_and_can_be_raised(server, tmp_path):
    with pytest.raises(UsageError, match="No price is known"):
        run(server, tmp_path, max_cost=1)
    first = run(server, tmp_path, n=12, options=PRICED, max_cost=0.55, concurrency=8)
    assert (first.rows, first.cost) == (5, pytest.approx(0.5)) and "cost limit" in first.stopped
    assert run(server, tmp_path, n=12, options=PRICED, max_cost=0.55, concurrency=8).rows == 5
    assert run(server, tmp_path, n=12, options=PRICED, max_cost=9).rows == 12


def test_a_dry_run_calls_and_writes_nothing(server, tmp_path):
    done = subprocess.run(
        command(server, tmp_path / "run", "--dry-run", "--json"), capture_output=True
    )
    plan = json.loads(done.stdout)
    assert (plan["rows"], plan["calls"], plan["cost"]) == (60, 60, None)
    assert plan["prompt_tokens"] > plan["completion_tokens"] > 0
    assert not server.requests and not (tmp_path / "run").exists()
    assert estimate(ITEMS[:1], models="local").calls == ITEMS[0].context.count(".") + 1


def test_an_estimate_prices_each_scenario_with_its_own_options():
    def cost(scenarios):
        return estimate(
            ITEMS[:2], models="openai/x", model_options=PRICED, scenarios=scenarios
        ).cost

    dearer = {"dearer": {"model_options": {"input_cost_per_token": 0.003}}}
    assert cost("default") > 0
    assert cost(["default", dearer]) == pytest.approx(4 * cost("default"))


def test_a_model_need_not_be_hashable_or_given_once(tmp_path):
    @dataclass
    class Oracle:
        def __call__(self, messages):
            return oracle(messages)

    model = Oracle()
    outcome = sweep(ITEMS[:2], out=tmp_path, models=[model, model], scenarios="logic-lm")
    assert [(row.model, row.correct) for row in read_rows(outcome)] == [("Oracle", True)] * 2


def test_scoring_a_file_and_an_earlier_run(tmp_path):
    records = [{**vars(i), "reply": None, "raw_logic_programs": [i.reply]} for i in ITEMS[:5]]
    records[0]["raw_logic_programs"] = ["Facts:\nBroken(\n"]
    (tmp_path / "a.json").write_text(json.dumps(records))
    (figures,) = json.loads(nesy("score", tmp_path / "a.json", "-l", "logic-lm", "--json").stdout)[
        "scenarios"
    ]
    assert (figures["overall_acc"], figures["exec_rate"], figures["exec_acc"]) == (0.8, 0.8, 1)
    strict = sweep(
        ITEMS[:3], out=tmp_path / "b", models=lambda m: "Sure!\n" + oracle(m), scenarios="logic-lm"
    )
    both = report(strict, score(strict, out=tmp_path / "c")).records()
    assert [record["correct"] for record in both] == [0, 3]


@posix
def test_a_dask_cluster_that_loses_a_worker(server, tmp_path):
    distributed = pytest.importorskip("distributed")
    server.delay = 0.2
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with (
        distributed.LocalCluster(n_workers=2, scheduler_port=0, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        victim, _ = client.run(os.getpid).values()
        with subprocess.Popen(
            command(server, tmp_path, "--scheduler", cluster.scheduler_address)
        ) as driver:
            until(lambda: lines(tmp_path) >= 8, 120)
            os.kill(victim, signal.SIGKILL)
            assert lines(tmp_path) < 60
    assert driver.returncode == 0
    assert lines(tmp_path) == sum(row.correct for row in read_rows(tmp_path)) == 60


def test_a_run_of_format_1_still_opens():
    folder = FIXTURES / "run-v1"
    assert store.read_manifest(folder)["rows"] == 3
    assert [row.answer for row in read_rows(folder)] == ["True", "False", "Unknown"]
    assert report(folder).records()[0]["correct"] == 3
