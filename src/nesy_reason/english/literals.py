"""Numbers, dates and times as people write them in an answer."""

import contextlib
import re
from datetime import date, datetime, time
from fractions import Fraction
from typing import NamedTuple

_MONTHS = (
    "january february march april may june july august september october november december".split()
)
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve".split()
_NUMBER = re.compile(
    r"""(?P<sign>[-+]?) \s* (?:[A-Z]{0,3}[$€£¥₹] | (?:USD|EUR|GBP))? \s* (?P<late_sign>-?)
    (?: (?P<grouped>[1-9]\d{0,2}(?:[,' ]\d{3})+(?:\.\d+)?)
      | (?P<plain>\d+/0*[1-9]\d* | (?:\d+(?:[.,]\d+)?|\.\d+)(?:[eE][-+]?\d{1,3})?) )
    \s* (?P<unit>(?:[^\W\d]|[%°$€£])[^\d,;|]*)?""",
    re.VERBOSE,
)
_TIME = re.compile(r"(\d{1,2})(?::(\d\d))?(?::00)?\s*(?:([ap])\.?m\.?)?", re.IGNORECASE)
_SLASHED_DATE = re.compile(r"(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})")
_NOBODY = re.compile(r"none(?: of them)?|nobody|no one|nothing", re.IGNORECASE)
_LONGEST = 200


class Number(NamedTuple):
    readings: tuple[Fraction, ...]
    """As written; and for 25% or 2 million, also multiplied out."""
    places: int
    """The decimal places that are written."""


class Day(NamedTuple):
    year: int | None
    month: int
    day: int


def number_of(text: str) -> Number | None:
    """The number that the whole text spells, with any currency or unit: "$1,250.50", "8 miles"."""
    text = text.strip().rstrip(".").replace("−", "-")
    if text.lower() in _SMALL:
        return Number((Fraction(_SMALL.index(text.lower())),), 0)
    found = _NUMBER.fullmatch(text) if len(text) <= _LONGEST else None
    if not found or time_of(text) or day_of(text):
        return None
    digits = found["plain"].replace(",", ".") if found["plain"] else found["grouped"]
    number = Fraction(re.sub(r"[,' ]", "", digits))
    if "-" in found["sign"] + found["late_sign"]:
        number = -number
    unit = next(iter((found["unit"] or "").lower().split()), "")
    scale = Fraction(1, 100) if unit in ("%", "percent") else _SCALES.get(unit)
    places = len(digits.partition(".")[2])
    return Number((number, number * scale) if scale else (number,), places)


def only_number_in(sentence: str) -> str | None:
    """The 18 of "She makes $18 a day", if it has no other number."""
    numbers = re.findall(r"(?<![\w.])-?[$€£]?\d(?:[\d,./:]*\d)?%?", sentence)
    return numbers[0] if len(numbers) == 1 else None


def month_of(word: str) -> int | None:
    start = word.lower().strip(". ")
    months = (n for n, name in enumerate(_MONTHS, 1) if len(start) > 2 and name.startswith(start))
    return next(months, None)


def day_of(text: str) -> Day | None:
    """Such as 2026-03-01, "1 March 2026", "Aug 20th" or 25/12/2026."""
    text = text.strip().rstrip(".")
    if found := re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T]00:00(?::00)?)?", text):
        return _real_day(*map(int, found.groups()))
    if found := _SLASHED_DATE.fullmatch(text):
        month, day = sorted(map(int, found.groups()[:2]))
        return None if is_ambiguous_date(text) else _real_day(int(found[3]), month, day)
    bare = re.sub(r"(?i)(?<=\d)(?:st|nd|rd|th)\b|\b(?:on|the|of|\w+day)\b", "", text)
    words = re.findall(r"\w+", bare)
    months = [number for word in words if (number := month_of(word))]
    days = [int(word) for word in words if re.fullmatch(r"\d\d?", word)]
    years = [int(word) for word in words if re.fullmatch(r"\d{4}", word)]
    if len(months) == len(days) == 1 and len(words) == 2 + len(years[:1]):
        return _real_day(next(iter(years), None), months[0], days[0])
    return None


def is_ambiguous_date(text: str) -> bool:
    """Whether the day and the month could change places, as in 01/02/2024."""
    found = _SLASHED_DATE.fullmatch(text.strip())
    if found is None:
        return False
    first, second = int(found[1]), int(found[2])
    return first != second and max(first, second) <= len(_MONTHS)


def _real_day(year: int | None, month: int, day: int) -> Day | None:
    leap_year = 2000
    with contextlib.suppress(ValueError):
        date(year or leap_year, month, day)
        return Day(year, month, day)
    return None


def time_of(text: str) -> time | None:
    """Such as 14:30, "2:30 pm" or "8am"."""
    found = _TIME.fullmatch(text.strip())
    if not found or not (found[2] or found[3]):
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3] and hour <= 12:
        hour = hour % 12 + (12 if found[3].lower() == "p" else 0)
    return time(hour, minute) if hour < 24 and minute < 60 else None


def moment_of(text: str) -> datetime | None:
    """A whole date and then a time."""
    found = re.fullmatch(r"(.+?\d)(?:T|,? (?:at )?)(\d{1,2}(?::\d\d|\s*[ap]).*)", text.strip())
    day, clock = (day_of(found[1]), time_of(found[2])) if found else (None, None)
    if day is None or day.year is None or clock is None:
        return None
    return datetime.combine(date(day.year, day.month, day.day), clock)


def members_of(text: str) -> list[str]:
    """The items of "Ada, Bo and Cy"; none for "nobody"."""
    if _NOBODY.fullmatch(text.strip(". ")):
        return []
    return [part for part in re.split(r"\s*(?:[,;]? and |[,;\n])\s*", text.strip()) if part]


def without_article(name: str) -> str:
    return re.sub(r"(?i)^(?:the|an?)[ _]+(?=\w\w)", "", name.strip())
