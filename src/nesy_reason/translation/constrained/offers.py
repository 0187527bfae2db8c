"""The symbols that a sentence's line may use: its own words, and the vocabulary so far.

This only narrows the model's choice. Which atoms to write, and how they connect, is up to it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from nesy_reason.english import words as english
from nesy_reason.english.tokens import Source, Token, signs, tokens
from nesy_reason.languages import Language
from nesy_reason.logic.terms import Atom, find
from nesy_reason.logic.vocabulary import Vocabulary

_INSIDE_NAMES = english.PREPOSITIONS | {"has", "have", "had"}
_PASSED_OVER = english.AUXILIARIES - {"is", "are", "was", "were", "am"} - _INSIDE_NAMES | {
    "a",
    "an",
}
_RELATIVE = frozenset("who whom that which whose".split())
_RANGING = english.GENERAL | english.PRONOUNS - {"always"} | _RELATIVE | {"a", "an"}
_LONGEST_NAME = 5

Phrase = tuple[Token, ...]
Slot = tuple[str | None, ...]
"""What may fill an argument: individuals, and `None` for a variable."""


@dataclass(frozen=True)
class Shape:
    """One family of atoms."""

    predicate: str
    slots: tuple[Slot, ...]
    positive: bool
    place: int
    """Where its predicate stands in the sentence."""


@dataclass(frozen=True)
class Offer:
    shapes: tuple[Shape, ...]
    is_simple: bool
    """Whether the sentence is one clause about a named individual, and so no rule."""

    def allows(self, forms: Iterable[Any]) -> bool:
        def fits(atom: Atom, shape: Shape) -> bool:
            fillers = (
                arg if isinstance(arg, str) else str(arg) if isinstance(arg, int) else None
                for arg in atom.args
            )
            same = (atom.predicate, len(atom.args)) == (shape.predicate, len(shape.slots))
            return same and all(
                filler in slot for filler, slot in zip(fillers, shape.slots, strict=True)
            )

        return all(
            any(fits(atom, shape) for shape in self.shapes) for atom in find(tuple(forms), Atom)
        )


def refers_back(sentence: str) -> bool:
    """Whether a pronoun in the sentence may point outside it."""
    said = set(english.words(sentence))
    return bool(said & english.PRONOUNS - {"always", "there"}) and not said & english.GENERAL


def offer(sentence: str, source: Source, known: Vocabulary, language: Language) -> Offer:
    return _Offerer(sentence, source, known, language).offer()


class _Offerer:
    def __init__(
        self, sentence: str, source: Source, known: Vocabulary, language: Language
    ) -> None:
        self.source, self.known, self.language = source, known, language
        self.line = tokens(sentence)
        self.phrases = list(_phrases(self.line))
        self.old_predicates = self._matching(known.predicates)
        names = {p: self._constant(p) for p in self.phrases if self._is_given_away(p)}
        names |= self._matching(known.individuals, exact=True)
        named = [
            p
            for p in names
            if self._is_whole(p) and (self._is_pointed_at(p) or not self._is_kind(p))
        ]
        self.named = {p: names[p] for p in named if not any(set(p) < set(other) for other in named)}
        self.name_tokens = {token for phrase in self.named for token in phrase}
        self.individuals = self.named | {
            p: self._constant(p) for p in self.phrases if self._may_name(p)
        }
        self.refers_back = refers_back(sentence)
        self.elsewhere = tuple(known.individuals) if self.refers_back else ()

    def offer(self) -> Offer:
        shapes = [
            Shape(name, slots, sign, phrase[0].place)
            for phrase, name in self._predicates()
            for slots in self._slots(phrase, self.known.predicates.get(name))
            for sign in sorted(signs(phrase[0], self.line))
        ]
        said = {token.word for token in self.line}
        is_simple = bool(self.line) and self.line[-1].clause == 0 and self._subject(0) is not None
        return Offer(
            tuple(dict.fromkeys(shapes)),
            is_simple and not said & (english.GENERAL | _RELATIVE | {"only"}),
        )

    def _plain(self, phrase: Phrase) -> str:
        return " ".join(self.source.spelling(token) for token in phrase)

    def _constant(self, phrase: Phrase) -> str:
        return self.language.constant_name(" ".join(token.word for token in phrase))

    def _matching(self, names: Iterable[str], exact: bool = False) -> dict[Phrase, str]:
        def same(phrase: Phrase, name: str) -> bool:
            if exact and phrase[0].text[0].isupper():  # Adam is not Adams
                return self._constant(phrase) == name
            return english.same_but_for_inflection(self._plain(phrase), name)

        return {phrase: name for name in names for phrase in self.phrases if same(phrase, name)}

    def _is_given_away(self, phrase: Phrase) -> bool:
        """Whether the text itself shows that the phrase is a name."""
        first, last = phrase[0], phrase[-1]
        opens = first == next(
            (t for t in self._clause(first.clause) if t.is_content or t.word in _RANGING), None
        )
        is_proper = last.word in self.source.proper and all(
            t.is_label or t.place == 0 for t in phrase
        )
        is_listed = (
            first.place == 0
            and last.after in ("or", "and")
            and any(t.is_label for t in self.line[last.place + 2 :][:1])
        )
        is_subject = (
            opens
            and first.before not in english.AUXILIARIES - {self.line[0].word}
            and not self._is_kind(phrase)
        )
        return " ".join(t.word for t in phrase) in self.source.subjects or (
            is_subject and (is_proper or is_listed)
        )

    def _is_kind(self, phrase: Phrase) -> bool:
        return self.source.spelling(phrase[-1]) in self.source.kinds

    def _is_pointed_at(self, phrase: Phrase) -> bool:
        return phrase[0].before == "the" or phrase[-1].is_label

    def _is_definite(self, token: Token) -> bool:
        """Whether it follows "the" and names something; "is the manager" only describes."""
        return token.before == "the" and self.line[token.place - 2].word not in ("is", "are", "not")

    def _is_whole(self, phrase: Phrase) -> bool:
        """Names such as "Dr. Lee" and "Parcel 88" are not cut in two, and take in no verb."""
        first, last = phrase[0], phrase[-1]
        previous = self.line[first.place - 1] if first.place else None
        following = self.line[last.place + 1] if last.after else None
        cut_before = (
            first.is_label and previous and previous.is_content and previous.text[0].isupper()
        )
        cut_after = last.text[0].isupper() and following and following.is_label
        numbered = len(phrase) == 2 and (last.text[0].isdigit() or len(last.text) == 1)
        proper = all(token.is_label or token.place == 0 or token.word == "of" for token in phrase)
        takes_verb = last.is_label and not (proper or numbered)
        return first.is_content and last.is_content and not (cut_before or cut_after or takes_verb)

    def _may_name(self, phrase: Phrase) -> bool:
        if self.name_tokens & set(phrase) or not self._is_whole(phrase):
            return False
        is_predicate = any(set(phrase) & set(other) for other in self.old_predicates)
        describes = (
            is_predicate
            or phrase[0].before in ("is", "are", "not")
            or (self._is_kind(phrase) and not phrase[1:])
        )
        return self._is_pointed_at(phrase) or not describes

    def _predicates(self) -> Iterator[tuple[Phrase, str]]:
        for phrase in self.phrases:
            if self.name_tokens & set(phrase):
                continue
            if phrase in self.old_predicates:
                yield phrase, self.old_predicates[phrase]
                continue
            names_a_thing = self._is_definite(phrase[0]) and phrase[-1].after != "are"
            if not names_a_thing and not any(set(phrase) <= set(p) for p in self.old_predicates):
                yield phrase, self.language.predicate_name(self._plain(phrase))

    def _clause(self, number: int) -> list[Token]:
        return [token for token in self.line if token.clause == number]

    def _subject(self, clause: int) -> Token | None:
        """The name that a clause opens with, if it does."""
        first = next((t for t in self._clause(clause) if t.is_content or t.word in _RANGING), None)
        if first is None or not first.is_content or "are" in (t.word for t in self._clause(clause)):
            return None
        return (
            first
            if first in self.name_tokens or self._is_definite(first) or first.is_label
            else None
        )

    def _listed(self, clause: int) -> list[str]:
        """A clause that is only a name belongs to its neighbour: "Ada or Ben waters the lawn"."""
        content = tuple(token for token in self._clause(clause) if token.is_content)
        return [self.individuals[content]] if content in self.individuals else []

    def _slots(self, phrase: Phrase, arity: int | None) -> Iterator[tuple[Slot, ...]]:
        """Arguments come from the predicate's clause, in the order that they have there."""
        start, end, number = phrase[0].place, phrase[-1].place, phrase[0].clause
        clause, subject = self._clause(number), self._subject(number)
        here = [(p, name) for p, name in self.individuals.items() if p[0].clause == number]
        earlier = [name for p, name in self.individuals.items() if p[-1].place < start]
        first: list[str | None]
        if (
            subject
            and subject.place < start
            and not _RANGING - {"a", "an"} & {t.word for t in clause if t.place < start}
        ):
            first = [name for p, name in here if p[0] == subject and p[-1].place < start]
            first += [name for n in range(number) for name in self._listed(n)]
        elif any(token.word in _RANGING for token in clause if token.place < start):
            is_pronoun = any(token.word in english.PRONOUNS for token in clause)
            first = [None, *(name for p, name in here if p[-1].place < start)]
            # A bare "a pet" goes on about an earlier subject: "Tom is a cat and a pet".
            opening = {t.word for t in clause if t.place < start} - english.CONNECTIVES
            first += earlier if opening <= {"a", "an", "not"} else []
            first += [*self.elsewhere, *earlier] if is_pronoun and self.refers_back else []
        else:
            first = [None, *earlier]
        rest = [
            token
            for token in clause
            if token.place > end and (token.is_content or token.word in _RANGING)
        ]
        is_relative = any(token.word in _RELATIVE for token in clause if token.place < start)
        has_object = bool(rest) and (rest[0] in self.name_tokens or self._is_definite(rest[0]))
        others: list[str | None] = [name for p, name in here if p[0].place > end]
        others += [
            name
            for n in range(number + 1, self.line[-1].clause + 1)
            for name in self._listed(n)
            if rest
        ]
        if (rest or is_relative) and (not has_object or _RANGING & {token.word for token in rest}):
            others += [None, *self.elsewhere]
        is_impersonal = {"it", "there"} & {
            token.word for token in clause[:2]
        } and not english.GENERAL & {t.word for t in self.line}
        arities = [2, 3] if has_object and others else [1, 2, 3] if others else [1]
        arities = [n for n in arities if n < 3 or len(set(others)) > 1] + [0] * bool(is_impersonal)
        slots = tuple(dict.fromkeys(first)) or (None,), tuple(dict.fromkeys(others))
        for count in arities if arity is None else [arity]:
            yield (slots[0], *[slots[1] or (None, *self.individuals.values())] * (count - 1))[
                :count
            ]


def _phrases(line: Phrase) -> Iterator[Phrase]:
    """Runs of neighbouring words that could make a name."""
    runs: list[list[Token]] = [[]]
    for token in line:
        if token.is_content or token.word in _INSIDE_NAMES:
            runs[-1].append(token)
        elif token.word not in _PASSED_OVER:
            runs.append([])
    for run in runs:
        for start in range(len(run)):
            for end in range(start + 1, min(start + _LONGEST_NAME, len(run)) + 1):
                phrase = tuple(run[start:end])
                yield phrase
                bare = tuple(token for token in phrase if token.word not in english.PREPOSITIONS)
                if bare != phrase and phrase[0].is_content and phrase[-1].is_content:
                    yield bare
