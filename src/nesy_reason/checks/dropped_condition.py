"""A rule that leaves out a name which its sentence says and the program has."""

from collections.abc import Iterator
from dataclasses import dataclass

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding, Stakes
from nesy_reason.checks.polarity import is_denied
from nesy_reason.logic.terms import variables


@dataclass(frozen=True)
class _Dropped(Finding):
    plain_conditions: tuple[str, ...] = ()
    """What is left out, if the sentence negates none of it."""


class DroppedCondition(Check):
    code = "dropped-condition"
    doubt = "the translation of {it} leaves out one of its conditions"
    kinds = withholds = RELATIONAL
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            rules = [s for s in passage.statements if alignment.program.sides(s.form)]
            names = alignment.passed_over(passage) if rules and not passage.is_question else []
            said = frozenset().union(*(passage.anchor(name).everywhere for name in names))
            # Where the code abbreviates a longer phrase, one word of it proves nothing.
            if names and all(token.place in said for token in passage.unclaimed):
                is_plain = all(is_denied(name, passage) is False for name in names)
                message, plain = (
                    f"The rule leaves out {names[0]}.",
                    tuple(names) if is_plain else (),
                )
                for rule in rules:
                    yield _Dropped(message, rule.line, passage.sentence, plain_conditions=plain)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        """A rule that is too general can make a proof, but cannot lose one."""
        left_out = finding.plain_conditions if isinstance(finding, _Dropped) else ()
        if left_out and stakes.is_final and all(_is_met(name, stakes) for name in left_out):
            return False
        return not stakes.is_unknown and stakes.include(finding)


def _is_met(condition: str, stakes: Stakes) -> bool:
    """Whether the text states it of everyone that the proof is about."""
    program = stakes.alignment.program
    facts = (fact for statement in program.premises for fact in program.stated(statement.form))
    meeting = {
        f.args[0] for f in facts if f.name == condition and f.is_positive and len(f.args) == 1
    }
    used = [statement.form for statement in program.statements if statement.line in stakes.lines]
    is_about_names = not variables(program.query) and not any(
        variables(fact.args) for form in used for fact in program.stated(form)
    )
    individuals = set(program.individuals(tuple(used)))
    return is_about_names and bool(individuals) and individuals <= meeting


CHECK = DroppedCondition()
