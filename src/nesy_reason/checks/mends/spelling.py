"""`Quite` for "quiet": a name that is nowhere in the text, beside a word that has no name."""

from difflib import get_close_matches

from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english.words import content_words, is_said, words
from nesy_reason.logic.terms import Atom, find, renaming


class Spelling(Mend):
    code = "mend-spelling"
    kinds = RELATIONAL
    order = 20

    def apply(self, edit: Edit) -> None:
        problem = edit.alignment.problem
        text = f"{problem.text} {problem.statement}"
        predicates = {atom.predicate for atom in find(tuple(edit.forms), Atom)}
        for index in range(len(edit.forms)):
            names = edit.alignment.program.symbols(edit.forms[index])
            unnamed = [
                word
                for word in content_words(edit.sentence(index))
                if not is_said(word, " ".join(names))
            ]
            for name in names:
                if (
                    name in predicates
                    and len(words(name)) == 1
                    and not is_said(words(name)[0], text)
                ):
                    slip = words(name)[0]
                    near = [
                        w for w in get_close_matches(slip, unnamed, cutoff=0.8) if w[:2] == slip[:2]
                    ]
                    if len(set(near)) == 1 and sorted(slip) == sorted(near[0]):
                        new = next(
                            (p for p in predicates if words(p) == (near[0],)),
                            edit.language.predicate_name(near[0]),
                        )
                        edit.change_all(renaming(name, new, True), f"{name} was read as {new}.")


MEND = Spelling()
