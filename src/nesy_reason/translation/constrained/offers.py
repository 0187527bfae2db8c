"""The symbols that a sentence's line may use: its own words, and the vocabulary so far.

Which of the atoms to write, and how they connect, is up to the model.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from nesy_reason.english.arguments import Arguments, Slot
from nesy_reason.english.mentions import Mentions
from nesy_reason.english.tokens import Source, signs
from nesy_reason.languages import Language
from nesy_reason.logic.terms import Atom, Term, find
from nesy_reason.logic.vocabulary import Vocabulary


@dataclass(frozen=True)
class Shape:
    """One family of atoms."""

    predicate: str
    slots: tuple[Slot, ...]
    positive: bool
    place: int
    """Where its predicate stands in the sentence."""

    def fits(self, atom: Atom) -> bool:
        """Whether the atom is of this family, in either sign."""
        same = (atom.predicate, len(atom.args)) == (self.predicate, len(self.slots))
        return same and all(map(_fills, atom.args, self.slots))


def _fills(term: Term, slot: Slot) -> bool:
    return str(term) in slot.individuals if isinstance(term, str | int) else slot.takes_variable


@dataclass(frozen=True)
class Offer:
    shapes: tuple[Shape, ...]
    is_simple: bool
    """Whether the sentence is one clause about a named individual, and so no rule."""

    def allows(self, forms: Iterable[Any]) -> bool:
        atoms = find(tuple(forms), Atom)
        return all(any(shape.fits(atom) for shape in self.shapes) for atom in atoms)


def offer(sentence: str, source: Source, known: Vocabulary, language: Language) -> Offer:
    mentions = Mentions(sentence, source, language, known.predicates, known.individuals)
    arguments = Arguments(mentions)
    shapes = [
        Shape(name, slots, sign, phrase[0].place)
        for phrase, name in mentions.predicates()
        for slots in arguments.of(phrase, known.predicates.get(name))
        for sign in sorted(signs(phrase[0], mentions.line))
    ]
    return Offer(tuple(dict.fromkeys(shapes)), arguments.is_one_clause_about_a_name())
