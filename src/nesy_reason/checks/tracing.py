"""How a name in a line stands to the line's sentence. A comment is only a claim."""

import enum
from collections.abc import Iterator
from typing import NamedTuple

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.passage import Passage
from nesy_reason.english import negation
from nesy_reason.english import words as english
from nesy_reason.english.anchors import telling_words
from nesy_reason.english.lexicon import PLACEHOLDER_KINDS, POSSESSION
from nesy_reason.english.tokens import Token
from nesy_reason.english.words import content_words, words
from nesy_reason.logic.terms import variables

_MOST_COMPARED = 8


class Trace(enum.Enum):
    SAID = enum.auto()
    READ = enum.auto()
    """The sentence has another word, which the line reads as this name."""
    ADDED = enum.auto()
    """The sentence has no word for it."""
    SWAPPED = enum.auto()
    """The sentence has a word that means something else."""


class Traced(NamedTuple):
    how: Trace
    word: str = ""
    """The sentence's own word, if the name stands in its place."""
    is_guess: bool = False
    """Whether nothing but a free word supports the reading."""


def trace(name: str, passage: Passage, alignment: Alignment) -> Traced:
    if passage.anchor(name).is_wholly_said:
        return Traced(Trace.SAID)
    if _names_new_amount(name, passage, alignment):
        return Traced(Trace.SAID)
    if name in passage.individuals:
        return _individual(name, passage, alignment)
    return _predicate(name, passage, alignment)


def _names_new_amount(name: str, passage: Passage, alignment: Alignment) -> bool:
    """Whether the line coins it for a number of its sentence: `hourly_pay` for "14 an hour"."""
    if name not in alignment.amount_names:
        return False
    is_first_use = alignment.passages_with(name)[:1] == [passage] and not passage.is_question
    is_coined = len(alignment.spoken_words(name)) < len(telling_words(name))
    has_number = bool(passage.program.amounts(passage.forms))
    return is_first_use and is_coined and has_number


def _predicate(name: str, passage: Passage, alignment: Alignment) -> Traced:
    prose, anchor = passage.prose, passage.anchor(name)
    spoken = alignment.spoken_words(name)
    unsaid = [w for w in spoken if not anchor.places[w] and not alignment.is_in_heading(w)]
    if (spoken and not unsaid) or name.lower() in PLACEHOLDER_KINDS or not content_words(name):
        return Traced(Trace.SAID)
    is_possession = POSSESSION.issuperset(telling_words(name)) and prose.has_possessive
    if is_possession or negation.is_opposite(name, passage.sentence):
        return Traced(Trace.SAID)
    if synonym := prose.synonym_of(" ".join(unsaid) or name):
        return Traced(Trace.READ, synonym.text)
    if rival := _rival(name, passage, alignment):
        return Traced(Trace.SWAPPED, rival)
    if word := _usual_word(name, passage, alignment):
        return Traced(Trace.READ, word)
    free = _nearest_free_word(name, passage)
    if alignment.share_said(name, prose) >= 0.5 or (prose.is_elliptical and spoken):
        return Traced(Trace.READ, free.text) if free else Traced(Trace.SAID)
    if free and spoken and prose.is_bare_complement(free):
        return Traced(Trace.SWAPPED, free.text)
    if free:
        return Traced(Trace.READ, free.text, is_guess=not anchor.is_said)
    is_relation = max(alignment.uses.arities.get(name, [0])) > 1  # `Located` for "is in"
    return Traced(Trace.SAID if anchor.is_said or (is_relation and not spoken) else Trace.ADDED)


