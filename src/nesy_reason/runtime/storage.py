"""Where files live, and how they are written without ever being seen half done."""

import codecs
import contextlib
import hashlib
import json
import math
import os
import re
import tempfile
import uuid
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO

from platformdirs import user_cache_path

from nesy_reason.errors import DataError
from nesy_reason.runtime import overwriting
from nesy_reason.runtime.terminal import printable

_UNICODE = ("utf_8", "utf_16", "utf_32")  # the last two with a byte-order mark
_GUESSES = ("cp1252", "utf_16_le", "utf_16_be")
_FENCED = re.compile(r"\s*```[\w-]* *(\n.*\n)```\s*", re.DOTALL)
_NO_BREAK_SPACE_AFTER_KEY = re.compile(r"^( *[\w-]+ *[:=])\xa0", re.MULTILINE)
_BLOCK = 1 << 20  # bytes
_FIX = "name its encoding with --encoding or NESY_ENCODING."
_assumed_encoding: ContextVar[str | None] = ContextVar("assumed_encoding", default=None)


def cache_dir(part: str) -> Path:
    root = os.environ.get("NESY_CACHE_DIR")
    return (Path(root).expanduser() if root else user_cache_path("nesy-reason")) / part


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=repr).encode()).hexdigest()


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a scratch path that takes the place of `path` only if the block completes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f"{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextlib.contextmanager
def folder_or_temporary(path: str | os.PathLike[str] | None) -> Iterator[Path]:
    with contextlib.nullcontext(path) if path else tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def write_text(path: str | os.PathLike[str], text: str) -> None:
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or pipe: never replace it
            Path(path).write_text(printable(text), encoding="utf-8")
            return
        with replacing(Path(path).resolve()) as scratch:
            scratch.write_text(text, encoding="utf-8", errors="replace", newline="\n")
    except OSError as problem:
        raise DataError(f"Cannot write {path}: {problem.strerror}.") from None


def read_text(path: str | os.PathLike[str]) -> str:
    overwriting.note_input(path)
    try:
        return decode(Path(path).read_bytes(), str(path))
    except OSError as problem:
        raise DataError(f"Cannot read {path}: {problem.strerror}.") from None


def read_lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """The lines of a file of any size, decoded a block at a time."""
    overwriting.note_input(path)
    try:
        with open(path, "rb") as file:
            while block := b"".join(file.readlines(_BLOCK)):
                block += file.read() if b"\0" in block else b""  # UTF-16 cannot be cut at a byte
                yield from decode(block, str(path)).removesuffix("\n").split("\n")
    except OSError as problem:
        raise DataError(f"Cannot read {path}: {problem.strerror}.") from None


@contextlib.contextmanager
def writing(path: Path) -> Iterator[TextIO]:
    """A stream whose text takes the place of `path` only if the block completes."""
    is_device = path.exists() and not path.is_file()
    try:
        with (
            contextlib.nullcontext(path) if is_device else replacing(path.resolve()) as target,
            target.open("w", encoding="utf-8", errors="replace", newline="\n") as stream,
        ):
            yield stream
    except OSError as problem:
        raise DataError(f"Cannot write {path}: {problem.strerror}.") from None


def read_structured(path: str | os.PathLike[str]) -> str:
    """TOML, YAML, JSON or CSV, without what pasting it from a chat or a web page adds."""
    text = read_text(path)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]  # it begins with the fence's line end, so lines keep their numbers
    return _NO_BREAK_SPACE_AFTER_KEY.sub(r"\1 ", text)


@contextlib.contextmanager
def assuming_encoding(encoding: str | None) -> Iterator[None]:
    """In this block, text that is not Unicode is taken to be in `encoding`."""
    token = _assumed_encoding.set(encoding and _codec(encoding))
    try:
        yield
    finally:
        _assumed_encoding.reset(token)


def _codec(encoding: str) -> str:
    try:
        return codecs.lookup(encoding).name
    except LookupError:
        raise DataError(
            f"Unknown encoding {encoding!r}. Give one such as cp1251, latin-1 or shift_jis."
        ) from None


def decode(data: bytes, name: str) -> str:
    """Text as editors and spreadsheets save it. A guessed encoding is named in a warning."""
    import charset_normalizer

    named = _assumed_encoding.get() or os.environ.get("NESY_ENCODING")
    others = [_codec(named)] if named else list(_GUESSES)
    # The library takes logic symbols for noise, and would read "∀x" in UTF-8 as Windows-1252.
    # So no reading is dropped for its looks, and its ranking only breaks ties.
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=[*_UNICODE, *others], threshold=math.inf, preemptive_behaviour=False
    )
    texts = [
        reading for reading in readings if _is_text(str(reading), reading.encoding, bool(named))
    ]
    if not texts:
        raise DataError(
            f"{name} is not a text file: it holds a NUL, or is neither Unicode nor {others[0]}. "
            f"Save it as UTF-8 text, or {_FIX}"
        )
    taken = min(texts, key=lambda text: (text.encoding not in _UNICODE, text.encoding != "cp1252"))
    if not named and taken.encoding in _GUESSES:
        message = f"{name} is not UTF-8, and was read as {taken.encoding}. If that is wrong, {_FIX}"
        warnings.warn(message, UnicodeWarning, stacklevel=1)
    return str(taken).replace("\r\n", "\n").replace("\r", "\n")


def _is_text(text: str, encoding: str, is_named: bool) -> bool:
    """Nearly any bytes can be read as unmarked UTF-16, but then they do not begin with ASCII."""
    is_doubtful = encoding.startswith("utf_16_") and not is_named
    return "\0" not in text and (not is_doubtful or any(map(str.isascii, text[:2])))
