"""Names that differ only in tense."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import (
    RELATIONAL,
    Check,
    Finding,
)
from nesy_reason.checks.similar_names import lookalikes


class SimilarTense(Check):
    code = "similar-tense"
    kinds = RELATIONAL

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        return lookalikes(alignment, in_tense=True)


CHECK = SimilarTense()
