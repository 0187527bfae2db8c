"""Compare the names in a program with each other, and with the words of a text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from nesy_reason.english import words as english
from nesy_reason.english.words import words

_LINKS = english.ARTICLES | english.AUXILIARIES | set("of dr mr mrs ms my our".split())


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


def is_one_spelling(first: str, second: str) -> bool:
    """Whether two names differ only in case and separators. 1_11 is not 11_1, nor é e."""

    def plain(name: str) -> str:
        digits_apart = re.sub(r"(?<=\d)[\W_]+(?=\d)", ".", name.lower())
        return re.sub(r"[_ -]", "", digits_apart)

    is_quoted = any(name[:1] in "\"'" for name in (first, second))
    return not is_quoted and plain(first) == plain(second)


def core_of(name: str) -> frozenset[str]:
    """A name's words without order, inflection, titles, or the words that only link them."""
    if name[:1] in "\"'" or any(map(str.isdigit, name)):
        return frozenset()
    return frozenset(
        min(english.bases(word), key=lambda base: (len(base), base))
        for word in words(name)
        if word not in _LINKS
    )


def differ_only_by_link(first: str, second: str) -> bool:
    """As `Baker` and `IsBaker` do, but not `CanBake` and `WillBake`, nor `Glass` and `Glasses`."""
    return set(words(first)) ^ set(words(second)) <= english.ARTICLES | {"is", "are", "has", "have"}
