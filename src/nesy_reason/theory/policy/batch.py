"""Decide a file of cases, row by row, and write a row of results for each."""

import csv
import itertools
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TextIO

from pydantic_core import to_jsonable_python

from nesy_reason.core.diagnostics import Status, error
from nesy_reason.core.result import Result
from nesy_reason.core.values import equations, spelled, to_json
from nesy_reason.errors import DataError, UsageError
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.signature import nearest
from nesy_reason.runtime.terminal import inert, printable, printable_json
from nesy_reason.theory.policy import sheets
from nesy_reason.theory.policy.cells import Conventions, date_order, plain_name
from nesy_reason.theory.policy.core import Policy
from nesy_reason.theory.policy.records import APPLIED
from nesy_reason.theory.policy.sheets import Row

_ROWS_AHEAD = 1000
_NO_VALUE = frozenset(("null", "n/a", "#n/a", "na", "nan"))
"""What databases and spreadsheets write in a cell that has nothing."""


class Decided(NamedTuple):
    line: int
    carried: dict[str, Any]
    """The columns that are no inputs, such as an id."""
    result: Result


@dataclass
class Batch:
    policy: Policy
    query: str | None
    """`None` if each row has its own."""
    conventions: Conventions = field(default_factory=Conventions)
    keep: Collection[str] = ()
    """Columns to carry through, however much they look like an input."""

    def __post_init__(self) -> None:
        inputs = self.policy._inputs
        self._exact = set(inputs.keys)
        self._keys = {plain_name(key): key for key in (*inputs.attributes, *inputs.keys)}
        self.items: tuple[str, ...] = ()
        """The values that the query asks for."""
        if self.query is not None:
            self.items = self.policy._decider().queries(self.query)[0].written
        self.is_table = False
        self.carried: list[str] = []
        """A table's columns that are no inputs."""

    def open(self, lines: Iterable[str], name: str, *, may_read_ahead: bool) -> Iterator[Decided]:
        """Raises `DataError` for what is wrong with the whole file."""
        sheet = sheets.read_sheet(lines, name, lambda column: self._key(column) is not None)
        self.is_table = sheet.delimiter is not None
        if self.is_table:
            self.conventions = replace(
                self.conventions, may_group_with_point=sheet.delimiter == ";"
            )
            try:
                self.carried = list(self._split(dict.fromkeys(sheet.columns))[1])
            except UsageError as mistake:
                raise DataError(f"{name}: {mistake}") from None
        first = list(itertools.islice(sheet.rows, _ROWS_AHEAD if may_read_ahead else 0))
        if not self.conventions.dates:
            pairs = (pair for row in first for pair in row.values.items())
            order = date_order(
                str(value) for key, value in pairs if key == "record" or self._key(key)
            )
            self.conventions = replace(self.conventions, dates=order)
        return map(self._decide, itertools.chain(first, sheet.rows))

    def _key(self, column: str) -> str | None:
        """The key of a record that a column stands for: `Cabin Class` is `cabin_class`."""
        if column in self.keep:
            return None
        if applied := APPLIED.fullmatch(column):
            symbol = self.policy._inputs.symbols.get(self._key(applied[1]) or "")
            return f"{symbol.name}({applied[2]})" if symbol and symbol.parameters else None
        return column if column in self._exact else self._keys.get(plain_name(column))

    def _split(self, values: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
        """The record, and what is only carried through."""
        if isinstance(values.get("record"), dict) and "record" not in self._exact:
            return values["record"], {
                key: values[key] for key in ("id", *self.keep) if key in values
            }
        record: dict[str, Any] = {}
        carried = {}
        for column, value in values.items():
            if (key := self._key(column)) is None:
                carried[column] = value
            elif record.setdefault(key, value) is not value and record[key] != value:
                raise UsageError(f"{key} is given twice, with two values.")
        absent = [key for key in self._keys.values() if key not in record]
        for column in (each for each in carried if each not in (*self.keep, "id", "query")):
            is_concluded = column in self.policy._inputs.signature.symbols
            if not is_concluded and (near := nearest(re.sub(r"\s*\(.*", "", column), absent)):
                fix = f"Rename it, or carry it through with --keep {column!r}."
                raise UsageError(f"{column!r} is not an input of this policy.{near} {fix}")
        return record, carried

    def _decide(self, row: Row) -> Decided:
        carried = {key: value for key, value in row.values.items() if self._key(key) is None}
        try:
            if row.fault:
                raise UsageError(row.fault)
            record, carried = self._split(row.values)
            if self.is_table:
                record = {key: self._cell(key, text) for key, text in record.items()}
            if not (query := self.query or row.values.get("query")):
                raise UsageError('There is no query. Give one, such as --query "find total".')
            result = self.policy._decide(record, query, self.conventions)
        except UsageError as mistake:
            finding = error("bad-record", str(mistake))
            result = Result(status=Status.INVALID, language="typed", diagnostics=(finding,))
        return Decided(row.line, carried, result)

    def _cell(self, key: str, text: str) -> Any:
        """A list is JSON, or its names with | between them, or `none`."""
        inputs = self.policy._inputs
        if text.startswith(("[", "{")):
            try:
                return sheets.JSON.decode(text)
            except (ValueError, RecursionError) as problem:
                raise UsageError(
                    f"{key} is not JSON: {getattr(problem, 'msg', problem)}."
                ) from None
        if text.lower() in _NO_VALUE and n.Text(plain_name(text)) not in inputs.signature.members:
            return None
        if key in inputs.attributes and text:
            return [] if text.lower() == "none" else re.split(r"\s*[|,;]\s*", text)
        return text


def summary(decided: Decided) -> dict[str, Any]:
    """A result without its program and proof."""
    result = decided.result
    fields = {
        "status": result.status,
        "answer": result.answer,
        "choice": result.choice,
        "values": to_json(result.values),
        "depends_on": result.depends_on,
        "assumptions": [step.derived or step.statement for step in result.assumptions],
        "notes": [found.message for found in result.diagnostics if found.severity != "error"],
        "error": " ".join(
            found.message for found in result.diagnostics if found.severity == "error"
        ),
    }
    return {name: value for name, value in fields.items() if value not in (None, "", (), [], {})}


def _beside(carried: dict[str, Any], own: Collection[str]) -> dict[str, Any]:
    return {f"given_{key}" if key in own else key: value for key, value in carried.items()}


Writer = Callable[[Decided], None]


def json_writer(out: TextIO, batch: Batch, *, is_full: bool = False) -> Writer:
    own = {"line", "error", "notes", *Result.model_fields}

    def write(decided: Decided) -> None:
        fields = decided.result.model_dump(mode="json") if is_full else summary(decided)
        carried = to_jsonable_python(
            _beside(decided.carried, own), fallback=str, inf_nan_mode="null"
        )
        line = json.dumps({"line": decided.line, **carried, **fields}, ensure_ascii=False)
        print(printable_json(line), file=out, flush=True)

    return write


def csv_writer(out: TextIO, batch: Batch) -> Writer:
    own = ["status", "answer", *batch.items, "depends_on", "assumptions", "notes", "error"]
    carried = batch.carried if batch.is_table else ["id", *batch.keep]
    table = csv.writer(out, lineterminator="\n")
    table.writerow(map(_text, ["line", *_beside(dict.fromkeys(carried), {"line", *own}), *own]))

    def write(decided: Decided) -> None:
        result, fields = decided.result, summary(decided)
        unlisted = {} if batch.items else result.values
        answer = str(result.answer) if result.answer is not None else result.choice
        values = (result.values.get(item) for item in batch.items)
        lists = ("; ".join(fields.get(name, ())) for name in ("depends_on", "assumptions", "notes"))
        cells = [decided.line, *map(decided.carried.get, carried), result.status]
        cells += [answer or equations(unlisted), *values, *lists, fields.get("error")]
        table.writerow(map(_text, cells))
        out.flush()

    return write


def _text(value: Any) -> str:
    """A negative number stays a number. Other text must not become a formula."""
    text = "" if value is None else printable(spelled(value))
    if re.fullmatch(r"-?\d+/\d+", text) and not isinstance(value, str):
        return f"'{text}"  # a spreadsheet would take 1/3 for a date
    return text if re.fullmatch(r"-\d+(?:\.\d+)?", text) else inert(text)


def text_writer(out: TextIO, batch: Batch) -> Writer:
    def write(decided: Decided) -> None:
        name = f" ({decided.carried['id']})" if "id" in decided.carried else ""
        print(printable(f"Line {decided.line}{name}: {decided.result.explain()}\n"), file=out)

    return write
