"""What single words give away about the shape of a sentence's logic."""

from nesy_reason.english import words as english
from nesy_reason.english.tokens import tokens

_JOINING = frozenset({"and", "or", "nor", "but"})
_BRANCHING = frozenset({"or", "nor", "unless"})
_POINTING = english.PRONOUNS - {"always", "there"}
_NEGATING = english.NEGATIONS | english.IMPLIED_NEGATIONS - {"only"}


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


def clauses_of_plain_conditional(sentence: str) -> list[set[int]]:
    """For "if A and B then C", the places of the words of A, B and C. Otherwise nothing."""
    line = tokens(sentence)
    then = next((token for token in line if token.word == "then"), None)
    if then is None or line[0].word != "if" or _BRANCHING.intersection(english.words(sentence)):
        return []
    conclusion = " ".join(token.text for token in line[then.place + 1 :])
    if line[-1].clause > then.clause or may_say_several(conclusion):
        return []
    return [
        {token.place for token in line if token.clause == clause}
        for clause in range(then.clause + 1)
    ]
