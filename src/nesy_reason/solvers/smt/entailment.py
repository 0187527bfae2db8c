"""Classical entailment, with a minimal proof or a small world for each side.

A solver lets a division by zero give any number. What is proved holds whichever it gives, and an
Unknown stands only on two models that divide by zero nowhere.
"""

import itertools

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Answer, Status, error
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.terms import Atom
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.solvers.base import Deadline
from nesy_reason.solvers.derivation import contradiction
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.formulas import FormulaScript
from nesy_reason.solvers.smt.session import Session
from nesy_reason.solvers.smt.values import find_values, possibly_zero
from nesy_reason.solvers.smt.worlds import world


def decide(program: FormulaProgram, timeout: float, engine: type[Engine]) -> Verdict:
    script = FormulaScript(program)
    session = Session(script, timeout, engine)
    if not session.satisfiable():
        return contradiction(program, tuple(map(Inference, session.core())))
    defined = script.all_defined()
    if script.divisions() and not session.satisfiable(defined):
        return _division_by_zero(session, script)
    if script.sought:
        return find_values(session, script, defined)
    return _decide_claim(session, script, defined)


def _decide_claim(session: Session, script: FormulaScript, defined: str) -> Verdict:
    claim, denial = script.goals[0], f"(not {script.goals[0]})"
    for assumed, answer in ((denial, Answer.TRUE), (claim, Answer.FALSE)):
        if not session.satisfiable(assumed):
            return Verdict(answer=answer, proof=tuple(map(Inference, session.core(assumed))))
    if script.divisions() and not all(session.satisfiable(defined, f) for f in (claim, denial)):
        return possibly_zero(script)
    session.deadline = Deadline(min(session.deadline.left / 2, 0.5))
    sides = (("It could be true", claim), ("It could be false", denial))
    worlds = (world(session, script, shows, defined, side) for shows, side in sides)
    return Verdict(answer=Answer.UNKNOWN, witnesses=tuple(filter(None, worlds)))


def _division_by_zero(session: Session, script: FormulaScript) -> Verdict:
    statements = script.program.statements
    undefined = (s.line for s in statements if not session.satisfiable(script.defined(s.form)))
    line = next(undefined, script.divisions()[0][0])
    divisors = " or ".join(dict.fromkeys(d for at, d in script.divisions() if at == line))
    message = f"This divides by {divisors}, which is 0. Give the rule a condition that it is not."
    return Verdict(Status.INVALID, diagnostics=(error("undefined-operation", message, line),))


def bare_answer(program: FormulaProgram, timeout: float, engine: type[Engine]) -> Answer | None:
    script = FormulaScript(program)
    session = Session(script, timeout, engine)
    if not script.goals:
        return None
    possible = session.satisfiable(script.goals[0]), session.satisfiable(f"(not {script.goals[0]})")
    return {
        (True, False): Answer.TRUE,
        (False, True): Answer.FALSE,
        (True, True): Answer.UNKNOWN,
    }.get(possible)


def consequences(
    program: FormulaProgram, timeout: float, engine: type[Engine]
) -> tuple[Atom, ...] | Verdict:
    """The literals about named individuals that the premises entail."""
    script = FormulaScript(program)
    session = Session(script, timeout, engine)
    if not session.satisfiable():
        return contradiction(program, tuple(map(Inference, session.core())))
    names = list(script.things)
    predicates = [symbol for symbol in script.tables if symbol.role == "p"]
    limits.GROUNDING.enforce(sum(len(names) ** symbol.arity for symbol in predicates))
    found = []
    for _, predicate, arity in predicates:
        for args in itertools.product(names, repeat=arity):
            atom = Atom(predicate, args)
            if not session.satisfiable(f"(not {script.spell(atom)})"):
                found.append(atom)
            elif not session.satisfiable(script.spell(atom)):
                found.append(atom.opposite)
    return tuple(found)
