"""`Tumpus` and `Tumpuses`, or `BaldEagle` and `bald_eagle`, are one name."""

from collections import Counter

from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english import words as english
from nesy_reason.english.names import alike
from nesy_reason.english.tokens import tokens
from nesy_reason.english.words import words
from nesy_reason.logic.terms import Atom, constants, find, renaming


class MergedNames(Mend):
    code = "mend-merged-names"
    kinds = RELATIONAL
    order = 10

    def apply(self, edit: Edit) -> None:
        text = " ".join(edit.alignment.problem.sentences)
        written = {token.text for token in tokens(text)}
        for predicate in (True, False):
            atoms = list(find(tuple(edit.forms), Atom))
            used = [a.predicate for a in atoms] if predicate else constants(tuple(edit.forms))
            counts = Counter(name for name in used if isinstance(name, str))
            arities = {(atom.predicate, len(atom.args)) for atom in atoms}
            merged: dict[str, str] = {}
            for first, second in alike(sorted(counts, key=lambda name: (len(name), -counts[name]))):
                if predicate:
                    same_arity = {n for p, n in arities if p == first} == {
                        n for p, n in arities if p == second
                    }
                    is_one = same_arity and english.same_but_for_number(first, second)
                else:  # Adam and Adams, or US and us, are two individuals
                    is_one = (
                        "".join(words(first)) == "".join(words(second))
                        and not {first, second} <= written
                    )
                    is_one = is_one and _accents(first) == _accents(second)
                together = (
                    any(
                        {first, second} <= set(edit.alignment.program.symbols(form))
                        for form in edit.forms
                    )
                    if is_one
                    else False
                )
                if (
                    is_one
                    and second not in merged
                    and not (together and predicate and _both_said(first, second, edit))
                ):
                    merged[second] = kept = merged.get(first, first)
                    message = f"{second} was read as {kept}."
                    edit.change_all(renaming(second, kept, predicate), message)


def _accents(name: str) -> list[str]:
    return [letter for letter in name.lower() if not letter.isascii()]


def _both_said(first: str, second: str, edit: Edit) -> bool:
    """A sentence that uses both spellings may mean two things: "Glasses are made of glass"."""
    spellings = {*words(first), *words(second)}
    return any(spellings <= set(words(sentence)) for sentence in edit.alignment.problem.sentences)


MEND = MergedNames()
