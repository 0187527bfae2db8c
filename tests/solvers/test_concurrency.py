"""Threads, event loops, forks and kills. Nothing here asserts a speed."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import ASP, CATS, FISH, FOL, LOGIC_LM, python, until

from nesy_reason import asolve, run_program, solve
from nesy_reason.solvers.process import pool

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
# Grounding that takes for ever, in next to no memory.
ENDLESS = "n(1..999).\nq :- n(A), n(B), n(C), n(D), A * B * C = -D.\nQuery:\nq"
SCRIPT = f"from nesy_reason import *\nASP, ENDLESS = {ASP!r}, {ENDLESS!r}\n"


def busy():
    return pool._pool.all - set(pool._pool.idle)


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


def test_32_threads_get_their_own_answers():
    def one(number):
        language, reply = [("asp", ASP), ("logic-lm", LOGIC_LM), ("fol", FOL)][number % 3]
        name = f"Tom{number}"
        reply = reply.replace("Tom", name).replace("tom", name.lower())
        texts = (text.replace("Tom", name) for text in (CATS, FISH))
        result = solve(*texts, language=language, model=lambda _: reply)
        return result.answer, f"{name} is a cat." in [step.sentence for step in result.proof]

    with ThreadPoolExecutor(32) as threads:
        assert set(threads.map(one, range(128))) == {("False", True)}


def test_solve_inside_a_running_loop_with_an_async_model():
    async def model(_):
        await asyncio.sleep(0)
        return FOL

    async def main():
        return solve(CATS, FISH, model=model), await asolve(CATS, FISH, model=model)

    assert [result.answer for result in asyncio.run(main())] == ["False", "False"]


def test_asolve_leaves_the_loop_free():
    released = threading.Event()

    async def main():
        task = asyncio.create_task(asolve(CATS, FISH, model=lambda _: released.wait(30) and FOL))
        await asyncio.sleep(0.05)
        released.set()  # only the loop can let the model finish
        return await task

    assert asyncio.run(main()).answer == "False"


def test_cancelling_frees_the_worker():
    async def main():
        settings = {"language": "asp", "solver_timeout": 600, "model": lambda _: ENDLESS}
        task = asyncio.create_task(asolve(CATS, FISH, **settings))
        await asyncio.to_thread(until, busy)
        (worker,) = busy()
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return worker

    worker = asyncio.run(main())
    until(lambda: worker.process.poll() is not None and not busy())
    assert run_program(ASP, "asp").answer == "False"


def test_a_worker_that_dies_costs_one_result_at_most():
    with ThreadPoolExecutor(1) as thread:
        doomed = thread.submit(run_program, ENDLESS, "asp", solver_timeout=600)
        until(lambda: any(worker.tasks for worker in busy()))
        next(iter(busy())).process.kill()
        assert doomed.result().diagnostics[0].code == "worker-died"
    assert run_program(ASP, "asp").answer == "False"
    for idle in pool._pool.idle:
        idle.process.kill()
        idle.process.wait()
    assert run_program(ASP, "asp").answer == "False"


@linux
def test_a_script_with_no_guard_forks_and_leaves_nothing(tmp_path):
    (tmp_path / "script.py").write_text(
        SCRIPT + "import multiprocessing\n"
        "def answer(solver): return run_program(ASP, 'asp', solver).answer == 'False'\n"
        "assert answer('clingo')\n"
        "with multiprocessing.get_context('fork').Pool(2) as children:\n"
        "    assert all(children.map(answer, ['clingo', 'pyke', 'z3']))\n"
        "assert answer('pyke')\n"
    )
    command = [sys.executable, "-W", "ignore", "script.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert os.listdir(tmp_path) == ["script.py"]


@linux
def test_no_worker_outlives_a_killed_parent():
    code = SCRIPT + (
        "from nesy_reason.solvers.process import pool\n"
        "run_program(ASP, 'asp')\n"
        "print(pool._pool.idle[0].process.pid, flush=True)\n"
        "run_program(ENDLESS, 'asp', solver_timeout=600)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        worker = int(parent.stdout.readline())
        until(lambda: Path(f"/proc/{worker}/stat").read_text().split()[2] == "R")
        parent.send_signal(signal.SIGKILL)
    until(lambda: not is_alive(worker))


@pytest.mark.parametrize(
    "code",
    [
        "import nesy_reason; from nesy_reason import *",
        "from nesy_reason.cli import app; app(['--help'], standalone_mode=False)",
    ],
)
def test_nothing_heavy_is_imported_until_it_is_needed(code):
    heavy = {"litellm", "clingo", "z3", "pyke", "xllamacpp", "numpy", "distributed", "mcp"}
    done = python(f"{code}\nimport sys; print(set(sys.modules) & {heavy})")
    assert done.stdout.endswith("set()\n"), done.stderr
