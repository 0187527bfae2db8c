"""Whether a word's s is only grammar, or could change what the word means."""

from collections import defaultdict
from collections.abc import Iterable

from nesy_reason.english import words as english
from nesy_reason.english.tokens import Token

_BEFORE_A_SINGULAR = frozenset("a an every each no any one another".split())
_BEFORE_A_PLURAL = frozenset("all are some most many several both no only these those".split())
_BEFORE_A_BARE_VERB = english.AUXILIARIES | frozenset(
    "not never to they we you i who that which and or people things always also".split()
)


class Agreement:
    """How a text uses each of its words."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._uses: defaultdict[str, list[Token]] = defaultdict(list)
        for token in tokens:
            self._uses[token.word].append(token)

    def is_one_word(self, first: str, second: str) -> bool:
        """True for "a cat" and "cats are", or "does not eat" and "eats". Not for "reports damage"
        and "seeks damages", where grammar calls for neither form, nor for HTTP and HTTPS."""
        bare, with_s = sorted((first, second), key=len)
        if first == second or not (self._uses[bare] and self._uses[with_s]):
            return True  # the second spelling is the model's own
        if any(token.text.isupper() for token in self._uses[with_s]):
            return False
        is_noun = any(map(self._must_be_singular, self._uses[bare])) and any(
            map(self._must_be_plural, self._uses[with_s])
        )
        return is_noun or all(map(self._must_be_bare_verb, self._uses[bare]))

    def spellings(self, word: str) -> set[str]:
        """How the text writes a word where it does not open a sentence."""
        return {token.text for token in self._uses[word.lower()] if token.place > 0}

    @staticmethod
    def _must_be_singular(token: Token) -> bool:
        return token.before in _BEFORE_A_SINGULAR or token.before == "the" or token.place == 0

    @staticmethod
    def _must_be_plural(token: Token) -> bool:
        return token.before in _BEFORE_A_PLURAL or token.after == "are" or token.place == 0

    @staticmethod
    def _must_be_bare_verb(token: Token) -> bool:
        follows_plural_subject = token.place == 1 and token.before.endswith("s")
        return token.before in _BEFORE_A_BARE_VERB or follows_plural_subject
