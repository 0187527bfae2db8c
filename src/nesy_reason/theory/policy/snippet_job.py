"""The pipeline, for a few lines that join a settled program: a section's rules, or a case."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check
from nesy_reason.checks.running import Found, check
from nesy_reason.checks.ties import Tie
from nesy_reason.core.diagnostics import Diagnostic, Status, error
from nesy_reason.core.limits import LimitError
from nesy_reason.languages.base import Reading
from nesy_reason.languages.reading import layout
from nesy_reason.languages.reading.blocks import quoted
from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.typed.language import DECLARATIONS
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.verdict import Verdict
from nesy_reason.models import Messages
from nesy_reason.pipeline import path
from nesy_reason.pipeline.job import Job
from nesy_reason.pipeline.results import Outcome
from nesy_reason.theory.policy.citations import cited
from nesy_reason.theory.policy.snippets import TYPED, Joined, Snippet, joined
from nesy_reason.translation.prompts import turn
from nesy_reason.translation.strategies.base import Draft, Strategy

_REPAIR = (
    "Write your whole reply again, corrected, and stay faithful to the text. Some of these come "
    "from comparing words, and may be mistaken: keep a line that is right as it is."
)
_MOST_TOKENS = 4096


class Prompt(NamedTuple):
    purpose: str
    prefix: Messages
    task: str


@dataclass(frozen=True, kw_only=True)
class SnippetReading(Reading):
    """Its program lacks the lines that were refused. If there are any, its status is `invalid`."""

    snippet: Snippet
    own: dict[int, Statement[Any]]
    """The reply's statements that are in the program, by line, each with its sentence."""


@dataclass(frozen=True, kw_only=True)
class SnippetJob(Job):
    """A subclass says which of a reply's statements may join the program."""

    usual_section: ClassVar[Section]
    skipped_checks: ClassVar[Container[str]] = ()
    settled: str
    """The program that the reply joins. The checks leave its lines alone."""
    prompt: Prompt
    own_checks: Sequence[Check] = ()

    def select(self, snippet: Snippet) -> Snippet:
        """The statements that this job takes. It adds to `refused` any that are faults."""
        raise NotImplementedError

    def omissions(self, snippet: Snippet) -> list[Diagnostic]:
        """What the reply must have, and lacks."""
        return []

    def join(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> Joined:
        return joined(self.settled, premises, queries)

    def strategy(self) -> "Prompted":
        level = self.settings.context_level
        return Prompted(
            self.problem, TYPED, self.transcript, level, (), "free", self.draw, job=self
        )

    def read(self, text: str) -> Reading:
        try:
            snippet = self.select(Snippet.of(text, self.usual_section))
        except LimitError as passed:
            return Reading(text, TYPED, None, (error("limit", str(passed)),), Status.TOO_LARGE)
        premises = list(map(self._with_sentence, snippet.premises))
        whole = self.join(premises, list(map(self._with_sentence, snippet.queries)))
        snippet.refused += whole.refused
        faults = (*(each.fault for each in snippet.refused), *self.omissions(snippet))
        reading = whole.reading
        return SnippetReading(
            reading.text,
            TYPED,
            reading.program,
            (*faults, *reading.diagnostics),
            Status.INVALID if faults else reading.status,
            snippet=snippet,
            own=whole.own,
        )

    def run(self) -> Outcome:
        """No mend runs, since one could rewrite a settled line."""
        job = replace(self, settings=replace(self.settings, mend=False))
        return path.run(job, lambda _, reading, program, __: self.examine(reading, program))

    def examine(self, reading: Reading, program: AnyProgram) -> tuple[Alignment, list[Found]]:
        assert isinstance(reading, SnippetReading)
        ties = (self.tie(s) if s.line in reading.own else () for s in program.premises)
        settled = {statement.line for statement in program.premises} - reading.own.keys()
        alignment = Alignment(self.problem, program, tuple(ties), settled=frozenset(settled))
        checks = [c for c in self.settings.all_checks if c.code not in self.skipped_checks]
        checks += self.own_checks if self.settings.is_checked else ()
        found = check(alignment, checks)
        return alignment, [(c, f) for c, f in found if f.line is None or f.line in reading.own]

    def solve(self, reading: Reading, program: AnyProgram) -> Verdict | None:
        return super().solve(reading, program) if reading.status is Status.OK else None

    @property
    def sentences(self) -> Sequence[str]:
        """As the prompt numbers them."""
        return self.problem.sentences

    def cited(self, statement: Statement[Any]) -> tuple[int, ...]:
        if statement.comment is None and len(self.sentences) == 1:
            return (0,)
        return () if statement.is_assumed else cited(statement.comment, self.sentences)

    def tie(self, statement: Statement[Any]) -> Tie:
        return self.cited(statement)

    def is_worth_a_repair(self, complaint: Diagnostic) -> bool:
        return True

    def _with_sentence(self, statement: Statement[Any]) -> Statement[Any]:
        """With the words that it cites, in place of their numbers."""
        if TYPED.section_of(statement.form) == DECLARATIONS:
            return statement
        said = " ".join(self.sentences[index] for index in self.cited(statement))
        return replace(statement, comment=said or statement.comment)


@dataclass(kw_only=True)
class Prompted(Strategy):
    """One call with a job's own prompt, and one more for each repair."""

    job: SnippetJob

    @property
    def prefix(self) -> Messages:
        return self.job.prompt.prefix

    def opening(self) -> Messages:
        return [*self.prefix, turn("user", self.job.prompt.task)]

    def first(self) -> Draft:
        return self._reply(self.job.prompt.purpose, [])

    def complaints(
        self, serious: list[Diagnostic], minor: Sequence[Diagnostic], draft: Draft
    ) -> list[Diagnostic]:
        return list(filter(self.job.is_worth_a_repair, serious))

    def repair(self, draft: Draft, findings: Sequence[Diagnostic], again: int) -> Draft:
        lines = dict(enumerate(layout.split_lines(self.job.read(draft.text).text), 1))
        listed = "\n".join(dict.fromkeys(_complaint(finding, lines) for finding in findings))
        asked = turn("user", f"That has these faults:\n{listed}\n{_REPAIR}")
        return self._reply("repair", [turn("assistant", draft.text), asked], again)

    def _reply(self, purpose: str, later: Messages, again: int = 0) -> Draft:
        turns = [turn("user", self.job.prompt.task), *later]
        return Draft(self._ask(purpose, turns, None, _MOST_TOKENS, again))


def _complaint(finding: Diagnostic, lines: Mapping[int, str]) -> str:
    """With the line's code, since the model has not seen the program that its lines joined."""
    code, _ = TYPED.split_comment(lines.get(finding.line or 0, ""))
    return f"- {quoted(code)}: {finding.message}" if code else f"- {finding.message}"
