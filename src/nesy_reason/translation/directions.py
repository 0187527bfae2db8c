"""Checks that a rule says no more than its sentence, and runs the same way."""

import re
from typing import Any

from nesy_reason.checks.alignment import is_said, share, symbols
from nesy_reason.english import words as english
from nesy_reason.english.words import content_words, words
from nesy_reason.logic.formulas import Quantified, as_rule
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, find, variables

_TURNS_ROUND = set("only if when whenever unless provided because necessary for by from".split())


def overstatement(sentence: str, forms: tuple[Any, ...]) -> str | None:
    said = words(sentence)
    quantifiers = {node.quantifier for node in find(forms, Quantified)}
    if said[0:1] and said[0] in english.PARTIAL and variables(forms) and "∃" not in quantifiers:
        return f"The sentence says '{said[0]}', and its code speaks of all."
    if (
        "or" in said
        and not english.count_negations(sentence)
        and all(isinstance(f, Rule) for f in forms)
    ):
        is_named = any("or" in words(symbol) for symbol in symbols(forms))
        if (
            len({form.body for form in forms}) == 1
            and sum(len(form.head) for form in forms) > 1
            and not is_named
        ):
            return (
                "The sentence says 'or', and its code claims both. Rules cannot say this: use fol."
            )
    return None


def reversal(sentence: str, form: Any) -> str | None:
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
    if needed and _only_in(rule.body, needed[0], claim) and _only_in(rule.head, claim, needed[0]):
        return "'A only if B' means that B follows from A: B is the conclusion."
    opens_with_condition = said[0] in ("if", "every", "each", "all") or (
        len(order) == 2 and "are" in said
    )
    if opens_with_condition and conclusion == 0 < condition and not _TURNS_ROUND & set(said[1:]):
        return f"The rule runs the wrong way: {rule.head[0].predicate} is the condition."
    return None


def _only_in(atoms: tuple[Atom, ...], clause: str, other: str) -> list[Atom]:
    """The atoms whose predicate one clause has and the other has not."""
    return [a for a in atoms if share(a.predicate, clause) == 1 > share(a.predicate, other)]


def inversion(sentence: str, form: Any) -> str | None:
    found = re.fullmatch(r"(?is)(.*?)\bunless\b([^,]*)(.*)", sentence)
    if not found or (rule := as_rule(form)) is None or english.count_negations(found[2]) > 1:
        return None
    exception, rest = found[2], found[1] + found[3]
    as_said = not english.count_negations(exception)
    conditions = _only_in(rule.body, exception, rest)
    if (
        len(conditions) == 1
        and conditions[0].positive == as_said
        and rule.head == tuple(_only_in(rule.head, rest, exception))
    ):
        return "'A unless B' means that A follows when B does not hold. Both signs are wrong."
    return None
