"""Withhold an answer that rests on lines which the tuned translator was unsure of."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding, Repair, Severity, Stakes


@dataclass(frozen=True)
class Written:
    """One sentence's translation."""

    sentence: str
    lines: tuple[int, ...]
    """Where it stands in the program: nowhere, if the sentence was taken to state nothing."""
    probability: float
    tokens: int


@dataclass(frozen=True)
class Bar:
    """The least probabilities that pass. They are set on the development sets."""

    a_token: float
    """On average, so that a long translation is not doubted for its length."""
    a_line: float
    """So that many easy lines cannot hide one guess."""

    def is_met(self, written: Sequence[Written]) -> bool:
        if any(each.probability < self.a_line for each in written):
            return False
        surprise = -sum(math.log(each.probability) for each in written)
        return surprise <= -math.log(self.a_token) * sum(each.tokens for each in written)


FOR_A_PROOF = Bar(a_token=0.93, a_line=0.02)
FOR_UNKNOWN = Bar(a_token=0.95, a_line=0.2)


@dataclass(frozen=True, repr=False)
class Unsure(Check):
    """A slip loses a proof more often than it makes one, so Unknown needs more certainty."""

    written: Sequence[Written]
    code = "unsure-translation"
    doubt = "the model is unsure of its translation of {it}"
    withholds = EVERY_KIND
    repair = Repair.NEVER

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        least = min(self.written, key=lambda each: each.probability)
        yield Finding(f"The model was unsure of its translation, above all of: {least.sentence}")

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        if stakes.is_unknown:
            return None if FOR_UNKNOWN.is_met(self.written) else "error"
        used = [each for each in self.written if stakes.lines.intersection(each.lines)]
        return None if FOR_A_PROOF.is_met(used) else "error"
