"""`Quite` for "quiet": a name that is nowhere in the text, beside a word of the same letters."""

from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.checks.passage import Passage
from nesy_reason.english.words import words
from nesy_reason.logic.terms import renaming


class Spelling(Mend):
    code = "mend-spelling"
    kinds = RELATIONAL
    order = 20

    def apply(self, edit: Edit) -> None:
        alignment = edit.alignment
        known = {words(name): name for name in alignment.uses.predicates}
        meant = {}
        for passage in alignment.passages:
            for name in passage.symbols:
                is_unspoken = name in alignment.uses.predicates and not alignment.spoken_words(name)
                if is_unspoken and (word := _anagram(name, passage)):
                    meant[name] = known.get((word,), edit.language.predicate_name(word))
        for name, new in meant.items():
            edit.change_all(renaming(name, new, True), f"{name} was read as {new}.")


def _anagram(name: str, passage: Passage) -> str | None:
    """The one word with no name of its own that has the same letters, and starts alike."""
    slip = name.lower()
    free = {token.word for token in passage.unclaimed}
    near = [word for word in free if sorted(word) == sorted(slip) and word[:2] == slip[:2]]
    return near[0] if len(near) == 1 and slip.isalpha() and len(slip) > 3 else None


MEND = Spelling()
