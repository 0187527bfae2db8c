"""The interface that every mend offers.

A mend never changes what a faithful program means. Where the text allows two readings, write a
check instead.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Inspection
from nesy_reason.core.diagnostics import Diagnostic, note
from nesy_reason.core.problem import Problem
from nesy_reason.languages.base import Language, Reading


@dataclass
class Edit:
    """A program as it is being mended. Each change leaves a note with the mend's code."""

    alignment: Alignment
    language: Language
    forms: list[Any]
    """The premises, then the query."""
    added: list[tuple[Any, str]] = field(default_factory=list)
    """New premises, each with its sentence."""
    notes: list[Diagnostic] = field(default_factory=list)
    code: str = ""
    """That of the mend at work."""

    def sentence(self, index: int) -> str:
        """The source of `forms[index]`, or nothing."""
        if index >= len(self.alignment.ties):
            return self.alignment.problem.statement
        return self.alignment.sentence(index) or ""

    def replace(self, index: int, form: Any, message: str) -> None:
        self.forms[index] = form
        self.notes.append(note(self.code, message, self.alignment.program.statements[index].line))

    def change_all(self, change: Callable[[Any], Any], message: str) -> None:
        changed = [change(form) for form in self.forms]
        first = next((n for n, form in enumerate(changed) if form != self.forms[n]), None)
        if first is not None:
            self.replace(first, changed[first], message)
            self.forms = changed

    def add(self, form: Any, sentence: str, message: str) -> None:
        self.added.append((form, sentence))
        self.notes.append(note(self.code, message))


class Mend(Inspection, ABC):
    """Corrects one kind of slip. It never withholds an answer, nor asks for a repair."""

    order: int = 100
    """Mends run from the lowest to the highest."""

    @abstractmethod
    def apply(self, edit: Edit) -> None: ...

    def recover(self, reading: Reading, problem: Problem) -> Reading:
        """Correct a text that could not be read, or give it back as it is."""
        return reading
