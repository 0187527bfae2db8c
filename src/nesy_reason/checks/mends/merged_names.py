"""`Tumpus` and `Tumpuses`, or `BaldEagle` and `bald_eagle`, are one name."""

from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english import words as english
from nesy_reason.english.agreement import Agreement
from nesy_reason.english.names import alike, is_one_spelling
from nesy_reason.english.words import words
from nesy_reason.logic.terms import rename


class MergedNames(Mend):
    code = "mend-merged-names"
    kinds = RELATIONAL
    order = 10

    def apply(self, edit: Edit) -> None:
        alignment = edit.alignment
        predicates = _merges(alignment, is_predicate=True)
        individuals = _merges(alignment, is_predicate=False)
        if not predicates and not individuals:
            return

        def merged(form: Any) -> Any:
            return rename(
                form,
                lambda atom: predicates.get(atom.predicate, atom.predicate),
                lambda name: individuals.get(name, name),
            )

        pairs = (f"{old} was read as {new}." for old, new in (predicates | individuals).items())
        edit.change_all(merged, " ".join(pairs))


def _merges(alignment: Alignment, *, is_predicate: bool) -> dict[str, str]:
    """The name that each is to become: the shortest, and then the most used."""
    users = alignment.uses.predicates if is_predicate else alignment.uses.individuals
    agreement = Agreement(alignment.source.tokens)
    found: dict[str, str] = {}
    for kept, other in alike(sorted(users, key=lambda name: (len(name), -len(users[name])))):
        if is_predicate and set(alignment.uses.arities[kept]) != set(alignment.uses.arities[other]):
            continue
        if is_one_spelling(kept, other):
            is_one = not _is_told_apart_by_case(kept, other, agreement)
        else:  # Adam and Adams are two individuals
            is_one = is_predicate and _differs_by_grammar(kept, other, agreement, alignment)
        if is_one and other not in found:
            found[other] = found.get(kept, kept)
    return found


def _is_told_apart_by_case(first: str, second: str, agreement: Agreement) -> bool:
    """The text has both "US" and "us", "Polish" and "polish", or "a part" and "apart"."""
    if words(first) != words(second):
        return all(all(map(agreement.spellings, words(name))) for name in (first, second))
    return len(words(first)) == 1 and len(agreement.spellings(first)) > 1


def _differs_by_grammar(
    first: str, second: str, agreement: Agreement, alignment: Alignment
) -> bool:
    if not alignment.is_english or len(words(first)) != len(words(second)):
        return False
    if words(first) == words(second) or not english.same_but_for_number(first, second):
        return False
    lines = (
        {statement.line for statement in alignment.uses.predicates[n]} for n in (first, second)
    )
    is_in_one_line = bool(set.intersection(*lines))  # "Glasses are made of glass"
    pairs = zip(words(first), words(second), strict=True)
    return not is_in_one_line and all(agreement.is_one_word(*pair) for pair in pairs)


MEND = MergedNames()
