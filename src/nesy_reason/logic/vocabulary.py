"""The names that a program has used so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.logic.terms import Atom, constants, find


@dataclass
class Vocabulary:
    """Symbols with their roles. A predicate keeps the arity that it was first given."""

    predicates: dict[str, int] = field(default_factory=dict)
    individuals: dict[str, None] = field(default_factory=dict)

    @classmethod
    def of(cls, forms: Iterable[Any]) -> "Vocabulary":
        vocabulary = cls()
        for form in forms:
            for atom in find(form, Atom):
                vocabulary.predicates.setdefault(atom.predicate, len(atom.args))
            vocabulary.individuals |= dict.fromkeys(map(str, constants(form)))
        return vocabulary
