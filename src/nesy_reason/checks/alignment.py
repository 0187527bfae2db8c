"""Tie each statement of a program to the sentence that it translates."""

import functools
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.problem import Problem
from nesy_reason.english.words import bases, content_words, count_negations, forms_in, words
from nesy_reason.logic.asp import Naf
from nesy_reason.logic.constraints.grounding import BUILT_IN
from nesy_reason.logic.constraints.nodes import Function, Sort
from nesy_reason.logic.formulas import Not
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Apply, Atom, Node, constants, find

_CANDIDATES = 30


def symbols(form: Any) -> list[str]:
    """The names in a statement, without operators or variables."""
    names = [atom.predicate for atom in find(form, Atom) if atom.predicate != "="]
    names += [node.name for node in find(form, Apply) if node.name not in BUILT_IN]
    return list(dict.fromkeys([*names, *map(str, constants(form))]))


def negations(form: Any) -> int:
    """How many negations a statement holds, counting those spelled inside a name."""
    signs = sum(
        isinstance(node, Not | Naf) or (isinstance(node, Atom) and not node.positive)
        for node in find(form, Node)
    )
    return signs + sum(map(count_negations, symbols(form)))


def is_said(word: str, text: str) -> bool:
    return bool(bases(word) & _forms(text))


@functools.lru_cache(maxsize=4096)
def _forms(text: str) -> frozenset[str]:
    return forms_in(text)


def share(text: str, within: str) -> float:
    """The part of `text`'s content words that `within` has too."""
    said = set(content_words(text))
    return sum(is_said(word, within) for word in said) / len(said) if said else 0.0


@dataclass(frozen=True)
class Alignment:
    problem: Problem
    program: AnyProgram
    ties: tuple[tuple[int, ...], ...]
    """For each premise, the indices of its sentences: usually one, and none if none is found."""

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


def align(problem: Problem, program: AnyProgram, owners: Mapping[int, int]) -> Alignment:
    """`owners` gives the sentence of each line where it is known. Otherwise a statement's comment
    decides, and failing that, its symbols."""
    index = _Index(problem.sentences)
    ties = []
    for statement in program.premises:
        known = owners.get(statement.line, len(problem.sentences))
        ties.append((known,) if known < len(problem.sentences) else index.find(statement))
    return Alignment(problem, program, tuple(ties))


class _Index:
    def __init__(self, sentences: tuple[str, ...]) -> None:
        self.sentences = sentences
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
        if isinstance(form, Sort | Function):
            return ()
        order = symbols(form.body) if isinstance(form, Rule) else []
        return self._closest(" ".join([*order, *symbols(form)]), negations(form), least=0.5)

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
