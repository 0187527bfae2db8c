"""What a declaration says of its symbol, as the words for each use of that symbol."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from nesy_reason.english import words as english
from nesy_reason.english.saying.glossary import Glossary, noun
from nesy_reason.english.saying.phrases import Phrase, Reach, with_opposite

_UNIT = re.compile(r"(?:^|, )(in (?!the |an? )[^\s,]+(?: (?:per|an?) \w+)?)(?:, |$)")
_ASIDE = re.compile(r"\s*\([^()]*\)$|;.*")
_NOUN_PHRASE = re.compile(r"(?:the|whether|how|what|when|where|which|who|why)\b|[\w ]+'s\b")
_CLAUSE = re.compile(
    r"(?:the|an?|some|every|all|no|there|this)\b(?:(?!\b(?:that|which|who|when|where)\b).)*?"
    rf"\b(?:{'|'.join(sorted(english.AUXILIARIES))})\b"
)
"""It has a verb of its own, which "the hour that is booked" has not."""
_PRONOUN = r"\b(?:it|he|she)\b"
_SIMPLE_CLAUSE = re.compile(r"\b(is|are|was|were|can)\b")
_CALCULATING = frozenset("plus minus times divided".split())
_HAS_SCOPE = (
    english.CONNECTIVES - {"that"} | english.NEGATIONS | english.GENERAL | english.PARTIAL
) | {"always", "a", "an"}


@dataclass(frozen=True)
class Meaning:
    """ "what one passenger paid, in dollars" is a description and a unit."""

    description: str = ""
    unit: str = ""

    @classmethod
    def of(cls, comment: str | None) -> Self:
        text = (comment or "").strip()
        is_sentence = text[:1].isupper() and text.endswith(".") and not text.startswith("Whether")
        if is_sentence:  # where the symbol came from, and not what it means
            return cls()
        text = _ASIDE.sub("", text)
        if re.match(r"(?:Whether|The|How|What|When|Where|Which|Who|Why)\b", text):
            text = text[0].lower() + text[1:].removesuffix(".")
        unit = _UNIT.search(text)
        return cls(_UNIT.sub(", ", text).strip(", "), unit[1] if unit else "")

    def value(self, symbol: str, owners: Sequence["Owner"], glossary: Glossary) -> Phrase:
        """ "the weight of that parcel in kg"."""
        unit = f" {self.unit}" if self.unit else ""
        text = self._about(owners)
        if not text:
            plain = glossary.quantity(symbol, [phrase for phrase, _ in owners])
            return Phrase(plain.text + unit + self._gloss, plain.reach)
        lead, _, remark = text.partition(", ")
        if remark and not {"and", "or"} & set(english.words(remark)):
            text, unit = lead, f"{unit} ({remark})"
        is_sum = _CALCULATING & set(english.words(text)) or re.search(r" [-+*/] ", text)
        article = "" if _NOUN_PHRASE.match(text) or text.startswith("that ") else "the "
        return Phrase(article + text + unit, Reach.SUM if is_sum else Reach.CLOSED)

    def claim(self, symbol: str, owners: Sequence["Owner"], glossary: Glossary) -> Phrase:
        """ "that parcel is marked fragile"."""
        is_clause = self.description.startswith("whether ") or _CLAUSE.match(self.description)
        if is_clause and (text := self._about(owners)):
            return _clause(text.removeprefix("whether "))
        plain = glossary.fact(symbol, [phrase for phrase, _ in owners])
        if plain.opposite is None:
            return Phrase(plain.text + self._gloss)
        return with_opposite(plain.text + self._gloss, plain.opposite.text + self._gloss)

    @property
    def _gloss(self) -> str:
        """A description that does not fit into a sentence stands beside the symbol's own words."""
        return f" [{self.description}]" if self.description else ""

    def _about(self, owners: Sequence["Owner"]) -> str:
        """The description with each owner in its place; empty unless each has just one place."""
        text = self.description
        if not owners:
            return "" if re.match(rf"(?:whether )?{_PRONOUN}", text) else text
        if len({type_name for _, type_name in owners}) < len(owners):
            return ""
        places = []
        for phrase, type_name in owners:
            by_type = list(re.finditer(rf"\b(?:the|this|an?) {re.escape(noun(type_name))}\b", text))
            found = by_type or ([] if owners[1:] else list(re.finditer(_PRONOUN, text)))
            if len(found) != 1:
                return ""
            places.append((found[0].span(), format(phrase)))
        for (start, end), owner in sorted(places, reverse=True):
            text = text[:start] + owner + text[end:]
        return text


Owner = tuple[Phrase, str]
"""An argument, and the name of its type."""


def _clause(text: str) -> Phrase:
    said = english.words(text)
    if {"and", "or", "if", "unless"} & set(said):
        return Phrase(text, Reach.LIST)
    verbs = _SIMPLE_CLAUSE.findall(text)
    subject = english.words(_SIMPLE_CLAUSE.split(text)[0])
    is_short = len(subject) <= 3 and not any(map(_could_be_verb, subject[2:]))
    has_scope = _HAS_SCOPE & {*subject, *(set(said) - {"a", "an"})}
    if len(verbs) != 1 or not is_short or has_scope:
        return Phrase(text)
    return with_opposite(text, _SIMPLE_CLAUSE.sub(r"\1 not", text).replace("can not", "cannot"))


def _could_be_verb(word: str) -> bool:
    return word.endswith(("s", "ed"))
