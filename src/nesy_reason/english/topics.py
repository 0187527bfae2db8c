"""Whether a text reasons about quantities or exceptions, as far as its words show."""

import re

from nesy_reason.english.literals import day_of, number_of, time_of
from nesy_reason.english.words import ARTICLES, FUNCTION_WORDS, content_words, forms_in

_NUMBER_WORD = (
    r"(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven"
    r"|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|dozen)"
)
_NUMERAL = r"(?<![\w.#])(?<![A-Za-z]-|\d,)\d+(?:[.,]\d+)*"
_NUMBER = rf"(?:{_NUMERAL}|\b{_NUMBER_WORD}\b)"
_UNIT = (
    r"(?:(?:second|minute|min|hour|hr|day|night|week|month|year|decade|gram|kilo|kilogram|ton"
    r"|tonne|pound|lb|ounce|metre|meter|kilometre|kilometer|centimetre|centimeter|mile|yard"
    r"|litre|liter|gallon|degree|point|credit)s?|inch(?:es)?|foot|feet|[mk]?g|[mck]m|ml|oz|[mgt]b"
    r"|mph|kwh)"
)
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_MONEY = re.compile(
    rf"[$€£¥₹] ?\d|\b(?:USD|EUR|GBP) ?\d|{_NUMBER} ?(?:[%$€£]|(?:per ?cent|dollars?|euros?|cents?"
    r"|pence|USD|EUR|GBP)\b)",
    re.IGNORECASE,
)
_MEASURE = re.compile(rf"(?:{_NUMBER}|\bone)[ -]?{_UNIT}\b|\d ?°", re.IGNORECASE)
_HOW_MANY = re.compile(r"\b(?:how many|number of)\b", re.IGNORECASE)
_WHOLE = re.compile(r"\b(?:how many|number of) (?:whole|full|complete)\b", re.IGNORECASE)
_DIVISIBLE = re.compile(
    rf"\b(?:{_UNIT}|dollars|euros|cents|pence|per ?cent|average|times|cups|\w*spoons)\b",
    re.IGNORECASE,
)
_MOMENT = re.compile(
    rf"\b\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}\b|\b{_MONTH}\.? \d\d?(?:st|nd|rd|th)?\b"
    r"|\b\d{4}-\d\d-\d\d\b|\b\d\d?/\d\d?/\d{2,4}\b|\b\d\d?(?::\d\d|\s?[ap]\.?m)\b|\b(?:noon|midnight)\b"
)
_BOUND = re.compile(
    r"\b(?:at (?:least|most)|than|over|under|above|below|within|up to|exceeds?|exceeding|before"
    rf"|after|between|(?:minimum|maximum|limit) (?:of|is)) [$€£¥₹]?{_NUMBER}"
    rf"|{_NUMBER}(?: \w+)? (?:or|and) (?:more|less|fewer|older|younger|over|under|above|below"
    rf"|higher|lower|longer|later|earlier)\b|[<>≤≥] ?{_NUMERAL}",
    re.IGNORECASE,
)
_MULTIPLE = re.compile(r"\b(?:twice|half|double|triple|times) (?:as|the|of|that|what)\b", re.I)
_COUNT = re.compile(rf"(?:\b(?P<before>\w+) )?(?P<number>{_NUMBER})(?= ?(?P<after>\w*))", re.I)
_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_COMPARING = re.compile(
    r"\b(?:than|enough|total|altogether|sum|average|plus|minus|remain\w*|left|most|fewest|least"
    r"|exceed\w*|limit|needs?|requires?|each|same number)\b",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(
    r"\b(?:except|exceptions?|by default|regardless of|notwithstanding|overrid\w+|takes? precedence"
    r"|(?:does|do) not apply|apart from)\b"
    r"|\b(?:normally|usually|generally|ordinarily|as a rule)\b.{0,300}\b(?:but|however|unless)\b",
    re.IGNORECASE | re.DOTALL,
)


def has_quantities(text: str) -> bool:
    """Whether there are amounts or dates to compare or combine. "Parcel 88" is only a name."""
    measured = sum(len(each.findall(text)) for each in (_MONEY, _MEASURE, _MOMENT, _MULTIPLE))
    if _BOUND.search(text):
        return measured > 0 or re.search(_NUMBER, _BOUND.sub("", text), re.IGNORECASE) is not None
    counted = sum(map(_is_count, _COUNT.finditer(text)))
    return measured > 1 or (measured + counted > 1 and _COMPARING.search(text) is not None)


def _is_count(found: re.Match[str]) -> bool:
    """A label follows its noun ("gate 4 is open"), and a count comes before it ("has 4 gates")."""
    before, after = found["before"] or "", found["after"]
    if _YEAR.fullmatch(found["number"]) or re.fullmatch(_UNIT, after):
        return False
    if not before or before.lower() in FUNCTION_WORDS - ARTICLES or found["number"].isalpha():
        return True
    is_before_plural = after.endswith("s") and after not in FUNCTION_WORDS
    return before.islower() and (is_before_plural or before.endswith("ed"))


def has_prices(text: str) -> bool:
    """Whether it has sums of money or percentages."""
    return _MONEY.search(text) is not None


def has_exception(text: str) -> bool:
    """Whether one rule gives way to another. "Unless" alone is plain logic."""
    return _EXCEPTION.search(text) is not None


def is_quantity(text: str) -> bool:
    """Whether the whole text is one amount, date or time."""
    return any(read(text) for read in (number_of, day_of, time_of))


def is_about_something_else(question: str, text: str) -> bool:
    """Whether it asks about a name that the text lacks, and has no word of the text's."""
    has_name = re.search(r" [A-Z][a-z]", question) is not None
    is_unrelated = forms_in(" ".join(content_words(question))).isdisjoint(forms_in(text))
    return has_name and is_unrelated and not re.search(_NUMBER, f"{text} {question}")


def may_count_whole_things(question: str) -> bool:
    """Whether it asks how many, of something that is no measure: buses, but not hours."""
    is_count = _HOW_MANY.search(question) and not _DIVISIBLE.search(question)
    return bool(is_count or _WHOLE.search(question))
