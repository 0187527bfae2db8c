"""One name for both a kind of thing and an individual."""

import functools
from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, RULES, Check, Finding, Stakes
from nesy_reason.english.names import alike_across
from nesy_reason.english.tokens import tokens
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Var


class KindAsIndividual(Check):
    code = "kind-as-individual"
    doubt = "one word in {it} was taken both for a kind and for one thing"
    kinds = withholds = RELATIONAL
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        uses, source = alignment.uses, alignment.source
        for kind, individual in alike_across(list(uses.predicates), list(uses.individuals)):
            is_name_as_kind = source.has_only_as_name(kind)
            may_be_both = source.names_individual(individual) and not is_name_as_kind
            if may_be_both or set(uses.arities[kind]) != {1}:
                continue
            as_kind, as_one = uses.predicates[kind], uses.individuals[individual]
            is_noun = source.spelling(tokens(kind)[-1]) in source.kinds
            is_kind = not is_name_as_kind and (is_noun or len(as_kind) >= len(as_one))
            role = "a kind of thing, not an individual" if is_kind else "an individual, not a kind"
            joined = functools.partial(_joined, kind, individual, alignment.program)
            for user in as_one if is_kind else as_kind:
                yield Finding(f"{kind} is {role}, but is used as both.", user.line, None, joined)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        """Such a line leads nowhere, so it can lose a proof but hardly make one. In rules, where
        the slip comes in clusters, joining one name may not be enough to show that."""
        program = stakes.alignment.program
        if stakes.is_proved:
            return False
        if finding.otherwise and program.kind not in RULES:
            return stakes.differs(finding.otherwise) is not False
        forms = tuple(s.form for s in program.statements if s.line == finding.line)
        return stakes.bears_on_query(" ".join(program.symbols(forms)))


def _joined(kind: str, individual: str, program: AnyProgram) -> AnyProgram:
    """The program with what is said of the individual said of all of the kind, which it is of."""
    anyone, rules = Var("x"), [Rule((Atom(kind, (individual,)),))]
    for fact in (
        m for s in program.premises for m in program.stated(s.form) if individual in m.args
    ):
        args = tuple(anyone if arg == individual else arg for arg in fact.args)
        rules.append(Rule((Atom(fact.name, args, fact.is_positive),), (Atom(kind, (anyone,)),)))
    return program.with_rules(rules)


CHECK = KindAsIndividual()
