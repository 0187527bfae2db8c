"""Tie each statement of a program to the sentence that it translates."""

import functools
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.problem import Problem
from nesy_reason.english.tokens import Source
from nesy_reason.english.words import (
    content_words,
    count_negations,
    forms_in,
    is_said,
    share,
    words,
)
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.vocabulary import Uses

_CANDIDATES = 30


@dataclass(frozen=True)
class Alignment:
    problem: Problem
    program: AnyProgram
    ties: tuple[tuple[int, ...], ...]
    """For each premise, the indices of its sentences: usually one, and none if none is found."""
    has_words: bool = True
    """False where the symbols are numbered, so that no name can be compared with a sentence."""

    @property
    def is_traceable(self) -> bool:
        """Whether a missing tie means anything. Numbered symbols are tied only by comments."""
        return self.has_words or all(self.ties)

    def sentence(self, premise: int) -> str | None:
        return " ".join(self.problem.sentences[index] for index in self.ties[premise]) or None

    @functools.cached_property
    def lines_of(self) -> dict[int, list[Statement[Any]]]:
        """The statements of each sentence that has any."""
        found = defaultdict(list)
        for statement, tie in zip(self.program.premises, self.ties, strict=True):
            for index in tie:
                found[index].append(statement)
        return dict(found)

    @functools.cached_property
    def passages(self) -> "list[Passage]":
        """Each sentence with its code, the question last. A line for several is left out."""
        pairs = [(self.problem.sentences[index], lines) for index, lines in self.lines_of.items()]
        if not self.program.letters:
            pairs.append((self.problem.statement, list(self.program.queries)))
        tied = zip(self.program.premises, self.ties, strict=True)
        shared = {statement.line for statement, tie in tied if len(tie) > 1}
        return [
            Passage(sentence, tuple(lines), self.program)
            for sentence, lines in pairs
            if lines and shared.isdisjoint(statement.line for statement in lines)
        ]

    @functools.cached_property
    def source(self) -> Source:
        return Source((*self.problem.sentences, self.problem.statement))

    @functools.cached_property
    def uses(self) -> Uses:
        return Uses.of(self.program)


@dataclass(frozen=True)
class Passage:
    """One sentence, and the statements that translate it."""

    sentence: str
    statements: tuple[Statement[Any], ...]
    program: AnyProgram

    @functools.cached_property
    def forms(self) -> tuple[Any, ...]:
        return tuple(statement.form for statement in self.statements)

    @functools.cached_property
    def symbols(self) -> list[str]:
        return self.program.symbols(self.forms)


def negations(program: AnyProgram, form: Any) -> int:
    """How many negations a form holds, counting those spelled inside a name."""
    return program.negations(form) + sum(map(count_negations, program.symbols(form)))


def align(
    problem: Problem, program: AnyProgram, owners: Mapping[int, int], has_words: bool = True
) -> Alignment:
    """`owners` gives the sentence of each line where it is known. Otherwise a statement's comment
    decides, and failing that, its symbols."""
    index = _Index(problem.sentences, program)
    ties = []
    for statement in program.premises:
        known = owners.get(statement.line, len(problem.sentences))
        ties.append((known,) if known < len(problem.sentences) else index.find(statement))
    return Alignment(problem, program, tuple(ties), has_words)


class _Index:
    def __init__(self, sentences: tuple[str, ...], program: AnyProgram) -> None:
        self.sentences, self.program = sentences, program
        self.by_words = {words(s): number for number, s in reversed(list(enumerate(sentences)))}
        self.by_word: defaultdict[str, list[int]] = defaultdict(list)
        self.taken: set[int] = set()
        for number, sentence in enumerate(sentences):
            for form in forms_in(" ".join(content_words(sentence))):
                self.by_word[form].append(number)

    def find(self, statement: Statement[Any]) -> tuple[int, ...]:
        tie = self._by_comment(statement.comment or "") or self._by_symbols(statement.form)
        self.taken.update(tie)
        return tie

    def _candidates(self, text: str) -> list[int]:
        forms = forms_in(" ".join(content_words(text)))
        hits = Counter(number for form in forms for number in self.by_word.get(form, ()))
        return sorted(sorted(hits, key=lambda number: (-hits[number], number))[:_CANDIDATES])

    def _by_comment(self, comment: str) -> tuple[int, ...]:
        if words(comment) in self.by_words:
            return (self.by_words[words(comment)],)
        said = f" {' '.join(words(comment))} "
        spelled = {n: f" {' '.join(words(self.sentences[n]))} " for n in self._candidates(comment)}
        quoted = tuple(number for number, sentence in spelled.items() if sentence in said)
        if quoted and share(comment, " ".join(self.sentences[n] for n in quoted)) > 0.8:
            return quoted
        return self._closest(comment, count_negations(comment), least=0.8)

    def _by_symbols(self, form: Any) -> tuple[int, ...]:
        if self.program.is_declaration(form):
            return ()
        conditions_first = (form.body, form) if isinstance(form, Rule) else (form,)
        names = [name for part in conditions_first for name in self.program.symbols(part)]
        return self._closest(" ".join(names), negations(self.program, form), least=0.5)

    def _closest(self, text: str, negated: int, least: float) -> tuple[int, ...]:
        first = content_words(text)[:1]

        def fit(number: int) -> tuple[float, bool, bool, bool]:
            sentence = self.sentences[number]
            starts_alike = bool(first) and is_said(first[0], " ".join(content_words(sentence)[:1]))
            closeness = 2 * share(text, sentence) + share(sentence, text)
            return (
                closeness,
                count_negations(sentence) == negated,
                starts_alike,
                number not in self.taken,
            )

        best = max(self._candidates(text), key=fit, default=None)
        return (best,) if best is not None and share(text, self.sentences[best]) >= least else ()
