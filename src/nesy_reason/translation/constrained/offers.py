"""The symbols that a sentence's line may use: its own words, and the vocabulary so far.

Which of the atoms to write, and how they connect, is up to the model.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from nesy_reason.english.arguments import Slot, is_about_a_name, slots
from nesy_reason.english.mentions import Mentions
from nesy_reason.english.tokens import Source, signs
from nesy_reason.languages import Language
from nesy_reason.logic.terms import Atom, Term, find
from nesy_reason.logic.vocabulary import Vocabulary

_MOST_ARGUMENTS = 3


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
    shapes = [
        Shape(name, arguments, sign, phrase[0].place)
        for phrase, name in mentions.predicates()
        for arguments in _argument_lists(*slots(phrase, mentions), known.predicates.get(name))
        for sign in sorted(signs(phrase[0], mentions.line))
    ]
    is_one_clause = all(token.clause == 0 for token in mentions.line)
    is_simple = is_one_clause and is_about_a_name(mentions.line, mentions)
    return Offer(tuple(dict.fromkeys(shapes)), is_simple)


def _argument_lists(first: Slot, later: Slot, arity: int | None) -> Iterator[tuple[Slot, ...]]:
    """For the arity that a predicate has; or, for a new one, each that leaves out no name."""
    fewest = 2 if not later.takes_variable else 1 if not first.takes_variable else 0
    for count in range(fewest, _MOST_ARGUMENTS + 1) if arity is None else [arity]:
        yield (first, *[later] * (count - 1)) if count else ()
