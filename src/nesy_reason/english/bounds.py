"""How a sentence compares something with a quantity: "over 5", "18 or older", "within 30 days"."""

import re

from nesy_reason.english.quantities import Quantity

_MORE = "more|greater|higher|longer|older|heavier|later|larger|bigger|taller|faster|further|farther"
_LESS = "less|fewer|lower|shorter|younger|lighter|earlier|smaller|cheaper|slower"
_FILLER = r"(?: (?:the )?age(?: of)?| a| an| the| of| is)* ?[$€£]?$"
_BEFORE = [
    (re.compile(rf"\b(?:{phrase}){_FILLER}", re.IGNORECASE), operator)
    for phrase, operator in (
        (f"(?:{_MORE}) than or equal to|at or (?:above|over|after)|on or after", ">="),
        (f"(?:{_LESS}) than or equal to|at or (?:below|under|before)|on or before", "<="),
        (f"no (?:{_MORE}) than|at most|up to(?: and including)?|within|maximum", "<="),
        (f"no (?:{_LESS}) than|at least|minimum", ">="),
        (f"(?:{_MORE}) than|over|above|exceed(?:s|ed|ing)?|in excess of|beyond", ">"),
        (f"(?:{_LESS}) than|under|below", "<"),
    )
]
_BEFORE_A_DATE = [
    (re.compile(rf"\b{word}(?: the)? $", re.I), op)
    for word, op in (("after", ">"), ("before", "<"), ("by", "<="))
]
_AFTER = [
    (
        re.compile(
            rf"(?: ?[\w%€$£-]+){{0,2}}? (?:or|and) (?:{phrase})\b(?! than| [$€£]?\d)", re.IGNORECASE
        ),
        operator,
    )
    for phrase, operator in ((f"{_MORE}|over|above|up", ">="), (f"{_LESS}|under|below", "<="))
]
_REACH = 60  # characters


def operator_for(quantity: Quantity, sentence: str) -> str | None:
    """`>` for the 5 of "over 5 kg". `None` if the sentence compares nothing with it."""
    before = sentence[max(quantity.start - _REACH, 0) : quantity.start]
    after = sentence[quantity.end : quantity.end + _REACH]
    leading = _BEFORE + (_BEFORE_A_DATE if quantity.unit in ("date", "time") else [])
    found = [operator for pattern, operator in leading if pattern.search(before)]
    found += [operator for pattern, operator in _AFTER if pattern.match(after)]
    return next(iter(found), ">=" if re.match(r"\+(?!\s*\d)", after) else None)


def compares(name: str) -> bool:
    """Whether the words of a name hold a comparison, as those of `OlderThan` do."""
    return (
        re.search(r"\b(?:than|over|under|above|below|within|exceeds?|least|most)\b", name)
        is not None
    )
