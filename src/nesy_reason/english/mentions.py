"""Which phrases of a sentence may name an individual, and which a predicate."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from nesy_reason.english import words as english
from nesy_reason.english.cues import refers_back
from nesy_reason.english.phrases import (
    BEFORE_A_DESCRIPTION,
    Phrase,
    is_definite,
    is_pointed_at,
    is_whole,
    phrases,
)
from nesy_reason.english.tokens import Source, Token, tokens


class Naming(Protocol):
    """How words are spelled as a symbol."""

    def constant_name(self, name: str) -> str: ...

    def predicate_name(self, name: str) -> str: ...


class Mentions:
    """A sentence's phrases as symbols. One that the text has used already keeps its role."""

    def __init__(
        self,
        sentence: str,
        source: Source,
        naming: Naming,
        known_predicates: Iterable[str],
        known_individuals: Iterable[str],
    ) -> None:
        self.line = tokens(sentence)
        self._source, self._naming = source, naming
        self._phrases = list(phrases(self.line))
        self._known_predicates = {
            phrase: name
            for name in known_predicates
            for phrase in self._phrases
            if self._is_inflection(phrase, name)
        }
        certain = self._certain_names(known_individuals)
        self._name_tokens = {token for phrase in certain for token in phrase}
        possible = {p: self._constant(p) for p in self._phrases if self._may_name(p)}
        self._individuals = certain | possible
        self.refers_back = refers_back(sentence)
        self.antecedents = tuple(known_individuals) if self.refers_back else ()

    def named_in(self, run: Phrase) -> tuple[str, ...]:
        """The individuals that these words may name."""
        names = (name for phrase, name in self._individuals.items() if set(phrase) <= set(run))
        return tuple(dict.fromkeys(names))

    def starts_a_name(self, token: Token) -> bool:
        is_proper = token.word in self._source.proper and not self._is_kind((token,))
        return token in self._name_tokens or is_proper or is_definite(token, self.line)

    def is_only_a_name(self, clause: int) -> bool:
        """As is the first in "Ada or Ben waters the lawn"."""
        content = tuple(token for token in self.line if token.clause == clause and token.is_content)
        return content in self._individuals

    def predicates(self) -> Iterator[tuple[Phrase, str]]:
        for phrase in self._phrases:
            if self._name_tokens & set(phrase):
                continue
            names_a_thing = is_definite(phrase[0], self.line) and phrase[-1].after != "are"
            is_part_of_known = any(set(phrase) <= set(known) for known in self._known_predicates)
            if phrase in self._known_predicates:
                yield phrase, self._known_predicates[phrase]
            elif not names_a_thing and not is_part_of_known:
                yield phrase, self._naming.predicate_name(self._spelled(phrase))

    def _certain_names(self, known_individuals: Iterable[str]) -> dict[Phrase, str]:
        """The longest phrases that can only be names."""
        subjects = (p for p in self._phrases if _said(p) in self._source.subjects)
        names = {phrase: self._constant(phrase) for phrase in subjects}
        for name in known_individuals:
            names |= {phrase: name for phrase in self._phrases if self._is_name(phrase, name)}
        whole = [
            phrase
            for phrase in names
            if is_whole(phrase, self.line) and (is_pointed_at(phrase) or not self._is_kind(phrase))
        ]
        return {p: names[p] for p in whole if not any(set(p) < set(other) for other in whole)}

    def _may_name(self, phrase: Phrase) -> bool:
        if self._name_tokens & set(phrase) or not is_whole(phrase, self.line):
            return False
        describes = (
            any(set(phrase) & set(known) for known in self._known_predicates)
            or phrase[0].before in BEFORE_A_DESCRIPTION
            or (self._is_kind(phrase) and len(phrase) == 1)
        )
        return is_pointed_at(phrase) or not describes

    def _is_name(self, phrase: Phrase, name: str) -> bool:
        if phrase[0].text[0].isupper():  # Adam is not Adams
            return self._constant(phrase) == name
        return self._is_inflection(phrase, name)

    def _is_inflection(self, phrase: Phrase, name: str) -> bool:
        return english.same_but_for_inflection(self._spelled(phrase), name)

    def _is_kind(self, phrase: Phrase) -> bool:
        return self._source.spelling(phrase[-1]) in self._source.kinds

    def _spelled(self, phrase: Phrase) -> str:
        return " ".join(self._source.spelling(token) for token in phrase)

    def _constant(self, phrase: Phrase) -> str:
        return self._naming.constant_name(_said(phrase))


def _said(phrase: Phrase) -> str:
    return " ".join(token.word for token in phrase)
