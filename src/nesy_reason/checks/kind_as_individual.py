"""One name for both a kind of thing and an individual."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, RULES, Check, Finding
from nesy_reason.english.names import alike_across
from nesy_reason.english.tokens import tokens


class KindAsIndividual(Check):
    code = "kind-as-individual"
    kinds = RELATIONAL
    withholds = RULES

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        uses, source = alignment.uses, alignment.source
        for kind, individual in alike_across(list(uses.predicates), list(uses.individuals)):
            if source.names_individual(individual):
                continue
            as_kind, as_one = uses.predicates[kind], uses.individuals[individual]
            is_kind = source.spelling(tokens(kind)[-1]) in source.kinds or len(as_kind) >= len(
                as_one
            )
            role = "a kind of thing, not an individual" if is_kind else "an individual, not a kind"
            for user in as_one if is_kind else as_kind:
                yield Finding(f"{kind} is {role}, but is used as both.", user.line)


CHECK = KindAsIndividual()
