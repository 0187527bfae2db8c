"""An exception or a default that concludes the same as its rules, so that a "not" is astray."""

from collections import defaultdict
from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding
from nesy_reason.logic.typed import nodes
from nesy_reason.logic.typed.program import TypedProgram


class IdleException(Check):
    code = "idle-exception"
    doubt = "the translation of {it} gives the same outcome with and without the exception"
    kinds = withholds = (TypedProgram.kind,)
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        if alignment.settled:  # the other outcome may come with a later section
            return
        by_symbol = defaultdict(list)
        for passage in alignment.passages:
            for statement in passage.statements:
                if isinstance(statement.form, nodes.Rule):
                    by_symbol[statement.form.head.symbol].append((statement, passage.sentence))
        for symbol, lines in by_symbol.items():
            rules = [statement.form for statement, _ in lines]
            if _always_agree(rules):
                message = f"Every line for {symbol} concludes the same. One has the wrong sign."
                yield from (Finding(message, s.line, sentence) for s, sentence in lines)


def _always_agree(rules: list[nodes.Rule]) -> bool:
    labels = {rule.label for rule in rules}
    has_contrast = any(rule.is_default or labels.intersection(rule.overrides) for rule in rules)
    heads = {rule.head for rule in rules}
    return len(rules) > 1 and has_contrast and len(heads) == 1 and rules[0].head.value is None


CHECK = IdleException()
