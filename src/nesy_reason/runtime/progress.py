"""Progress bars, always on stderr."""

import contextlib
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any

from nesy_reason.runtime.terminal import printable, unfiltered_stderr


@contextlib.contextmanager
def progress_bar(
    title: str, total: int | None, *, show: bool | None = None, done: int = 0, leave: bool = True
) -> Iterator[Any]:
    """A tqdm bar. With `show=None` it is drawn only on a terminal or in a notebook."""
    from tqdm import tqdm

    live = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
    with tqdm(
        desc=title,
        total=total,
        initial=done,
        leave=leave,
        file=unfiltered_stderr(),
        disable=not (live if show is None else show),
        mininterval=0.1 if live else 10,  # a log file wants few lines
        dynamic_ncols=True,
    ) as bar:
        yield bar


_on_call: ContextVar[Callable[[], object] | None] = ContextVar("on_call", default=None)


@contextlib.contextmanager
def counting_calls() -> Iterator[None]:
    """On a terminal, show the model's replies being counted while the block runs."""
    with progress_bar("Translating", None, leave=False) as bar:
        bar.bar_format = "{desc}: {n} replies [{elapsed}]"
        token = _on_call.set(bar.update)
        try:
            yield
        finally:
            _on_call.reset(token)


def count_call() -> None:
    if listener := _on_call.get():
        listener()


def say(message: str) -> None:
    """A line on stderr that does not tear a bar."""
    if sys.stderr is not None:
        from tqdm import tqdm

        tqdm.write(printable(message), file=unfiltered_stderr())
