"""Speed and memory, as ratios measured side by side in one run.

    python benchmarks/speed.py [clingo] [pyke] [chain] [who] [memory] [sweep] [rows] [embedded]
                               [typed] [policy] [records]

With no names, all but `embedded`. `clingo`, `pyke`, `sweep` and `policy` read the public data in
../shared. `who`, `memory`, `rows`, `typed`, `policy` and `records` read /proc, so they need Linux.
"""

import atexit
import contextlib
import importlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from nesy_reason import Policy, Theory, export, run_program, solve
from nesy_reason.experiments import generate, report, sweep
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.reading import syntax
from nesy_reason.logic.terms import Atom
from nesy_reason.solvers.process import pool
from nesy_reason.solvers.pyke import load_pyke

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"


def recorded(name):
    return json.loads((DATA / "recorded" / f"{name}.json").read_text("utf-8"))


def seconds(work, inputs):
    """The best of three passes. Each starts with a parser that has seen one program."""
    times = []
    for _ in range(3):
        syntax._parsers.clear()
        work(inputs[0])
        start = time.perf_counter()
        for item in inputs:
            work(item)
        times.append(time.perf_counter() - start)
    return min(times) / len(inputs)


def detail(ours, theirs, inputs):
    return f"({ours * 1e3:.2f} against {theirs * 1e3:.2f} ms; n={len(inputs)})"


def clingo():
    import clingo

    def bare(text):
        control = clingo.Control(["--warn=none"])
        control.add("base", [], text)
        control.ground([("base", [])])
        control.solve(on_model=lambda model: model.symbols(shown=True))

    replies = (r["raw_logic_programs"][0] for r in recorded("ProofWriter_dev_qwen2.5-14b_asp"))
    valid = [text for text in replies if run_program(text, "asp").status != "invalid"]
    plain = [t.split("Query:")[0].replace("Facts:", "").replace("Rules:", "") for t in valid]
    ours, theirs = seconds(lambda text: run_program(text, "asp"), valid), seconds(bare, plain)
    return f"{ours / theirs:.1f}x bare clingo {detail(ours, theirs, valid)}"


def pyke():
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    sys.path.insert(0, str(folder))  # Pyke reads sys.path once, when it is imported
    engines = load_pyke().knowledge_engine

    def through_files(files):
        """Write, compile, activate and prove, and leave no stale module behind."""
        shutil.rmtree(folder / "compiled_krb", ignore_errors=True)
        for name, text in files.items():
            (folder / name).write_text(text)
        with contextlib.chdir(folder), contextlib.redirect_stderr(io.StringIO()):
            engine = engines.engine(str(folder))
        engine.activate("rules")
        goal = files["rules.krb"].splitlines()[0].partition("prove: ")[2]
        with engine.prove_goal(goal) as proofs:
            is_decided = any(True for _ in proofs)
        for name in [name for name in sys.modules if name.startswith("compiled_krb")]:
            del sys.modules[name]
        importlib.invalidate_caches()
        return is_decided

    replies = [r["raw_logic_programs"][0] for r in recorded("ProofWriter_dev_gpt-4")[::6]]
    valid = [text for text in replies if run_program(text, "logic-lm").status == "ok"]
    for text in valid[:3]:
        is_decided = run_program(text, "logic-lm").answer != "Unknown"
        assert through_files(export(text, "logic-lm", "krb")) == is_decided
    ours = seconds(lambda text: run_program(text, "logic-lm"), valid)
    theirs = seconds(through_files, [export(text, "logic-lm", "krb") for text in valid])
    return f"{theirs / ours:.1f}x faster than Pyke's files {detail(ours, theirs, valid)}"


def chain():
    def taken(length, solver):
        rules = "\n".join(f"p{n + 1}(X) :- p{n}(X)." for n in reversed(range(length)))

        def prove(text):
            assert len(run_program(text, "asp", solver, 120).proof) == length + 1

        times = []
        for tag in "abc":  # other names each time, so that nothing is remembered
            start = time.perf_counter()
            prove(f"p0(a).\n{rules}\nQuery:\np{length}(a)".replace("p", f"p{tag}{solver}{length}_"))
            times.append(time.perf_counter() - start)
        return min(times)

    pairs = {
        solver: (taken(500, solver), taken(5000, solver)) for solver in ("clingo", "pyke", "z3")
    }
    return "; ".join(
        f"{s} {long / short:.1f}x ({long:.2f} s)" for s, (short, long) in pairs.items()
    )


