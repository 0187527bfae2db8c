"""Say when classical logic would decide what a rule program leaves Unknown."""

from nesy_reason.core.diagnostics import Answer, Diagnostic, note
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.verdict import Verdict
from nesy_reason.solvers import SOLVERS
from nesy_reason.solvers.process import pool

_SECONDS = 1.0


def classical_note(program: AnyProgram, verdict: Verdict) -> tuple[Diagnostic, ...]:
    if verdict.answer is not Answer.UNKNOWN or not program.is_weaker_than_classical:
        return ()
    other = pool.run(SOLVERS.get("clingo"), program, _SECONDS, "entailed")  # quick, if it is small
    if not isinstance(other, Answer):
        formulas = program.converted(FormulaProgram, exactly=False)
        other = pool.run(SOLVERS.get("z3"), formulas, _SECONDS, "entailed")
    if not isinstance(other, Answer) or other is Answer.UNKNOWN:
        return ()
    message = (
        f"Classical logic gives {other} here, by contraposition or by cases, which rule languages "
        "do not use. For that answer, use language='fol'."
    )
    return (note("classical-logic-decides", message),)
