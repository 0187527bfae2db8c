"""Names that differ only in number, case or arity."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, RULES, Check, Finding
from nesy_reason.english import words as english
from nesy_reason.english.names import alike


class SimilarNames(Check):
    code = "similar-names"
    kinds = RELATIONAL
    withholds = RULES

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for name, users in (
            alignment.uses.arities.items() if alignment.program.kind in RULES else ()
        ):
            for user in list(users.values())[1:]:
                yield Finding(f"{name} has another number of arguments elsewhere.", user.line)
        yield from lookalikes(alignment, in_tense=False)


def lookalikes(alignment: Alignment, *, in_tense: bool) -> Iterator[Finding]:
    for uses in (alignment.uses.predicates, alignment.uses.individuals):
        for first, second in alike(list(uses)):
            if uses is alignment.uses.individuals and alignment.source.tells_apart(first, second):
                continue
            if english.same_but_for_number(first, second) != in_tense:
                for user in min(uses[first], uses[second], key=len):
                    yield Finding(
                        f"{first} and {second} look like one name. Use one spelling.", user.line
                    )


CHECK = SimilarNames()
