"""Send tasks to a Dask cluster. Rows come back to this process, which alone writes them."""

import contextlib
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any

from nesy_reason.errors import ModelError, NesyError, UsageError
from nesy_reason.runtime.progress import say


@contextlib.contextmanager
def submitting(address: str) -> Iterator[Callable[[Any], "Future[Any]"]]:
    try:
        import distributed
    except ImportError:
        raise UsageError("A scheduler needs Dask: pip install 'nesy-reason[dask]'.") from None
    try:
        client = distributed.Client(address, timeout=15, set_as_default=False)
    except (OSError, ValueError) as problem:
        raise UsageError(f"Cannot reach a Dask scheduler at {address}: {problem}") from None
    lost = NesyError(f"The scheduler at {address} was lost. Run the same command to resume.")

    def submit(task: Any) -> "Future[Any]":
        """Dask itself runs a task again when its worker dies, and gives up after a few."""
        ours: Future[Any] = Future()

        def settle(theirs: Any) -> None:
            try:
                ours.set_result(theirs.result())
            except distributed.KilledWorker:
                ours.set_exception(ModelError("Every worker that took this row died."))
            except BaseException as problem:
                ours.set_exception(problem if theirs.status == "error" else lost)

        if client.status != "running":
            raise lost
        client.submit(task, pure=False).add_done_callback(settle)
        return ours

    with client:
        if not client.nthreads():
            say(f"The scheduler at {address} has no workers yet. Waiting for one.")
        yield submit
