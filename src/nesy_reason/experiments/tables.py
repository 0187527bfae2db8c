"""Records from JSON, JSON Lines, CSV and TSV, as programs and spreadsheets save them."""

import csv
import io
import itertools
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from nesy_reason.errors import DataError
from nesy_reason.runtime import storage

Record = tuple[str, dict[str, Any]]
"""Where it stands in the file, and its values by plain column name."""
IsHeader = Callable[[list[str]], bool]

_HEADER_WITHIN = 50  # rows
_SPACE = re.compile(r"\s*")


def plain_name(column: str) -> str:
    return re.sub(r"[\W_]+", "_", column.casefold()).strip("_")


def read_records(path: Path, is_header: IsHeader, wanted: str) -> Iterator[Record]:
    """`is_header` finds a table's header below any title; `wanted` says what it looks for."""
    for place, values in read_objects(path, is_header, wanted):
        wrapped = _wrapped(values) if place == str(path) else None
        for number, record in enumerate(wrapped or (), 1):
            yield named(f"{place}, record {number}", _pairs(place, record))
        if not wrapped:
            yield named(place, list(values.items()))


def read_objects(path: Path, is_header: IsHeader, wanted: str) -> Iterator[Record]:
    """As `read_records`, but JSON objects keep their own keys, and none is unwrapped."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise DataError(f"{path} is a workbook. Save its sheet as CSV.")
    if path.suffix.lower() in (".parquet", ".arrow"):
        raise DataError(f"{path} is not a text file. Save its rows as JSON Lines.")
    text = storage.read_structured(path).lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise DataError(f"{path} is empty.")
    is_json = text.lstrip()[0] in "[{" and path.suffix.lower() not in (".csv", ".tsv")
    if is_json or path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return _json_objects(path, text)
    return _table_records(path, text, is_header, wanted)


def named(place: str, pairs: list[tuple[str, Any]]) -> Record:
    values: dict[str, Any] = {}
    for column, value in pairs:
        name = plain_name(column)
        if name and name not in values:
            values[name] = value
        elif name and values[name] != value:
            raise DataError(f"{place}: two columns are named {name!r}, and they differ. Keep one.")
    return place, values


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    repeats = [(key, value) for key, value in pairs if value is not values[key]]  # NaN != NaN
    if clash := [key for key, value in repeats if values[key] != value]:
        raise ValueError(f"the key {clash[0]!r} stands twice in one object")
    return values


def _json_objects(path: Path, text: str) -> Iterator[Record]:
    decoder, position, line = json.JSONDecoder(object_pairs_hook=_unique), 0, 1
    while (start := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as problem:
            raise DataError(f"{path}, line {problem.lineno}: not JSON ({problem.msg}).") from None
        except (ValueError, RecursionError) as problem:
            raise DataError(f"{path}, line {line}: {problem}.") from None
        is_whole = _SPACE.fullmatch(text, 0, start) and _SPACE.fullmatch(text, position)
        placed = {str(path) if is_whole else f"{path}, line {line}": value}
        if isinstance(value, list):
            placed = {f"{path}, record {n}": record for n, record in enumerate(value, 1)}
        yield from ((place, dict(_pairs(place, record))) for place, record in placed.items())
        line += text.count("\n", start, position)


def _pairs(place: str, record: Any) -> list[tuple[str, Any]]:
    if not isinstance(record, dict):
        raise DataError(f"{place}: expected an object, not {json.dumps(record)[:40]}.")
    return list(record.items())


def _wrapped(value: dict[str, Any]) -> list[Any] | None:
    """The records in a wrapper such as {"data": [...]}."""
    lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    return lists[0] if len(lists) == 1 else None


def _table_records(path: Path, text: str, is_header: IsHeader, wanted: str) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    for delimiter in ",;\t|":
        lines = io.StringIO(text, newline=None)
        for number, line in enumerate(itertools.islice(lines, _HEADER_WITHIN), 1):
            header = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            if is_header([plain_name(column) for column in header]):
                return _body(path, lines, delimiter, header, number)
    first = text.strip().splitlines()[0][:120]
    raise DataError(f"{path} has no header row with {wanted}. It begins: {first}")


def _body(
    path: Path, lines: io.StringIO, delimiter: str, header: list[str], number: int
) -> Iterator[Record]:
    # Strict parsing catches a quote that is never closed, but not padding after a closed one.
    unpadded = (re.sub(rf'(?<=[^"]") +(?={re.escape(delimiter)}|$)', "", line) for line in lines)
    rows = csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        number += 1
        place = f"{path}, row {number}"
        try:
            cells = next(rows, None)
        except csv.Error as problem:
            raise DataError(f"{place}: a quotation mark is out of place ({problem}).") from None
        if cells is None:
            return
        if any(cell.strip() for cell in cells[len(header) :]):
            raise DataError(
                f"{place} has {len(cells)} cells and the header has {len(header)}. "
                f"Put quotes around a text that holds {delimiter!r}."
            )
        if any(cell.strip() for cell in cells) and cells != header:
            yield named(place, list(zip(header, cells, strict=False)))
