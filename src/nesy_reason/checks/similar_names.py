"""Two names for one idea. They matter if merging them would change the answer."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding, Stakes
from nesy_reason.english.anchors import telling_words
from nesy_reason.english.names import alike, core_of, differ_only_by_link
from nesy_reason.english.words import words
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.terms import renaming

Pair = tuple[str, str]
_NEARBY = 2
"""How many tokens apart two names may stand and still be one phrase."""


class SimilarNames(Check):
    code = "similar-names"
    doubt = "{it} may use another name for something that the text has already named"
    remedy = "use one word for one thing throughout, or try a stronger model"
    kinds = withholds = RELATIONAL

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program, uses = alignment.program, alignment.uses
        pairs = (*_inflections(alignment), *_interchangeable(alignment), *_short_forms(alignment))
        for first, second in {frozenset(pair): pair for pair in pairs}.values():
            is_predicate = first in uses.predicates and second in uses.predicates
            users = uses.predicates if is_predicate else uses.individuals
            if first not in users or second not in users:
                continue
            if _is_contrast(first, second, users[first], program):
                continue  # a line that has both tells them apart
            if not is_predicate and alignment.source.tells_apart(first, second):
                continue
            if _digits(first) and _digits(second) and _digits(first) != _digits(second):
                continue
            rare, usual = sorted((second, first), key=lambda name: len(users[name]))
            message = f"{usual} and {rare} seem to stand for one idea. If so, use one name."
            merged = functools.partial(program.with_forms, renaming(rare, usual, is_predicate))
            is_same_shape = not is_predicate or set(uses.arities[rare]) == set(uses.arities[usual])
            if is_same_shape:
                yield Finding(message, users[rare][0].line, otherwise=merged)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        if stakes.is_final:
            return False
        if finding.otherwise is None:  # kept in a theory, which does not store the variant
            return stakes.include(finding)
        return stakes.differs(finding.otherwise) is not False


def _digits(name: str) -> list[str]:
    return [word for word in words(name) if word.isdigit()]


def _is_contrast(first: str, second: str, users: list[Statement[Any]], program: AnyProgram) -> bool:
    if differ_only_by_link(first, second):
        return False
    return any({first, second} <= set(program.symbols(statement.form)) for statement in users)


def _inflections(alignment: Alignment) -> Iterator[Pair]:
    yield from alike(list(alignment.uses.predicates))
    yield from alike(list(alignment.uses.individuals))


def _interchangeable(alignment: Alignment) -> Iterator[Pair]:
    """Each could stand where the other does: a sentence of each says the other, which it lacks."""
    could_replace: dict[Pair, None] = {}
    for passage in alignment.passages:
        said = alignment.names_in(passage.prose)
        rivals = [name for name, part in said.items() if part == 1 and name not in passage.anchors]
        for name, rival in itertools.product(passage.symbols, rivals):
            if not passage.prose.has_prepositions_of(rival):
                continue
            own, other = passage.anchor(name), passage.anchor(rival)
            if not alignment.spoken_words(name):  # the model's own word, where the text has one
                could_replace |= {(name, rival): None, (rival, name): None}
            elif own.is_said and _touch(own.everywhere, other.everywhere):
                could_replace[name, rival] = None
    return ((one, other) for one, other in could_replace if (other, one) in could_replace)


def _touch(first: frozenset[int], second: frozenset[int]) -> bool:
    return any(abs(a - b) <= _NEARBY for a in first for b in second)


def _short_forms(alignment: Alignment) -> Iterator[Pair]:
    """Names with the same words but for small ones and the model's own: `Baker`, `IsBaker`."""
    for names in (alignment.uses.predicates, alignment.uses.individuals):
        by_core = defaultdict(list)
        for name in names:
            for core in _cores(name, alignment):
                by_core[core].append(name)
        for core, group in by_core.items():
            if core:
                yield from itertools.pairwise(group)


def _cores(name: str, alignment: Alignment) -> list[frozenset[str]]:
    """A small word may go with the model's own (`BakerByTrade`) or not (`OnShelfStatus`)."""
    spoken = alignment.spoken_words(name)
    own = set(telling_words(name)).difference(spoken)
    if not (name[0].isalpha() and spoken and own):
        return [core_of(name)]
    with_small_words = [word for word in words(name) if word not in own]
    return list(dict.fromkeys(core_of(" ".join(kept)) for kept in (spoken, with_small_words)))


CHECK = SimilarNames()
