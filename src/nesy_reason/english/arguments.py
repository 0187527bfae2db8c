"""What may fill the arguments of a predicate: the words of its clause, in their order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from nesy_reason.english import words as english
from nesy_reason.english.mentions import Mentions
from nesy_reason.english.phrases import (
    INDEFINITE,
    RANGING,
    RELATIVE,
    Phrase,
    clause_of,
    is_definite,
    opener,
)
from nesy_reason.english.tokens import Token


@dataclass(frozen=True)
class Slot:
    """What may fill one argument."""

    individuals: tuple[str, ...]
    takes_variable: bool

    @classmethod
    def of(cls, individuals: Iterable[str], *, takes_variable: bool) -> "Slot":
        return cls(tuple(dict.fromkeys(individuals)), takes_variable)

    @property
    def choices(self) -> int:
        return len(self.individuals) + self.takes_variable


class Arguments:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions, self._line = mentions, mentions.line

    def of(self, predicate: Phrase, arity: int | None) -> Iterator[tuple[Slot, ...]]:
        """Its slots, for the arity that it is known to have, or for each that it could have."""
        subject, objects = self._subject_slot(predicate), self._object_slot(predicate)
        arities = self._arities(predicate, objects) if arity is None else [arity]
        if not objects.choices:
            objects = Slot.of(self._mentions.individuals.values(), takes_variable=True)
        for count in arities:
            yield (subject, *[objects] * (count - 1)) if count else ()

    def is_one_clause_about_a_name(self) -> bool:
        if not self._line or self._line[-1].clause > 0 or not self._named_subject(0):
            return False
        return _words(self._line).isdisjoint(english.GENERAL | RELATIVE | {"only"})

    def _arities(self, predicate: Phrase, objects: Slot) -> list[int]:
        arities = [] if self._has_named_object(predicate) and objects.choices else [1]
        if objects.choices:
            arities.append(2)
        if objects.choices > 1:
            arities.append(3)
        opening = _words(clause_of(self._line, predicate[0].clause)[:2])
        if opening & {"it", "there"} and _words(self._line).isdisjoint(english.GENERAL):
            arities.append(0)  # "it rains"
        return arities

    def _subject_slot(self, predicate: Phrase) -> Slot:
        start, number = predicate[0].place, predicate[0].clause
        subject, leading = self._named_subject(number), _words(self._leading(predicate))
        earlier = {p: name for p, name in self._mentions.individuals.items() if p[-1].place < start}
        if subject and subject.place < start and leading.isdisjoint(RANGING - INDEFINITE):
            names = [name for phrase, name in earlier.items() if phrase[0] == subject]
            names += self._listed(range(number))
            return Slot.of(names, takes_variable=not names)
        if leading.isdisjoint(RANGING):
            return Slot.of(earlier.values(), takes_variable=True)
        names = [name for phrase, name in earlier.items() if phrase[0].clause == number]
        if leading - english.CONNECTIVES <= INDEFINITE | {"not"}:  # "Tom is a cat and a pet"
            names += earlier.values()
        has_pronoun = _words(clause_of(self._line, number)) & english.PRONOUNS
        if has_pronoun and self._mentions.refers_back:
            names += [*self._mentions.antecedents, *earlier.values()]
        return Slot.of(names, takes_variable=True)

    def _object_slot(self, predicate: Phrase) -> Slot:
        end, number = predicate[-1].place, predicate[0].clause
        rest = self._following(predicate)
        names = [
            name
            for phrase, name in self._mentions.individuals.items()
            if phrase[0].clause == number and phrase[0].place > end
        ]
        if rest:
            names += self._listed(range(number + 1, self._line[-1].clause + 1))
        may_have_object = bool(rest or _words(self._leading(predicate)) & RELATIVE)
        is_closed = self._has_named_object(predicate) and _words(rest).isdisjoint(RANGING)
        if may_have_object and not is_closed:
            return Slot.of([*names, *self._mentions.antecedents], takes_variable=True)
        return Slot.of(names, takes_variable=False)

    def _leading(self, predicate: Phrase) -> Phrase:
        """The words of its clause that come before it."""
        return clause_of(self._line[: predicate[0].place], predicate[0].clause)

    def _following(self, predicate: Phrase) -> Phrase:
        """The later words of its clause that could be an argument."""
        later = clause_of(self._line[predicate[-1].place + 1 :], predicate[0].clause)
        return tuple(token for token in later if token.is_content or token.word in RANGING)

    def _has_named_object(self, predicate: Phrase) -> bool:
        return any(map(self._starts_a_name, self._following(predicate)[:1]))

    def _starts_a_name(self, token: Token) -> bool:
        return token in self._mentions.name_tokens or is_definite(token, self._line)

    def _named_subject(self, number: int) -> Token | None:
        """The name that a clause opens with, if it does."""
        clause = clause_of(self._line, number)
        first = opener(clause)
        if first is None or not first.is_content or "are" in _words(clause):
            return None
        return first if first.is_label or self._starts_a_name(first) else None

    def _listed(self, clauses: range) -> list[str]:
        """A clause that is only a name belongs to its neighbour: "Ada or Ben waters the lawn"."""
        individuals = self._mentions.individuals
        contents = (tuple(t for t in clause_of(self._line, n) if t.is_content) for n in clauses)
        return [individuals[content] for content in contents if content in individuals]


def _words(phrase: Phrase) -> set[str]:
    return {token.word for token in phrase}
