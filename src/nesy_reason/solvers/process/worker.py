"""The solver process: it reads tasks from stdin and writes outcomes to stdout.

Only this library writes to either pipe, so pickle carries nothing but its own values.
"""

import contextlib
import os
import pickle
import queue
import sys
import threading
from typing import IO, Any

from nesy_reason.core.limits import NESTING, LimitError
from nesy_reason.errors import NesyError

OUT_OF_MEMORY = 75
"""The exit code after a `MemoryError`, when the process is no longer fit to use."""


def send(pipe: IO[bytes], message: bytes) -> None:
    view = memoryview(len(message).to_bytes(8, "little") + message)
    while view:
        view = view[pipe.write(view) :]


def receive(pipe: IO[bytes]) -> bytes | None:
    """The next message, or `None` once the other side has gone."""

    def exactly(size: int) -> bytes | None:
        data = b""
        while len(data) < size:
            if not (more := pipe.read(size - len(data))):
                return None
            data += more
        return data

    header = exactly(8)
    return header and exactly(int.from_bytes(header, "little"))


def _listen(pipe: IO[bytes], tasks: "queue.SimpleQueue[bytes]") -> None:
    """Stdin closes when the parent dies, however it dies. Then so do we, even mid-task."""
    with contextlib.suppress(OSError, MemoryError):
        while (task := receive(pipe)) is not None:
            tasks.put(task)
    os._exit(0)


def _cap_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))


def _perform(task: bytes) -> tuple[str, Any]:
    try:
        solver, method, program, timeout, settings = pickle.loads(task)
        os.environ.update(settings)
        return "done", getattr(solver, method)(program, timeout)
    except LimitError as passed:
        return "limit", str(passed)
    except RecursionError:
        return "limit", str(NESTING.passed())
    except NesyError as mistake:
        return "raise", mistake
    except Exception as problem:
        if (
            isinstance(problem, MemoryError)
            or "memory" in str(problem)
            or "bad_alloc" in str(problem)
        ):
            os._exit(OUT_OF_MEMORY)
        return "failed", f"{type(problem).__name__}: {problem}"


def main() -> None:
    outcomes = os.fdopen(os.dup(1), "wb", buffering=0)
    os.dup2(2, 1)  # whatever a solver prints must not land among the outcomes
    sys.setrecursionlimit(5000)
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    incoming = os.fdopen(0, "rb", buffering=0)
    threading.Thread(target=_listen, args=(incoming, tasks), daemon=True).start()
    _cap_memory(int(sys.argv[1]))
    send(outcomes, b"ready")
    while True:
        send(outcomes, pickle.dumps(_perform(tasks.get())))
