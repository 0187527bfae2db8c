""" "A unless B" as "if B, then not A"."""

import re
from collections.abc import Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import (
    RELATIONAL,
    Check,
    Finding,
)
from nesy_reason.checks.reversed_rule import only_in
from nesy_reason.english import words as english
from nesy_reason.logic.formulas import as_rule


class InvertedRule(Check):
    code = "inverted-rule"
    kinds = RELATIONAL
    withholds = RELATIONAL

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            for statement in passage.statements:
                if message := _inversion(passage.sentence, statement.form):
                    yield Finding(message, statement.line, passage.sentence)


def _inversion(sentence: str, form: Any) -> str | None:
    found = re.fullmatch(r"(?is)(.*?)\bunless\b([^,]*)(.*)", sentence)
    if not found or (rule := as_rule(form)) is None or english.count_negations(found[2]) > 1:
        return None
    exception, rest = found[2], found[1] + found[3]
    as_said = not english.count_negations(exception)
    conditions = only_in(rule.body, exception, rest)
    if (
        len(conditions) == 1
        and conditions[0].positive == as_said
        and rule.head == tuple(only_in(rule.head, rest, exception))
    ):
        return "'A unless B' means that A follows when B does not hold. Both signs are wrong."
    return None


CHECK = InvertedRule()
