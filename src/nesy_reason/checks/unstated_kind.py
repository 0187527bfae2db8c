"""A rule for people, where the text leaves open whether someone is one."""

import functools
from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding, Stakes
from nesy_reason.english.lexicon import PERSON_WORDS, is_kind_of_person
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom


class UnstatedKind(Check):
    code = "unstated-kind"
    doubt = "{it} is about a kind of thing that nothing is said to be"
    remedy = "add a sentence that says who or what is of that kind"
    kinds = withholds = RELATIONAL
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program = alignment.program
        for name, users in alignment.uses.predicates.items():
            if name.lower() not in PERSON_WORDS or any(
                m.name == name for s in users for m in program.stated(s.form)
            ):
                continue
            if not any(is_kind_of_person(noun) is False for noun in alignment.stated_kinds):
                message = (
                    f"No line says who is a {name}. Drop that condition, or add it as assumed."
                )
                yield Finding(
                    message,
                    users[0].line,
                    otherwise=functools.partial(_with_everyone, name, alignment),
                )

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        return not stakes.is_final and stakes.include(finding)


def _with_everyone(kind: str, alignment: Alignment) -> AnyProgram:
    facts = (Rule((Atom(kind, (name,)),)) for name in alignment.uses.individuals)
    return alignment.program.with_rules(facts)


CHECK = UnstatedKind()
