"""Condition and conclusion swapped, as often with "only"."""

import re
from collections.abc import Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import (
    RELATIONAL,
    Check,
    Finding,
)
from nesy_reason.english.words import content_words, is_said, share, words
from nesy_reason.logic.formulas import as_rule
from nesy_reason.logic.terms import Atom


class ReversedRule(Check):
    code = "reversed-rule"
    kinds = RELATIONAL
    withholds = RELATIONAL

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            for statement in passage.statements:
                if message := _reversal(passage.sentence, statement.form):
                    yield Finding(message, statement.line, passage.sentence)


_TURNS_ROUND = set("only if when whenever unless provided because necessary for by from".split())


def _reversal(sentence: str, form: Any) -> str | None:
    if (rule := as_rule(form)) is None:
        return None
    said, order = words(sentence), content_words(sentence)

    def start(atoms: tuple[Atom, ...]) -> int | None:
        names = " ".join(atom.predicate for atom in atoms)
        return next((place for place, word in enumerate(order) if is_said(word, names)), None)

    condition, conclusion = start(rule.body), start(rule.head)
    # With a negated conclusion, or after "if not", the other direction may be the contrapositive.
    may_deny = said[0] in ("if", "only") or "non" in said
    signed = (*rule.head, *rule.body) if may_deny else rule.head
    if condition is None or conclusion is None or not all(atom.positive for atom in signed):
        return None
    if said[0] == "only" and said[1] not in ("if", "when") and condition == 0 < conclusion:
        meant = rule.body[0].predicate
        return f"'Only A are B' means that whatever is B is A: {meant} is the conclusion."
    claim, *needed = re.split(r"(?i)(?<!and )\bonly (?:if|when)\b", sentence, maxsplit=1)
    if needed and only_in(rule.body, needed[0], claim) and only_in(rule.head, claim, needed[0]):
        return "'A only if B' means that B follows from A: B is the conclusion."
    opens_with_condition = said[0] in ("if", "every", "each", "all") or (
        len(order) == 2 and "are" in said
    )
    if opens_with_condition and conclusion == 0 < condition and not _TURNS_ROUND & set(said[1:]):
        return f"The rule runs the wrong way: {rule.head[0].predicate} is the condition."
    return None


def only_in(atoms: tuple[Atom, ...], clause: str, other: str) -> list[Atom]:
    """The atoms whose predicate one clause has and the other has not."""
    return [a for a in atoms if share(a.predicate, clause) == 1 > share(a.predicate, other)]


CHECK = ReversedRule()
