"""No output of a command replaces one of its inputs.

A command's outputs are declared before it runs, and each file is noted as it is read. So a clash
shows at the first reading, before any work is paid for, however the two paths are spelled.
"""

import contextlib
import os
import stat
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nesy_reason.errors import DataError

Identity = tuple[int, int]
"""A file's device and inode."""


@dataclass
class _Ledger:
    inputs: set[Identity] = field(default_factory=set)
    outputs: dict[Path, str] = field(default_factory=dict)
    """The flag that names each."""

    def require_apart(self) -> None:
        for path, flag in self.outputs.items():
            if _identity(path) in self.inputs:
                raise DataError(
                    f"{flag} would replace {path}, which this command reads. Give another file."
                )


_ledgers: list[_Ledger] = []  # not a context variable: a command's threads read files too


@contextlib.contextmanager
def guarding() -> Iterator[None]:
    """The span of one command. Outside it, nothing is noted and nothing is refused."""
    _ledgers.append(_Ledger())
    try:
        yield
    finally:
        _ledgers.pop()


def declare_output(path: Path, flag: str) -> None:
    for ledger in _ledgers:
        for earlier, other_flag in ledger.outputs.items():
            if other_flag != flag and os.path.realpath(earlier) == os.path.realpath(path):
                raise DataError(f"{other_flag} and {flag} both name {path}. Give two files.")
        ledger.outputs[path] = flag
        ledger.require_apart()


def note_input(file: str | os.PathLike[str] | int) -> None:
    """`file` is a path, or the descriptor of a stream that may come from a file."""
    for ledger in _ledgers:
        if identity := _identity(file):
            ledger.inputs.add(identity)
            ledger.require_apart()


def _identity(file: str | os.PathLike[str] | int) -> Identity | None:
    """None for all that writing cannot destroy: a new file, a folder, a pipe or a device."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