def _individual(name: str, passage: Passage, alignment: Alignment) -> Traced:
    prose, anchor = passage.prose, passage.anchor(name)
    if len(name) == 1 and not anchor.is_said and name.lower() != "i":  # meant as a variable
        return Traced(Trace.ADDED)
    numbers = [places for word, places in anchor.places.items() if word.isdigit()]
    has_other_number = not all(numbers) and any(t.text[0].isdigit() for t in passage.unclaimed)
    if rival := _rival(name, passage, alignment):
        if prose.is_owner(rival) and not _is_proper(name, alignment):  # "Ann's wine" as bottle
            return Traced(Trace.READ, f"what is {rival}'s")
        is_pointed_at = prose.has_pronoun and not anchor.is_said
        return Traced(Trace.SAID) if is_pointed_at else Traced(Trace.SWAPPED, rival)
    if anchor.is_said and not has_other_number:
        return Traced(Trace.SAID)
    is_witness = not english.PARTIAL.isdisjoint(prose.said & set(words(name)))  # `someFlat`
    if is_witness or any(map(alignment.is_in_heading, telling_words(name))):
        return Traced(Trace.SAID)
    if prose.points_at_place and any(name in mention.args[1:] for mention in passage.mentions):
        return Traced(Trace.SAID)
    is_proper = _is_proper(name, alignment)
    if prose.is_general and is_proper and not variables(passage.forms) and not prose.has_pronoun:
        return Traced(Trace.ADDED)
    if word := _usual_word(name, passage, alignment):
        return Traced(Trace.READ, word)
    if prose.has_pronoun:
        return Traced(Trace.SAID)
    free = _nearest_free_word(name, passage)
    if free and (free.is_label or has_other_number) and is_proper:
        return Traced(Trace.SWAPPED, free.text)
    if free and (prose.points_at_someone or not is_proper):
        return Traced(Trace.READ, free.text, is_guess=True)
    is_implied = not is_proper and not alignment.spoken_words(name) and prose.points_at_someone
    return Traced(Trace.SAID if is_implied else Trace.ADDED)


def _is_proper(name: str, alignment: Alignment) -> bool:
    source = alignment.source
    return not source.proper.isdisjoint(words(name)) or " ".join(words(name)) in source.subjects


def _usual_word(name: str, passage: Passage, alignment: Alignment) -> str | None:
    """The word that a name of the model's own stands for throughout."""
    if alignment.spoken_words(name):
        return None
    return next((token.text for _, token in with_same_free_word(name, passage, alignment)), None)


def with_same_free_word(
    name: str, passage: Passage, alignment: Alignment
) -> Iterator[tuple[Passage, Token]]:
    """Other passages with this name, each with a word that both leave without a name."""
    for other in alignment.passages_with(name)[:_MOST_COMPARED]:
        free = {token.place for token in other.unclaimed} if other is not passage else set()
        for token in passage.unclaimed:
            if not free.isdisjoint(other.prose.places(token.word)):
                yield other, token


def _rival(name: str, passage: Passage, alignment: Alignment) -> str | None:
    """Another name of the same role, which the sentence says and its code does not use."""
    uses = alignment.uses
    if _is_amount_in_rule(name, passage):
        return None

    def role(symbol: str) -> object:
        is_amount = symbol in alignment.amount_names
        return symbol in uses.individuals, is_amount, set(uses.arities.get(symbol, ()))

    said = passage.anchor(name).everywhere
    available = said | {token.place for token in passage.unclaimed}
    return next(
        (
            other
            for other in alignment.passed_over(passage)
            if role(other) == role(name)
            and said <= passage.anchor(other).everywhere
            and all(places & available for places in passage.anchor(other).places.values())
        ),
        None,
    )


def _is_amount_in_rule(name: str, passage: Passage) -> bool:
    """A rule for an amount may name the step towards it: the days of a loan, for when it is due."""
    program = passage.program
    mentioned = {str(part) for m in passage.mentions for part in (m.name, *m.args)}
    is_rule = any(map(program.sides, passage.forms)) and bool(program.amounts(passage.forms))
    return is_rule and name not in mentioned


def _nearest_free_word(name: str, passage: Passage) -> Token | None:
    near = min(passage.anchor(name).everywhere, default=None)
    if near is None:
        return next(iter(passage.unclaimed), None)
    return min(passage.unclaimed, key=lambda token: abs(token.place - near), default=None)
