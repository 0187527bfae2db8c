"""Objects from JSON lines, JSON or CSV, one at a time. A bad row does not stop the rest."""

import csv
import itertools
import json
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from nesy_reason.errors import DataError

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50  # lines
_LONGEST_CELL = 200  # lines
_NO_DATA = re.compile(r"[\s\x1a\ufeff]*(?:```[\w-]*\s*)?")
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")


class Row(NamedTuple):
    line: int
    """Where it begins; in a JSON document, its number."""
    values: dict[str, Any]
    fault: str | None = None


class Sheet(NamedTuple):
    rows: Iterator[Row]
    delimiter: str | None = None
    """`None` for JSON."""
    columns: tuple[str, ...] = ()


def read_sheet(lines: Iterable[str], name: str, is_wanted: Callable[[str], bool]) -> Sheet:
    """A table's header is the first row with a wanted column. Raises `DataError`."""
    if name.lower().endswith(_WORKBOOKS):
        raise DataError(f"{name} is a workbook. Save its sheet as CSV.")
    numbered = itertools.dropwhile(lambda pair: _NO_DATA.fullmatch(pair[1]), enumerate(lines, 1))
    if (first := next(numbered, None)) is None:
        raise DataError(f"{name} is empty.")
    start = first[1].strip("\ufeff \t")
    rest = itertools.chain([(first[0], first[1].lstrip("\ufeff"))], numbered)
    if name.lower().endswith((".csv", ".tsv")) or not (start[0] in "[{" or ".json" in name.lower()):
        return _table(rest, name, is_wanted)
    is_one_a_line = name.lower().endswith((".jsonl", ".ndjson")) or start.rstrip(",").endswith("}")
    if start == "{" or start[0] == "[" or not is_one_a_line:
        return Sheet(_document(rest, name))
    return Sheet(_json_line(*pair) for pair in rest if not _NO_DATA.fullmatch(pair[1]))


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if values.setdefault(key, value) is not value and values[key] != value:
            raise ValueError(f"{key!r} stands twice, with two values")
    return values


JSON = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_unique)


def _object(place: int, value: Any) -> Row:
    return (
        Row(place, value) if isinstance(value, dict) else Row(place, {}, "This is no JSON object.")
    )


def _json_line(line: int, text: str) -> Row:
    try:
        return _object(line, JSON.decode(text.strip("\ufeff\x1a \t\xa0,")))
    except (ValueError, RecursionError) as problem:
        return Row(line, {}, f"This is not JSON: {getattr(problem, 'msg', problem)}.")


def _document(lines: Iterator[tuple[int, str]], name: str) -> Iterator[Row]:
    """A list of objects, or objects one after another, each over several lines."""
    text = "\n".join("" if _NO_DATA.fullmatch(line) else line for _, line in lines).strip()
    found: list[Any] = []
    try:
        while text.strip():
            value, end = JSON.raw_decode(text, len(text) - len(text.lstrip()))
            found += value if isinstance(value, list) else [value]
            text = "\n" * text.count("\n", 0, end) + text[end:]
    except (ValueError, RecursionError) as problem:
        raise DataError(f"{name} is not JSON: {problem}.") from None
    return itertools.starmap(_object, enumerate(found, 1))


def _cells(lines: Iterable[str], delimiter: str) -> list[str]:
    """Raises `csv.Error`. Strict parsing catches an open quote, but also padding after a quote."""
    text = re.sub(rf'(?<=[^"]") +(?={re.escape(delimiter)}|$)', "", "\n".join(lines))
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True, strict=True), [])
    return [cell.strip() for cell in cells]


def _table(lines: Iterator[tuple[int, str]], name: str, is_wanted: Callable[[str], bool]) -> Sheet:
    seen = []
    for _, line in itertools.islice(lines, _HEADER_WITHIN):
        seen.append(line)
        splits = {
            d: next(csv.reader([line], delimiter=d, skipinitialspace=True), []) for d in _DELIMITERS
        }
        wanted = {d: sum(map(is_wanted, cells)) for d, cells in splits.items()}
        if wanted[delimiter := max(wanted, key=wanted.__getitem__)]:
            header = [cell.strip() for cell in splits[delimiter]]
            return Sheet(_body(lines, delimiter, header), delimiter, tuple(filter(None, header)))
    raise DataError(
        f"{name} has no header row that names an input of the policy. It begins: {seen[0][:120]}"
    )


def _body(lines: Iterator[tuple[int, str]], delimiter: str, header: list[str]) -> Iterator[Row]:
    put_back: deque[tuple[int, str]] = deque()

    def following() -> tuple[int, str] | None:
        return put_back.popleft() if put_back else next(lines, None)

    while first := following():
        if _NO_DATA.fullmatch(first[1]):
            continue
        taken, cells = [first], None
        while cells is None:
            try:
                cells = _cells((text for _, text in taken), delimiter)
            except csv.Error as problem:
                goes_on = "end of data" in str(problem) and len(taken) < _LONGEST_CELL
                if not goes_on or not (more := following()):
                    break
                taken.append(more)
        if cells is None:  # the lines that an open quote took in are rows of their own
            put_back.extendleft(reversed(taken[1:]))
            yield Row(first[0], {}, "A quotation mark is out of place, or never closed.")
        elif any(cells) and cells != header:
            yield _row(first[0], header, cells, delimiter)


def _row(line: int, header: list[str], cells: list[str], delimiter: str) -> Row:
    if any(cells[len(header) :]):
        fix = f"Put quotes around a value that holds {delimiter!r}."
        return Row(line, {}, f"It has {len(cells)} cells, and the header {len(header)}. {fix}")
    try:
        return Row(line, _unique([pair for pair in zip(header, cells, strict=False) if pair[0]]))
    except ValueError as problem:
        return Row(line, {}, f"The column {problem}.")
