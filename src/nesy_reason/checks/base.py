"""The interface that every check offers."""

import enum
import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, field
from typing import Literal

from nesy_reason.checks.alignment import Alignment
from nesy_reason.core.diagnostics import Answer, Diagnostic, Status
from nesy_reason.english.anchors import sentence_of
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.verdict import Verdict

Severity = Literal["error", "warning", "info"]


class _EveryKind:
    def __contains__(self, kind: object) -> bool:
        return True


EVERY_KIND: Container[str] = _EveryKind()
_MOST_TRIALS = 12
"""Solver calls on variants of one program. Past them, a doubt is taken to matter."""
RULES = ("rules", "asp")
RELATIONAL = (*RULES, "fol", "smtlib")
TRACED = (*RELATIONAL, "typed")
"""The kinds in which each line stands for one sentence; a puzzle's need not."""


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
    otherwise: Callable[[], AnyProgram] | None = field(default=None, compare=False)
    """The program as it would be if the doubt were right. It matters if the answer then differs."""


@dataclass
class Stakes:
    """What an answer depends on. With no verdict, it could depend on anything."""

    alignment: Alignment
    verdict: Verdict | None
    solve: Callable[[AnyProgram], Verdict | None] = lambda program: None
    _tried: dict[object, Verdict | None] = field(default_factory=dict)

    @functools.cached_property
    def lines(self) -> set[int]:
        program = self.alignment.program
        if self.verdict is None:
            return {statement.line for statement in program.statements}
        return program.rests_on(self.verdict)

    @functools.cached_property
    def leading(self) -> set[str] | None:
        """The symbols that the query could depend on; `None` if any could."""
        return self.alignment.program.leading_to_query()

    @property
    def is_proved(self) -> bool:
        return self.verdict is not None and self.verdict.is_proved

    @property
    def is_unknown(self) -> bool:
        return self.verdict is not None and self.verdict.answer is Answer.UNKNOWN

    @property
    def is_final(self) -> bool:
        """Whether the answer stands whatever other sentences say."""
        return self.is_proved and self.alignment.program.is_monotonic

    def include(self, finding: Finding) -> bool:
        if finding.line is None:
            return not self.is_final
        if not self.reach(finding):
            return False
        return finding.otherwise is None or self.differs(finding.otherwise) is not False

    def reach(self, finding: Finding) -> bool:
        """Whether the answer rests on its line, or would if the line were as its sentence says."""
        if finding.line in self.lines:
            return True
        return (
            not self.is_final
            and finding.sentence is not None
            and self.bears_on_query(finding.sentence)
        )

    def bears_on_query(self, sentence: str) -> bool:
        """Whether the sentence says a name that the query could depend on."""
        said = self.alignment.names_in(sentence_of(sentence))
        return self.leading is None or not self.leading.isdisjoint(said)

    def differs(self, variant: Callable[[], AnyProgram]) -> bool | None:
        """Whether a variant of the program has another answer; `None` if that cannot be told."""
        if self.verdict is None or (
            variant not in self._tried and len(self._tried) >= _MOST_TRIALS
        ):
            return None
        if variant not in self._tried:
            self._tried[variant] = self.solve(variant())
        other = self._tried[variant]
        if other is None or other.status not in (Status.OK, Status.INCONSISTENT, Status.UNDECIDED):
            return None
        return _gist(other) != _gist(self.verdict)


def _gist(verdict: Verdict) -> object:
    passes = [option.passes for option in verdict.options]
    return verdict.status, verdict.answer, list(verdict.values.values()), passes


class Inspection:
    """What checks and mends share."""

    code: str
    """The code of its diagnostics."""
    kinds: Container[str] = EVERY_KIND
    """The kinds of program that it applies to."""
    is_lexical: bool = True
    """Whether it compares names with words, which numbered symbols rule out."""
    is_english: bool = False
    """Whether it knows English words, and so cannot judge a text in another language."""

    def applies_to(self, alignment: Alignment) -> bool:
        return (
            alignment.program.kind in self.kinds
            and (alignment.has_words or not self.is_lexical)
            and (alignment.is_english or not self.is_english)
        )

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
    is_assumption: bool = False
    """Whether a finding is listed in `assumptions`, where the answer rests on its line."""
    doubt: str = ""
    """How a refusal opens, in the user's terms; `{it}` is the sentence. Default: the message."""
    remedy: str = ""
    """What the user can do, if not reword the sentence."""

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

    def report(self, finding: Finding, severity: Severity) -> Diagnostic:
        withholds = severity == "error"
        return Diagnostic(
            severity=severity,
            code=self.code,
            message=finding.message,
            line=finding.line,
            sentence=finding.sentence,
            doubt=self.doubt if withholds else "",
            remedy=self.remedy if withholds else "",
        )
