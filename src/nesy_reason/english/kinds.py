"""What a text says that its individuals are."""

import itertools
from collections.abc import Iterator

from nesy_reason.english import words as english
from nesy_reason.english.anchors import Sentence
from nesy_reason.english.tokens import Token

_NAMING = frozenset("called named".split())


def kinds_stated(prose: Sentence) -> Iterator[Token]:
    """The noun in "is a company", ", a red helicopter," or "a dog called Rex"."""
    line = prose.tokens
    for article in (token for token in line if token.word in ("a", "an")):
        phrase = []
        for token in line[article.place + 1 :]:
            if not token.is_content or token.word in _NAMING or token.is_label:
                break
            phrase.append(token)
        is_stated = article.before in ("is", "was", "am", ",")
        if phrase and (is_stated or phrase[-1].after in _NAMING):
            yield phrase[-1]


def self_describing_names(prose: Sentence) -> Iterator[tuple[str, str]]:
    """Names that say what they name, each with that kind: "Parcel 88", "Gate B", "the parcel"."""
    for token, following in zip(prose.tokens, [*prose.tokens[1:], None], strict=False):
        is_letter = following and len(following.text) == 1 and following.text.isupper()
        if following and (following.text[0].isdigit() or is_letter):
            yield "".join(english.words(token.text + following.text)), token.word
        if token.before == "the":
            yield token.word, token.word


def is_denied_outright(word: str, prose: Sentence) -> bool:
    """Whether the sentence has "is not" or "does not" right before the word."""
    line = [token for token in prose.tokens if token.word not in english.ARTICLES]
    return any(
        token.word == "not"
        and token.before in english.AUXILIARIES | {"and", ","}
        and following.place in prose.places(word)
        for token, following in itertools.pairwise(line)
    )
