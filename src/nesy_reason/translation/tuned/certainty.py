"""Withhold an answer that rests on a line which the tuned translator was unsure of."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding, Repair, Severity, Stakes

LEAST_FOR_A_PROOF = 0.02
LEAST_FOR_UNKNOWN = 0.5
"""Of each line that a proof uses, and of the whole translation. Set on the development sets."""


@dataclass(frozen=True)
class Written:
    """One sentence's translation."""

    sentence: str
    lines: tuple[int, ...]
    """Where it stands in the program: nowhere, if the sentence was taken to state nothing."""
    probability: float


@dataclass(frozen=True, repr=False)
class Unsure(Check):
    """A slip seldom makes a proof, and often loses one. So Unknown needs far more certainty."""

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
            is_sure = math.prod(each.probability for each in self.written) >= LEAST_FOR_UNKNOWN
        else:
            used = [each for each in self.written if stakes.lines.intersection(each.lines)]
            is_sure = all(each.probability >= LEAST_FOR_A_PROOF for each in used)
        return None if is_sure else "error"
