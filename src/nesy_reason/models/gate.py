"""A cap on the calls that a run has at its model, apart from the rows that it has in hand."""

import contextlib
import threading
from collections.abc import Iterator
from contextvars import ContextVar

from nesy_reason.errors import ModelSetupError
from nesy_reason.runtime.cancellation import Cancelled


class Gate:
    def __init__(self, width: int) -> None:
        self.room = threading.Semaphore(width)
        self.is_shut = False
        """Once set, no further call is made."""

    @contextlib.contextmanager
    def installed(self) -> Iterator[None]:
        """For this context, and threads that copy it."""
        token = _gate.set(self)
        try:
            yield
        finally:
            self.is_shut = True
            _gate.reset(token)


_gate: ContextVar[Gate | None] = ContextVar("gate", default=None)


@contextlib.contextmanager
def turn() -> Iterator[None]:
    if (gate := _gate.get()) is None:
        yield
        return
    with gate.room:
        if gate.is_shut:
            raise Cancelled
        token = _gate.set(None)  # a model that itself calls solve must not wait on its own turn
        try:
            yield
        except ModelSetupError:
            gate.is_shut = True
            raise
        finally:
            _gate.reset(token)
