"""The interface that every check offers."""

import enum
import functools
from abc import ABC, abstractmethod
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Literal

from nesy_reason.checks.alignment import Alignment
from nesy_reason.english.words import share
from nesy_reason.logic.verdict import Verdict

Severity = Literal["error", "warning", "info"]


class _EveryKind:
    def __contains__(self, kind: object) -> bool:
        return True


EVERY_KIND: Container[str] = _EveryKind()
RULES = ("rules", "asp")
RELATIONAL = (*RULES, "fol")


class Repair(enum.Enum):
    """When a finding is sent back to the model."""

    NEVER = enum.auto()
    IF_WITHHELD = enum.auto()
    IF_CHEAP = enum.auto()
    """Also when it withholds nothing, if the strategy can redo one line."""
    ALWAYS = enum.auto()


@dataclass(frozen=True)
class Finding:
    message: str
    line: int | None = None
    sentence: str | None = None


@dataclass(frozen=True)
class Stakes:
    """What an answer depends on. With no verdict, it could depend on anything."""

    alignment: Alignment
    verdict: Verdict | None

    @functools.cached_property
    def lines(self) -> set[int]:
        program = self.alignment.program
        return (
            program.rests_on(self.verdict) if self.verdict else {s.line for s in program.statements}
        )

    @property
    def is_proved(self) -> bool:
        return self.verdict is not None and self.verdict.is_proved

    @property
    def is_unknown(self) -> bool:
        return self.verdict is not None and self.verdict.answer == "Unknown"

    @functools.cached_property
    def topic(self) -> str | None:
        """For Unknown: the words of whatever could have led to the query, if that can be told."""
        names = self.alignment.program.leading_to_query() if self.is_unknown else None
        return None if names is None else " ".join([self.alignment.problem.statement, *names])

    def include(self, finding: Finding) -> bool:
        """A proof from faithful lines stands whatever the other lines say. Unknown can come from
        any sentence that could have led to the query."""
        if self.topic and finding.sentence:
            return share(finding.sentence, self.topic) > 0
        if finding.line is None:
            return not self.is_proved or self.alignment.program.kind not in ("rules", "fol")
        return finding.line in self.lines


class Inspection:
    """What checks and mends share."""

    code: str
    """The code of its diagnostics."""
    kinds: Container[str] = EVERY_KIND
    """The kinds of program that it applies to."""
    is_lexical: bool = True
    """Whether it compares names with words, which numbered symbols rule out."""

    @property
    def name(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.code}>"


class Check(Inspection, ABC):
    """Looks for one kind of mistranslation."""

    withholds: Container[str] = ()
    """The kinds on which a finding that `matters` makes the result `suspect`."""
    repair: Repair = Repair.IF_WITHHELD

    @abstractmethod
    def find(self, alignment: Alignment) -> Iterable[Finding]:
        """What is doubtful, before the program is solved."""

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        """Whether the answer could depend on the finding."""
        return stakes.include(finding)

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        """An error withholds the answer. `None` drops the finding."""
        if stakes.alignment.program.kind in self.withholds and self.matters(finding, stakes):
            return "error"
        return "warning"
