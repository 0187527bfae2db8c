"""Where files live, and how they are written without ever being seen half done."""

import contextlib
import hashlib
import json
import os
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path

from platformdirs import user_cache_path

from nesy_reason.errors import DataError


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
            Path(path).write_text(text, encoding="utf-8")
            return
        with replacing(Path(path).resolve()) as scratch:
            scratch.write_text(text, encoding="utf-8", errors="replace", newline="\n")
    except OSError as problem:
        raise DataError(f"Cannot write {path}: {problem.strerror}.") from None


def read_text(path: str | os.PathLike[str]) -> str:
    try:
        return decode(Path(path).read_bytes(), str(path))
    except OSError as problem:
        raise DataError(f"Cannot read {path}: {problem.strerror}.") from None


def decode(data: bytes, name: str) -> str:
    """Text as editors and spreadsheets save it: UTF-8, UTF-16, or Windows' Western encoding."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        encodings = ["utf-16"]
    elif b"\0" in data[:4]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        with contextlib.suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if "\0" not in text:
                return text
    raise DataError(f"{name} is not a text file. Save it as UTF-8 text.")
