"""One value of a record, as Python, JSON or a spreadsheet gives it. What has two readings fails."""

import contextlib
import enum
import json
import math
import numbers
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time
from decimal import Decimal
from fractions import Fraction
from typing import Any

from nesy_reason.english import literals
from nesy_reason.english.inputs import TRUTHS
from nesy_reason.errors import require_choice
from nesy_reason.logic.typed.residue import Known, exact
from nesy_reason.logic.typed.signature import nearest
from nesy_reason.logic.typed.types import BOOL, DATE, INT, NUMBER, TIME, ValueType

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|USD|EUR|GBP|CHF)"
_AMOUNT = re.compile(
    rf"""(?P<bracket>\()? (?P<sign>[-+]?) \s* {_CURRENCY}? \s* (?P<late_sign>-?)
    (?P<digits>[\d.,'’\s]*\d\.?) (?P<exponent>[eE][-+]?\d{{1,2}})? \s* {_CURRENCY}?
    (?P<last_sign>-?) (?(bracket)\))""",
    re.VERBOSE,
)
_ONE_GROUP = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,'’\s])\d{2,3})*(?:[.,'’\s]\d{3})")
_CLOCK = re.compile(
    r"(?:^|T|,?\s+)(?P<clock>\d\d?:\d\d)(?::\d\d(?:[.,]\d+)?)?\s*(?P<half>[ap]\.?m\.?)?"
    r"\s*(?P<zone>Z|UTC|[-+]\d\d:?\d\d)?$",
    re.IGNORECASE,
)
_IN_NUMBERS = re.compile(r"(\d{1,4})[-/.] ?(\d\d?)[-/.] ?(\d{1,4})")
_NAMED_MONTH_SHORT_YEAR = re.compile(r"(?P<day>\d\d?)-(?P<month>[A-Za-z]{3,9})-(?P<year>\d\d)")
_WITH_YEAR_LAST = re.compile(r"\b(\d\d?)[-/.](\d\d?)[-/.]\d{4}\b")


class UnreadableError(Exception):
    """Its argument goes on from the value: "is not a number"."""


@dataclass(frozen=True)
class Conventions:
    """How a file writes what could be read in two ways. `None` is not known."""

    decimal: str | None = None
    dates: str | None = None
    may_group_with_point: bool = False
    """Whether the file looks as if it came from where 1.234 is over a thousand."""

    def __post_init__(self) -> None:
        require_choice("decimal mark", self.decimal or ".", (".", ","))
        require_choice("order of dates", self.dates or "dmy", ("dmy", "mdy"))


def plain_name(text: str) -> str:
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def date_order(texts: Iterable[str]) -> str | None:
    """The order that a file's dates show, if some have a day over 12 and none disagrees."""
    dates = (found for text in texts for found in _WITH_YEAR_LAST.findall(text))
    pairs = [(int(first), int(second)) for first, second in dates]
    orders = {"dmy" if a > b else "mdy" for a, b in pairs if min(a, b) <= 12 < max(a, b)}
    return orders.pop() if len(orders) == 1 else None


def is_missing(given: Any) -> bool:
    """pandas has NaN and NaT for an empty cell."""
    if isinstance(given, str):
        return not given.strip()
    is_nan = isinstance(given, float) and math.isnan(given)
    return given is None or is_nan or type(given).__name__ in ("NaTType", "NAType")


def quoted(given: Any) -> str:
    text = repr(given) if isinstance(given, str) else json.dumps(given, default=str)
    return text if len(text) <= 60 else f"{text[:57]}..."


def read_value(given: Any, kind: ValueType, conventions: Conventions) -> Known:
    """Raises `UnreadableError`."""
    if type(given) is int and kind in (INT, NUMBER):
        return exact(given)
    given = given.value if isinstance(given, enum.Enum) else given
    given = given.strip() if isinstance(given, str) else given
    with contextlib.suppress(ValueError, OverflowError):
        if kind is BOOL:
            return kind.parse(_truth(given))
        if kind.is_numeric:
            return kind.parse(_numeral(given, kind, conventions))
        if kind in (DATE, TIME):
            return kind.parse(_moment(given, kind, conventions))
        return _member(given, kind)
    near = "" if kind.is_numeric else nearest(str(given), kind.schema.get("enum", ()))
    raise UnreadableError(f"is not {kind.described}.{near}")


def _truth(given: Any) -> str:
    text = str(given).casefold()
    return str(TRUTHS.get(text.removesuffix(".0"), text))


