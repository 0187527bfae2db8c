"""Take Ctrl-C between two steps of a loop, and never in the middle of one."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def deferred() -> Iterator[Callable[[], None]]:
    """Yield a function that raises `KeyboardInterrupt`, once, if Ctrl-C has been pressed.

    A second Ctrl-C interrupts at once. A handler of the caller's own is left in place.
    """
    is_waiting = False

    def put_off(*_: object) -> None:
        nonlocal is_waiting
        is_waiting = True
        signal.signal(signal.SIGINT, signal.default_int_handler)

    def stop_if_asked() -> None:
        nonlocal is_waiting
        if is_waiting:
            is_waiting = False
            raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield stop_if_asked
        return
    signal.signal(signal.SIGINT, put_off)
    try:
        yield stop_if_asked
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    stop_if_asked()
