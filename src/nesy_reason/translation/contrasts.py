"""Find one predicate that stands for two opposites, as `Sails` for "sails to" and "sails from"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from nesy_reason.checks.alignment import is_said
from nesy_reason.english.words import OPPOSITE_PREPOSITIONS, content_words, words
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Atom, find

_PREPOSITIONS = frozenset(word for pair in OPPOSITE_PREPOSITIONS for word in pair)


def lost(pairs: Sequence[tuple[str, list[Statement[Any]]]]) -> Iterator[tuple[str, int, str]]:
    """A message, a line and its sentence, from sentences that are paired with their code."""
    uses: defaultdict[tuple[str, int], defaultdict[str, list[tuple[int, str]]]]
    uses = defaultdict(lambda: defaultdict(list))
    for sentence, statements in pairs:
        for statement in statements if _PREPOSITIONS & set(words(sentence)) else []:
            for atom in find(statement.form, Atom):
                for preposition, slot in _left_out(atom, sentence):
                    uses[atom.predicate, slot][preposition].append((statement.line, sentence))
    for (predicate, _), found in uses.items():
        for one, other in OPPOSITE_PREPOSITIONS:
            if one in found and other in found:
                message = (
                    f"{predicate} stands for both '{one}' and '{other}'. "
                    "Put the preposition in the name."
                )
                yield from ((message, *use) for use in (*found[one], *found[other]))


def _left_out(atom: Atom, sentence: str) -> Iterator[tuple[str, int]]:
    """Each preposition that follows the predicate's word, with the argument that is its object."""
    said, name = words(sentence), words(atom.predicate)
    spelled = {*name, *(word for arg in atom.args if isinstance(arg, str) for word in words(arg))}
    for place, word in enumerate(said[1:], 1):
        if word in _PREPOSITIONS - spelled and name and is_said(name[-1], said[place - 1]):
            target = content_words(" ".join(said[place + 1 :]))[:1]
            for slot, arg in enumerate(atom.args):
                if target and isinstance(arg, str) and target[0] in words(arg):
                    yield word, slot
