"""The least value of a term, by bisection: it asks a solver only what any can answer."""

import math
from fractions import Fraction

from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.residue import Known, Substitution, Value
from nesy_reason.solvers.smt.typed.cases import Cases

_ENDLESS = 10**40
"""A value that can be bettered by this factor is taken to have no bound."""
_FINEST = Fraction(1, 10**30)


def least(cases: Cases, objective: Value, *conditions: Value) -> Substitution | None:
    """A case that no other betters, which the solver has proved; `None` if there is none."""

    def at_most(bound: int | Fraction) -> Substitution | None:
        bound = math.floor(bound) if r.sort_of(objective) == "Int" else r.exact(bound)
        return cases.find(r.at_most(objective, bound), *conditions)

    def value(case: Substitution) -> Known:
        found = case(objective)
        assert not isinstance(found, r.Term)
        return found

    best = cases.find(*conditions)
    if best is None or at_most(min(value(best), -value(best), -1) * _ENDLESS):
        return None
    step = 1
    while better := at_most(value(best) - step):
        best, step = better, step * 4
    too_low = value(best) - step
    while better := cases.find(r.less(objective, value(best)), *conditions):
        best = better
        if value(best) - too_low < _FINEST:  # it comes ever closer to a bound, as in x > 3
            return None
        for probe in _probes(too_low, value(best)):
            if too_low < probe < value(best):
                better = at_most(probe)
                best, too_low = (better, too_low) if better else (best, probe)
    return best


def _probes(low: int | Fraction, high: int | Fraction) -> tuple[Fraction, Fraction]:
    """Halving alone would never land on a third, so a simple fraction nearby is tried too."""
    middle = Fraction(low + high) / 2
    return middle.limit_denominator(math.isqrt(math.ceil(1 / (high - low))) + 1), middle
