"""Run solvers in warm worker processes that can be killed."""

import atexit
import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from typing import Any

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Status, error
from nesy_reason.errors import NesyError
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.verdict import Verdict
from nesy_reason.runtime import cancellation
from nesy_reason.solvers.base import Solver, timed_out
from nesy_reason.solvers.process import worker

TASKS_PER_WORKER = 2000  # clingo never frees a symbol
_GRACE = 0.5  # for a solver to stop by itself, and for its first import
_START = (
    "import os, sys; sys.path[:] = sys.argv[2].split(os.pathsep); "
    "from nesy_reason.solvers.process.worker import main; main()"
)


def _settings() -> tuple[int, str]:
    return limits.MEMORY.value, os.pathsep.join(map(str, sys.path))


class _Worker:
    def __init__(self) -> None:
        self.settings = _settings()
        self.tasks = 0
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, self.settings)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            env={**os.environ, "MALLOC_ARENA_MAX": "1"},  # spare arenas count against the cap
            start_new_session=True,  # Ctrl-C is for the parent to act on
        )
        self.outcomes: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            while (outcome := worker.receive(pipe)) is not None:
                self.outcomes.put(outcome)
        self.outcomes.put(None)

    def perform(self, task: bytes, timeout: float) -> bytes | None:
        """The outcome, or `None` if the process died. Raises `queue.Empty` when time is up."""
        assert self.process.stdin
        if not self.tasks and self.outcomes.get() is None:
            cancellation.pause()
            raise NesyError(
                "The solver process did not start. "
                f"Check that {sys.executable} can import nesy_reason."
            )
        self.tasks += 1
        with contextlib.suppress(OSError):
            worker.send(self.process.stdin, task)
        return self.outcomes.get(timeout=min(timeout + _GRACE, threading.TIMEOUT_MAX))

    def stop(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()


class _Pool:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.room = threading.BoundedSemaphore(max(2, min(os.cpu_count() or 1, 16)))
        self.idle: list[_Worker] = []
        self.all: set[_Worker] = set()

    def take(self) -> _Worker:
        with self.lock:
            while self.idle:
                taken = self.idle.pop()
                if taken.process.poll() is None and taken.settings == _settings():
                    return taken
                self._discard(taken)
            taken = _Worker()
            self.all.add(taken)
            return taken

    def give_back(self, taken: _Worker, healthy: bool) -> None:
        with self.lock:
            if healthy and taken.tasks < TASKS_PER_WORKER:
                self.idle.append(taken)
            else:
                self._discard(taken)

    def _discard(self, taken: _Worker) -> None:
        self.all.discard(taken)
        taken.stop()

    def close(self) -> None:
        for taken in list(self.all):
            self._discard(taken)


_pool = _Pool()


def _after_fork() -> None:
    """The child must not share the parent's workers, nor keep them alive by holding a pipe."""
    global _pool
    for inherited in _pool.all:
        for pipe in (inherited.process.stdin, inherited.process.stdout):
            if pipe:
                pipe.close()
        inherited.process.returncode = 0
    _pool = _Pool()


atexit.register(lambda: _pool.close())
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def decide(solver: Solver, program: AnyProgram, timeout: float) -> Verdict:
    verdict: Verdict = run(solver, program, timeout, "solve")
    return verdict


def run(solver: Solver, program: AnyProgram, timeout: float, method: str) -> Any:
    """Call a solver's method within the limits. A limit that is passed gives a `Verdict`."""
    if program.kind not in solver.accepts:
        return solver.refusal(program)
    kind = type(solver)
    if not solver.isolated or kind.__module__ == "__main__" or "<locals>" in kind.__qualname__:
        try:
            return getattr(solver, method)(program, timeout)
        except limits.LimitError as passed:
            return _too_large(str(passed))
    settings = {limits.GROUNDING.variable: str(limits.GROUNDING.value)}
    task = pickle.dumps((solver, method, program, timeout, settings), pickle.HIGHEST_PROTOCOL)
    pool = _pool
    with pool.room:
        cancellation.pause()
        taken, outcome = pool.take(), None
        try:
            with cancellation.on_cancel(taken.process.kill):
                received = taken.perform(task, timeout)
            outcome = received
        except queue.Empty:
            return timed_out(timeout)
        finally:
            pool.give_back(taken, healthy=outcome is not None)
    return _died(taken.process.returncode) if outcome is None else _unpack(*pickle.loads(outcome))


def _unpack(kind: str, value: Any) -> Any:
    if kind == "raise":
        raise value
    if kind == "failed":
        return Verdict(
            Status.INVALID, diagnostics=(error("solver-error", f"The solver failed. {value}"),)
        )
    return _too_large(value) if kind == "limit" else value


def _died(code: int) -> Verdict:
    if code in (worker.OUT_OF_MEMORY, -signal.SIGABRT):  # C++ aborts when it cannot allocate
        return _too_large(str(limits.MEMORY.passed()))
    message = (
        f"The solver process died (exit code {code}), "
        f"most likely out of memory ({limits.MEMORY.variable})."
    )
    return Verdict(Status.TOO_LARGE, diagnostics=(error("worker-died", message),))


def _too_large(message: str) -> Verdict:
    return Verdict(Status.TOO_LARGE, diagnostics=(error("limit", message),))
