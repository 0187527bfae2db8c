"""The values that a result can hold: as a person reads them, and as JSON that keeps their types.

JSON has no decimals, dates or numeric keys. So values are written plainly, for any reader, and
their types are written beside them, for us.
"""

from collections.abc import Callable, Mapping
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

NO_DAY = date(1900, 1, 1)
"""The day of a time that was given without one, as in `datetime.strptime`."""


class _Scalar(NamedTuple):
    python: type
    to_json: Callable[[Any], Any]
    from_text: Callable[[str], Any]


def _decimal_to_json(number: Decimal) -> int | float | str:
    """A JSON number wherever a float holds every digit; else text."""
    if number == number.to_integral_value():
        return int(number)
    return float(number) if Decimal(repr(float(number))) == number else f"{number:f}"


# A bool is also an int, and a datetime is also a date, so the order matters.
_SCALARS = {
    "bool": _Scalar(bool, bool, lambda text: text == "True"),
    "int": _Scalar(int, int, int),
    "decimal": _Scalar(Decimal, _decimal_to_json, Decimal),
    "fraction": _Scalar(Fraction, str, Fraction),
    "datetime": _Scalar(datetime, datetime.isoformat, datetime.fromisoformat),
    "date": _Scalar(date, date.isoformat, date.fromisoformat),
    "str": _Scalar(object, str, str),
}


def exact_decimal(number: Fraction | int) -> Decimal | Fraction:
    """A `Decimal` with every digit of the number, or the `Fraction` if its digits never end."""
    places = number.denominator.bit_length()  # enough for any power of 2 or of 5
    digits, remainder = divmod(number.numerator * 10**places, number.denominator)
    if remainder:
        return Fraction(number)
    while places and digits % 10 == 0:
        digits, places = digits // 10, places - 1
    return Decimal(f"{digits}E-{places}")


def _type_name(scalar: object) -> str:
    return next(name for name, kind in _SCALARS.items() if isinstance(scalar, kind.python))


def to_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    return _SCALARS[_type_name(value)].to_json(value)


def types_of(value: Any) -> Any:
    """A scalar's type name; a list of types; or for a dict, each key's type and its value's."""
    if isinstance(value, Mapping):
        return {str(key): [_type_name(key), types_of(item)] for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [types_of(item) for item in value]
    return _type_name(value)


def from_json(plain: Any, types: Any) -> Any:
    """The value that gave `to_json(value)` and `types_of(value)`."""
    if isinstance(types, Mapping):
        typed_items = ((key, item, *types[str(key)]) for key, item in plain.items())
        return {
            from_json(key, key_type): from_json(item, item_type)
            for key, item, key_type, item_type in typed_items
        }
    if isinstance(types, list):
        return [from_json(item, kind) for item, kind in zip(plain, types, strict=True)]
    return _SCALARS[types].from_text(str(plain))


def spelled(value: Any) -> str:
    """A value as a person reads it. Equal values are spelled alike."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{spelled(k)}: {spelled(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(spelled, value)) + "]"
    if isinstance(value, datetime):
        return f"{value:%H:%M}" if value.date() == NO_DAY else value.isoformat(" ", "minutes")
    if isinstance(value, Decimal | Fraction):
        number = exact_decimal(Fraction(value))
        return f"{number:f}" if isinstance(number, Decimal) else str(number)
    return str(value)


def equations(values: Mapping[str, Any]) -> str:
    """Such as `total = 12.2, late = False`."""
    return ", ".join(f"{item} = {spelled(value)}" for item, value in values.items())
