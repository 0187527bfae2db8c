"""Where the words of a program's names stand in a sentence."""

import functools
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from nesy_reason.english import words as english
from nesy_reason.english.lexicon import synonyms
from nesy_reason.english.tokens import Token, tokens
from nesy_reason.english.words import bases, words

_STEM = 5
"""Words that agree in this many letters count as one family: "deliver" and "delivery"."""
_TYPO = 0.88
"""How alike two long words must be for one to be a misspelling of the other."""
_MOST_SPANS = 200
_BREAKS = frozenset("if then unless when , ;".split())
_PERSONS = frozenset("i me my mine myself we us our ours you your yours".split())
_POINTERS = _PERSONS | english.PRONOUNS - {"always", "there"} | {"hers", "herself", "himself"}
_POSSESSIVES = frozenset("my our your his her its their".split())
_OWNER = re.compile(r"(\w+)['’]s (?=\w)")
_EXCLUDING = frozenset("before without excluding ignoring".split())
_STAND_INS = frozenset("it one ones that this so too them either both same".split())
_DEFINITE = frozenset("the this that these those my our your his her their its".split())
_FILLER = _PERSONS | frozenset(
    "s t m d ll re ve just really actually definitely certainly indeed still yet now currently too "
    "though however therefore thus very even ever else mean means true case either yes "
    "how what why much many does".split()
)
_COPULAS = frozenset("is are am was were".split())


def telling_words(name: str) -> tuple[str, ...]:
    """The words that carry a name's meaning; all of them, if none does."""
    return english.content_words(name) or words(name)


@functools.lru_cache(maxsize=8192)
def family(word: str) -> frozenset[str]:
    """Keys that two forms of a word have in common."""
    is_long = len(word) > _STEM and word.isalpha()
    return bases(word) | {word[:_STEM]} if is_long else bases(word)


@dataclass(frozen=True)
class Anchor:
    """One name in one sentence."""

    places: dict[str, frozenset[int]]
    """For each telling word of the name, the tokens that say it."""
    breaks: frozenset[int] = frozenset()
    """The places of the words and marks that a phrase seldom runs across."""

    @property
    def is_said(self) -> bool:
        return any(self.places.values())

    @property
    def is_wholly_said(self) -> bool:
        return bool(self.places) and all(self.places.values())

    @property
    def share(self) -> float:
        return sum(map(bool, self.places.values())) / max(len(self.places), 1)

    @functools.cached_property
    def everywhere(self) -> frozenset[int]:
        return frozenset().union(*self.places.values())

    @functools.cached_property
    def spans(self) -> list[range]:
        """The runs of tokens that best say the name: unbroken, in its order, and short."""
        said = [places for places in self.places.values() if places]
        scores: dict[range, tuple[bool, bool, int]] = {}
        for chosen in (
            itertools.islice(itertools.product(*map(sorted, said)), _MOST_SPANS) if said else ()
        ):
            span = range(min(chosen), max(chosen) + 1)
            score = not self.breaks.isdisjoint(span), list(chosen) != sorted(chosen), len(span)
            scores[span] = min(score, scores.get(span, score))
        best = min(scores.values(), default=None)
        return sorted((span for span, score in scores.items() if score == best), key=min)


