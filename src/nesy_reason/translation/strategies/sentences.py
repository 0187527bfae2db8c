"""Ask for one sentence a turn."""

import functools
import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.limits import LimitError
from nesy_reason.english.cues import refers_back
from nesy_reason.english.tasks import asks_for_value
from nesy_reason.english.tokens import Source
from nesy_reason.english.topics import has_quantities
from nesy_reason.english.words import share
from nesy_reason.languages import Language
from nesy_reason.languages.reading import layout, markup
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.formulas import as_rule
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.models import Messages
from nesy_reason.translation import prompts
from nesy_reason.translation.constrained.formulas import writes_formulas
from nesy_reason.translation.constrained.grammars import line_grammar, turned_grammar
from nesy_reason.translation.constrained.offers import Offer, offer
from nesy_reason.translation.strategies.base import Draft, Strategy

_PRONOUN_REACH = 2  # sentences
_SPARE_TOKENS = 120  # for a reply, beyond one for each character of its sentence


@dataclass
class Sentences(Strategy):
    """Earlier sentences stay in the chat, so that the model keeps to its own names.

    Rules under source-held decoding need no such history. Asked alone, a sentence is quicker, one
    bad line is not copied by the next, and the reply cache serves it in any other problem.
    """

    def __post_init__(self) -> None:
        self.sentences = tuple(filter(None, (*self.problem.sentences, self.problem.statement)))
        self.recalled = self._recall(self.sentences)
        self.source = Source((*self.recalled, *self.sentences))

    @classmethod
    def suits(cls, language: Language) -> bool:
        """Declarations, such as a puzzle's, depend on the whole text."""
        return not (language.has_options or language.has_declarations)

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
        return [
            d
            for d in dict.fromkeys([*serious, *minor])
            if draft.owner(d, self.sentences) is not None
        ]

    def first(self) -> Draft:
        pieces: list[str] = []
        forms: list[Any] = [statement.form for statement in self.background]
        for index in range(len(self.sentences)):
            pieces.append(self._translate(index, pieces, Vocabulary.of(forms)))
            forms += self._forms(pieces[index], index)
        return self._assemble(pieces)

    def repair(self, draft: Draft, findings: Sequence[Diagnostic], again: int) -> Draft:
        pieces = list(draft.pieces)
        for index, sentence in enumerate(self.sentences):
            if own := [d for d in findings if draft.owner(d, self.sentences) == index]:
                history = self._history(draft.pieces[: index + 1], self._since(index))
                turns = [*history, prompts.repair_line(sentence, own)]
                grammar = self._repair_grammar(index, pieces, own)
                pieces[index] = self._line("repair", index, turns, grammar, again)
        return self._assemble(pieces)

    def _translate(self, index: int, earlier: list[str], known: Vocabulary) -> str:
        """If it can be asked alone, the vocabulary so far comes in only when the line breaks it."""
        sentence = self.sentences[index]
        turns = [*self._history(earlier, self._since(index)), prompts.turn("user", sentence)]
        offered = self._offer(index, known)
        if offered and self._is_held_rule and not refers_back(sentence):
            alone = self._grammar(index, self._offer(index, Vocabulary()))
            piece = self._line("translate", index, turns, alone)
            if offered.allows(self._forms(piece, index)):
                return piece
        return self._line("translate", index, turns, self._grammar(index, offered))

    def _offer(self, index: int, known: Vocabulary) -> Offer | None:
        if self.decoding != "source" or self._calculates:
            return None
        return offer(self.sentences[index], self.source, known, self.language)

    def _grammar(self, index: int, offered: Offer | None) -> str | None:
        if self.decoding == "free" or self._calculates:
            return None
        return line_grammar(self.language, self.sentences[index], self._role(index), offered)

    def _repair_grammar(self, index: int, pieces: list[str], own: list[Diagnostic]) -> str | None:
        forms = [self._forms(piece, number) for number, piece in enumerate(pieces)]
        rejected = forms.pop(index)
        others = [*(statement.form for statement in self.background), *itertools.chain(*forms)]
        offered = self._offer(index, Vocabulary.of(others))
        rule = as_rule(rejected[0]) if offered and len(rejected) == 1 else None
        turned = turned_grammar(self.language, offered, rule, own) if offered and rule else None
        return turned or self._grammar(index, offered)

    def _role(self, index: int) -> str:
        return "query" if index == len(self.problem.sentences) else "premises"

    @functools.cached_property
    def _calculates(self) -> bool:
        """Whether the formulas need numbers, for which the grammar of a line has no place."""
        has_numbers = has_quantities(" ".join(self.source.sentences))
        return writes_formulas(self.language) and (
            has_numbers or asks_for_value(self.problem.question)
        )

    @property
    def _is_held_rule(self) -> bool:
        is_rule = not writes_formulas(self.language)
        return self.decoding == "source" and is_rule and not self.background

    def _since(self, index: int) -> int:
        """The first sentence of the history that goes with this one."""
        if not self._is_held_rule:
            return 0
        return max(0, index - _PRONOUN_REACH) if refers_back(self.sentences[index]) else index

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
        self, purpose: str, index: int, turns: Messages, grammar: str | None, again: int = 0
    ) -> str:
        room = _SPARE_TOKENS + len(self.sentences[index])
        reply = self._ask(purpose, turns, grammar, room, again)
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
