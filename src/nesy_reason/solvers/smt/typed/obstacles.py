"""What stops a typed program from having any result: a mistake, a contradiction or a clash."""

from nesy_reason.core.diagnostics import Status
from nesy_reason.logic.contradiction import contradiction
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.residue import Value
from nesy_reason.logic.typed.unknowns import Cause, unknowns_in
from nesy_reason.logic.verdict import Verdict
from nesy_reason.solvers.smt.typed.cases import Cases
from nesy_reason.solvers.smt.typed.script import undefined


def obstacle(cases: Cases) -> Verdict | None:
    if not cases.allow():
        return _undefined_fact(cases) or contradiction(
            cases.reduction.case.program, cases.proof_that_none_has(True, [])
        )
    parts = [part for asked in cases.reduction.asked for part in asked.parts]
    return _clash(cases) or _never_defined(cases, parts, None)


def _undefined_fact(cases: Cases) -> Verdict | None:
    """It is the cause if the other facts agree, and leave it no way to have a value."""
    stated = [condition.value for condition in cases.reduction.conditions]
    safe = [place for place, fails in enumerate(undefined(stated)) if fails is False]
    return _never_defined(cases, stated, safe) if len(safe) < len(stated) else None


def _never_defined(cases: Cases, values: list[Value], facts: list[int] | None) -> Verdict | None:
    fails = r.any_of(*undefined(values))
    if fails is False or cases.allow(r.negation(fails), facts=facts):
        return None
    if not (case := cases.find(facts=facts)):
        return None
    met = (unknown for unknown in unknowns_in(values, Cause.UNDEFINED) if case(unknown.when))
    culprit = next(each for each in met if case(r.any_of(*r.reaching(values, [each]))))
    assert culprit.finding
    return Verdict(Status.INVALID, diagnostics=(culprit.finding,))


def _clash(cases: Cases) -> Verdict | None:
    """Rules that disagree in every case, about a value that the query or a fact can need."""
    clashes = unknowns_in(cases.residue, Cause.CLASH)
    if not clashes or cases.allow(*(r.negation(clash.when) for clash in clashes)):
        return None
    fixed = cases.fixed([clash.when for clash in clashes])
    for clash in clashes:
        if fixed.get(clash.when) and cases.allow(r.any_of(*r.reaching(cases.residue, [clash]))):
            assert clash.cell
            working = cases.reduction.run.working(clash.cell)
            rules = working.by_rules or working
            proof = cases.proof_that_none_has(r.negation(clash.when), [rules], rules.value)
            detail = (
                f"They give {clash.name} different values. If one rule is an exception, "
                "give the other a label and write `overrides label:` before the exception."
            )
            return contradiction(cases.reduction.case.program, proof, detail)
    return None