class Sentence:
    """A sentence, indexed so that names can be looked up in it."""

    def __init__(self, text: str) -> None:
        self.text, self.tokens = text, tokens(text)
        self.said = frozenset(token.word for token in self.tokens)
        self._breaks = frozenset(token.place for token in self.tokens if token.word in _BREAKS)
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        for token in self.tokens:
            for word in {*words(token.text), "".join(words(token.text))}:
                for key in family(word):
                    self._places[key].add(token.place)
        for first, second in itertools.pairwise(self.tokens):  # "life guard" as lifeguard
            if first.text.isalpha() and second.text.isalpha():
                for key in bases(second.word) | {second.word}:
                    self._places[first.word + key] |= {first.place, second.place}

    def places(self, word: str) -> frozenset[int]:
        return frozenset().union(*(self._places.get(key, ()) for key in family(word)))

    def anchor(self, name: str) -> Anchor:
        found = {word: self.places(word) for word in telling_words(name)}
        for first, second in itertools.pairwise(words(name)):  # "lifeguard" as LifeGuard
            joined = frozenset().union(*(self._places.get(k, ()) for k in bases(first + second)))
            for word in found.keys() & {first, second}:
                found[word] = found[word] or joined
        for word in (word for word, places in found.items() if not places and len(word) > _STEM):
            near = get_close_matches(word, self.said, n=1, cutoff=_TYPO)
            is_typo = near and near[0][:2] == word[:2]
            found[word] = self.places(near[0]) if is_typo else frozenset()
        return Anchor(found, self._breaks)

    def has_prepositions_of(self, name: str) -> bool:
        """False for `SailsTo` where the sentence says "sails from"."""
        return english.PREPOSITIONS.intersection(words(name)) <= self.said

    def synonym_of(self, name: str) -> Token | None:
        """A word that commonly means the same as one of the name's."""
        wanted = frozenset().union(*map(synonyms, words(name)))
        places = [place for word in wanted for place in self._places.get(word, ())]
        return self.tokens[min(places)] if places else None

    def unclaimed(self, anchors: Iterable[Anchor]) -> list[Token]:
        """The content words that none of these names accounts for."""
        claimed = frozenset().union(*(anchor.everywhere for anchor in anchors))
        return [
            token
            for token in self.tokens
            if token.is_content and token.place not in claimed and token.word not in _FILLER
        ]

    @property
    def points_at_someone(self) -> bool:
        """Whether it may speak of an individual without the name: "she", "I", "the lamp"."""
        return bool(self.said & (_POINTERS | _DEFINITE))

    @property
    def points_at_place(self) -> bool:
        """As "live there" does, but not "there is"."""
        return any(
            token.word in ("there", "here")
            and token.place
            and _COPULAS.isdisjoint((token.before, token.after))
            for token in self.tokens
        )

    @property
    def has_possessive(self) -> bool:
        return bool(self.said & _POSSESSIVES) or _OWNER.search(self.text) is not None

    def is_owner(self, name: str) -> bool:
        """Whether the name only says whose something is, as in "Ann's wine"."""
        owners = {owner.lower() for owner in _OWNER.findall(self.text)}
        last = words(name)[-1:]
        return not owners.isdisjoint(last) and len(self.places(last[0])) == 1

    @property
    def has_pronoun(self) -> bool:
        return bool(self.said & _POINTERS)

    @property
    def is_elliptical(self) -> bool:
        """Whether it may lean on an earlier predicate: "Kit has one", "Bo does not"."""
        clause_ends = (t for t in self.tokens if not t.after[:1].isalnum() or t.after == "but")
        trails_off = any(t.word in english.AUXILIARIES | {"not"} for t in clause_ends)
        opens_so = bool(self.tokens) and self.tokens[0].word in ("neither", "nor")
        return trails_off or opens_so or bool(self.said & _STAND_INS)

    @property
    def is_general(self) -> bool:
        return bool(self.said & (english.GENERAL | {"if", "unless", "only", "when", "whenever"}))

    def describes(self, token: Token) -> bool:
        """Whether the word only helps to point at something: "new" in "our new hire"."""
        if not any(later.is_content for later in self.tokens[token.place + 1 :]):
            return token.before in _DEFINITE
        for earlier in reversed(self.tokens[max(token.place - 2, 0) : token.place]):
            if earlier.word in _DEFINITE:
                return True
            if not earlier.is_content:
                return False
        return False

    def follows_preposition(self, token: Token) -> bool:
        earlier = (t.word for t in reversed(self.tokens[: token.place]) if t.word not in _DEFINITE)
        return next(earlier, "") in english.PREPOSITIONS

    def sets_aside(self, token: Token) -> bool:
        """Whether the word names what is not to be counted: "before any discount"."""
        earlier = (t.word for t in reversed(self.tokens[: token.place]))
        return next((w for w in earlier if w not in _DEFINITE | {"any"}), "") in _EXCLUDING

    def is_bare_complement(self, token: Token) -> bool:
        """Whether the sentence only says that someone is this: "Tom is a cat", "Is Tom red?"."""
        content = [other for other in self.tokens if other.is_content]
        is_last = token == content[-1] and token.before not in english.PREPOSITIONS
        return bool(self.said & _COPULAS) and is_last and len(content) <= 2


@functools.lru_cache(maxsize=2048)
def sentence_of(text: str) -> Sentence:
    return Sentence(text)
