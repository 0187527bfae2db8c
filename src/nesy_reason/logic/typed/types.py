"""The types of values: how each is read, held, given back and described in JSON Schema."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.core.values import NO_DAY, exact_decimal, to_json
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.calendar import EPOCH, MINUTES_A_DAY
from nesy_reason.logic.typed.residue import Known, Sort, Value

_MIDNIGHT = datetime.combine(EPOCH, time())
_MINUTE = timedelta(minutes=1)
_NUMERAL = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,2})?|-?\d+/[1-9]\d*")
_DAY = r"(\d{4})-(\d\d?)-(\d\d?)"
_INSTANT = re.compile(rf"(?:{_DAY}[T ])?(\d\d?):(\d\d)(?::00(?:\.0+)?)?")


class MistakeError(Exception):
    """What makes a program invalid, in words that say how to repair it."""

    def __init__(self, code: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.line = code, message, line

    def at(self, line: int | None) -> Diagnostic:
        return error(self.code, self.message, self.line or line)


@dataclass(frozen=True, eq=False)
class ValueType:
    name: str
    sort: Sort
    family: str
    """Values can be compared only within a family."""
    described: str
    parse: Callable[[str], Known]
    """From its plain text. Raises `ValueError`."""
    shown: Callable[[Any], Any]
    """As a result gives it."""
    schema: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_numeric(self) -> bool:
        return self.family == "number"

    def holds(self, value: Value) -> Value:
        """Whether a value of its family is one of its own."""
        return r.is_whole(value) if self.sort == "Int" else True


def _parse_bool(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise ValueError(text)
    return text.lower() == "true"


def _parse_number(text: str) -> int | Fraction:
    if not _NUMERAL.fullmatch(text):
        raise ValueError(text)
    return r.exact(Fraction(text))


def _parse_int(text: str) -> int:
    if not isinstance(number := _parse_number(text), int):
        raise ValueError(text)
    return number


def _parse_date(text: str) -> int:
    if not (found := re.fullmatch(_DAY, text)):
        raise ValueError(text)
    return (date(*map(int, found.groups())) - EPOCH).days


def _parse_time(text: str) -> int:
    if not (found := _INSTANT.fullmatch(text)):
        raise ValueError(text)
    day = date(*map(int, found.groups()[:3])) if found[1] else NO_DAY
    return (datetime.combine(day, time(int(found[4]), int(found[5]))) - _MIDNIGHT) // _MINUTE


BOOL = ValueType("Bool", "Bool", "Bool", "true or false", _parse_bool, bool, {"type": "boolean"})
INT = ValueType("Int", "Int", "number", "a whole number", _parse_int, int, {"type": "integer"})
NUMBER = ValueType(
    "Number", "Real", "number", "a number", _parse_number, exact_decimal, {"type": "number"}
)
DATE = ValueType(
    "Date",
    "Int",
    "Date",
    "a date, such as 2026-03-01",
    _parse_date,
    lambda days: EPOCH + timedelta(days),
    {"type": "string", "format": "date"},
)
TIME = ValueType(
    "Time",
    "Int",
    "Time",
    "a time to the minute, such as 2026-03-01 14:30",
    _parse_time,
    lambda minutes: _MIDNIGHT + minutes * _MINUTE,
    {"type": "string", "pattern": f"^{_INSTANT.pattern}$"},
)
PER_DAY = {DATE: 1, TIME: MINUTES_A_DAY}
BUILT_IN_TYPES = {each.name: each for each in (BOOL, INT, NUMBER, DATE, TIME)}


@dataclass(frozen=True, eq=False)
class Finite(ValueType):
    values: Sequence[Known] | None = None
    """Its members in order: numbers as they are, names by place. `None` until a case lists them."""

    @functools.cached_property
    def _set(self) -> frozenset[Known]:
        return frozenset(self.values or ())

    def holds(self, value: Value) -> Value:
        if self.values is None:
            return True
        if isinstance(self.values, range):
            start, stop = self.values.start, self.values.stop
            return r.all_of(r.is_whole(value), r.at_most(start, value), r.less(value, stop))
        if isinstance(value, r.Term):
            return r.any_of(*(r.equal(value, member) for member in self.values))
        return value in self._set


def _some_of(members: Sequence[Any]) -> str:
    return ", ".join(map(str, members[:25])) + (", ..." if members[25:] else "") or "no members"


def named_type(name: str, members: Sequence[str] | None) -> Finite:
    places = {member: place for place, member in enumerate(members or ())}

    def parse(text: str) -> int:
        if text not in places:
            raise ValueError(text)
        return places[text]

    names = list(places)
    described = f"a member of {name}" + ("" if members is None else f" ({_some_of(names)})")
    schema = {"type": "string"} | ({} if members is None else {"enum": names})
    values = None if members is None else range(len(names))
    return Finite(
        name, "Int", f"finite {name}", described, parse, names.__getitem__, schema, values
    )


def numeric_type(name: str, members: Sequence[int | Fraction]) -> Finite:
    schema: dict[str, Any]
    if isinstance(members, range):
        base, listed = INT, f"{members[0]}..{members[-1]}"
        schema = {"minimum": members[0], "maximum": members[-1]}
    else:
        base = INT if all(isinstance(member, int) for member in members) else NUMBER
        shown = list(map(base.shown, members))
        listed, schema = _some_of(shown), {"enum": to_json(shown)}

    def parse(text: str) -> Known:
        if (number := base.parse(text)) not in members:
            raise ValueError(text)
        return number

    described, schema = f"a member of {name} ({listed})", {**base.schema, **schema}
    return Finite(name, base.sort, base.family, described, parse, base.shown, schema, members)
