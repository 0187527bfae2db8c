"""Which unknowns can change a result: those in which two cases with different results differ."""

from collections import defaultdict
from collections.abc import Iterable

from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.residue import Substitution, Term, Value
from nesy_reason.logic.typed.unknowns import Cause, Unknown, unknowns_in
from nesy_reason.solvers.smt.typed.cases import Cases

_MOST_TRIED = 150
"""With more unknowns than this, all that the result is connected to are named."""
_SHARE_OF_TIME = 1 / 2


def connected(parts: list[Value], stated: list[Value]) -> list[Unknown]:
    """The unknowns in `parts`, and those that facts tie to them."""
    neighbours: dict[Term, list[Term]] = defaultdict(list)
    for term in r.operands_first([*parts, *stated]):
        for arg in term.args:
            if isinstance(arg, Term):
                neighbours[term].append(arg)
                neighbours[arg].append(term)
    reached, waiting = set(), [part for part in parts if isinstance(part, Term)]
    while waiting:
        if (term := waiting.pop()) not in reached:
            reached.add(term)
            waiting += neighbours[term]
    return [unknown for unknown in unknowns_in([*parts, *stated]) if unknown in reached]


class _Twins:
    """Pairs of cases that fit the facts and give different results."""

    def __init__(self, cases: Cases, parts: list[Value], unknowns: list[Unknown]) -> None:
        twins = {u: Unknown(u.cause, u.sort, u.name, cell=u.cell) for u in unknowns}
        twin = Substitution(lambda unknown: twins.get(unknown, unknown))
        results_differ = r.any_of(*(r.unequal(part, twin(part)) for part in parts))
        self._cases = cases
        self._pair = r.all_of(results_differ, *map(twin, cases.stated))
        self._same = {unknown: r.equal(unknown, twins[unknown]) for unknown in unknowns}

    def exist(self, agreeing: Iterable[Unknown]) -> bool:
        return self._cases.allow(self._pair, *(self._same[unknown] for unknown in agreeing))


def deciding(cases: Cases, parts: list[Value]) -> list[Unknown]:
    """For a result that is not the same in every case. Out of time, it names too many."""
    unknowns = [each for each in connected(parts, cases.stated) if each not in cases.pins]
    found = [unknown for unknown in unknowns if unknown.cause is not Cause.EQUATED] or unknowns
    if 1 < len(unknowns) <= _MOST_TRIED:
        with cases.within(_SHARE_OF_TIME):
            twins = _Twins(cases, parts, unknowns)
            # What a fact equates with other unknowns follows them, unless it goes round.
            found = _changing(twins, unknowns if twins.exist(found) else found)
    return found


def _changing(twins: _Twins, candidates: list[Unknown]) -> list[Unknown]:
    def others(changed: Iterable[Unknown]) -> list[Unknown]:
        left_free = set(changed)
        return [unknown for unknown in candidates if unknown not in left_free]

    found = [unknown for unknown in candidates if twins.exist(others([unknown]))]
    # Where facts tie unknowns together, as in a + b == 10, none can change alone.
    while twins.exist(found):
        agreeing = list(found)
        for unknown in others(found):
            if twins.exist([*agreeing, unknown]):
                agreeing.append(unknown)
        found += others(agreeing)
    return others(others(found))
