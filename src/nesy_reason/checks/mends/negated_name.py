"""`NotFurry` is the negation of `Furry`, where the text says "not furry"."""

from typing import Any

from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english import words as english
from nesy_reason.english.words import words
from nesy_reason.logic.terms import Atom, Node, find, rewrite


class NegatedName(Mend):
    code = "mend-negated-name"
    kinds = RELATIONAL
    order = 30

    def apply(self, edit: Edit) -> None:
        problem = edit.alignment.problem
        spoken = words(f"{problem.text} {problem.statement}")
        said = f" {' '.join(word for word in spoken if word not in english.ARTICLES)} "
        predicates = list(dict.fromkeys(atom.predicate for atom in find(tuple(edit.forms), Atom)))
        for name in predicates:
            parts = words(name)
            if (
                parts[:1] == ("not",)
                and parts[1:]
                and any(f" not {base} " in said for base in english.bases(parts[1]))
            ):
                rest = " ".join(parts[1:])
                known = (p for p in predicates if english.same_but_for_number(p, rest))
                root = next(known, edit.language.predicate_name(rest))

                def unfold(node: Node, name: str = name, root: str = root) -> Any:
                    if isinstance(node, Atom) and node.predicate == name:
                        return edit.alignment.program.literal_form(
                            Atom(root, node.args, not node.positive)
                        )
                    return node

                # NotFurry(x, False) could be a double negation, or one negation said twice.
                if all(
                    atom.positive
                    for atom in find(tuple(edit.forms), Atom)
                    if atom.predicate == name
                ):
                    message = f"{name} was read as the negation of {root}."
                    edit.change_all(lambda form: rewrite(form, unfold), message)


MEND = NegatedName()
