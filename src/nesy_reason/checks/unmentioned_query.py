"""A query that no premise mentions."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding
from nesy_reason.english.words import words
from nesy_reason.logic.terms import Atom, find


class UnmentionedQuery(Check):
    code = "unmentioned-query"
    kinds = RELATIONAL
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for query in alignment.program.queries:
            for atom in find(query.form, Atom):
                users = alignment.uses.predicates[atom.predicate]
                if words(atom.predicate) and all(user is query for user in users):
                    yield Finding(f"No premise mentions {atom.predicate}.", query.line)


CHECK = UnmentionedQuery()
