"""Solve the linear facts first, so that what they fix is a constant in products and calendars."""

import copy

from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.reduction import Reduction
from nesy_reason.logic.typed.residue import Term, Value
from nesy_reason.logic.typed.unknowns import Cause, unknowns_in
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.typed.cases import Cases, Pin


def _is_hard(term: Term) -> bool:
    if term.operator == "*":
        return all(isinstance(arg, Term) for arg in term.args)
    return isinstance(term, r.Deferred) or term.operator in ("/", "div", "to_int")


def pins(reduction: Reduction, timeout: float, engine: type[Engine]) -> dict[Value, Pin]:
    stated = [condition.value for condition in reduction.conditions]
    residue = [*stated, *(part for asked in reduction.asked for part in asked.parts)]
    hard = [term for term in r.operands_first(residue) if _is_hard(term)]
    if not hard:
        return {}
    troubled: set[Value] = {*hard, *unknowns_in(stated, Cause.UNDEFINED)}
    for term in r.operands_first(stated):
        if not troubled.isdisjoint(term.args):
            troubled.add(term)
    places = [place for place, value in enumerate(stated) if value not in troubled]
    constrained = set(unknowns_in(stated[place] for place in places))
    candidates = [unknown for unknown in unknowns_in(hard) if unknown in constrained]
    if not candidates:
        return {}
    linear = copy.copy(reduction)
    linear.conditions, linear.asked = [reduction.conditions[place] for place in places], []
    cases, found = Cases(linear, timeout, engine, {}), {}
    with cases.within(1 / 4):
        for unknown, known in cases.fixed(candidates).items():
            facts, _ = cases.core(r.unequal(unknown, known))
            found[unknown] = Pin(known, [places[fact] for fact in facts])
    return found
