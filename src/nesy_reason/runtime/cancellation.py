"""Run blocking work for an event loop, and stop it when the awaiting task is cancelled."""

import asyncio
import contextlib
import contextvars
import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


class Cancelled(BaseException):
    """Unwinds a thread whose result nobody waits for."""


class _Scope:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self.loop = loop
        self.cancelled = threading.Event()
        self.lock = threading.Lock()
        self.stoppers: list[Callable[[], object]] = []

    def cancel(self) -> None:
        with self.lock:
            self.cancelled.set()
            for stop in self.stoppers:
                stop()


_scope: contextvars.ContextVar[_Scope | None] = contextvars.ContextVar("scope", default=None)


def start_thread(work: Callable[[], T]) -> Future[T]:
    """Run `work` on a thread of its own: a loop's shared executor has only a few."""
    future: Future[T] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as problem:
            future.set_exception(problem)

    threading.Thread(target=contextvars.copy_context().run, args=(run,), daemon=True).start()
    return future


async def in_thread(work: Callable[[], T]) -> T:
    scope = _Scope(asyncio.get_running_loop())

    def run() -> T:
        _scope.set(scope)
        return work()

    try:
        return await asyncio.wrap_future(start_thread(run))
    except asyncio.CancelledError:
        scope.cancel()
        raise


def pause(seconds: float = 0) -> None:
    """Sleep, and unwind at once if the task is, or gets, cancelled."""
    scope = _scope.get()
    if (scope.cancelled if scope else threading.Event()).wait(seconds):
        raise Cancelled


@contextlib.contextmanager
def on_cancel(stop: Callable[[], object]) -> Iterator[None]:
    """Have `stop` called if the task is cancelled during the block."""
    scope = _scope.get()
    if scope is None:
        yield
        return
    with scope.lock:
        pause()
        scope.stoppers.append(stop)
    try:
        yield
    finally:
        with scope.lock:
            scope.stoppers.remove(stop)
    pause()


def wait_for(awaitable: Awaitable[T]) -> T:
    """Await from blocking code: on the caller's loop under `in_thread`, else on a new one."""

    async def wait() -> T:
        return await awaitable

    scope = _scope.get()
    if scope is None:
        return start_thread(lambda: asyncio.run(wait())).result()
    # Outside the scope: a blocking call that the awaitable makes must not wait on its own loop.
    context = contextvars.copy_context()
    context.run(_scope.set, None)
    future = context.run(asyncio.run_coroutine_threadsafe, wait(), scope.loop)
    with on_cancel(future.cancel):
        return future.result()
