"""A program beside the text that it translates: what every check and mend looks at."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.checks.passage import Passage
from nesy_reason.checks.ties import Index, Tie
from nesy_reason.core.problem import Problem
from nesy_reason.english.anchors import Sentence, family, sentence_of, telling_words
from nesy_reason.english.kinds import kinds_stated
from nesy_reason.english.tokens import Source
from nesy_reason.english.words import is_english, words
from nesy_reason.logic.arithmetic import OPERATORS, amount_names
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.terms import Apply, find
from nesy_reason.logic.vocabulary import Uses


@dataclass(frozen=True)
class Alignment:
    problem: Problem
    program: AnyProgram
    ties: tuple[Tie, ...]
    """For each premise, its indices in `sources`: usually one, and none if none is found."""
    is_numbered: bool = False
    """Whether the model was told to number its predicates."""
    settled: frozenset[int] = frozenset()
    """Lines that were there before, such as a policy's. Their comments are their sentences."""
    background: Sequence[Statement[Any]] = ()
    """A theory that the program joins. Its words count as the text's."""
    _names_said: dict[str, dict[str, float]] = field(default_factory=dict, init=False, repr=False)
    _passed_over: dict[Passage, list[str]] = field(default_factory=dict, init=False, repr=False)

    @functools.cached_property
    def sources(self) -> tuple[str, ...]:
        """The sentences, and last the question, which may state facts of its own."""
        return (*self.problem.sentences, self.problem.statement)

    def sentence(self, premise: int) -> str | None:
        if self.program.premises[premise].line in self.settled:
            return self.program.premises[premise].comment
        return " ".join(self.sources[index] for index in self.ties[premise]) or None

    def is_from_question(self, premise: int) -> bool:
        return self.ties[premise] == (len(self.problem.sentences),)

    @functools.cached_property
    def is_english(self) -> bool:
        return is_english(f"{self.problem.text} {self.problem.statement}")

    @functools.cached_property
    def has_words(self) -> bool:
        """Whether names can be compared with the text: not if they are numbered, nor if the
        text is in another language and they are not."""
        if self.is_numbered or self.is_english:
            return not self.is_numbered
        names = list(self.uses.predicates)
        return 2 * sum(bool(self.spoken_words(name)) for name in names) > len(names)

    @property
    def is_traceable(self) -> bool:
        """Whether a missing tie means anything. Without words, only comments make ties."""
        premises = zip(self.program.premises, self.ties, strict=True)
        return self.has_words or all(tie or statement.comment for statement, tie in premises)

    @functools.cached_property
    def lines_of(self) -> dict[int, list[Statement[Any]]]:
        """The statements of each source that has any."""
        found = defaultdict(list)
        for statement, tie in zip(self.program.premises, self.ties, strict=True):
            for index in tie:
                found[index].append(statement)
        return dict(found)

    @functools.cached_property
    def passages(self) -> list[Passage]:
        """Each sentence with its code, the question last. Sentences that share a line are one."""
        by_tie: defaultdict[Tie, list[Statement[Any]]] = defaultdict(list)
        for statement, tie in zip(self.program.premises, self.ties, strict=True):
            if tie and not self.program.is_declaration(statement.form):
                by_tie[tie].append(statement)
        asking = by_tie.pop((len(self.problem.sentences),), [])
        asking += [] if self.program.letters else self.program.queries
        found = [
            Passage(" ".join(self.sources[n] for n in tie), tuple(statements), self.program)
            for tie, statements in by_tie.items()
        ]
        if asking:
            found.append(Passage(self.problem.statement, tuple(asking), self.program, True))
        return found

    def passages_with(self, name: str) -> list[Passage]:
        return self._passages_by_name.get(name, [])

    @functools.cached_property
    def _passages_by_name(self) -> dict[str, list[Passage]]:
        index = defaultdict(list)
        for passage in self.passages:
            for name in passage.symbols:
                index[name].append(passage)
        return index

    @functools.cached_property
    def source(self) -> Source:
        return Source(self.sources)

    @functools.cached_property
    def uses(self) -> Uses:
        return Uses.of(self.program)

    @functools.cached_property
    def functions(self) -> set[str]:
        """The names that give a value for their arguments, as `age(x)` does."""
        calls = find(tuple(statement.form for statement in self.program.statements), Apply)
        return {call.name for call in calls if call.args and call.name not in OPERATORS}

    @functools.cached_property
    def amount_names(self) -> set[str]:
        """The names that stand for a number by themselves, as `budget` does."""
        return amount_names(tuple(statement.form for statement in self.program.statements))

    @functools.cached_property
    def stated_kinds(self) -> set[str]:
        """The nouns by which the text says what some individual is."""
        particular = (p for p in map(sentence_of, self.problem.sentences) if not p.is_general)
        return {token.word for prose in particular for token in kinds_stated(prose)}

    def is_in_text(self, word: str) -> bool:
        """Whether the premises have the word, in any form."""
        return not self._text_words.isdisjoint(family(word))

    def is_in_heading(self, word: str) -> bool:
        """Whether it stands outside every sentence, where it can bear on any of them."""
        return not self._heading_words.isdisjoint(family(word))

    def spoken_words(self, name: str) -> list[str]:
        """The words of a name that the problem has. The rest are the model's own."""
        asked = self._question_words
        return [w for w in telling_words(name) if self.is_in_text(w) or asked & family(w)]

    def share_said(self, name: str, prose: Sentence) -> float:
        """How much of a name a sentence says, not counting the model's own words."""
        places, spoken = prose.anchor(name).places, self.spoken_words(name)
        said = sum(map(bool, places.values()))
        return said / max(len(set(spoken)), said, 1)

    def names_in(self, prose: Sentence) -> dict[str, float]:
        """The program's names that a sentence says more than half of, each with its share."""
        if prose.text not in self._names_said:
            keys = (key for token in prose.tokens for w in words(token.text) for key in family(w))
            near = dict.fromkeys(name for key in keys for name in self._names_by_key.get(key, ()))
            shares = ((name, self.share_said(name, prose)) for name in near)
            self._names_said[prose.text] = {name: part for name, part in shares if part > 0.5}
        return self._names_said[prose.text]

    def passed_over(self, passage: Passage) -> list[str]:
        """The program's names that a sentence says in words which its own code does not use."""
        if passage not in self._passed_over:
            free = {token.place for token in passage.unclaimed}
            self._passed_over[passage] = [
                name
                for name, part in (self.names_in(passage.prose) if free else {}).items()
                if part == 1
                and name not in passage.anchors
                and passage.anchor(name).everywhere & free
                and passage.prose.has_prepositions_of(name)
            ]
        return self._passed_over[passage]

    @functools.cached_property
    def _names_by_key(self) -> dict[str, list[str]]:
        """Each name under the rarer half of its words, one of which is said if most are."""
        names = self.program.symbols(tuple(s.form for s in self.program.statements))
        spoken = {n: set(self.spoken_words(n)) for n in names if any(map(str.isalpha, n))}
        counts = Counter(word for own in spoken.values() for word in own)
        index = defaultdict(list)
        for name, own in spoken.items():
            rarest = sorted(own, key=lambda word: (counts[word], word))[: (len(own) + 1) // 2]
            for key in sorted({key for word in rarest for key in family(word)}):
                index[key].append(name)
        return index

    @functools.cached_property
    def _text_words(self) -> frozenset[str]:
        names = self.program.symbols(tuple(statement.form for statement in self.background))
        return _families(words(" ".join([self.problem.text, *names])))

    @functools.cached_property
    def _question_words(self) -> frozenset[str]:
        return _families(words(self.problem.statement))

    @functools.cached_property
    def _heading_words(self) -> frozenset[str]:
        outside = Counter(words(self.problem.text))
        outside.subtract(word for sentence in self.problem.sentences for word in words(sentence))
        return _families(+outside)


def _families(said: Iterable[str]) -> frozenset[str]:
    return frozenset(key for word in set(said) for key in family(word))


def align(
    problem: Problem,
    program: AnyProgram,
    owners: Mapping[int, int],
    is_numbered: bool = False,
    background: Sequence[Statement[Any]] = (),
) -> Alignment:
    """`owners` gives the sentence of each line, where the strategy knows it."""
    index = Index((*problem.sentences, problem.statement), program)

    def tie(statement: Statement[Any]) -> Tie:
        if statement.is_assumed:
            return ()
        owner = owners.get(statement.line, len(problem.sentences))
        return (owner,) if owner < len(problem.sentences) else index.tie(statement)

    ties = tuple(map(tie, program.premises))
    return Alignment(problem, program, ties, is_numbered, background=background)
