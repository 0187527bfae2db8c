"""`Theory`: premises as a program, to review, extend, save and ask."""

import copy
import math
import os
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, Status
from nesy_reason.core.limits import LimitError
from nesy_reason.core.problem import Problem, premises_text
from nesy_reason.core.result import Result
from nesy_reason.english.sentences import is_open_question
from nesy_reason.errors import NesyError, UsageError
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.reading import layout
from nesy_reason.languages.reading.line_ends import with_plain_line_ends
from nesy_reason.logic.program import Statement
from nesy_reason.logic.verdict import Verdict
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.job import Job
from nesy_reason.pipeline.path import run
from nesy_reason.pipeline.translator import Translator, settings_of
from nesy_reason.settings import Settings, require_valid
from nesy_reason.solvers import SOLVERS, Solver
from nesy_reason.theory import files
from nesy_reason.theory.editing import NOTHING_ASKED, with_statements
from nesy_reason.theory.findings import OpenFinding, open_findings, standing
from nesy_reason.theory.querying import Querier
from nesy_reason.theory.questions import Matches, is_code, misspelling, respelled
from nesy_reason.translation.routing import language_for_solver

_editing = threading.Lock()


class Theory:
    """Premises as a program with no query. Each comment in it is that line's sentence.

    `settings` are a `Translator`'s. The model is called only for text in plain language.
    """

    def __init__(
        self,
        program: str = "",
        language: str | Language = "fol",
        *,
        solver: str | Solver | None = None,
        solver_timeout: float = 10.0,
        **settings: Any,
    ) -> None:
        self.language = LANGUAGES.get(language)
        if self.language.has_options:
            raise UsageError(
                f"{self.language.name} is for one puzzle. A theory needs fol, typed or rules."
            )
        require_valid(solver=solver, solver_timeout=solver_timeout)
        self._solver = SOLVERS.get(self.language.solver if solver is None else solver)
        translator = Translator.of(language=self.language, **settings)
        self._settings = settings_of(translator, solver_timeout=solver_timeout)
        self._findings: tuple[OpenFinding, ...] = ()
        self.program = program

    @classmethod
    def from_text(
        cls, text: str | Sequence[str], *, language: str | Language = "auto", **settings: Any
    ) -> "Theory":
        """Translate a text. If its `status` is not ok, `program` holds the reply, to correct.

        `auto` is `typed` for amounts, dates and exceptions, and otherwise `fol`.
        """
        theory = cls("", "fol" if language == "auto" else language, **settings)
        wanted = theory._settings
        if language == "auto" and language_for_solver(theory._solver) is None:
            wanted = replace(wanted, language="auto", solver=settings.get("solver"))
        candidate = _translate(wanted, text, ())
        if candidate.reading.language is not theory.language:
            theory = cls("", candidate.reading.language, **settings)
        if candidate.reading.program is not None:
            theory._take(candidate)
        elif candidate.status is Status.INVALID:
            theory.program = candidate.reading.text
        else:
            raise NesyError(f"The text was not translated: {candidate.diagnostics[0].message}")
        return theory

    @classmethod
    def load(cls, path: str | os.PathLike[str], **settings: Any) -> "Theory":
        """Open a saved theory. The file names no model: pass the same settings as to `Theory`."""
        stored = files.load(path)
        language = LANGUAGES.get(settings.pop("language", None) or stored.language)
        if language.name != stored.language:
            raise UsageError(f"{path} is in {stored.language}, not {language.name}.")
        theory = cls(stored.program, language, **settings)
        theory._findings = stored.doubts
        return theory

    def save(self, path: str | os.PathLike[str]) -> None:
        left = tuple(doubt for doubt in self._findings if standing([doubt], self._reading))
        doubts = left if self.status is Status.OK else self._findings
        files.save(
            path, files.Stored(language=self.language.name, program=self.program, doubts=doubts)
        )

    @property
    def program(self) -> str:
        """Assign to it to edit the theory."""
        return self._reading.text

    @program.setter
    def program(self, text: str) -> None:
        if not isinstance(text, str):
            raise UsageError(f"The program must be text, not {type(text).__name__}.")
        self._reading = self._read(text)

    @property
    def status(self) -> Status:
        """Whether the program can be read. Contradictions show when it is asked."""
        return self._reading.status

    @property
    def diagnostics(self) -> list[Diagnostic]:
        """What to review: errors in the program, and doubts about its translation."""
        return [*self._reading.diagnostics, *standing(self._findings, self._reading)]

    def accept(self) -> "Theory":
        """Clear the doubts, once the program has been reviewed."""
        self._findings = ()
        return self

    def copy(self) -> "Theory":
        """To add facts for one case and leave this theory as it is."""
        return copy.copy(self)

    def add(self, text: str | Sequence[str]) -> "Theory":
        """Add facts or rules, as code or in plain language. On an error, nothing is added."""
        known, text = self._premises(), premises_text(text)
        if is_code(text, self.language, "premises"):
            new = self._statements_in(text)
            vocabulary = Vocabulary.of(statement.form for statement in known)
            if slip := misspelling(tuple(statement.form for statement in new), vocabulary):
                raise UsageError(f"{slip} Nothing was added.")
            self._extend(new)
        else:
            self._take(_translate(replace(self._settings, strategy="sentences"), text, known))
        return self

    def ask(self, question: str) -> Result:
        """Decide a statement or find a value: with no model if it is code, else with one call."""
        return self._querier().ask(question)

    def who(self, question: str) -> Matches:
        """Everyone of whom something is proved: "Who is a mammal?", or code with one variable."""
        return self._querier().who(question)

    def is_for_who(self, question: str) -> bool:
        """Whether a question in plain language is one for `who`, and not for `ask`."""
        return is_open_question(question.strip()) and not self._querier().finds_value(question)

    def consequences(self) -> list[str]:
        """Every literal about named individuals that follows, as code that `ask` takes."""
        self._premises()
        found = self._querier().consequences()
        if isinstance(found, Verdict):
            raise NesyError(f"Nothing can be listed. {found.diagnostics[0].message}")
        return sorted(map(self.language.literal, found))

    def __repr__(self) -> str:
        size = len(self._reading.program.premises) if self._reading.program else self.status
        return f"<Theory in {self.language.name}: {size} statements>"

    def _querier(self) -> Querier:
        return Querier(self._reading, self._findings, self._settings, self._solver)

    def _statements_in(self, code: str) -> Sequence[Statement[Any]]:
        """Code to add, which may use the names that the theory declares."""
        known = self._premises() if self.language.has_declarations else ()
        reading = self._read(code, known)
        unclosed = self._read(f"{code}.", known) if reading.program is None else reading
        return [s for s in _premises_of(unclosed if unclosed.program else reading) if s.line]

    def _read(self, text: str, known: Sequence[Statement[Any]] = ()) -> Reading:
        """Bare statements need no header, and a query is no part of a theory."""
        text, _ = with_plain_line_ends(text, self.language.split_comment)
        parts = [part for block in layout.blocks(text, self.language, False) for part in block]
        if not any(part.section for part in parts) and not self.language.header_optional:
            header = next(s.header for s in self.language.sections if s.role == "premises")
            text = f"{header}\n{text}"
        asking = [p.header_line for p in parts if p.section and p.section.role == "query"]
        later = [p for p in parts if p.section and p.header_line > min(asking, default=math.inf)]
        if asking and not later:
            if len(parts[-1].lines) > 1:  # a premise may have been put after the query
                whole = read(text, self.language, problem=NOTHING_ASKED)
                if whole.program is None:
                    return whole
            text = "\n".join(layout.split_lines(text)[: asking[0] - 1]) + "\n"
        return read(text, self.language, problem=NOTHING_ASKED, background=known)

    def _premises(self) -> tuple[Statement[Any], ...]:
        return _premises_of(self._reading)

    def _take(self, candidate: Candidate) -> None:
        known = Vocabulary.of(statement.form for statement in self._premises())
        statements = [
            Statement(respelled(statement.form, known), comment=_comment(candidate, place))
            for place, statement in enumerate(_premises_of(candidate.reading))
        ]
        own = zip(statements, _premises_of(candidate.reading), strict=True)
        self._extend([statement for statement, as_read in own if as_read.line])
        self._findings += tuple(
            open_findings(candidate, [self.language.format(s.form) for s in statements])
        )

    def _extend(self, statements: Sequence[Statement[Any]]) -> None:
        with _editing:
            self._premises()
            reading = self._read(with_statements(self._reading, statements))
            _premises_of(reading)
            self._reading = reading


def _translate(
    settings: Settings, text: str | Sequence[str], known: Sequence[Statement[Any]]
) -> Candidate:
    try:
        problem = Problem.without_question(text)
    except LimitError as passed:
        raise UsageError(str(passed)) from None
    return run(Job.of(problem, settings, background=known, is_solved=False)).candidate


def _comment(candidate: Candidate, place: int) -> str | None:
    """A premise's sentence; or what the model said of it, if it is assumed or declares a name."""
    statement = _premises_of(candidate.reading)[place]
    program_type = candidate.reading.language.program_type
    if statement.is_assumed or program_type.is_declaration(statement.form):
        return statement.comment
    return candidate.alignment.sentence(place) if candidate.alignment else None


def _premises_of(reading: Reading) -> tuple[Statement[Any], ...]:
    if reading.program is None:
        raise UsageError(f"This is not valid {reading.language.name}. {reading.diagnostics[0]}")
    return reading.program.premises
