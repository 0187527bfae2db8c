"""A variable where the sentence has a name."""

from collections.abc import Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import (
    RELATIONAL,
    RULES,
    Check,
    Finding,
)
from nesy_reason.checks.word_not_translated import left_out
from nesy_reason.english import words as english
from nesy_reason.english.conditions import clauses
from nesy_reason.english.words import content_words, is_said, share, words
from nesy_reason.logic.terms import Atom, constants, find, variables


class NameLeftOut(Check):
    code = "name-left-out"
    doubt = "the translation of {it} leaves out who or what it is about"
    kinds = RELATIONAL
    is_english = True
    withholds = RULES

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            if not left_out(passage) and (
                clause := _dropped_mention(passage.sentence, passage.forms)
            ):
                yield Finding(
                    f"The code does not say who or what in: {clause}",
                    passage.statements[0].line,
                    passage.sentence,
                )


def _dropped_mention(sentence: str, forms: tuple[Any, ...]) -> str | None:
    """Where a name has given way to a variable: a clause that no atom has all the names of."""
    atoms = list(find(forms, Atom))
    individuals = {str(name) for name in constants(forms)}
    for clause in clauses(sentence):
        named = {name for name in individuals if share(name, clause) == 1}
        about = [atom for atom in atoms if share(atom.predicate, clause) == 1]
        if named and len({atom.predicate for atom in about}) == 1 and variables(tuple(about)):
            is_general = set(words(clause)) & (english.GENERAL | english.PRONOUNS)
            opens_with_name = is_said(content_words(clause)[0], " ".join(named))
            fitting = [atom for atom in about if named <= set(map(str, atom.args))]
            if opens_with_name and not is_general and not fitting:
                return clause.strip()
    return None


CHECK = NameLeftOut()
