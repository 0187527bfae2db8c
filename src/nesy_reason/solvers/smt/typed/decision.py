"""Decide each form of query."""

from dataclasses import replace

from nesy_reason.core.diagnostics import Answer, Status, error
from nesy_reason.core.values import equations
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.case import Case
from nesy_reason.logic.typed.reduction import Asked, Reduction
from nesy_reason.logic.typed.residue import Substitution, Term, Value
from nesy_reason.logic.typed.types import MistakeError
from nesy_reason.logic.typed.unknowns import Cause, Unknown, unknowns_in
from nesy_reason.logic.verdict import OptionTest, Verdict, Witness
from nesy_reason.solvers.base import Deadline
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.typed import dependence, optimum, pinning
from nesy_reason.solvers.smt.typed.cases import Cases, IrrationalError, differs
from nesy_reason.solvers.smt.typed.obstacles import obstacle
from nesy_reason.solvers.smt.typed.script import undefined

_INPUTS = (Cause.MISSING, Cause.EQUATED, Cause.UNLISTED)


def decide(program: AnyProgram, timeout: float, engine: type[Engine]) -> Verdict:
    return decide_case(Case.of(program), timeout, engine)


def decide_case(case: Case, timeout: float, engine: type[Engine]) -> Verdict:
    deadline = Deadline(timeout)
    try:
        reduction = Reduction(case)
        if verdict := reduction.verdict():
            return verdict
        pins = pinning.pins(reduction, deadline.left, engine)
        return _by_solver(Cases(reduction, deadline.left, engine, pins))
    except MistakeError as mistake:
        return Verdict(Status.INVALID, diagnostics=(mistake.at(case.program.queries[0].line),))
    except IrrationalError:
        message = "The facts lead to a number, such as a square root, that has no exact value."
        return Verdict(Status.UNDECIDED, diagnostics=(error("irrational-value", message),))


def _by_solver(cases: Cases) -> Verdict:
    if stopped := obstacle(cases):
        return stopped
    every = cases.reduction.asked
    asked = every[0]
    if asked.verb in ("", "find"):
        return _values(cases, asked) if asked.verb else _claim(cases, asked)
    # Some case can be found for a list that is not there, but it would be no real one.
    if unlisted := unknowns_in((part for each in every for part in each.parts), Cause.UNLISTED):
        return _unknown(cases, unlisted, ())
    if asked.verb == "example":
        return _example(cases, asked)
    return _best(cases, asked) if asked.verb in ("minimize", "maximize") else _options(cases)


def _claim(cases: Cases, asked: Asked) -> Verdict:
    (claim,) = asked.parts
    found = []
    for answer, opposite in ((Answer.FALSE, claim), (Answer.TRUE, r.negation(claim))):
        if not (case := cases.find(opposite)):
            return Verdict(answer=answer, proof=cases.proof_that_none_has(opposite, asked.reads))
        found.append(case)
    return _varies(cases, asked, {"It holds when": found[0], "It fails when": found[1]})


def _values(cases: Cases, asked: Asked) -> Verdict:
    first = other = cases.find()
    assert first
    values, is_new = asked.values(first), list[Value]()
    while other:  # two lists can be the same though they were picked from different members
        if (other_values := asked.values(other)) != values:
            shown = {f"{equations(values)} when": first, f"{equations(other_values)} when": other}
            return _varies(cases, asked, shown)
        is_new.append(differs({part: other(part) for part in asked.parts}))
        other = cases.find(*is_new)
    return Verdict(values=values, proof=cases.proof_that_none_has(r.all_of(*is_new), asked.reads))


def _varies(cases: Cases, asked: Asked, shown: dict[str, Substitution]) -> Verdict:
    deciding = dependence.deciding(cases, asked.parts)
    witnesses: tuple[Witness, ...] = ()
    if not any(unknown.cause is Cause.UNLISTED for unknown in deciding):
        with cases.within(1):
            relevant = dependence.connected(asked.parts, cases.stated)
            witnesses = tuple(cases.witness(says, case, relevant) for says, case in shown.items())
    return _unknown(cases, deciding, witnesses)


