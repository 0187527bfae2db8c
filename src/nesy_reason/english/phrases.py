"""Runs of words that could make a symbol, and what their neighbours show of them."""

from collections.abc import Iterator

from nesy_reason.english import words as english
from nesy_reason.english.tokens import Token

Phrase = tuple[Token, ...]

BEFORE_A_DESCRIPTION = frozenset({"is", "are", "not"})

_INSIDE_NAMES = english.PREPOSITIONS | {"has", "have", "had"}
_COPULAS = frozenset({"is", "are", "was", "were", "am"})
_PASSED_OVER = (english.AUXILIARIES - _COPULAS - _INSIDE_NAMES) | {"a", "an"}
_MOST_WORDS_A_NAME = 5


def phrases(line: Phrase) -> Iterator[Phrase]:
    """Each run of neighbouring words, with its prepositions and without."""
    for run in _runs(line):
        for start in range(len(run)):
            for end in range(start + 1, min(start + _MOST_WORDS_A_NAME, len(run)) + 1):
                phrase = tuple(run[start:end])
                yield phrase
                bare = tuple(token for token in phrase if token.word not in english.PREPOSITIONS)
                if bare != phrase and phrase[0].is_content and phrase[-1].is_content:
                    yield bare


def _runs(line: Phrase) -> list[list[Token]]:
    runs: list[list[Token]] = [[]]
    for token in line:
        if token.is_content or token.word in _INSIDE_NAMES:
            runs[-1].append(token)
        elif token.word not in _PASSED_OVER:
            runs.append([])
    return runs


def is_pointed_at(phrase: Phrase) -> bool:
    return phrase[0].before == "the" or phrase[-1].is_label


def is_definite(token: Token, line: Phrase) -> bool:
    """Whether it follows "the" and names something; "is the manager" only describes."""
    return token.before == "the" and line[token.place - 2].word not in BEFORE_A_DESCRIPTION


def is_whole(phrase: Phrase, line: Phrase) -> bool:
    """Names such as "Dr. Lee" and "Parcel 88" are not cut in two, and take in no verb."""
    first, last = phrase[0], phrase[-1]
    previous = line[first.place - 1] if first.place else None
    following = line[last.place + 1] if last.after else None
    cut_before = first.is_label and previous and previous.is_content and previous.text[0].isupper()
    cut_after = last.text[0].isupper() and following and following.is_label
    numbered = len(phrase) == 2 and (last.text[0].isdigit() or len(last.text) == 1)
    proper = all(token.is_label or token.place == 0 or token.word == "of" for token in phrase)
    takes_verb = last.is_label and not (proper or numbered)
    return first.is_content and last.is_content and not (cut_before or cut_after or takes_verb)
