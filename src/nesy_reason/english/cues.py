"""What single words give away about the shape of a sentence's logic."""

import itertools
import re

from nesy_reason.english import words as english
from nesy_reason.english.tokens import tokens

_JOINING = frozenset({"and", "or", "nor", "but"})
_BRANCHING = frozenset({"or", "nor", "unless"})
_POINTING = english.PRONOUNS - {"always", "there"}
_NEGATING = english.NEGATIONS | english.IMPLIED_NEGATIONS - {"only"}
_SURMISING = re.compile(r"(?:suspect|hope|fear|doubt|guess|wonder|wish|believe|think)(?:e?[sd])?")
_MORE_THAN_ONE_CLAIM = frozenset("and but so because since when unless".split())


def refers_back(sentence: str) -> bool:
    """Whether a pronoun in the sentence may point outside it."""
    said = english.words(sentence)
    return not _POINTING.isdisjoint(said) and english.GENERAL.isdisjoint(said)


def may_negate(sentence: str) -> bool:
    return not _NEGATING.isdisjoint(english.words(sentence))


def speaks_of_some(sentence: str) -> bool:
    """Whether it opens with a word for less than all."""
    return english.words(sentence)[0] in english.PARTIAL


def may_say_several(sentence: str) -> bool:
    """Whether it may state more than one thing: "old and grey", or "is a grey cat"."""
    said = english.words(sentence)
    opens_a_long_description = not {"a", "an"}.isdisjoint(said[1:-2])
    return opens_a_long_description or not _JOINING.isdisjoint(said)


def place_of_then(sentence: str) -> int | None:
    """Where "then" stands, in an "if ... then ..." that is one rule."""
    line = tokens(sentence)
    then = next((token.place for token in line if token.word == "then"), None)
    if then is None or line[0].word != "if" or _BRANCHING.intersection(english.words(sentence)):
        return None
    return None if may_say_several(" ".join(token.text for token in line[then + 1 :])) else then


def has_surmising_verb(phrase: str) -> bool:
    return any(map(_SURMISING.fullmatch, english.words(phrase)))


def only_surmises(sentence: str) -> bool:
    """Whether all that it says is what someone suspects or hopes, which may not be so."""
    said = english.words(sentence)
    if (english.GENERAL | english.NEGATIONS | _MORE_THAN_ONE_CLAIM).intersection(said):
        return False
    return "," not in sentence and any(
        _SURMISING.fullmatch(verb) and following in ("that", "whether")
        for verb, following in itertools.pairwise(said)
    )
