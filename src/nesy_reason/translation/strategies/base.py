"""The interface that every strategy offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from nesy_reason.checks.base import Check
from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.problem import Problem
from nesy_reason.english.words import share
from nesy_reason.languages import Language
from nesy_reason.logic.program import Statement
from nesy_reason.models import Messages, Request
from nesy_reason.models.transcript import Transcript
from nesy_reason.translation.exemplars import Exemplar

SAMPLING_TEMPERATURE = 0.7
_MOST_RECALLED = 4


@dataclass(frozen=True)
class Draft:
    """A program's text. Where it was made by sentence, `pieces` has the code of each."""

    text: str
    pieces: tuple[str, ...] = ()
    owners: dict[int, int] = field(default_factory=dict)
    """For each line of the text, the index of its piece."""
    checks: tuple[Check, ...] = ()
    """Checks that need what only the strategy knows."""

    def owner(self, finding: Diagnostic, sentences: Sequence[str]) -> int | None:
        """The index of the sentence that a finding is about. The question is the last."""
        if finding.line is not None and finding.line in self.owners:
            return self.owners[finding.line]
        if finding.code == "no-query":
            return len(sentences) - 1
        return sentences.index(finding.sentence) if finding.sentence in sentences else None


@dataclass
class Strategy(ABC):
    problem: Problem
    language: Language
    transcript: Transcript
    context_level: str
    exemplars: Sequence[Exemplar]
    decoding: str
    draw: int | None
    """The sample's number, or `None` for the one reply at temperature 0."""
    may_decline: bool = True
    """Whether the model may reply that the text holds no logic problem."""
    may_assume: bool = False
    """Whether the model may add bridging premises."""
    background: Sequence[Statement[Any]] = ()
    """A theory that the problem's sentences join, and whose names they must keep to."""
    shows_exemplars: ClassVar[bool] = True
    """If not, they are not prepared, which saves most of a second at start-up."""

    @classmethod
    def suits(cls, language: Language) -> bool:
        return True

    @property
    @abstractmethod
    def prefix(self) -> Messages:
        """The messages that are the same for every problem."""

    @property
    def must_screen(self) -> bool:
        """Whether to ask first if this is logic at all: a grammar leaves no way to say so."""
        return False

    @abstractmethod
    def opening(self) -> Messages:
        """The messages of the first call."""

    @abstractmethod
    def first(self) -> Draft: ...

    @abstractmethod
    def repair(self, draft: Draft, findings: Sequence[Diagnostic], again: int) -> Draft:
        """`again` counts the repairs of this draft that were dropped."""

    def complaints(
        self, serious: list[Diagnostic], minor: Sequence[Diagnostic], draft: Draft
    ) -> list[Diagnostic]:
        """What is worth a repair. `minor` findings are so only if a repair is cheap."""
        return serious

    def _recall(self, sentences: Sequence[str]) -> list[str]:
        """The sentences of the background whose symbols these sentences say most of."""
        told, symbols = " ".join(sentences), self.language.program_type.symbols
        related = {s.comment or "": share(told, " ".join(symbols(s.form))) for s in self.background}
        ranked = sorted(filter(None, related), key=lambda said: -related[said])
        return [said for said in ranked[:_MOST_RECALLED] if related[said]]

    def _ask(
        self, purpose: str, turns: Messages, grammar: str | None, most: int, again: int = 0
    ) -> str:
        return self.transcript.ask(purpose, self._request(turns, grammar, most, again))

    def _request(self, turns: Messages, grammar: str | None, most: int, again: int) -> Request:
        warm = self.draw is not None or again > 0
        return Request(
            [*self.prefix, *turns],
            temperature=SAMPLING_TEMPERATURE if warm else 0.0,
            draw=(self.draw or 0) + 1000 * again,
            grammar=grammar,
            max_tokens=most,
            prefix=len(self.prefix),
        )
