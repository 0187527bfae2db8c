""" "Some" as all, or "or" as both."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment, Passage
from nesy_reason.checks.base import RELATIONAL, Check, Finding
from nesy_reason.english import words as english
from nesy_reason.english.words import words
from nesy_reason.logic.formulas import Quantified
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import find, variables


class Overstated(Check):
    code = "overstated"
    kinds = RELATIONAL
    withholds = RELATIONAL
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            if message := _overstatement(passage):
                yield from (Finding(message, s.line, passage.sentence) for s in passage.statements)


def _overstatement(passage: Passage) -> str | None:
    sentence, forms = passage.sentence, passage.forms
    said = words(sentence)
    quantifiers = {node.quantifier for node in find(forms, Quantified)}
    if said[0:1] and said[0] in english.PARTIAL and variables(forms) and "∃" not in quantifiers:
        return f"The sentence says '{said[0]}', and its code speaks of all."
    if (
        "or" in said
        and not english.count_negations(sentence)
        and all(isinstance(f, Rule) for f in forms)
    ):
        is_named = any("or" in words(symbol) for symbol in passage.symbols)
        if (
            len({form.body for form in forms}) == 1
            and sum(len(form.head) for form in forms) > 1
            and not is_named
        ):
            return (
                "The sentence says 'or', and its code claims both. Rules cannot say this: use fol."
            )
    return None


CHECK = Overstated()
