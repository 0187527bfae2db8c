"""A rule that concludes its own condition."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RULES, Check, Finding
from nesy_reason.logic.rules import Rule


class CircularRule(Check):
    code = "circular-rule"
    doubt = "{it} was translated as a rule that concludes its own condition"
    kinds = RULES
    withholds = RULES

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            for statement in passage.statements:
                rule = statement.form
                if isinstance(rule, Rule) and set(rule.head) <= set(rule.body):
                    yield Finding(
                        "The rule concludes its own condition.", statement.line, passage.sentence
                    )


CHECK = CircularRule()
