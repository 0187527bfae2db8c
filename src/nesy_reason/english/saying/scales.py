"""What a puzzle's legend, such as "1: oldest" and "5: newest", says that its numbers mean."""

import re
from collections.abc import Collection, Sequence

from nesy_reason.english.saying.phrases import Phrase, quoted, with_opposite
from nesy_reason.english.saying.templates import compared

_ENTRY = re.compile(r"\s*(-?\d{1,9})\s*[:=]\s*(\S.*?)[\s.,;]*")
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()


class Scale:
    def __init__(self, legend: Sequence[str], values: Collection[int]) -> None:
        entries = [(int(m[1]), m[2]) for line in legend if (m := _ENTRY.fullmatch(line))]
        labels = dict(entries)
        is_one_scale = len(labels) == len(set(entries))
        self._labels = labels if is_one_scale else {}
        self._values = values
        self._ends = min(values, default=0), max(values, default=0)

    @property
    def has_ends(self) -> bool:
        labels = {self._labels.get(end) for end in self._ends}
        return len(labels) == 2 and None not in labels

    def placed(self, thing: Phrase, number: int) -> Phrase:
        """ "the bus is second from the “newest” end (fourth from the “oldest” end)"."""
        if number in self._labels:
            place = f"in place {number} ({quoted(self._labels[number])})"
        elif self.has_ends and number in self._values:
            low, high = self._ends
            counts = [
                (sum(value <= number for value in self._values), low),
                (sum(value >= number for value in self._values), high),
            ]
            nearer, further = (f"{_ordinal(n)} from {self._end(end)}" for n, end in sorted(counts))
            place = f"{nearer} ({further})"
        else:
            return compared(thing, "=", Phrase(str(number)))
        return with_opposite(f"{thing} is {place}", f"{thing} is not {place}")

    def nearer(self, thing: Phrase, other: Phrase, *, to_high_end: bool) -> Phrase:
        """Only for a scale that `has_ends`."""
        low, high = self._ends
        end = self._end(high if to_high_end else low)
        return with_opposite(
            f"{thing} is nearer {end} than {other}", f"{thing} is no nearer {end} than {other}"
        )

    def numbered(self, thing: Phrase) -> Phrase:
        """A thing where its number is meant."""
        return Phrase(f"the place of {thing}") if self._labels else thing

    def explained(self, clause: Phrase) -> Phrase:
        """A clause about bare numbers, with what they mean."""
        if not self._labels:
            return clause
        key = ", ".join(f"{number} is {quoted(label)}" for number, label in self._labels.items())
        return Phrase(f"{clause.text} (where {key})", clause.reach)

    def _end(self, end: int) -> str:
        return f"the {quoted(self._labels[end])} end"


def _ordinal(number: int) -> str:
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else f"number {number}"
