"""What `verify` gives back."""

from enum import StrEnum
from typing import NoReturn

from pydantic import computed_field

from nesy_reason.core.diagnostics import Diagnostic, Value
from nesy_reason.core.evidence import Attempt, Step, Usage
from nesy_reason.core.result import Result
from nesy_reason.runtime.terminal import printable
from nesy_reason.theory.policy.answering.asking import FollowUp


class ClaimVerdict(StrEnum):
    """From the worst to the best. A whole answer has the worst of its claims' verdicts."""

    CONTRADICTED = "contradicted"
    UNCLEAR = "unclear"
    DEPENDS = "depends"
    NOT_COVERED = "not_covered"
    SUPPORTED = "supported"


_ADVICE = {
    ClaimVerdict.CONTRADICTED: "Correct this",
    ClaimVerdict.UNCLEAR: "Say this more plainly, or leave it out",
    ClaimVerdict.DEPENDS: "State the condition, or ask the customer first",
    ClaimVerdict.NOT_COVERED: "Leave this out, unless you have another source for it",
}


class Claim(Value):
    text: str
    """The answer's sentence that makes it."""
    verdict: ClaimVerdict
    reason: str
    code: str | None = None
    """The claim in `typed`, if it could be written."""
    depends_on: tuple[str, ...] = ()
    follow_ups: tuple[FollowUp, ...] = ()
    result: Result | None = None
    """The solver's: a proof of the claim or of its opposite, or in `worlds` a counter-example."""

    @property
    def proof(self) -> tuple[Step, ...]:
        return self.result.proof if self.result is not None else ()


class Verification(Value):
    claims: tuple[Claim, ...]
    understood: tuple[Step, ...] = ()
    """The facts that were read from the question. None is ever read from the answer."""
    diagnostics: tuple[Diagnostic, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    usage: Usage = Usage()

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> ClaimVerdict:
        given = {claim.verdict for claim in self.claims}
        return next((each for each in ClaimVerdict if each in given), ClaimVerdict.NOT_COVERED)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def feedback(self) -> str:
        """For the chatbot to rewrite its answer from. It is empty if there is nothing to change."""
        notes = (
            f'- {_ADVICE[claim.verdict]}: "{claim.text}" {claim.reason}'
            for claim in self.claims
            if claim.verdict is not ClaimVerdict.SUPPORTED
        )
        return "\n".join(dict.fromkeys(notes))

    def __bool__(self) -> NoReturn:
        raise TypeError("A Verification is not a boolean. Compare its verdict with 'supported'.")

    def explain(self) -> str:
        lines = [f"Verdict: {self.verdict}"]
        for number, claim in enumerate(self.claims, 1):
            lines += ["", f"{number}. [{claim.verdict}] {claim.text}"]
            lines += [f"   {detail}" for detail in (claim.code, claim.reason) if detail]
        if self.understood:
            lines += ["", "Understood:", *(f"  {step.statement}" for step in self.understood)]
        if self.diagnostics:
            lines += ["", "Notes:", *(f"  {diagnostic}" for diagnostic in self.diagnostics)]
        return printable("\n".join(lines))

    __str__ = explain

    def __repr__(self) -> str:
        return f"Verification(verdict={str(self.verdict)!r}, claims=<{len(self.claims)}>)"
