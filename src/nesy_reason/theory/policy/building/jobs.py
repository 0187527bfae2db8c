"""The two kinds of call that build a policy: one for the vocabulary, and one for each section."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.languages.typed.language import DECLARATIONS, RULES
from nesy_reason.logic.program import Statement
from nesy_reason.logic.typed import nodes as n
from nesy_reason.theory.policy.citations import cited, remarks
from nesy_reason.theory.policy.snippet_job import SnippetJob
from nesy_reason.theory.policy.snippets import LEFT_OUT, Joined, Refused, Snippet, joined, line_of

Statements = Sequence[Statement[Any]]
DECLARATION = n.TypeDeclaration | n.SymbolDeclaration


@dataclass(frozen=True, kw_only=True)
class VocabularyJob(SnippetJob):
    usual_section = DECLARATIONS

    def select(self, snippet: Snippet) -> Snippet:
        """Any rules are passed over: each section will be asked for its own."""
        declarations = [s for s in snippet.premises if isinstance(s.form, DECLARATION)]
        return replace(snippet, premises=declarations, queries=[])

    def omissions(self, snippet: Snippet) -> list[Diagnostic]:
        if any(isinstance(s.form, n.SymbolDeclaration) for s in snippet.premises):
            return []
        return [error("no-vocabulary", "No symbol is declared under `Declarations:`.")]


@dataclass(frozen=True, kw_only=True)
class SectionJob(SnippetJob):
    usual_section = RULES
    skipped_checks = ("sentence-not-translated", "unrelated-program")  # `omissions` does their work
    passages: Sequence[str]
    declarations: Statements
    foreign_passages: Sequence[str]

    @property
    def sentences(self) -> Sequence[str]:
        return self.passages

    def select(self, snippet: Snippet) -> Snippet:
        declared = {statement.form for statement in self.declarations}
        kept = []
        for statement in snippet.premises:
            if isinstance(statement.form, n.Fact | n.Listing):
                reason = "A policy holds no facts of a case. Write a rule, or leave it out."
                snippet.refused.append(Refused.of(statement, "fact-in-policy", reason))
            elif statement.form not in declared and not self._is_foreign(statement):
                kept.append(statement)
        return replace(snippet, premises=kept, queries=[])

    def omissions(self, snippet: Snippet) -> list[Diagnostic]:
        sentences = self.passages
        comments = [s.comment for s in snippet.premises] + [r.comment for r in snippet.refused]
        seen = {index for comment in comments for index in cited(comment, sentences)}
        seen.update(self.left_out(snippet))
        fix = "Give it a rule, or list it under `Left out:` with the reason."
        return [
            error("sentence-not-translated", f"Passage [{index + 1}] is passed over. {fix}")
            for index in range(len(sentences))
            if index not in seen
        ]

    def left_out(self, snippet: Snippet) -> dict[int, str]:
        reasons = remarks(snippet.notes[LEFT_OUT], self.passages)
        return {index: reason for index, reason in reasons.items() if reason}

    def join(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> Joined:
        """What it overrides in other sections is checked later, when all are put together."""
        own_labels = {s.form.label for s in premises if isinstance(s.form, n.Rule)}
        alone = [_overriding_only(statement, own_labels) for statement in premises]
        written = {now.form: was.form for now, was in zip(alone, premises, strict=True)}
        retyped = {s.form.name for s in premises if isinstance(s.form, n.TypeDeclaration)}
        vocabulary = widened(self.declarations, premises)
        settled = [s for s in vocabulary[: len(self.declarations)] if s.form.name not in retyped]
        types = {s.form.name: s for s in vocabulary if s.form.name in retyped}
        alone = [types[s.form.name] if isinstance(s.form, n.TypeDeclaration) else s for s in alone]
        whole = joined("\n".join([DECLARATIONS.header, *map(line_of, settled)]), alone)
        own = {line: replace(s, form=written.get(s.form, s.form)) for line, s in whole.own.items()}
        return replace(whole, own=own)

    def _is_foreign(self, statement: Statement[Any]) -> bool:
        """Whether it is a rule that quotes another section, which will be asked for it."""
        if isinstance(statement.form, DECLARATION) or statement.is_assumed or self.cited(statement):
            return False
        return statement.comment in self.foreign_passages


def _overriding_only(statement: Statement[Any], labels: Collection[str | None]) -> Statement[Any]:
    rule = statement.form
    if not isinstance(rule, n.Rule):
        return statement
    left = tuple(label for label in rule.overrides if label in labels)
    return replace(statement, form=replace(rule, overrides=left))


def widened(declarations: Statements, more: Iterable[Statement[Any]]) -> list[Statement[Any]]:
    """With the new names of `more` at the end, and its new members after a type's own."""
    by_name = {statement.form.name: statement for statement in declarations}
    for statement in more:
        if not isinstance(statement.form, DECLARATION):
            continue
        known = by_name.setdefault(statement.form.name, statement)
        old, new = (getattr(each.form, "members", None) for each in (known, statement))
        if isinstance(old, tuple) and isinstance(new, tuple):
            members = new if set(old) <= set(new) else tuple(dict.fromkeys((*old, *new)))
            by_name[known.form.name] = replace(known, form=replace(known.form, members=members))
    return list(by_name.values())
