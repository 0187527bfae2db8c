"""Find the sentence that a statement translates. Checks then verify that it does."""

from collections import Counter, defaultdict
from typing import Any

from nesy_reason.english.words import (
    content_words,
    count_negations,
    forms_in,
    is_said,
    share,
    words,
)
from nesy_reason.logic.program import AnyProgram, Statement

Tie = tuple[int, ...]

_MOST_CANDIDATES = 30
_MOST_HITS = 300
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
        holders = [
            n for n in self._candidates(comment) if share(comment, self.sources[n]) >= _COMMENT_FIT
        ]
        names = " ".join([comment, *self.program.symbols(form)])
        return self._closest(names, count_negations(comment), holders)

    def _by_symbols(self, form: Any) -> Tie:
        condition, _ = self.program.sides(form) or ((), ())
        names = " ".join([*self.program.symbols(condition), *self.program.symbols(form)])
        negated = self.program.negations(form) + count_negations(names)
        holders = [
            n for n in self._candidates(names) if share(names, self.sources[n]) >= _SYMBOL_FIT
        ]
        return self._closest(names, negated, holders)

    def _closest(self, text: str, negated: int, among: list[int]) -> Tie:
        first = content_words(text)[:1]

        def fit(number: int) -> tuple[bool, float, bool, bool, bool]:
            sentence = self.sources[number]
            opening = " ".join(content_words(sentence)[:1])
            is_stated = number != self.question and share(text, sentence) == 1
            return (
                is_stated,
                2 * share(text, sentence) + share(sentence, text),
                count_negations(sentence) == negated,
                bool(first) and is_said(first[0], opening),
                number not in self.taken,
            )

        return (max(among, key=fit),) if among else ()


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
