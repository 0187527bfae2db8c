"""What a review shows: each passage with the rules that stand for it now."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.languages.plain_words import in_words
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.typed import nodes as n
from nesy_reason.theory.policy.document import TITLE_MARK, UNTITLED
from nesy_reason.theory.policy.snippets import TYPED
from nesy_reason.theory.policy.source import Passage, Source

_REMOVED = "Its rules were removed by hand."
_NO_SENTENCE = "No passage is cited."


@dataclass(frozen=True)
class Rule:
    line: int
    code: str
    words: str
    is_edited: bool
    findings: Sequence[Diagnostic]


@dataclass(frozen=True)
class Row:
    text: str
    rules: Sequence[Rule] = ()
    left_out: str | None = None
    findings: Sequence[Diagnostic] = ()


@dataclass(frozen=True)
class Name:
    line: int
    code: str
    meaning: str


class Contents:
    def __init__(
        self, program: AnyProgram, source: Source | None, findings: Sequence[Diagnostic]
    ) -> None:
        self.findings, self._source = findings, source
        self._declarations = [s for s in program.premises if program.is_declaration(s.form)]
        self._statements = [s for s in program.premises if not program.is_declaration(s.form)]
        generated = source.rules if source else None
        words = in_words(program, TYPED, self._statements)
        self.rules = {
            statement.line: self._rule(statement, said, generated)
            for statement, said in zip(self._statements, words, strict=True)
        }
        rules = [s.form for s in self._statements if isinstance(s.form, n.Rule)]
        self._outcomes = {rule.head.symbol for rule in rules if not rule.is_default}

    @property
    def title(self) -> str:
        """With the document's own heading, if all its sections stand under one."""
        sections = self._source.sections if self._source else ()
        tops = {section.title.partition(TITLE_MARK)[0] for section in sections} - {UNTITLED}
        return f"Review: {tops.pop()}" if len(tops) == 1 else "Policy review"

    def sections(self) -> list[tuple[str, list[Row]]]:
        """The document's own, and then any rules that none of its passages has."""
        sections = self._source.sections if self._source else ()
        found = [(each.title, list(map(self._row, each.passages))) for each in sections]
        shown = {rule.line for _, rows in found for row in rows for rule in row.rules}
        others = defaultdict(list)
        for statement in self._statements:
            if statement.line not in shown and not statement.is_assumed:
                others[statement.comment or _NO_SENTENCE].append(self.rules[statement.line])
        rows = [Row(text, rules) for text, rules in others.items()]
        return [*found, ("Other rules" if found else "Rules", rows)] if rows else found

    def assumptions(self) -> list[Row]:
        reasons = {
            "No passage states this. It links what the passages say.": [
                s for s in self._statements if s.is_assumed
            ],
            "This stands in for an input that a case does not give.": [
                s for s in self._statements if not s.is_assumed and self._is_input_default(s.form)
            ],
        }
        return [Row(why, [self.rules[s.line]]) for why, own in reasons.items() for s in own]

    def vocabulary(self) -> dict[str, list[Name]]:
        groups: dict[str, list[Name]] = {"Types": [], "Inputs": [], "Outcomes": []}
        for statement in self._declarations:
            group = "Outcomes" if statement.form.name in self._outcomes else "Inputs"
            is_symbol = isinstance(statement.form, n.SymbolDeclaration)
            name = Name(statement.line, TYPED.format(statement.form), statement.comment or "")
            groups[group if is_symbol else "Types"].append(name)
        return {title: names for title, names in groups.items() if names}

    def _rule(self, statement: Statement[Any], words: str, generated: set[str] | None) -> Rule:
        code = TYPED.format(statement.form)
        own = [f for f in self.findings if statement.line in getattr(f, "lines", (f.line,))]
        is_edited = generated is not None and code not in generated
        return Rule(statement.line, code, words, is_edited, own)

    def _row(self, passage: Passage) -> Row:
        rules = [self.rules[s.line] for s in self._statements if self._is_for(passage, s)]
        findings = [f for f in self.findings if f.line is None and f.sentence == passage.text]
        left_out = None if rules else passage.left_out or _REMOVED
        return Row(passage.text, rules, left_out, findings)

    def _is_for(self, passage: Passage, statement: Statement[Any]) -> bool:
        rule = self.rules[statement.line]
        if rule.is_edited:
            return passage.text in (statement.comment or "")
        return rule.code in passage.rules

    def _is_input_default(self, form: Any) -> bool:
        return isinstance(form, n.Rule) and form.head.symbol not in self._outcomes
