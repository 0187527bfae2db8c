"""A sentence as tokens, and what a whole text shows of its words."""

import functools
import re
from dataclasses import dataclass

from nesy_reason.english import words as english

_TOKEN = re.compile(r"[^\W_]+(?:\.\d+)?|[,;:()]")
_KIND_AFTER = frozenset("a an every each all no some any".split())
_SINGULAR = frozenset("is was has does".split())
_MODALS = frozenset("can could may might must will did".split())
_CLAUSE_BREAKS = frozenset(
    "if then unless when whenever while but because and or nor , ; : ( )".split()
)


@dataclass(frozen=True)
class Token:
    text: str
    before: str
    after: str
    place: int
    clause: int

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def is_content(self) -> bool:
        is_letter = self.place > 0 and len(self.text) == 1 and self.text.isupper()
        is_noun = self.word in ("person", "thing") and self.before == "a" and not self.after
        return self.text[0].isalnum() and (
            is_letter or is_noun or self.word not in english.FUNCTION_WORDS
        )

    @property
    def is_label(self) -> bool:
        """A number or a proper name."""
        return self.text[0].isdigit() or (self.place > 0 and self.text[0].isupper())


@functools.lru_cache(maxsize=1024)
def tokens(sentence: str) -> tuple[Token, ...]:
    found = _TOKEN.findall(english.expand(sentence))
    around = ["", *map(str.lower, found), ""]
    line, clause = [], 0
    for place, text in enumerate(found):
        clause += around[place + 1] in _CLAUSE_BREAKS and around[place] not in _CLAUSE_BREAKS
        line.append(Token(text, around[place], around[place + 2], place, clause))
    return tuple(line)


def signs(token: Token, line: tuple[Token, ...]) -> set[bool]:
    """A word can be negated only after a negation, and must be right after "not"."""
    said = {other.word for other in line}
    earlier = [other.word for other in line[: token.place] if other.word not in english.ARTICLES]
    if earlier[-1:] in (["not"], ["never"]) and "unless" not in said:
        return {False}
    implied = said & english.IMPLIED_NEGATIONS - {"only", "either"}
    return {True, False} if implied or english.NEGATIONS & set(earlier) else {True}


@dataclass(frozen=True)
class Source:
    sentences: tuple[str, ...]

    @functools.cached_property
    def tokens(self) -> list[Token]:
        return [token for sentence in self.sentences for token in tokens(sentence)]

    @functools.cached_property
    def _spellings(self) -> dict[str, str]:
        shortest: dict[str, str] = {}
        for word in sorted({token.word for token in self.tokens}, key=lambda w: (len(w), w)):
            for base in english.singulars(word):
                shortest.setdefault(base, word)
        return shortest

    @functools.cached_property
    def proper(self) -> frozenset[str]:
        """Words that have a capital in mid-sentence, and numbers."""
        return frozenset(token.word for token in self.tokens if token.is_label)

    def spelling(self, token: Token) -> str:
        """One spelling for a word's singular and plural: the shortest that the text uses."""
        if token.word in self.proper or token.after in _SINGULAR:
            return token.word
        known = (self._spellings.get(base, token.word) for base in english.singulars(token.word))
        return min(known, key=lambda word: (len(word), word))

    @functools.cached_property
    def kinds(self) -> frozenset[str]:
        """Words that the text uses for a kind of thing: "a cat", "every cat", "cats are"."""
        return frozenset(
            self.spelling(token)
            for token in self.tokens
            if token.is_content
            and (token.before in _KIND_AFTER or (token.after == "are" and token.place == 0))
        )

    @functools.cached_property
    def subjects(self) -> frozenset[str]:
        """Names that the text gives away by opening a clause with "Tom is" or "the old barn is"."""
        lower = {token.word for token in self.tokens if token.text.islower()}
        found = set()
        for sentence in self.sentences:
            line = tokens(sentence)
            for last in (
                token
                for token in line
                if token.after in _SINGULAR
                or (token.after in _MODALS and not token.word.endswith("s"))
            ):
                opening = [
                    t
                    for t in line[: last.place + 1]
                    if t.clause == last.clause and t.word not in _CLAUSE_BREAKS
                ]
                name = opening[1:] if opening and opening[0].word == "the" else opening
                is_proper = all(
                    t.text[0].isdigit()
                    or (t.text[0].isupper() and (t.word not in lower or name[1:]))
                    for t in name
                )
                if (
                    0 < len(name) <= 3
                    and all(t.is_content for t in name)
                    and (name != opening or is_proper)
                ):
                    found.add(" ".join(token.word for token in name))
        return frozenset(found)

    def tells_apart(self, first: str, second: str) -> bool:
        """Whether two names that look alike are each the subject of a clause: Adam and Adams."""
        names = {" ".join(english.words(name)) for name in (first, second)}
        return len(names) == 2 and names <= self.subjects

    def has_only_as_name(self, name: str) -> bool:
        """Whether its last word is always spelled one way, with a capital: never "bakers"."""
        last = english.words(name)[-1:]
        uses = [token for token in self.tokens if english.singulars(token.word) & set(last)]
        return len({token.text for token in uses}) == 1 and any(token.is_label for token in uses)

    def names_individual(self, name: str) -> bool:
        """Whether the text points to one thing by this name: "the cat", or a capital."""
        first = english.words(name)[:1]
        return any(
            english.words(token.text)[:1] == first and (token.before == "the" or token.is_label)
            for token in self.tokens
        )
