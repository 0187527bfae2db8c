"""The numbers, dates and times that a sentence holds, and the ways that code may write them."""

import functools
import re
from dataclasses import dataclass
from datetime import time
from fractions import Fraction

from nesy_reason.english import literals
from nesy_reason.english import words as english
from nesy_reason.english.units import NUMBER_WORDS, SCALES, conversions

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,?\ \d{4}\b)?"
_WORD = "|".join(sorted([*NUMBER_WORDS, *SCALES], key=len, reverse=True))
_QUANTITY = re.compile(
    rf"""(?P<date> \b\d{{4}}-\d\d?-\d\d?\b | \b\d\d?[/.]\d\d?[/.]\d{{4}}\b
        | \b{_DAY}(?:\ of)?\ {_MONTH}{_YEAR} | \b{_MONTH}\ (?:the\ )?{_DAY}(?![:.,]\d){_YEAR} )
    | (?P<time> \b\d\d?(?:[:.]\d\d)?\ ?[ap]\.?m\b | \b\d\d?:\d\d\b | \b(?:noon|midday|midnight)\b )
    | (?P<numeral> (?:\d+\ ?)?[½¼¾] | (?:\d+\ )?\d+/\d+
        | \d+(?:[.,'’]\d+|\ \d{{3}}\b)* | (?<!\w)\.\d+ )
      (?:\ ?(?P<scale>{"|".join(SCALES)}|k|bn)\b)?
    | (?P<words> \b(?:{_WORD})(?:(?:[ -]|\ and\ (?:a\ )?)(?:{_WORD}))*s?\b )""",
    re.VERBOSE | re.IGNORECASE,
)
_UNIT = re.compile(r"(?:st|nd|rd|th)?[ -]*(%|per ?cent|[$€£]|[^\W\d]+)", re.IGNORECASE)
_IS_PART = re.compile(r"half|quarter", re.IGNORECASE)
_PART_OF = re.compile(r"(?: of)? an?\b")  # "half an hour"
_MONEY = re.compile(r"[$€£¥₹]|dollars?|euros?|pounds?|usd|eur|gbp", re.IGNORECASE)
_FRACTION_SIGNS = {"½": "1/2", "¼": "1/4", "¾": "3/4"}
_SHORT_SCALES = {"k": 10**3, "bn": 10**9}
_ORDINAL_FRACTIONS = frozenset("third fourth fifth sixth eighth tenth".split())
_NEAR = 30  # characters
_LONGEST_NUMERAL = 100


@dataclass(frozen=True)
class Quantity:
    text: str
    start: int
    end: int
    values: frozenset[Fraction]
    """What it may be as a number; for a date or a time, each of its parts."""
    unit: str = ""
    """The word after it, `%`, or `money`."""
    day: literals.Day | None = None
    clock: time | None = None
    is_numeral: bool = True
    is_label: bool = False
    """Whether it names something, as in "Room 4", and measures nothing."""


@functools.lru_cache(maxsize=2048)
def quantities(sentence: str) -> tuple[Quantity, ...]:
    found = (match for match in _QUANTITY.finditer(sentence) if len(match[0]) < _LONGEST_NUMERAL)
    return tuple(_quantity(match, sentence) for match in found)


def _quantity(match: re.Match[str], sentence: str) -> Quantity:
    place = match[0], match.start(), match.end()
    parts = {Fraction(digits) for digits in re.findall(r"\d+", match[0])}
    if match["date"]:
        day = literals.day_of(match[0])
        return Quantity(
            *place, frozenset(parts | {Fraction(n) for n in day or () if n}), "date", day
        )
    if match["time"]:
        clock = _clock(match[0])
        return Quantity(*place, frozenset(parts | _clock_values(clock)), "time", clock=clock)
    before, unit = sentence[max(match.start() - _NEAR, 0) : match.start()], _unit(sentence, match)
    if match["words"]:
        return Quantity(*place, _spelled(match[0].lower()), unit, is_numeral=False)
    scale = (match["scale"] or "").lower()
    written = _numeral(match["numeral"])
    values = written | {value * (SCALES | _SHORT_SCALES).get(scale, 1) for value in written}
    follows_name = re.search(r"(?:\b[A-Z]\w*\.? ?|[#_]|[^\W\d])$", before) is not None
    opens_sentence = " " not in before.strip()  # "Add 5 plums"
    is_label = follows_name and unit not in ("money", "%") and not (unit and opens_sentence)
    return Quantity(*place, frozenset(values), unit, is_label=is_label)


