"""Words for numbers, and the numbers that common words imply."""

import re
from fractions import Fraction

from nesy_reason.english.literals import month_of
from nesy_reason.english.words import forms_in

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS: dict[str, int | Fraction] = {
    **{word: value for value, word in enumerate(_COUNTING.split())},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 3)},
    **{"half": Fraction(1, 2), "quarter": Fraction(1, 4), "twice": 2, "double": 2},
    **{"thrice": 3, "triple": 3, "quadruple": 4},
}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}

# In each table, how many of its smallest unit each unit is.
_UNITS: tuple[dict[str, int], ...] = (
    {
        **{"second": 1, "minute": 60, "min": 60, "hour": 3600, "hr": 3600, "h": 3600},
        **{"day": 86_400, "night": 86_400, "week": 604_800, "fortnight": 1_209_600},
    },
    {"day": 1, "month": 30},
    {"day": 1, "year": 365},
    {"week": 1, "month": 4, "year": 52},
    {"month": 1, "quarter": 3, "year": 12, "decade": 120, "century": 1200},
    {"cent": 1, "p": 1, "penny": 1, "pence": 1, "money": 100, "dollar": 100, "euro": 100},
    {
        "mg": 1,
        "g": 1000,
        "gram": 1000,
        "kg": 10**6,
        "kilo": 10**6,
        "kilogram": 10**6,
        "tonne": 10**9,
    },
    {"oz": 1, "ounce": 1, "lb": 16, "pound": 16, "ton": 32_000},
    {
        **{"mm": 1, "cm": 10, "centimetre": 10, "centimeter": 10, "m": 1000, "metre": 1000},
        **{"meter": 1000, "km": 10**6, "kilometre": 10**6, "kilometer": 10**6},
    },
    {"inch": 1, "foot": 12, "feet": 12, "ft": 12, "yard": 36, "mile": 63_360},
    {"ml": 1, "cl": 10, "l": 1000, "litre": 1000, "liter": 1000},
    {"cup": 1, "pint": 2, "quart": 4, "gallon": 16},
    {"kb": 1, "mb": 1000, "gb": 10**6, "tb": 10**9},
)
_IMPLIED = {
    2: "pair couple both twin halve round return each other weekend average mean between even odd "
    "middle midway parent perimeter doubled biweekly we us",
    3: "trio triplet middle tripled",
    4: "quarterly",
    5: "weekday workday",
    7: "weekly daily",
    12: "monthly annual annually yearly afternoon evening tonight clock",
    18: "adult minor",
    60: "clock",
    100: "percent percentage",
}
_SPOKEN_TIME = re.compile(
    r"\b(?:(?:half|quarter|five|ten|twenty|minutes) past|(?:quarter|at \w+|it's \w+) to) "
    rf"(?:\d|{'|'.join(_COUNTING.split())})",
    re.IGNORECASE,
)
_IN_A_SPOKEN_TIME = (12, 15, 30, 45, 60)
_DECADES = {f"{word[:-1]}ies": 10 * tens for tens, word in enumerate(["twenty", *_TENS.split()], 2)}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_PERIODS = {
    "hourly": "hour",
    "daily": "day",
    "weekly": "week",
    "monthly": "month",
    "yearly": "year",
}


def conversions(unit: str) -> set[Fraction]:
    """What an amount in this unit is multiplied by, to give it in another."""
    return {
        Fraction(table[unit], size) for table in _UNITS if unit in table for size in table.values()
    }


def has_spoken_time(text: str) -> bool:
    """Such as "half past three"."""
    return _SPOKEN_TIME.search(text) is not None


def implied_numbers(text: str) -> set[Fraction]:
    """Numbers that code may use for a text that does not give them: 60 for "hour", 2 for "pair"."""
    said = forms_in(text)
    units = said | {unit for word, unit in _PERIODS.items() if word in said}
    factors = {factor for unit in units for factor in conversions(unit)}
    found = factors | {1 / factor for factor in factors}
    found |= {
        Fraction(n) for n, implying in _IMPLIED.items() if said.intersection(implying.split())
    }
    found |= {Fraction(month) for month in map(month_of, said) if month}
    if has_spoken_time(text):
        found |= set(map(Fraction, _IN_A_SPOKEN_TIME))
    for word in said & _DECADES.keys():
        found |= {Fraction(_DECADES[word] + years) for years in (0, 9, 10)}
    for number, day in enumerate(_WEEKDAYS, 1):  # a week starts on Monday, or on Sunday
        found |= {Fraction(number), Fraction(number % 7 + 1)} if day in said else set()
    return found | ({Fraction(100)} if set(text) & set("%$€£") else set())