def _unknown(cases: Cases, deciding: list[Unknown], witnesses: tuple[Witness, ...]) -> Verdict:
    unknowns = [each for unknown in deciding for each in (unknown, *unknown.behind)]
    unknowns.sort(key=_as_declared)
    inputs = {u.name: cases.reduction.phrase(u) for u in unknowns if u.cause in _INPUTS}
    findings = dict.fromkeys(unknown.doubt for unknown in unknowns if unknown.doubt)
    return Verdict(
        answer=Answer.UNKNOWN,
        witnesses=witnesses,
        diagnostics=tuple(findings)[:10],
        depends_on=tuple(inputs),
        phrases=inputs,
    )


def _as_declared(unknown: Unknown) -> tuple[Value, ...]:
    cell = unknown.cell
    return (
        (cell.symbol.line, *(arg for arg in cell.args if not isinstance(arg, Term))) if cell else ()
    )


def _is_defined(asked: Asked) -> Value:
    return r.negation(r.any_of(*undefined(asked.parts)))


def _without_gaps(asked: Asked) -> Value:
    """The condition that the result leans on no value that the rules leave open."""
    gaps = unknowns_in(asked.parts, Cause.NO_RULE, Cause.CLASH, Cause.UNDEFINED)
    return r.negation(r.any_of(*r.reaching(asked.parts, gaps)))


def _example(cases: Cases, asked: Asked) -> Verdict:
    case = cases.find(_without_gaps(asked)) or cases.find(_is_defined(asked))
    assert case
    proof = cases.proof(range(len(cases.stated)), asked.reads)
    witness = cases.witness("One case that fits", case)
    return Verdict(values=asked.values(case), proof=proof, witnesses=(witness,))


def _best(cases: Cases, asked: Asked) -> Verdict:
    (value,), is_defined = asked.parts, _is_defined(asked)
    objective = value if asked.verb == "minimize" else r.minus(value)
    if not (case := optimum.least(cases, objective, is_defined)):
        end = "least" if asked.verb == "minimize" else "greatest"
        message = f"There is no {end} value: nothing bounds it, or the bound is never reached."
        doubts = (unknown.doubt for unknown in unknowns_in(asked.parts) if unknown.doubt)
        findings = (error("no-best-value", message, asked.line), *list(doubts)[:10])
        return Verdict(Status.UNDECIDED, diagnostics=findings)
    is_better = r.all_of(is_defined, r.less(objective, case(objective)))
    proof = cases.proof_that_none_has(is_better, asked.reads)
    witness = cases.witness("A case that reaches it", case)
    return Verdict(values=asked.values(case), proof=proof, witnesses=(witness,))


def _test(cases: Cases, asked: Asked) -> tuple[OptionTest, Value]:
    """The outcome, and the condition that was sought."""
    (claim,), must = asked.parts, asked.verb == "must"
    sought = r.negation(claim) if must else r.all_of(claim, _is_defined(asked))
    if case := cases.find(sought):
        reason = "It can be false." if must else "It can be true."
        witness = cases.witness("Counter-example" if must else "Solution", case)
        return OptionTest(asked.verb == "could", reason, (witness,)), sought
    reason = "It holds in every case." if must else "It holds in no case."
    return OptionTest(asked.verb != "could", reason), sought


def _options(cases: Cases) -> Verdict:
    every, letters = cases.reduction.asked, cases.reduction.case.program.letters
    tested = [_test(cases, asked) for asked in every]
    verdict = Verdict(options=tuple(test for test, _ in tested))
    passing = [place for place, test in enumerate(verdict.options) if test.passes]
    if len(passing) != 1:
        named = ", ".join(letters[place] for place in passing)
        several = error("several-options", f"Options {named} all pass their tests.")
        finding = several if passing else error("no-option", "No option passes its test.")
        return replace(verdict, status=Status.UNDECIDED, diagnostics=(finding,))
    asked, (_, sought) = every[passing[0]], tested[passing[0]]
    if asked.verb == "could":
        return replace(verdict, proof=cases.proof(range(len(cases.stated)), asked.reads))
    return replace(verdict, proof=cases.proof_that_none_has(sought, asked.reads))
