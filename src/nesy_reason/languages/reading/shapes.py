"""Parse each shape of statement once.

`red(bob).` and `big(ann).` differ only in their names. Lark parses `n0(n1).`, and the names are
put back, which is several times quicker. Anything but plain rules is parsed in full.
"""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Var

Parse = Callable[[str, str], tuple[Any, ...]]
"""From a statement's text and a start rule to its forms."""
_Template = Callable[[list[str]], Any]
"""From a statement's names, in order, to one of its forms."""
_LONGEST_STATEMENT = 300
_MOST_SHAPES = 1024


@dataclass(frozen=True)
class PlainNames:
    text: re.Pattern[str]
    """Statements that are safe to take apart: no quotes, accents or other surprises."""
    name: re.Pattern[str]
    """One group, for a name that the grammar treats as it does any other: never a keyword."""


class _NotPlainError(Exception):
    """The shape is more than a plain rule."""


def by_shape(parse: Parse, plain: PlainNames, failure: type[Exception]) -> Parse:
    """`parse`, made to remember shapes. It raises `failure` for a text that it cannot read."""

    @functools.lru_cache(maxsize=_MOST_SHAPES)
    def templates_of(shape: tuple[str, ...], start: str) -> list[_Template] | None:
        """A shape is the text before, between and after the names."""
        places = {f"n{place}": place for place in range(len(shape) - 1)}
        text = "".join(gap + name for gap, name in zip(shape, [*places, ""], strict=True))
        try:
            return [_template(form, places) for form in parse(text, start)]
        except (failure, _NotPlainError):
            return None

    def parse_quickly(text: str, start: str) -> tuple[Any, ...]:
        if len(text) > _LONGEST_STATEMENT or not plain.text.fullmatch(text):
            return parse(text, start)
        parts = plain.name.split(text)
        shape, names = tuple(parts[::2]), parts[1::2]
        templates = templates_of(shape, start)
        if templates is None:
            return parse(text, start)
        return tuple([fill(names) for fill in templates])

    return parse_quickly


def _template(form: Any, places: dict[str, int]) -> _Template:
    if isinstance(form, Atom):
        return _atom_template(form, places)
    if not isinstance(form, Rule):
        raise _NotPlainError
    head = [_atom_template(atom, places) for atom in form.head]
    body = [_atom_template(atom, places) for atom in form.body]
    return lambda names: Rule(
        tuple([fill(names) for fill in head]), tuple([fill(names) for fill in body])
    )


def _atom_template(atom: Atom, places: dict[str, int]) -> _Template:
    def place_of(name: object) -> int:
        if not isinstance(name, str) or name not in places:
            raise _NotPlainError
        return places[name]

    predicate = place_of(atom.predicate)
    slots = [(None if isinstance(arg, Var | int) else place_of(arg), arg) for arg in atom.args]

    def fill(names: list[str]) -> Atom:
        args = [fixed if place is None else names[place] for place, fixed in slots]
        return Atom(names[predicate], tuple(args), atom.positive)

    return fill
