"""Text on its way to a terminal. What a model or a file says must not steer it."""

import contextlib
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

_RETURN = re.compile(r"\r\n?")
_SEPARATOR = re.compile(r"[\x0b\x0c\x1c-\x1e\x85]")
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a colour goes whole
_LEFT_RAW_BY_JSON = re.compile(r"[\x7f-\x9f\u2028\u2029]")


def printable(text: str) -> str:
    """Without control characters, and with the lines that it had.

    A printed program may be piped to a reader, to which all rare line separators are alike. So
    each becomes U+2028, the one that means nothing to a terminal.
    """
    text = _SEPARATOR.sub("\u2028", _RETURN.sub("\n", text))
    return _CONTROL.sub("", text)


def inert(cell: str) -> str:
    """A spreadsheet would run a text that starts like a formula."""
    return f"'{cell}" if re.match(r"\s*[=+@-]|[\t\r]", cell) else cell


def printable_json(document: str) -> str:
    """The same JSON value, with every control character and line separator escaped."""
    return _LEFT_RAW_BY_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", document)


class _Filtered:
    """A stream that takes only printable text."""

    def __init__(self, stream: TextIO) -> None:
        self.unfiltered = stream

    def write(self, text: str) -> int:
        self.unfiltered.write(printable(text))
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unfiltered, name)


@contextlib.contextmanager
def filtering() -> Iterator[None]:
    """In this block, all that is written to stdout and stderr passes through `printable`."""
    with (
        contextlib.redirect_stdout(_Filtered(sys.stdout)),
        contextlib.redirect_stderr(_Filtered(sys.stderr)),
    ):
        yield


def unfiltered_stderr() -> TextIO:
    """For a progress bar, which moves the cursor itself."""
    return sys.stderr.unfiltered if isinstance(sys.stderr, _Filtered) else sys.stderr
