"""Names and values on their way to clingo and back."""

import json
import re
from typing import Any

from nesy_reason.logic.terms import Atom

Value = int | str
"""A number, or any other ground term as it is written."""

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_ESCAPED = re.compile(r"""("(?:[^"\\]|\\.)*")|\b[uU]''(?='')|''([0-9a-f]+)'""")


def ascii_name(name: str) -> str:
    """Clingo reads only ASCII names. Another letter becomes its hex code, between primes."""
    if name.isascii() or name.startswith('"'):
        return name
    escaped = _NOT_ASCII.sub(lambda letter: f"''{ord(letter[0]):x}'", name)
    prefix = name[: len(name) - len(name.lstrip("_'"))]
    first = name[len(prefix)]
    if first.isascii():
        return escaped
    case_mark = "U''" if first.isupper() else "u''"
    return prefix + case_mark + escaped[len(prefix) :]


def original_names(text: str) -> str:
    def restored(found: re.Match[str]) -> str:
        string, code = found.groups()
        return chr(int(code, 16)) if code else string or ""

    return _ESCAPED.sub(restored, text) if "''" in text else text


def value_of(symbol: Any) -> Value:
    text = str(symbol)  # one call into clingo, where asking for its type and number makes two
    return int(text) if text.lstrip("-").isdigit() else original_names(text)


def atom_of(symbol: Any) -> Atom:
    return Atom(
        original_names(symbol.name), tuple(map(value_of, symbol.arguments)), symbol.positive
    )


def unquoted(value: Value) -> Value:
    is_string = isinstance(value, str) and value.startswith('"')
    return str(json.loads(str(value), strict=False)) if is_string else value
