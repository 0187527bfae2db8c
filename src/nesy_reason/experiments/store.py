"""A run's folder: a manifest, and rows that are only ever appended."""

import contextlib
import json
import os
import platform
import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import ValidationError

from nesy_reason.errors import DataError, UsageError
from nesy_reason.experiments.rows import Key, Row
from nesy_reason.runtime import overwriting, storage
from nesy_reason.runtime.version import __version__

FORMAT_VERSION = 1
MANIFEST, RESULTS, FAILURES = "manifest.json", "results.jsonl", "failures.jsonl"
_HASHED = ("data", "library", "prompt", "replies")
# What a system leaves in a folder that looks empty, or a run that was killed as it began.
_LITTER = re.compile(r"\..*|Thumbs\.db|desktop\.ini|manifest\.json\.\w+\.partial")
_LIBRARIES = ("clingo", "scitools-pyke", "z3-solver", "lark", "litellm", "xllamacpp")


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        raise DataError(f"{folder} is not a run: it has no {MANIFEST}.")
    try:
        manifest = dict(json.loads(storage.read_text(path)))
        version, _, _ = manifest["format_version"], manifest["settings"], manifest["rows"]
    except (ValueError, TypeError, KeyError):
        raise DataError(f"{path} is not the manifest of a run.") from None
    if version != FORMAT_VERSION:
        raise DataError(f"{path} has format version {version}. Upgrade nesy-reason to read it.")
    return manifest


def read_rows(run: str | os.PathLike[str]) -> Iterator[Row]:
    """The rows of a run, one at a time. A last line that was cut short is no row."""
    path = Path(run) if Path(run).is_file() else Path(run) / RESULTS
    return (row for row, _ in _scan(path))


def _scan(path: Path) -> Iterator[tuple[Row, int]]:
    """Each row, with the offset of its end."""
    for file in (path, path.with_name(MANIFEST), path.with_name(FAILURES)):
        overwriting.note_input(file)
    try:
        with path.open("rb") as lines:
            end = 0
            for number, line in enumerate(lines, 1):
                end += len(line)
                try:
                    if line.strip():
                        yield Row.model_validate_json(line.removeprefix(b"\xef\xbb\xbf")), end
                except ValidationError as problem:
                    fault = problem.errors()[0]
                    if fault["type"] == "json_invalid" and not any(map(bytes.strip, lines)):
                        return
                    cause = " ".join([*map(str, fault["loc"]), fault["msg"]])
                    raise DataError(
                        f"{path}, line {number}, is not a row that this version can read "
                        f"({cause}). Delete the line, and the run will make it again."
                    ) from None
    except OSError as problem:
        raise DataError(f"Cannot read {path}: {problem.strerror}.") from None


def require_same(folder: Path, settings: Mapping[str, Any]) -> bool:
    """Whether the folder holds rows. If so, they must have been made with these settings."""
    if not (folder / RESULTS).exists() or next(read_rows(folder), None) is None:
        return False
    stored, wanted = read_manifest(folder)["settings"], _as_json(settings)
    _require_same_callables(folder, stored.pop("callables", {}), wanted.pop("callables", {}))
    for name in {**stored, **wanted}:
        if stored.get(name) != wanted.get(name):
            before, now = (json.dumps(side.get(name))[:300] for side in (stored, wanted))
            change = "was different" if name in _HASHED else f"was {before}, and is now {now}"
            raise UsageError(
                f"{folder} holds a run with other settings: {name} {change}. Use the same "
                "settings to resume it, or another folder; cached replies are not paid for again."
            )
    return True


def _require_same_callables(folder: Path, stored: dict[str, str], wanted: dict[str, str]) -> None:
    """A run of an earlier version has no fingerprints, and neither has a model that was named."""
    for name in stored.keys() & wanted.keys():
        if stored[name] != wanted[name]:
            raise UsageError(
                f"{folder} holds a run with other settings: models was another {name}, with other "
                "code or values. Use the same one to resume the run, or another folder."
            )


def _as_json(settings: Mapping[str, Any]) -> dict[str, Any]:
    return dict(json.loads(json.dumps(settings, default=repr)))


class Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.done: set[Key] = set()
        self.failed_before: set[Key] = set()
        self.correct, self.paid, self.dearest = 0, 0.0, 0.0

    def resume(self) -> None:
        """Take stock of the rows so far, and cut off a torn last line."""
        path, end = self.folder / RESULTS, 0
        path.touch()
        for row, end in _scan(path):  # noqa: B007
            self._count(row)
        with path.open("r+b") as file:
            file.truncate(end)
            file.seek(max(end - 1, 0))
            if end and file.read(1) != b"\n":
                file.write(b"\n")
        with contextlib.suppress(OSError, ValueError), (self.folder / FAILURES).open() as lines:
            self.failed_before.update(tuple(json.loads(line)["key"]) for line in lines)
        (self.folder / FAILURES).unlink(missing_ok=True)

    def add(self, row: Row) -> None:
        self._append(RESULTS, row.model_dump_json())
        self._count(row)

    def add_failure(self, key: Key, cause: str) -> None:
        self._append(FAILURES, json.dumps({"key": key, "error": cause}))

    def _count(self, row: Row) -> None:
        self.done.add(row.key)
        self.correct += row.correct
        self.paid += row.paid
        self.dearest = max(self.dearest, row.paid)

    def _append(self, name: str, line: str) -> None:
        try:
            with (self.folder / name).open("ab") as file:
                file.write(line.encode() + b"\n")
        except OSError as problem:
            raise DataError(
                f"Cannot write {self.folder / name}: {problem.strerror}. The rows so far are "
                "kept; make room, and run the same command again."
            ) from None


@contextlib.contextmanager
def writing(folder: Path, settings: Mapping[str, Any], rows: int) -> Iterator[Writer]:
    """Be the folder's one writer. The system frees the lock however the process ends."""
    with contextlib.ExitStack() as held:
        try:
            _require_own(folder)
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / ".lock", timeout=0))
            if not require_same(folder, settings):
                _write_manifest(folder, settings, rows)
            writer = Writer(folder)
            writer.resume()
        except Timeout:
            raise UsageError(f"Another process is writing to {folder}. Let it finish.") from None
        except OSError as problem:
            raise DataError(f"Cannot write to {folder}: {problem.strerror}.") from None
        yield writer


def _require_own(folder: Path) -> None:
    """A run goes into a new folder, an empty one, or a run's."""
    names = sorted(path.name for path in folder.iterdir()) if folder.is_dir() else []
    if MANIFEST in names:
        read_manifest(folder)  # it may be somebody else's file of that name
    elif foreign := [name for name in names if not _LITTER.fullmatch(name)]:
        raise UsageError(
            f"{folder} is not a run, and holds other files, such as {foreign[0]}. "
            "Give a new or empty folder."
        )


def _write_manifest(folder: Path, settings: Mapping[str, Any], rows: int) -> None:
    versions = {"nesy-reason": __version__, "python": platform.python_version()}
    for library in _LIBRARIES:
        with contextlib.suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    manifest = {
        "format_version": FORMAT_VERSION,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "rows": rows,
        "settings": _as_json(settings),
        "versions": versions,
    }
    storage.write_text(folder / MANIFEST, json.dumps(manifest, indent=2) + "\n")
