"""Spell a name as a language wants it."""

import re
from collections.abc import Callable


def _parts(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[^\W\d_A-Z])(?=[A-Z])|(?<=\d)(?=[A-Z])", " ", name))


def camel(name: str) -> str:
    parts = [part[0].upper() + part[1:] for part in _parts(name)]
    return re.sub(r"(?<=\d) (?=\d)", "_", " ".join(parts)).replace(" ", "")


def snake(name: str) -> str:
    return "_".join(_parts(name)).lower()


def distinctly(spell: Callable[[str], str]) -> Callable[[str], str]:
    """Spell names for the target, numbering any two that would otherwise become one."""
    names: dict[str, str] = {}
    taken: set[str] = set()

    def spelled(name: str) -> str:
        if name not in names:
            wanted = candidate = spell(name if any(map(str.isalnum, name)) else "blank")
            count = 1
            while candidate in taken:
                count += 1
                candidate = f"{wanted}_{count}"
            names[name] = candidate
            taken.add(candidate)
        return names[name]

    return spelled
