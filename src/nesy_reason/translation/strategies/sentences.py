"""Ask for one sentence a turn."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.limits import LimitError
from nesy_reason.english.tokens import Source
from nesy_reason.english.words import share
from nesy_reason.languages import Language
from nesy_reason.languages.reading import layout, markup
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.formulas import as_rule
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.models import Messages
from nesy_reason.translation import prompts
from nesy_reason.translation.constrained.grammars import (
    line_grammar,
    turned_grammar,
)
from nesy_reason.translation.constrained.offers import offer, refers_back
from nesy_reason.translation.strategies.base import Draft, Strategy

_MOST_RECALLED = 4


@dataclass
class Sentences(Strategy):
    """Earlier sentences stay in the chat, so that the model keeps to its own names.

    Rules under source-held decoding need no such history. Asked alone, a sentence is quicker, one
    bad line is not copied by the next, and the reply cache serves it in any other problem.
    """

    def __post_init__(self) -> None:
        self.sentences = tuple(filter(None, (*self.problem.sentences, self.problem.statement)))
        told = " ".join(self.sentences)
        symbols = self.language.program_type.symbols
        related = {s.comment or "": share(told, " ".join(symbols(s.form))) for s in self.background}
        ranked = sorted(filter(None, related), key=lambda said: -related[said])
        self.recalled = [said for said in ranked[:_MOST_RECALLED] if related[said]]
        self.source = Source((*self.recalled, *self.sentences))

    @classmethod
    def suits(cls, language: Language) -> bool:
        """A puzzle's declarations depend on its whole text."""
        return not language.has_options

    @functools.cached_property
    def prefix(self) -> Messages:
        return prompts.sentence_prefix(self.language, self.context_level, self.exemplars)

    @property
    def must_screen(self) -> bool:
        unrelated = share(self.problem.statement, self.problem.text) < 0.5
        return self.decoding != "free" and unrelated and bool(self.problem.question)

    def opening(self) -> Messages:
        return [*self.prefix, prompts.turn("user", self.sentences[0])]

    def complaints(
        self, serious: list[Diagnostic], minor: Sequence[Diagnostic], draft: Draft
    ) -> list[Diagnostic]:
        """One line is cheap to redo, so a word left out is reason enough."""
        return [d for d in dict.fromkeys([*serious, *minor]) if self._owner(d, draft) is not None]

    def first(self) -> Draft:
        pieces: list[str] = []
        forms: list[Any] = [statement.form for statement in self.background]
        for index, sentence in enumerate(self.sentences):
            known, alone = Vocabulary.of(forms), self._is_held_rule and not refers_back(sentence)
            turns = [*self._history(pieces, self._since(index)), prompts.turn("user", sentence)]
            piece = self._line("translate", index, turns, Vocabulary() if alone else known)
            if alone and not offer(sentence, self.source, known, self.language).allows(
                self._forms(piece, index)
            ):
                piece = self._line("translate", index, turns, known)
            pieces.append(piece)
            forms += self._forms(piece, index)
        return self._assemble(pieces)

    def repair(self, draft: Draft, findings: Sequence[Diagnostic], again: int) -> Draft:
        pieces = list(draft.pieces)
        for index, sentence in enumerate(self.sentences):
            own = [d for d in findings if self._owner(d, draft) == index]
            if own:
                others = (
                    f for n, piece in enumerate(pieces) if n != index for f in self._forms(piece, n)
                )
                turns = [
                    *self._history(draft.pieces[: index + 1], self._since(index)),
                    prompts.repair_line(sentence, own),
                ]
                forms = self._forms(pieces[index], index)
                faults = [d.code for d in own if d.code in ("reversed-rule", "inverted-rule")]
                rule = as_rule(forms[0]) if faults and len(forms) == 1 else None
                rejected = (rule, faults[0]) if rule else None
                known = Vocabulary.of([*(s.form for s in self.background), *others])
                pieces[index] = self._line("repair", index, turns, known, again, rejected)
        return self._assemble(pieces)

    def _owner(self, finding: Diagnostic, draft: Draft) -> int | None:
        if finding.line in draft.owners:
            return draft.owners[finding.line or 0]
        if finding.code == "no-query":
            return len(self.sentences) - 1
        return (
            self.sentences.index(finding.sentence) if finding.sentence in self.sentences else None
        )

    def _role(self, index: int) -> str:
        return "query" if index == len(self.problem.sentences) else "premises"

    @property
    def _is_held_rule(self) -> bool:
        return self.decoding == "source" and self.language.kind == "rules" and not self.background

    def _since(self, index: int) -> int:
        """The first sentence of the history that goes with this one."""
        if not self._is_held_rule:
            return 0
        return max(0, index - 2) if refers_back(self.sentences[index]) else index

    def _history(self, pieces: Sequence[str], since: int) -> Messages:
        pairs = [(said, self._code_of(said)) for said in self.recalled]
        pairs += zip(self.sentences[since:], pieces[since:], strict=False)
        return [
            t
            for said, code in pairs
            for t in (prompts.turn("user", said), prompts.turn("assistant", code))
        ]

    def _code_of(self, said: str) -> str:
        return "\n".join(self.language.format(s.form) for s in self.background if s.comment == said)

    def _line(
        self,
        purpose: str,
        index: int,
        turns: Messages,
        known: Vocabulary,
        again: int = 0,
        rejected: tuple[Rule, str] | None = None,
    ) -> str:
        sentence, grammar = self.sentences[index], None
        if self.decoding != "free":
            held = (
                offer(sentence, self.source, known, self.language)
                if self.decoding == "source"
                else None
            )
            grammar = turned_grammar(self.language, held, *rejected) if held and rejected else None
            grammar = grammar or line_grammar(self.language, sentence, self._role(index), held)
        reply = self._ask(purpose, turns, grammar, 120 + len(sentence), again)
        return "\n".join(layout.code_lines(reply, self.language))

    def _forms(self, piece: str, index: int) -> list[Any]:
        try:
            cleaned = "\n".join(markup.clean(line)[0] for line in piece.split("\n"))
            return self.language.parse_snippet(cleaned, self._role(index))
        except (ParseError, LimitError, RecursionError):
            return []

    def _assemble(self, pieces: list[str]) -> Draft:
        sections = [section for section in self.language.sections if section.role != "legend"]
        places = []
        for index, piece in enumerate(pieces[: len(self.problem.sentences)]):
            forms = self._forms(piece, index)
            places.append(self.language.section_of(forms[0]) if forms else sections[-2])
        lines: list[str] = []
        owners: dict[int, int] = {}
        for section in sections:
            lines.append(section.header)
            for index, place in enumerate([*places, sections[-1]][: len(pieces)]):
                if place == section and pieces[index]:
                    code = re.sub(r"(?m)^rule$", f"rule{index + 1}", pieces[index])
                    for line in self.language.commented(code, self.sentences[index]).split("\n"):
                        lines.append(line)
                        owners[len(lines)] = index
        return Draft("\n".join(lines) + "\n", tuple(pieces), owners)