def _unit(sentence: str, match: re.Match[str]) -> str:
    part_of = _PART_OF.match(sentence, match.end()) if _IS_PART.search(match[0]) else None
    following = _UNIT.match(sentence, (part_of or match).end())
    word = following[1].lower() if following else ""
    if _MONEY.fullmatch(word) or _MONEY.fullmatch(
        sentence[max(match.start() - 2, 0) : match.start()].strip()[-1:]
    ):
        return "money"
    if word.replace(" ", "") == "percent":
        return "%"
    return "" if word in english.FUNCTION_WORDS else min(english.singulars(word), key=len)


def _numeral(text: str) -> set[Fraction]:
    """Each way to read it: 1,200 is twelve hundred, or in some countries one and a fifth."""
    for sign, fraction in _FRACTION_SIGNS.items():
        text = text.replace(sign, f" {fraction}")
    if "/" in text:
        *whole, top, bottom = map(Fraction, re.findall(r"\d+", text))
        return {top, bottom, *whole} | ({sum(whole) + top / bottom} if bottom else set())
    plain = re.sub("['’ ]", "", text)
    spellings = plain.replace(",", ""), plain.replace(".", "").replace(",", ".")
    is_english = re.fullmatch(r"\d*(?:,\d{3})*(?:\.\d+)?", plain)
    is_continental = re.fullmatch(r"\d+(?:\.\d{3})*(?:,\d+)?", plain)
    found = {
        Fraction(s) for s, fits in zip(spellings, (is_english, is_continental), strict=True) if fits
    }
    is_list = " " in text or not found  # "rooms 2 101", "1,2,3"
    return found | ({Fraction(part) for part in re.findall(r"\d+", text)} if is_list else set())


def _spelled(text: str) -> frozenset[Fraction]:
    """The number in words, and each of its words: "two and a half", "three quarters"."""
    said = [word.removesuffix("s") for word in re.findall(r"[a-z]+", text)]
    total = current = Fraction(0)
    each = set()
    for word, previous in zip(said, ["", *said], strict=False):
        value = Fraction((NUMBER_WORDS | SCALES).get(word, 0))
        each |= {value, 1 / value} if 0 < value < 1 else {value}
        if word in SCALES and value >= 1000:
            total, current = total + (current or 1) * value, Fraction(0)
        elif word in SCALES or (0 < value < 1 and previous in NUMBER_WORDS):
            current = (current or 1) * value
        else:
            current += value
        if word in _ORDINAL_FRACTIONS:  # "two thirds", and "the third"
            each |= {1 / value, NUMBER_WORDS.get(previous, 1) / value}
    return frozenset({total + current, *each} - {Fraction(0)})


def _clock(text: str) -> time | None:
    named = {"noon": time(12), "midday": time(12), "midnight": time(0)}
    return named.get(text.lower()) or literals.time_of(re.sub(r"(?<=\d)\.(?=\d)", ":", text))


def _clock_values(clock: time | None) -> set[Fraction]:
    """A time of day as hours, as minutes, or as 1430; in the morning or the afternoon."""
    if clock is None:
        return set()
    found = set()
    for hour in (clock.hour, clock.hour + 12, clock.hour + 24):
        minutes = Fraction(hour * 60 + clock.minute)
        found |= {Fraction(hour), minutes, minutes / 60, Fraction(hour * 100 + clock.minute)}
    return found


@functools.lru_cache(maxsize=4096)
def renderings(quantity: Quantity) -> frozenset[Fraction]:
    """The numbers that faithful code may have for it: in another unit, or 15% off as 0.85."""
    found = set(quantity.values)
    for value in quantity.values:
        found |= {value * factor for factor in conversions(quantity.unit)}
        if quantity.unit == "%":
            found |= {
                value / 100,
                1 + value / 100,
                abs(1 - value / 100),
                100 + value,
                abs(100 - value),
            }
        elif 0 < value < 1:
            found |= {1 - value, 1 + value, value * 100}
    return frozenset(found)
