"""In "kind people are calm", being a person is no condition, unless someone may not be one."""

from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english.lexicon import PERSON_WORDS, PLACEHOLDER_KINDS, is_kind_of_person
from nesy_reason.logic.formulas import Connective, joined
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Node, Var, find, rewrite


class IdleCondition(Mend):
    code = "mend-idle-condition"
    kinds = RELATIONAL
    is_english = True
    order = 40

    def apply(self, edit: Edit) -> None:
        if not _has_placeholder(tuple(edit.forms)):
            return
        simpler = tuple(rewrite(form, _simplified) for form in edit.forms)
        if not _has_placeholder(simpler) and _is_no_condition(edit.alignment):
            message = "'People' or 'things' was read as no extra condition."
            edit.change_all(lambda form: rewrite(form, _simplified), message)


def _has_placeholder(forms: tuple[Any, ...]) -> bool:
    return any(atom.predicate.lower() in PLACEHOLDER_KINDS for atom in find(forms, Atom))


def _is_no_condition(alignment: Alignment) -> bool:
    nouns = alignment.stated_kinds
    if any(noun in PLACEHOLDER_KINDS for noun in nouns):  # it says who is a person
        return False
    speaks_of_people = any(token.word in PERSON_WORDS for token in alignment.source.tokens)
    asks_for_person = any(name.lower() in PERSON_WORDS for name in alignment.uses.predicates)
    return not (speaks_of_people and asks_for_person) or all(map(is_kind_of_person, nouns))


def _simplified(node: Node) -> Any:
    match node:
        case Rule(head, body):
            return Rule(head, _needed(body))
        case Connective("→", (Connective("∧", conditions), conclusion)):
            return Connective("→", (joined("∧", _needed(conditions)), conclusion))
    return node


def _needed(conditions: tuple[Any, ...]) -> tuple[Any, ...]:
    """Without the placeholders, if another condition still binds each of their variables."""
    idle = [condition for condition in conditions if _is_placeholder(condition)]
    rest = tuple(condition for condition in conditions if condition not in idle)
    return rest if {atom.args[0] for atom in idle} <= set(find(rest, Var)) else conditions


def _is_placeholder(condition: Any) -> bool:
    match condition:
        case Atom(predicate, (Var(),), True):
            return predicate.lower() in PLACEHOLDER_KINDS
    return False


MEND = IdleCondition()
