"""Have the tuned translator write `fol`, a sentence at a time, with no prompt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.limits import LimitError
from nesy_reason.errors import UsageError
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.formulas import Quantified
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Apply, Atom, find
from nesy_reason.models import Messages, Reply
from nesy_reason.models.local.tuned import DOCUMENT, LARGER_OPTIONS, NAME
from nesy_reason.translation.strategies.base import Draft, Strategy
from nesy_reason.translation.tuned import notation
from nesy_reason.translation.tuned.certainty import Unsure, Written
from nesy_reason.translation.tuned.distinct import distinctions
from nesy_reason.translation.tuned.grammar import line_grammar
from nesy_reason.translation.tuned.rounding import Unrounded

_SPARE_TOKENS = 100  # for a reply, beyond one for each character of its sentence
_WINDOW = 16  # lines: it sees from one to two such blocks, so that llama.cpp can reuse them


@dataclass
class Tuned(Strategy):
    shows_exemplars = False
    _drafted: dict[tuple[str, ...], list[Reply]] = field(default_factory=dict, init=False)
    """The replies of each draft, by its pieces."""

    def __post_init__(self) -> None:
        if self.language is not LANGUAGES.get("fol") or self.problem.is_puzzle:
            raise UsageError(
                f"{NAME} writes only fol, for a statement or a question of value. For a puzzle "
                f"or for {self.language.name}, use {LARGER_OPTIONS}."
            )
        self.sentences = tuple(filter(None, (*self.problem.sentences, self.problem.statement)))

    @property
    def prefix(self) -> Messages:
        return []

    def opening(self) -> Messages:
        return self._document([])

    def first(self) -> Draft:
        replies: list[Reply] = []
        for _ in self.sentences:
            replies.append(self._line("translate", replies))
        return self._assemble(replies)

    def complaints(
        self, serious: list[Diagnostic], minor: Sequence[Diagnostic], draft: Draft
    ) -> list[Diagnostic]:
        return [d for d in serious if draft.owner(d, self.sentences) is not None]

    def repair(self, draft: Draft, findings: Sequence[Diagnostic], again: int) -> Draft:
        """It cannot be told of a fault, so each faulty line is sampled again."""
        replies = list(self._drafted[draft.pieces])
        faulty = {draft.owner(finding, self.sentences) for finding in findings}
        for index in range(len(replies)):
            if index in faulty:
                replies[index] = self._line("repair", replies[:index], again + 1)
        return self._assemble(replies)

    def _is_question(self, index: int) -> bool:
        return index == len(self.problem.sentences)

    def _cue(self, index: int) -> str:
        return notation.cue(self.sentences[index], is_question=self._is_question(index))

    def _document(self, earlier: Sequence[Reply]) -> Messages:
        lines = [f"{self._cue(index)}{reply.text}\n" for index, reply in enumerate(earlier)]
        start = max(0, len(lines) // _WINDOW - 1) * _WINDOW
        shown = [*self._recalled_lines(), *lines[start:], self._cue(len(earlier))]
        return [{"role": DOCUMENT, "content": notation.OPENING + "".join(shown)}]

    def _recalled_lines(self) -> Iterator[str]:
        """Related lines of the background, so that the model keeps to their names."""
        recalled = self._recall(self.sentences)
        for statement in self.background:
            if statement.comment and statement.comment in recalled:
                form = statement.form
                while isinstance(form, Quantified) and form.quantifier == "∀":
                    form = form.body
                formula = notation.in_ascii(self.language.format(form))
                cue = notation.cue(statement.comment, is_question=False)
                yield cue + notation.completion(formula, document=cue)

    def _line(self, purpose: str, earlier: Sequence[Reply], again: int = 0) -> Reply:
        grammar = None if self.decoding == "free" else self._grammar(earlier)
        room = _SPARE_TOKENS + len(self.sentences[len(earlier)])
        request = self._request(self._document(earlier), grammar, room, again)
        return self.transcript.reply(purpose, request)

    def _grammar(self, earlier: Sequence[Reply]) -> str:
        forms = [statement.form for statement in self.background]
        forms += [self._form(notation.read(reply.text)[0]) for reply in earlier]
        arities = {atom.predicate: len(atom.args) for atom in find(tuple(forms), Atom)}
        arities |= {call.name: len(call.args) for call in find(tuple(forms), Apply)}
        text = " ".join(self.sentences[: len(earlier) + 1])
        named = {name: arity for name, arity in arities.items() if arity and name[0].isalpha()}
        return line_grammar(
            text,
            {notation.spelled(name, text): arity for name, arity in named.items()},
            is_question=self._is_question(len(earlier)),
            may_assume=self.may_assume,
        )

    def _form(self, formula: str, role: str = "premises") -> Any:
        """`None` if it has a fault."""
        try:
            [parsed] = self.language.parse_statement(formula, role)
            settled, doubts = self.language.settle(Statement(parsed), role)
        except (ParseError, LimitError, RecursionError):
            return None
        return None if any(doubt.severity == "error" for doubt in doubts) else settled.form

    def _printed(self, formula: str, comment: str, role: str = "premises") -> str:
        """With its quantifiers written out. A faulty formula stays as it is, to be reported."""
        form = self._form(formula, role)
        return self.language.commented(self.language.format(form) if form else formula, comment)

    def _distinctions(self, replies: Sequence[Reply]) -> list[str]:
        read = [notation.read(reply.text) for reply in replies]
        formulas = [each for formula, assumptions in read for each in (formula, *assumptions)]
        return distinctions([self._form(formula) for formula in formulas])

    def _assemble(self, replies: Sequence[Reply]) -> Draft:
        *_, premises, conclusion = self.language.sections
        lines, owners, written = [premises.header], {}, []
        for index, (sentence, reply) in enumerate(zip(self.sentences, replies, strict=True)):
            formula, assumptions = notation.read(reply.text)
            if self._is_question(index) and self.may_assume:
                lines += [self._printed(each, "assumed") for each in self._distinctions(replies)]
            first_line = len(lines) + 1
            lines += [self._printed(assumption, "assumed") for assumption in assumptions]
            if self._is_question(index):
                lines += [conclusion.header, self._printed(formula, sentence, "query")]
                owners[len(lines)] = index
            elif formula != notation.NOTHING:
                lines.append(self._printed(formula, sentence))
                owners[len(lines)] = index
            own_lines = tuple(range(first_line, len(lines) + 1))
            tokens = reply.usage.completion_tokens
            written.append(Written(sentence, own_lines, reply.probability, tokens))
        pieces = tuple(reply.text for reply in replies)
        self._drafted[pieces] = list(replies)
        return Draft("\n".join(lines) + "\n", pieces, owners, checks=(Unsure(written), Unrounded()))
