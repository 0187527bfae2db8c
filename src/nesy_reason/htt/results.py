"""What applying a rule library gives back."""

from typing import Literal, NoReturn

from nesy_reason.core.diagnostics import Diagnostic, Status, Value
from nesy_reason.core.evidence import Attempt, Usage
from nesy_reason.runtime.terminal import printable


class RuleUse(Value):
    """One use of a rule. If it is not `verified`, it is the model's word and not the library's."""

    rule: str
    verified: bool
    confidence: float | None = None
    count: int | None = None

    def __str__(self) -> str:
        if not self.verified:
            return f"{self.rule}  (unverified: from the model)"
        return f"{self.rule}  (confidence {self.confidence:.2f}, seen {self.count} times)"


class Deduction(Value):
    """`ok`: the solver derived the answer from the library's rules alone. `unproved`: the answer
    rests on the model's word. `undecided`: there is none, and `missing` may say why."""

    format_version: Literal[1] = 1
    status: Status
    answer: str | None = None
    executor: str = "solver"
    facts: tuple[str, ...] = ()
    """For a story: the model's facts that lie on the path."""
    proof: tuple[RuleUse, ...] = ()
    missing: tuple[str, ...] = ()
    program: str = ""
    reasoning: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    usage: Usage = Usage()

    @property
    def invented(self) -> tuple[str, ...]:
        """The rules that were used and are not in the library."""
        return tuple(use.rule for use in self.proof if not use.verified)

    def __bool__(self) -> NoReturn:
        raise TypeError("A Deduction is not a boolean. Look at its answer, or its status.")

    def explain(self) -> str:
        doubt = " (unproved: it rests on the model's word)" * (self.status is Status.UNPROVED)
        lines = [f"No answer ({self.status})." if self.answer is None else self.answer + doubt]
        sections = {
            "Facts, as the model read them:": self.facts,
            "Rules:": [f"{number}. {use}" for number, use in enumerate(self.proof, 1)],
            "The library lacks:": self.missing,
            "Notes:": self.diagnostics,
        }
        for title, items in sections.items():
            lines += ["", title, *(f"  {item}" for item in items)] if items else []
        return printable("\n".join(lines))

    __str__ = explain

    def __repr__(self) -> str:
        return f"Deduction(status={self.status.value!r}, answer={self.answer!r})"
