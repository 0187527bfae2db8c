"""A rule that leaves out a name which its sentence says and the program has."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding, Stakes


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
                for rule in rules:
                    yield Finding(f"The rule leaves out {names[0]}.", rule.line, passage.sentence)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        """A rule that is too general can make a proof, but cannot lose one."""
        return not stakes.is_unknown and stakes.include(finding)


CHECK = DroppedCondition()
