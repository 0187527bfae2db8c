"""The predicates that a statement mentions, each with the negations that stand over it."""

from collections.abc import Iterator
from typing import NamedTuple

from nesy_reason.logic.terms import Node, Term


class Mention(NamedTuple):
    name: str
    negations: int
    args: tuple[Term, ...] = ()
    conditions: int | None = 0
    """How many conditions it stands inside; `None` where it counts both ways, as beside ↔."""

    @property
    def is_positive(self) -> bool:
        return self.negations % 2 == 0

    @property
    def polarity(self) -> bool | None:
        """Whether its statement is helped by its being true, or by its being false."""
        return None if self.conditions is None else (self.negations + self.conditions) % 2 == 0


def mentions_in(tree: object, negations: int = 0, conditions: int | None = 0) -> Iterator[Mention]:
    if isinstance(tree, tuple):
        for part in tree:
            yield from mentions_in(part, negations, conditions)
    elif isinstance(tree, Node):
        negations += tree.negates
        if name := tree.proposition:
            yield Mention(name, negations, getattr(tree, "args", ()), conditions)
            return
        for part, is_condition in tree.directed_parts():
            inside = (
                None
                if None in (conditions, is_condition)
                else (conditions or 0) + bool(is_condition)
            )
            yield from mentions_in(part, negations, inside)
