"""Find the sentence that a statement translates. Checks then verify that it does."""

import functools
from collections import Counter, defaultdict
from typing import Any, NamedTuple

from nesy_reason.english.words import (
    bases,
    content_words,
    count_negations,
    forms_in,
    share,
    words,
)
from nesy_reason.logic.program import AnyProgram, Statement

Tie = tuple[int, ...]

_MOST_CANDIDATES = 30
_MOST_HITS = 100
"""Common words are looked up only while this lasts, so that a long text takes linear time."""
_COMMENT_FIT, _SYMBOL_FIT = 0.8, 0.5


class Index:
    """The sentences of a problem, and last its question, by their words."""

    def __init__(self, sources: tuple[str, ...], program: AnyProgram) -> None:
        self.sources, self.program = sources, program
        self.question = len(sources) - 1
        self.by_words = {words(s): number for number, s in reversed(list(enumerate(sources)))}
        self.by_word: defaultdict[str, list[int]] = defaultdict(list)
        self.taken: set[int] = set()
        for number, sentence in enumerate(sources):
            for form in forms_in(" ".join(content_words(sentence))):
                self.by_word[form].append(number)

    def tie(self, statement: Statement[Any]) -> Tie:
        """A statement's comment decides, and failing that, its symbols."""
        tie = self._by_comment(statement.comment or "", statement.form)
        if not tie and not self.program.is_declaration(statement.form):
            tie = self._by_symbols(statement.form)
        self.taken.update(tie)
        return tie

    def _candidates(self, text: str) -> list[int]:
        forms = sorted(forms_in(" ".join(content_words(text))))
        hits: Counter[int] = Counter()
        for holders in sorted((self.by_word.get(form, []) for form in forms), key=len):
            if not hits or len(holders) <= _MOST_HITS:
                hits.update(holders)
        best = sorted(hits, key=lambda number: (-hits[number], number))
        return sorted(best[:_MOST_CANDIDATES])

    def _by_comment(self, comment: str, form: Any) -> Tie:
        if not words(comment):
            return ()
        if words(comment) in self.by_words:
            return (self.by_words[words(comment)],)
        quoted = tuple(
            number
            for number in self._candidates(comment)
            if _spaced(self.sources[number]) in _spaced(comment)
        )
        if quoted and share(comment, " ".join(self.sources[n] for n in quoted)) > _COMMENT_FIT:
            return quoted
        # A few words may stand in several sentences, and then the symbols tell which is meant.
        holders = self._holders(comment, _COMMENT_FIT)
        names = " ".join([comment, *self.program.symbols(form)])
        return self._closest(names, count_negations(comment), holders)

    def _by_symbols(self, form: Any) -> Tie:
        condition, _ = self.program.sides(form) or ((), ())
        names = " ".join([*self.program.symbols(condition), *self.program.symbols(form)])
        negated = self.program.negations(form) + count_negations(names)
        holders = self._holders(names, _SYMBOL_FIT)
        return self._closest(names, negated, holders)

    def _closest(self, text: str, negated: int, among: list[int]) -> Tie:
        own = _profile(text)

        def fit(number: int) -> tuple[bool, float, bool, bool, bool]:
            sentence = _profile(self.sources[number])
            covered = own.share_in(sentence)
            return (
                covered == 1 and number != self.question,
                2 * covered + sentence.share_in(own),
                sentence.negations == negated,
                not own.opening.isdisjoint(sentence.opening),
                number not in self.taken,
            )

        return (max(among, key=fit),) if among else ()

    def _holders(self, text: str, least: float) -> list[int]:
        """The sources that have at least this share of the text's words."""
        own = _profile(text)
        return [
            n for n in self._candidates(text) if own.share_in(_profile(self.sources[n])) >= least
        ]


class _Profile(NamedTuple):
    """A text's words, kept so that comparing two takes time for the shorter alone."""

    content: dict[str, str]
    """Each base form, with the word that it is of."""
    size: int
    opening: frozenset[str]
    negations: int

    def share_in(self, other: "_Profile") -> float:
        shared = self.content.keys() & other.content.keys()
        return len({self.content[base] for base in shared}) / max(self.size, 1)


@functools.lru_cache(maxsize=4096)
def _profile(text: str) -> _Profile:
    said = content_words(text)
    content = {base: word for word in said for base in bases(word)}
    return _Profile(
        content, len(set(content.values())), forms_in(" ".join(said[:1])), count_negations(text)
    )


@functools.lru_cache(maxsize=4096)
def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
