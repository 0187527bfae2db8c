"""The verdict on premises that cannot all hold."""

from nesy_reason.core.diagnostics import Status, error
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.verdict import Inference, Verdict


def contradiction(program: AnyProgram, proof: tuple[Inference, ...], detail: str = "") -> Verdict:
    lines = sorted({program.premises[step.premise].line for step in proof})
    listed = ", ".join(map(str, lines[:30])) + (", ..." if lines[30:] else "")
    message = f"The premises cannot all hold: see line{'s' if lines[1:] else ''} {listed}. {detail}"
    finding = error("contradictory-premises", message.strip(), lines[-1] if lines else None)
    return Verdict(Status.INCONSISTENT, proof=proof, diagnostics=(finding,))
