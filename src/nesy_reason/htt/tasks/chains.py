"""Reduce a chain by rules that join two neighbours."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from nesy_reason.htt.tasks.rules import Derived, Run, TaskRule
from nesy_reason.logic.terms import Atom

_RULES = """
span(I, K, C) :- join(I, J, K, A, B, C).
join(I, J, K, A, B, C) :- opens(I), span(I, J, A), span(J, K, B), rule(A, B, C).
"""


class _Reduction(NamedTuple):
    confidence: float
    used: tuple[TaskRule, ...]
    value: str


_Spans = defaultdict[tuple[int, int], dict[str, _Reduction]]


def reduce(
    chain: Sequence[str], rules: dict[TaskRule, float], run: Run, associative: bool
) -> Derived:
    """Clingo finds every derivation. The one with the highest product of confidences wins."""
    facts = [Atom("span", (place, place + 1, item)) for place, item in enumerate(chain)]
    facts += [Atom("opens", (place,)) for place in range(len(chain) if associative else 1)]
    facts += [Atom("rule", (*rule.condition, rule.conclusion)) for rule in rules]
    joins: list[Any] = [atom.args for atom in run(_RULES, facts) if atom.predicate == "join"]
    spans: _Spans = defaultdict(dict)
    for place, item in enumerate(chain):
        spans[place, place + 1][item] = _Reduction(1.0, (), item)
    # Short spans first; among equals, the derivation that goes furthest from left to right.
    for start, middle, end, a, b, c in sorted(joins, key=lambda j: (j[2] - j[0], -j[1], j[3:])):
        left, right, rule = spans[start, middle][a], spans[middle, end][b], TaskRule((a, b), c)
        confidence = left.confidence * right.confidence * rules[rule]
        if c not in spans[start, end] or confidence > spans[start, end][c].confidence * (1 + 1e-9):
            spans[start, end][c] = _Reduction(confidence, (*left.used, *right.used, rule), c)
    pieces = _fewest_pieces(spans, len(chain))
    used = [rule for piece in pieces for rule in piece.used]
    if len(pieces) == 1:
        return Derived(pieces[0].value, used)
    gaps = dict.fromkeys((a.value, b.value) for a, b in itertools.pairwise(pieces))
    return Derived(None, used, list(gaps)[: None if associative else 1])


def _fewest_pieces(spans: _Spans, length: int) -> list[_Reduction]:
    """The chain, reduced as far as it goes: one piece if it has an answer."""
    covers: list[tuple[int, float, list[_Reduction]]] = [(0, 1.0, [])]
    for end in range(1, length + 1):
        ways = (
            (count + 1, confidence * piece.confidence, [*pieces, piece])
            for start, (count, confidence, pieces) in enumerate(covers)
            for piece in spans.get((start, end), {}).values()
        )
        covers.append(min(ways, key=lambda way: (way[0], -way[1])))
    return covers[-1][2]
