"""The part of a large program that is about one individual, for proofs that need no more."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Any

from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Atom, Term, constants, find, variables

_FIRST_SIZE = 8
_GROWTH = 4


class Neighbourhoods:
    def __init__(self, premises: Sequence[Statement[Any]]) -> None:
        self._count = len(premises)
        self._names = [constants(statement.form) for statement in premises]
        self._general: set[int] = set()
        """The premises that could bear on anyone."""
        self._facts: defaultdict[Term, dict[Any, list[int]]] = defaultdict(dict)
        """The other premises: by each name in them, then by what they say of it."""
        for index, (statement, names) in enumerate(zip(premises, self._names, strict=True)):
            if not names or variables(statement.form):
                self._general.add(index)
                continue
            predicates = tuple(atom.predicate for atom in find(statement.form, Atom))
            for place, name in enumerate(names):
                self._facts[name].setdefault((predicates, place), []).append(index)
        self._named_by_rules = [name for i in sorted(self._general) for name in self._names[i]]

    def around(self, names: Sequence[Term]) -> Iterator[set[int]]:
        """Ever more of the premises, by their indices, and in the end all of them."""
        size = _FIRST_SIZE
        while size * _GROWTH < self._count - len(self._general):
            yield self._general | self._nearest([*names, *self._named_by_rules], size)
            size *= _GROWTH
        yield set(range(self._count))

    def _nearest(self, names: Sequence[Term], size: int) -> set[int]:
        """A breadth-first search. Of many like facts about one name, it follows only a few."""
        found: set[int] = set()
        seen, waiting = set(names), deque(dict.fromkeys(names))
        while waiting and len(found) < size:
            for alike in self._facts[waiting.popleft()].values():
                for index in alike[: size // _GROWTH]:
                    found.add(index)
                    new = [name for name in self._names[index] if name not in seen]
                    seen.update(new)
                    waiting += new
        return found
