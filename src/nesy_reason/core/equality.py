"""Whether two translations gave the same values, though each chose its own names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

_SELECTION = re.compile(r"\[\s*(\w+)\s+for\s+\1\s|[A-Z]\w*(?:, [A-Z]\w*)*$")
"""An item for the members that pass a test, in no meaningful order: `[x for x in ...]`, or `X`."""


def same_values(first: Mapping[str, Any], second: Mapping[str, Any]) -> bool:
    """Item by item if both name the same items; otherwise in the order of the queries."""
    ours, theirs = (
        {"".join(item.split()): _comparable_item(item, value) for item, value in values.items()}
        for values in (first, second)
    )
    if ours.keys() == theirs.keys():
        return ours == theirs
    return list(ours.values()) == list(theirs.values())


def is_selection(item: str) -> bool:
    return _SELECTION.match(item) is not None


def bare_name(name: str) -> str:
    """The same for `pinot_noir`, `PinotNoir` and "Pinot noir", but not for 1.11 and 11.1."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    digits_apart = re.sub(r"(?<=\d)[\W_]+(?=\d)", ".", plain)
    return re.sub(r"""[\s_'’"]|-(?=[^\W\d])|(?<=\w)-(?=\d)|\.(?!\d)""", "", digits_apart)


def _comparable_item(item: str, value: Any) -> Hashable:
    if is_selection(item) and isinstance(value, list):
        if len(value) == 1:
            return _comparable(value[0])
        return frozenset(Counter(map(_comparable, value)).items())
    return _comparable(value)


def _comparable(value: Any) -> Hashable:
    if isinstance(value, Mapping):
        return frozenset((_comparable(key), _comparable(item)) for key, item in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(_comparable, value))
    if isinstance(value, bool):  # True is not 1
        return "bool", value
    if isinstance(value, int | Decimal | Fraction):
        return Fraction(value)
    return bare_name(value) if isinstance(value, str) else str(value)
