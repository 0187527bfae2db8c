"""The model's "no" to a line's plain words. `pipeline/cross_check.py` asks; this weighs it."""

from collections.abc import Iterable

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding


class CrossCheck(Check):
    code = "cross-check"
    doubt = "the translation of {it} does not say the same when it is read back"
    withholds = EVERY_KIND
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterable[Finding]:
        """Nothing: the question is put only once there is an answer to lose."""
        return ()


CHECK = CrossCheck()
