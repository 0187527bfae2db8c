"""A name such as "Parcel 88", or "the parcel", says that its bearer is a parcel.

Not if the text says what it is: "Eagle 1 is a helicopter" is no eagle.
"""

from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english import words as english
from nesy_reason.english.anchors import sentence_of
from nesy_reason.english.kinds import kinds_stated, self_describing_names
from nesy_reason.english.words import words
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Var, find


class KindFromName(Mend):
    code = "mend-kind-from-name"
    kinds = RELATIONAL
    is_english = True
    order = 50

    def apply(self, edit: Edit) -> None:
        program, forms = edit.alignment.program, tuple(edit.forms)
        general = _general_predicates(forms)
        individuals = {"".join(words(name)): name for name in program.individuals(forms)}
        premises = forms[: len(program.premises)]
        settled = {(m.name, m.args) for form in premises for m in program.stated(form)}
        described = _described_otherwise(edit.alignment)
        for sentence in edit.alignment.sources:
            for spelled, word in self_describing_names(sentence_of(sentence)):
                name = individuals.get(spelled)
                kind = next(
                    (general[base] for base in sorted(english.singulars(word)) if base in general),
                    None,
                )
                if name and kind and spelled not in described and (kind, (name,)) not in settled:
                    settled.add((kind, (name,)))
                    fact = program.rule_form(Rule((Atom(kind, (name,)),)))
                    edit.add(fact, sentence, f"Its name says that {name} is a {word}.")


def _general_predicates(forms: tuple[Any, ...]) -> dict[str, str]:
    """Those of one word that are said of a variable, by that word."""
    found: dict[str, str] = {}
    for atom in find(forms, Atom):
        if len(atom.args) == 1 and isinstance(atom.args[0], Var):
            found |= dict.fromkeys(
                english.singulars("".join(words(atom.predicate))), atom.predicate
            )
    return found


def _described_otherwise(alignment: Alignment) -> set[str]:
    """The names that stand in a sentence which says that something is of another kind."""
    found = set()
    for prose in map(sentence_of, alignment.problem.sentences):
        nouns = {token.word for token in kinds_stated(prose)}
        for spelled, word in self_describing_names(prose) if nouns else ():
            is_label = spelled != word  # "the parcel" is a parcel, whatever else it is
            found |= {spelled} if is_label and word not in nouns else set()
    return found


MEND = KindFromName()
