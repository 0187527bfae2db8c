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
from nesy_reason.logic.terms import Atom, Term, Var

Parse = Callable[[str, str], tuple[Any, ...]]
_Template = tuple[int, list[tuple[int, Term]], bool]
"""An atom: where its name stands; where each argument does, or -1 and its value; its sign."""
_LONGEST = 300


@dataclass(frozen=True)
class PlainNames:
    text: re.Pattern[str]
    """Statements that are safe to take apart: no quotes, accents or other surprises."""
    name: re.Pattern[str]
    """One group, for a name that the grammar treats as it does any other: never a keyword."""


def by_shape(parse: Parse, plain: PlainNames, failure: type[Exception]) -> Parse:
    @functools.lru_cache(maxsize=1024)
    def templates(gaps: tuple[str, ...], start: str) -> Any:
        places = {f"n{place}": place for place in range(len(gaps) - 1)}
        text = "".join(gap + name for gap, name in zip(gaps, [*places, ""], strict=True))

        def template(atom: Atom) -> _Template:
            args: Any = [(-1, a) if isinstance(a, Var | int) else (places[a], a) for a in atom.args]  # type: ignore[index]
            return places[atom.predicate], args, atom.positive

        try:
            forms = parse(text, start)
            if all(isinstance(form, Rule | Atom) for form in forms):
                return [
                    template(form)
                    if isinstance(form, Atom)
                    else [list(map(template, side)) for side in (form.head, form.body)]
                    for form in forms
                ]
        except (failure, KeyError):
            pass
        return None

    def quickly(text: str, start: str) -> tuple[Any, ...]:
        if len(text) > _LONGEST or not plain.text.fullmatch(text):
            return parse(text, start)
        parts = plain.name.split(text)
        if (known := templates(tuple(parts[::2]), start)) is None:
            return parse(text, start)
        names = parts[1::2]

        def atom(of: _Template) -> Atom:
            return Atom(names[of[0]], tuple([a if n < 0 else names[n] for n, a in of[1]]), of[2])

        return tuple(
            [
                atom(form)
                if isinstance(form, tuple)
                else Rule(tuple(map(atom, form[0])), tuple(map(atom, form[1])))
                for form in known
            ]
        )

    return quickly
