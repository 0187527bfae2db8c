"""Classical entailment, with a minimal proof or a small world for each side.

A solver lets a division by zero give any number. What is proved holds whichever it gives, and an
Unknown stands only on two models that divide by zero nowhere.
"""

from nesy_reason.core.diagnostics import Answer, Status, error
from nesy_reason.logic.contradiction import contradiction
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.solvers.smt import chains
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.formulas import FormulaScript
from nesy_reason.solvers.smt.grounded import script_for
from nesy_reason.solvers.smt.missing import with_what_is_missing
from nesy_reason.solvers.smt.session import Session
from nesy_reason.solvers.smt.values import find_values, possibly_zero
from nesy_reason.solvers.smt.worlds import world


def decide(program: FormulaProgram, timeout: float, engine: type[Engine]) -> Verdict:
    return decide_script(script_for(program), timeout, engine)


def decide_script(script: FormulaScript, timeout: float, engine: type[Engine]) -> Verdict:
    session = Session(script, timeout, engine)
    if not session.satisfiable():
        return contradiction(script.program, tuple(map(Inference, session.core())))
    defined = script.all_defined()
    if script.divisions() and not session.satisfiable(defined):
        return _division_by_zero(session, script)
    verdict = (find_values if script.sought else _decide_claim)(session, script, defined)
    if verdict.answer is Answer.UNKNOWN:
        return with_what_is_missing(verdict, session, script)
    return verdict


def _decide_claim(session: Session, script: FormulaScript, defined: str) -> Verdict:
    claim, denial = script.goals[0], f"(not {script.goals[0]})"
    for assumed, answer in ((denial, Answer.TRUE), (claim, Answer.FALSE)):
        if not session.satisfiable(assumed):
            return Verdict(answer=answer, proof=chains.proof(session, script, assumed))
    if script.divisions() and not all(session.satisfiable(defined, f) for f in (claim, denial)):
        return possibly_zero(script)
    sides = (("It could be true", claim), ("It could be false", denial))
    with session.sparing(1 / 2, at_most=0.5):
        worlds = [world(session, script, shows, defined, side) for shows, side in sides]
    return Verdict(answer=Answer.UNKNOWN, witnesses=tuple(filter(None, worlds)))


def _division_by_zero(session: Session, script: FormulaScript) -> Verdict:
    statements = script.program.statements
    undefined = (s.line for s in statements if not session.satisfiable(script.defined(s.form)))
    line = next(undefined, script.divisions()[0][0])
    divisors = " or ".join(dict.fromkeys(d for at, d in script.divisions() if at == line))
    message = f"This divides by {divisors}, which is 0. Give the rule a condition that it is not."
    return Verdict(Status.INVALID, diagnostics=(error("undefined-operation", message, line),))


def bare_answer(program: FormulaProgram, timeout: float, engine: type[Engine]) -> Answer | None:
    script = script_for(program)
    session = Session(script, timeout, engine)
    if not script.goals:
        return None
    possible = session.satisfiable(script.goals[0]), session.satisfiable(f"(not {script.goals[0]})")
    return {
        (True, False): Answer.TRUE,
        (False, True): Answer.FALSE,
        (True, True): Answer.UNKNOWN,
    }.get(possible)
