"""A name such as "Parcel 88", or "the parcel", says that its bearer is a parcel."""

from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english import words as english
from nesy_reason.english.tokens import tokens
from nesy_reason.english.words import words
from nesy_reason.logic.formulas import stated_literals
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Var, constants, find


class KindFromName(Mend):
    code = "mend-kind-from-name"
    kinds = RELATIONAL
    order = 50

    def apply(self, edit: Edit) -> None:
        forms = tuple(edit.forms)
        general = [a for a in find(forms, Atom) if len(a.args) == 1 and isinstance(a.args[0], Var)]
        kinds = list(dict.fromkeys(atom.predicate for atom in general))
        names = {"".join(words(name)): name for name in constants(forms) if isinstance(name, str)}
        stated = {atom for form in forms[:-1] for atom in stated_literals(form)}
        problem = edit.alignment.problem
        for sentence in (*problem.sentences, problem.statement):
            for token in tokens(sentence):
                is_numbered = token.after[:1].isdigit() or (
                    f"{token.text} {token.after.upper()}" in sentence and len(token.after) == 1
                )
                name = names.get(token.word + token.after) if is_numbered else None
                name = name or (names.get(token.word) if token.before == "the" else None)
                for kind in (
                    k for k in kinds if name and english.same_but_for_number(k, token.word)
                ):
                    fact = Atom(kind, (name or "",))
                    if fact not in stated and fact.opposite not in stated:
                        stated.add(fact)
                        message = f"Its name says that {name} is a {token.word}."
                        edit.add(edit.alignment.program.rule_form(Rule((fact,))), sentence, message)


MEND = KindFromName()
