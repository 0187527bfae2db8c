"""Phrases that keep their meaning when they are put together, because brackets show each scope."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass, replace


class Reach(enum.IntEnum):
    """How much of its surroundings a phrase could be read as taking in."""

    CLOSED = enum.auto()
    """Nothing: "Tom is a cat", "the tip"."""
    OPEN = enum.auto()
    """What follows it: "it is not so that ...", "the greatest of ..."."""
    SUM = enum.auto()
    """Numbers on either side: "the price plus the tip"."""
    LIST = enum.auto()
    """Clauses on either side: "... or ..."."""
    ANY = enum.auto()
    """The whole sentence: "if ..., then ..."."""


@dataclass(frozen=True)
class Phrase:
    text: str
    reach: Reach = Reach.CLOSED
    opposite: "Phrase | None" = None
    """Its negation, where there is a better one than "it is not so that"."""

    def __format__(self, allowed: str) -> str:
        """In a template, `{0:LIST}` has brackets only if it reaches further than a list does."""
        return self.text if self.reach <= Reach[allowed or "CLOSED"] else f"({self.text})"

    @property
    def negated(self) -> "Phrase":
        denial = self.opposite or Phrase(f"it is not so that {self}", Reach.OPEN)
        return replace(denial, opposite=replace(self, opposite=None))

    @property
    def sentence(self) -> str:
        return f"{self.text[:1].upper()}{self.text[1:].removesuffix('.')}."


def with_opposite(text: str, opposite: str, reach: Reach = Reach.CLOSED) -> Phrase:
    return Phrase(text, reach, Phrase(opposite, reach))


def enumeration(parts: Sequence[Phrase], joint: str = "and") -> Phrase:
    """ "a, b and c", as one part of a clause."""
    if len(parts) < 2:
        return parts[0] if parts else Phrase("nothing")
    *others, last = parts
    return Phrase(f"{', '.join(map(format, others))} {joint} {last:OPEN}")


def all_of(clauses: Sequence[Phrase]) -> Phrase:
    return _joined(clauses, "and") if clauses else ALWAYS


def any_of(clauses: Sequence[Phrase]) -> Phrase:
    return _joined(clauses, "or") if clauses else ALWAYS.negated


def _joined(clauses: Sequence[Phrase], joint: str) -> Phrase:
    if len(clauses) == 1:
        return clauses[0]
    *others, last = clauses
    return Phrase(f" {joint} ".join([*map(format, others), f"{last:OPEN}"]), Reach.LIST)


def quoted(text: str) -> str:
    return f"“{text}”"


ALWAYS = with_opposite("it is always so", "it is never so")
