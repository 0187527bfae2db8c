"""From a customer's message to facts and a query. The model can add nothing else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.running import Found
from nesy_reason.checks.ties import Index, Tie
from nesy_reason.core.diagnostics import Diagnostic, Status, error
from nesy_reason.core.problem import Problem
from nesy_reason.english.conversation import is_question
from nesy_reason.languages.base import Reading
from nesy_reason.languages.typed.language import FACTS
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.typed import nodes as n
from nesy_reason.models.transcript import Transcript
from nesy_reason.theory.findings import standing
from nesy_reason.theory.policy import doubts
from nesy_reason.theory.policy.answering import prompts
from nesy_reason.theory.policy.answering.briefing import Briefing
from nesy_reason.theory.policy.answering.checks import (
    FactReadIn,
    OtherMember,
    UnaskedOutcome,
    VerdictForValue,
)
from nesy_reason.theory.policy.document import passages_of
from nesy_reason.theory.policy.snippet_job import SnippetJob
from nesy_reason.theory.policy.snippets import NOT_COVERED, TYPED, Refused, Snippet

_VERBS = ("", "find", "minimize", "maximize")
_IN_PLACE = (UnaskedOutcome(), VerdictForValue())
"""Of the built-in checks with their codes."""


@dataclass(frozen=True, kw_only=True)
class QuestionJob(SnippetJob):
    """With `is_solved` off it gives only the facts, to test an answer against."""

    usual_section = FACTS
    # A question that holds all its own facts, or none, is usual here. `select` guards the answer.
    skipped_checks = ("assumed-answer", "unrelated-program", *(c.code for c in _IN_PLACE))
    briefing: Briefing
    message: tuple[str, ...]

    @classmethod
    def about(
        cls, text: str, briefing: Briefing, transcript: Transcript, *, is_solved: bool
    ) -> "QuestionJob":
        message = passages_of(text) or (text,)
        asking = list(filter(is_question, message)) or [message[-1]]
        stating = tuple(sentence for sentence in message if sentence not in asking)
        return cls(
            Problem(" ".join(stating), stating, " ".join(asking)),
            replace(briefing.settings, assume=False),  # a missing fact is asked for
            transcript,
            is_solved=is_solved,
            settled=briefing.reading.text,
            prompt=prompts.question(briefing, message),
            own_checks=(OtherMember(), FactReadIn(), *_IN_PLACE),
            briefing=briefing,
            message=message,
        )

    @property
    def sentences(self) -> Sequence[str]:
        return self.message

    def cited(self, statement: Statement[Any]) -> tuple[int, ...]:
        if statement.comment or not self.message[1:]:
            return super().cited(statement)
        return Index((*self.message, ""), self.briefing.program).tie(statement)

    def tie(self, statement: Statement[Any]) -> Tie:
        """The checks count the question after the other sentences."""
        places = {sentence: place for place, sentence in enumerate(self.problem.sentences)}
        said = (self.message[index] for index in self.cited(statement))
        return tuple(sorted({places.get(sentence, len(places)) for sentence in said}))

    def select(self, snippet: Snippet) -> Snippet:
        asked = self.briefing.symbols_in(query.form for query in snippet.queries)
        facts = []
        for statement in map(self._as_listing, snippet.premises):
            if statement.form in self.briefing.forms:
                continue
            if fault := self._fault_of_fact(statement, asked):
                snippet.refused.append(Refused.of(statement, *fault))
            else:
                facts.append(statement)
        queries = self._query(snippet) if self.is_solved else []
        return replace(snippet, premises=facts, queries=queries)

    def omissions(self, snippet: Snippet) -> list[Diagnostic]:
        if snippet.queries or snippet.refused or not self.is_solved:
            return []
        if reason := " ".join(snippet.notes[NOT_COVERED]):
            found = error("not-covered", f"The policy has no words for this: {reason}")
            return [found.model_copy(update={"remedy": "pass the question to a person"})]
        return [error("no-query", "There is nothing to decide. End with `Query:` and one line.")]

    def read(self, text: str) -> Reading:
        reading = super().read(text)
        if any(diagnostic.code == "not-covered" for diagnostic in reading.diagnostics):
            return replace(reading, program=None, status=Status.NOT_LOGIC)
        return reading

    def examine(self, reading: Reading, program: AnyProgram) -> tuple[Alignment, list[Found]]:
        alignment, found = super().examine(reading, program)
        if self.is_solved and reading.status is Status.OK:
            found += doubts.as_found(standing(self.briefing.findings, reading))
        return alignment, found

    def is_worth_a_repair(self, complaint: Diagnostic) -> bool:
        """If the customer contradicts the record, that must not be repaired out of sight."""
        return complaint.code != "contradictory-premises"

    def _as_listing(self, statement: Statement[Any]) -> Statement[Any]:
        """A case's members, under whichever header. If no sentence gives them, they are assumed."""
        if isinstance(statement.form, n.Listing):  # the declarations may show `tier = gold` is none
            statement = TYPED.assemble([*self.briefing.program.premises, statement], []).premises[
                -1
            ]
        form = statement.form
        has_members = isinstance(form, n.TypeDeclaration) and form.members is not None
        if has_members and n.TypeDeclaration(form.name, None) in self.briefing.forms:
            statement = replace(statement, form=n.Listing(form.name, form.members))
        if isinstance(statement.form, n.Listing) and not self.cited(statement):
            return replace(statement, comment="assumed")
        return statement

    def _fault_of_fact(self, statement: Statement[Any], asked: list[str]) -> tuple[str, str] | None:
        briefing = self.briefing
        if TYPED.section_of(statement.form) != FACTS:
            return "adds-to-policy", "The policy is settled. Write only facts and the query."
        for name in briefing.symbols_in([statement.form]):
            is_outcome, has_default = name in briefing.outcomes, name in briefing.defaulted
            # A stated value would beat the default, and so take the place of the rules.
            if (is_outcome and has_default) or (name in asked and (is_outcome or has_default)):
                return "stated-outcome", f"{name} is for the rules to decide. State only inputs."
        return None

    def _query(self, snippet: Snippet) -> list[Statement[Any]]:
        queries = list(dict.fromkeys(snippet.queries))
        if queries[1:]:  # several things are asked, and each gets its value
            items = tuple(item for query in queries for item in query.form.items)
            if all(query.form.verb in ("", "find") for query in queries):
                queries = [replace(queries[0], form=n.Query("find", items))]
        for query in queries:
            if queries[1:] or query.form.verb not in _VERBS:
                reason = "Ask one thing: a true-or-false expression, or `find` and a value."
            elif not self._is_about_policy(query):
                reason = "It names nothing of the policy's, so the rules would not decide it."
            else:
                continue
            snippet.refused.append(Refused.of(query, "bad-query", reason))
            return []
        return queries

    def _is_about_policy(self, query: Statement[Any]) -> bool:
        return all(self.briefing.program.symbols(item) for item in query.form.items)
