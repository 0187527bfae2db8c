"""Compare the names in a program with each other, and with the words of a text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from nesy_reason.english import words as english
from nesy_reason.english.words import is_said, words


class _NameIndex:
    """Finds the names that differ from a given one only by inflection or case, in linear time."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self._by_key: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for key in self._keys(name):
            self._by_key[key].append(name)

    def like(self, name: str) -> list[str]:
        near = dict.fromkeys(other for key in self._keys(name) for other in self._by_key[key])
        return [other for other in near if english.same_but_for_inflection(other, name)]

    @staticmethod
    def _keys(name: str) -> list[str]:
        if not (parts := words(name)):
            return []
        by_last = {"".join(parts[:-1]) + stem for stem in english.bases(parts[-1])}
        by_first = {stem + "".join(parts[1:]) for stem in english.bases(parts[0])}
        return sorted(by_last | by_first)


def alike(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs of names that differ only by inflection or case, the earlier one first."""
    index = _NameIndex()
    for name in names:
        yield from ((other, name) for other in index.like(name))
        index.add(name)


def alike_across(firsts: Sequence[str], seconds: Sequence[str]) -> Iterator[tuple[str, str]]:
    index = _NameIndex(firsts)
    return ((first, second) for second in seconds for first in index.like(second))


def is_about(symbol: str, text: str) -> bool:
    """Whether the text has a word of the symbol, in any form."""
    parts = [word for word in words(symbol) if word not in english.FUNCTION_WORDS] or words(symbol)
    said = words(text)
    stems = {word[:5] for word in said if len(word) > 5}
    joined = "".join(parts)
    is_part = len(joined) > 3 and any(
        joined in ("".join(said[n : n + 2]), "".join(said[n : n + 3])) for n in range(len(said))
    )
    return is_part or any(is_said(word, text) or word[:5] in stems for word in parts)


def has_negative_affix(said: set[str], names: str) -> bool:
    """Whether "unhappy" or "harmless" stands on one side and its root on the other."""
    named = set(words(names))
    for here, there in ((said, named), (named, said)):
        for word in here - there:
            if re.sub(r"^(?:un|in|im|il|ir|dis|non)|less$", "", word) in there:
                return True
    return False