def _member(given: Any, kind: ValueType) -> Known:
    """A spreadsheet may have Basic Economy for basic_economy, and YAML has False for no."""
    if isinstance(given, list | dict):
        raise ValueError(given)
    try:
        return kind.parse(str(given))
    except ValueError:
        (name,) = (m for m in kind.schema["enum"] if plain_name(m) == plain_name(str(given)))
        return kind.parse(name)


def _numeral(given: Any, kind: ValueType, conventions: Conventions) -> str:
    if isinstance(given, bool) or not isinstance(given, str | Decimal | numbers.Real):
        raise ValueError(given)
    if not isinstance(given, str):  # a float means the digits that it prints as
        return str(given) if isinstance(given, Fraction) else f"{Decimal(str(given)):f}"
    if given.endswith("%"):
        raise UnreadableError(
            "could be a share of 100 or of 1. Give the number that the rules use."
        )
    if not (found := _AMOUNT.fullmatch(given.replace("−", "-"))):
        return given
    signs = [found[name] for name in ("bracket", "sign", "late_sign", "last_sign") if found[name]]
    if signs[1:]:
        raise ValueError(given)
    digits = found["digits"].strip()
    whole, _, places = digits.partition(_decimal_mark(digits, given, kind, conventions))
    if _GROUPED.fullmatch(whole):
        whole = re.sub(r"\D", "", whole)
    return f"{'-' if signs and signs != ['+'] else ''}{whole}.{places}{found['exponent'] or ''}"


def _decimal_mark(digits: str, given: str, kind: ValueType, conventions: Conventions) -> str:
    if conventions.decimal:
        return conventions.decimal
    marks = re.findall(r"[.,]", digits) or ["."]
    last, other = marks[-1], ".,".replace(marks[-1], "")
    if not _ONE_GROUP.fullmatch(digits):
        return other if marks.count(last) > 1 else last
    if last == "." and not conventions.may_group_with_point:
        return "."
    is_whole = kind.sort == "Int" and not digits.endswith("000")
    if is_whole or (last == "," and re.search("[$£]", given)):
        return other
    raise UnreadableError(
        f"could be {digits.replace(last, '')} or {digits.replace(last, '.')}. "
        "Write it with no separator, or name the decimal mark: --decimal . or --decimal ,"
    )


def _moment(given: Any, kind: ValueType, conventions: Conventions) -> str:
    """A time is to the minute, so seconds are left off."""
    text = given.isoformat() if isinstance(given, date | time) else str(given)
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):
        raise UnreadableError("looks like a spreadsheet's count of days. Format it as a date.")
    clock = None
    if found := _CLOCK.search(text):
        if found["zone"]:
            raise UnreadableError("has a time zone. Give the time in the policy's zone, with none.")
        text, clock = (
            text[: found.start()],
            literals.time_of(found["clock"] + (found["half"] or "")),
        )
        if clock is None:
            raise ValueError(given)
    if kind is DATE:
        if clock and clock != time():
            raise UnreadableError("has a time of day, where the policy takes a date. Leave it off.")
        return _day(text, conventions).isoformat()
    if clock is None:
        raise UnreadableError(f"has no time of day. Give {kind.described}.")
    return f"{datetime.combine(_day(text, conventions), clock)}" if text else f"{clock}"


def _whole_year(short: int) -> int:
    """Only where Excel, which turns the century at 30, and POSIX, at 69, agree."""
    if short in range(30, 69):
        raise UnreadableError("has a short year that fits two centuries. Write all four digits.")
    return short + (2000 if short < 30 else 1900)


def _day(text: str, conventions: Conventions) -> date:
    if re.fullmatch(r"\d{8}", text):
        return date.fromisoformat(text)
    if short := _NAMED_MONTH_SHORT_YEAR.fullmatch(text):
        text = f"{short['day']} {short['month']} {_whole_year(int(short['year']))}"
    if not (found := _IN_NUMBERS.fullmatch(text)):
        if not (day := literals.day_of(text)) or day.year is None:
            raise ValueError(text)
        return date(day.year, day.month, day.day)
    first, second, third = map(int, found.groups())
    if len(found[1]) == 4:
        return date(first, second, third)
    if len(found[3]) != 4:
        raise UnreadableError("has a short year. Write all four digits, as in 2026-03-01.")
    order = conventions.dates or ("dmy" if first >= second else "mdy")
    if not conventions.dates and literals.is_ambiguous_date(f"{first}/{second}/{third}"):
        raise UnreadableError(
            "could have the day or the month first. "
            "Write it as 2026-03-01, or say which: --dates dmy or --dates mdy."
        )
    return date(third, second, first) if order == "dmy" else date(third, first, second)
