"""`NotFurry` is the negation of `Furry`, where the text says "is not furry"."""

import functools
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english import words as english
from nesy_reason.english.anchors import sentence_of
from nesy_reason.english.kinds import is_denied_outright
from nesy_reason.english.negation import denied_part
from nesy_reason.logic.terms import Atom, Node, find, rewrite


class NegatedName(Mend):
    code = "mend-negated-name"
    kinds = RELATIONAL
    is_english = True
    order = 30

    def apply(self, edit: Edit) -> None:
        atoms = list(find(tuple(edit.forms), Atom))
        predicates = list(dict.fromkeys(atom.predicate for atom in atoms))
        # NotFurry(x, False) could be a double negation, or one negation said twice.
        negated = {atom.predicate for atom in atoms if not atom.positive}
        for name in predicates:
            rest = denied_part(name)
            if rest and name not in negated and _is_said(rest[0], edit.alignment):
                known = (p for p in predicates if english.same_but_for_number(p, " ".join(rest)))
                root = next(known, edit.language.predicate_name(" ".join(rest)))
                unfold = functools.partial(_unfolded, name, root, edit.alignment)
                message = f"{name} was read as the negation of {root}."
                edit.change_all(functools.partial(rewrite, change=unfold), message)


def _is_said(word: str, alignment: Alignment) -> bool:
    return any(is_denied_outright(word, sentence_of(said)) for said in alignment.sources)


def _unfolded(name: str, root: str, alignment: Alignment, node: Node) -> Any:
    if isinstance(node, Atom) and node.predicate == name:
        return alignment.program.literal_form(Atom(root, node.args, not node.positive))
    return node


MEND = NegatedName()