WHO = {
    "fol": ("∀x (Cat(x) → Mammal(x))\n∀x ∀y (Owns(x, y) ∧ Mammal(y) → Happy(x))", "Happy(x)"),
    "logic-lm": (
        "Cat($x, True) >>> Mammal($x, True)\n"
        "Owns($x, $y, True) && Mammal($y, True) >>> Happy($x, True)",
        "Happy($x, True)",
    ),
    "asp": ("mammal(X) :- cat(X), not fish(X).\nhappy(X) :- owns(X, Y), mammal(Y).", "happy(X)"),
}


def who():
    pool.TASKS_PER_WORKER = 10**6  # a worker that is replaced takes its time with it

    def theory(language, size):
        facts = []
        for n in range(size // 2):
            facts += [Atom("Dog" if n % 3 else "Cat", (f"pet{n}",))]
            facts += [Atom("Owns", (f"owner{n}", f"pet{n}"))]
        target = LANGUAGES.get(language)
        named = (replace(fact, predicate=target.predicate_name(fact.predicate)) for fact in facts)
        code = "\n".join(target.literal(fact) + "." * (language == "asp") for fact in named)
        return Theory(f"{WHO[language][0]}\n{code}", language)

    def taken(language, size):
        known, times = theory(language, size), []
        for ask in (lambda: known.who(WHO[language][1]).names, known.consequences):
            times.append(processor_time(ask))
        return times

    rows = []
    for language in WHO:
        pairs = zip(taken(language, 300), taken(language, 3000), strict=True)
        matching, listing = (f"{long / short:.1f}x ({long:.2f} s)" for short, long in pairs)
        rows.append(f"{language} who() {matching}, consequences() {listing}")
    return "3,000 facts against 300: " + "; ".join(rows)


def processor_time(work):
    """The least of three runs, in this process and its workers, so other load counts for little."""

    def used():
        stats = (Path(f"/proc/{worker.process.pid}/schedstat") for worker in pool._pool.all)
        return time.process_time() + sum(int(stat.read_text().split()[0]) for stat in stats) / 1e9

    times = []
    for _ in range(3):
        start = used()
        work()
        times.append(used() - start)
    return min(times)


def typed_programs(size):
    """Each shape of decided case, with its value."""
    steps = range(1, size + 1)

    def text(declarations, rules, facts, query):
        parts = ["Declarations:", *declarations, "Rules:", *rules, "Facts:", *facts]
        return "\n".join([*parts, "Query:", query])

    symbols = [f"v{n}: Int" for n in (0, *steps)]
    sums = [f"v{n} = v{n - 1} + 1" for n in steps]
    exceptions = [f"r{n} overrides r{n - 1}: fee = {n} when age >= {n}" for n in steps]
    parcels = [f"Parcel = 1..{size}", "weight(Parcel): Number", "fee(Parcel): Number"]
    fees = ["default fee(p) = 1", "fee(p) = 2 * weight(p) when weight(p) > 5"]
    weights = [f"weight({n}) == {6 * (n % 2)}" for n in steps]
    total = "find sum(fee(p) for p in Parcel)"
    return {
        "chained rules": (text(symbols, sums, ["v0 == 0"], f"find v{size}"), size),
        "chained overrides": (
            text(["age: Int", "fee: Int"], ["r0: fee = 0", *exceptions], ["age == 7"], "find fee"),
            7,
        ),
        "members": (text(parcels, fees, weights, total), size * 13 // 2),
        "rules on a solved input": (text(symbols, sums, ["2 * v0 == 0"], f"find v{size}"), size),
    }


def typed():
    def taken(program, value):
        def decide():
            assert run_program(program, "typed", solver_timeout=120).value == value

        return processor_time(decide)

    small, large = typed_programs(300), typed_programs(3000)
    pairs = {shape: (taken(*small[shape]), taken(*large[shape])) for shape in small}
    ratios = (
        f"{shape} {long / short:.1f}x ({long:.2f} s)" for shape, (short, long) in pairs.items()
    )
    return "3,000 against 300: " + "; ".join(ratios)


def policy():
    def compared(name, path, step):
        rules = Policy.load(DATA.parent / "policies" / f"{name}.typed")
        cases = [json.loads(line) for line in path.read_text("utf-8").splitlines()][::step]

        def decide():
            return [next(rules.decide_many([case["record"]], case["query"])) for case in cases]

        def run():
            return [run_program(result.program, "typed") for result in results]

        results = decide()
        for ours, theirs in zip(results, run(), strict=True):  # any two cases may show an Unknown
            assert ours.model_dump(exclude={"worlds"}) == theirs.model_dump(exclude={"worlds"})
        ours, theirs = (processor_time(work) / len(cases) for work in (decide, run))
        return f"{name} {theirs / ours:.1f}x {detail(ours, theirs, cases)}"

    baggage = compared("baggage", DATA / "policies" / "baggage_cases.jsonl", 10)
    support = compared("support", DATA.parent / "policies" / "support_cases.jsonl", 1)
    return f"decide_many against run_program: {baggage}; {support}"


def records():
    rules, sizes = Policy.load(ROOT / "examples" / "returns.yaml"), []
    days = {"bought": "2026-03-01", "returned": "2026-03-20", "state": "opened"}
    stream = ({**days, "membership": "plus", "price": n / 100} for n in range(1, 100_001))
    for n, result in enumerate(rules.decide_many(stream, "find refund"), 1):
        assert result.value is not None
        sizes += [megabytes()] if n % 20_000 == 0 else []
    return f"MB every 20,000 of 100,000 records: {sizes}"


def megabytes():
    processes = [os.getpid(), *(worker.process.pid for worker in pool._pool.all)]
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in processes)
    return round(pages * os.sysconf("SC_PAGE_SIZE") / 2**20)


def memory():
    sizes = []
    for n in range(20_000):
        name, solver = f"Tom{n}", ("clingo", "pyke", "z3")[n % 3]
        reply = (
            f"Facts:\nCat({name}, True)\nCat($x, True) >>> Pet($x, True)\nQuery:\nPet({name}, True)"
        )
        texts = f"{name} is a cat. Cats are pets.", f"{name} is a pet."
        result = solve(*texts, language="logic-lm", solver=solver, model=lambda _, r=reply: r)
        assert result.answer == "True"
        sizes += [megabytes()] if n % 4000 == 3900 else []
    return f"MB with workers, every 4,000 of 20,000 solves: {sizes}"


def rows():
    items, sizes, calls = generate(6000, depth=0), [], iter(range(10**9))
    replies = {f"Problem:\n{i.context}\nQuestion:\n{i.question}": i.reply for i in items}

    def model(messages):
        sizes.extend([megabytes()] if next(calls) % 12_000 == 11_900 else [])
        return replies[messages[-1]["content"]]

    with tempfile.TemporaryDirectory() as folder:
        models = {f"m{n}": model for n in range(10)}
        run = sweep(items, out=folder, models=models, scenarios="logic-lm", concurrency=2)
        report(run).save(page := Path(tempfile.gettempdir(), "nesy-rows.html"))
    return (
        f"MB every 12,000 of {run.rows:,} rows: {sizes}; {page} has {page.stat().st_size >> 20} MB"
    )


def busy():
    sys.path.insert(0, str(ROOT / "tests"))
    from support import Server, until

    reply = recorded("ProofWriter_dev_gpt-4")[0]["raw_logic_programs"][0]
    with Server(reply, delay=1) as server, tempfile.TemporaryDirectory() as folder:
        command = [
            *(
                sys.executable,
                "-m",
                "nesy_reason",
                "sweep",
                DATA / "benchmarks/ProofWriter_dev.json",
            ),
            *("--model", "openai/x", "--api-base", server.url, "--scenario", "logic-lm"),
            *("--concurrency", "32", "--out", f"{folder}/run"),
        ]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        quiet["env"] = {**os.environ, "NESY_CACHE_DIR": folder}
        with subprocess.Popen(command, **quiet) as first:
            until(lambda: len(server.times) > 200)
            first.kill()
        time.sleep(1)
        before = len(server.times)
        subprocess.run(command, check=True, **quiet)
        times, lines = (
            server.times[before:],
            Path(folder, "run/results.jsonl").read_bytes().count(b"\n"),
        )
    share = len(times) / 32 / (times[-1] + 1 - times[0])
    return (
        f"{lines} rows, {len(server.times)} calls; the resumed run kept the server {share:.0%} busy"
    )


def embedded():
    settings = {"language": "logic-lm", "cache": False}
    first = solve("Al is red.", "Al is red.", **settings).attempts[0].usage
    start = time.perf_counter()
    usages = [solve(i.context, i.question, **settings).usage for i in generate(2, depth=1)]
    ours, theirs = time.perf_counter() - start, sum(usage.seconds for usage in usages)
    return (
        f"{ours / theirs:.3f}x llama.cpp's own time ({ours:.1f} s; n=2); this process's first call "
        f"reused {first.reused_tokens} of {first.prompt_tokens} prompt tokens"
    )


MEASURES = {f.__name__: f for f in (clingo, pyke, chain, who, memory, rows, embedded)}
MEASURES |= {"sweep": busy, "typed": typed, "policy": policy, "records": records}

if __name__ == "__main__":
    for name in sys.argv[1:] or [name for name in MEASURES if name != "embedded"]:
        print(f"{name}: {MEASURES[name]()}", flush=True)
