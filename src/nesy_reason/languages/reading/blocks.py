"""Read one block of a text: tell its statements from the chatter around them."""

import functools
import itertools
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.english import chatter
from nesy_reason.english.words import content_words, forms_in
from nesy_reason.languages.reading import layout, prose
from nesy_reason.languages.reading.notation import Line, Notation
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.program import Span, Statement
from nesy_reason.logic.terms import Atom, constants, find

_OPTION = re.compile(r"\s*\(?[A-Z]\)")
_UNOPENED_OPTION = re.compile(r"\s*[A-Z]\)")
_DECLARATION = re.compile(r"\s*[-¬]?[\w ]+(?:\([^()]*\)|/\d)?\s*$")
_GLOSS = re.compile(r":\s")
_LONGEST_QUOTATION = 160


class Stray(NamedTuple):
    """A statement that stands after the end of the program."""

    statement: Statement[Any]
    is_discussed: bool = False


@dataclass
class ParsedBlock:
    """The statements of one block, before it is known to be the program."""

    language: Notation
    strict: bool
    premises: list[Statement[Any]] = field(default_factory=list)
    queries: list[Statement[Any]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    header_lines: list[int] = field(default_factory=list)
    afterwards: list[Stray] = field(default_factory=list)
    passed_over: list[Line] = field(default_factory=list)
    """Chatter that the program's own names may yet show to be code."""
    has_query_section: bool = False
    ended: bool = False
    """Whether chatter has followed the query."""
    is_discussing: bool = False
    """Whether that chatter has begun to reason about the program."""

    @property
    def forms(self) -> set[Any]:
        return {statement.form for statement in (*self.premises, *self.queries)}

    def take(self, block: layout.Block) -> "ParsedBlock":
        for part in block:
            if part.section:
                self.header_lines.append(part.header_line)
            if part.role == "legend":
                continue
            if part.role == "query":
                self.has_query_section = True
            else:
                self.ended = self.is_discussing = False
            chunks = list(self.language.chunks(part.lines, part.role))
            start = part.section.start if part.section else None
            for chunk, following in itertools.pairwise([*chunks, []]):
                self._take_chunk(chunk, start or part.role, following)
        self._take_legend([line for part in block if part.role == "legend" for line in part.lines])
        self._check_dashes()
        return self

    def _take_legend(self, lines: list[Line]) -> None:
        """A legend explains names. A statement about the program that stands in it is a premise."""
        found = [(line, parsed) for line in lines for parsed in self._parse_in_legend(line)]
        if not found:
            return
        stated = set(self.premises)
        names = set(self.language.program_type.symbols(tuple(self.forms)))
        for line, parsed in found:
            statement, doubts = self.language.settle(parsed, "premises")
            is_marked = self.language.code_in_legend.search(line.code)
            speaks_of_program = is_marked or not names.isdisjoint(self._subjects(statement.form))
            if speaks_of_program and statement not in stated:
                message = f"{quoted(line.code)} stands in the legend, and was read as a premise."
                self.diagnostics += [warning("code-in-legend", message, line.number), *doubts]
                self.premises.append(statement)
                self.lines.append(line)

    def _parse_in_legend(self, line: Line) -> list[Statement[Any]]:
        code = _GLOSS.split(line.code)[0]
        is_marked = self.language.code_in_legend.search(code)
        if not is_marked and _DECLARATION.match(code):
            return []
        try:
            return self._parse([line], code, "premises")
        except ParseError as problem:
            if is_marked and not prose.is_sentence(code):
                self.diagnostics.append(self._explain(problem, [line], code))
            return []

    def _subjects(self, form: Any) -> list[str]:
        """A lone atom speaks only of its arguments: `likes(person, food).` explains a name."""
        if len(list(find(form, Atom))) == 1:
            return list(map(str, constants(form)))
        return self.language.program_type.symbols(form)

    def _take_chunk(self, chunk: list[Line], role: str, following: list[Line]) -> None:
        text = chunk[0].code
        if chunk[1:]:
            text = "\n".join(line.code for line in chunk)
            limits.STATEMENT.enforce(len(text))
        if not self.strict and self._is_filler(chunk[0], text, role):
            self._pass_over(chunk, text, role)
            return
        try:
            statements = self._parse(chunk, text, "premises" if self.ended else role)
        except ParseError as problem:
            if not self.strict and self._is_chatter(chunk[0], text, role, following):
                self._pass_over(chunk, text, role)
            else:
                self.diagnostics.append(self._explain(problem, chunk, text))
                self.lines += chunk
            return
        if self.ended:
            settled = (self.language.settle(parsed, "premises")[0] for parsed in statements)
            is_discussed = self.is_discussing or _discusses(text)
            self.afterwards += [Stray(statement, is_discussed) for statement in settled]
            return
        self.lines += chunk
        for parsed in statements:
            statement, doubts = self.language.settle(parsed, role)
            (self.queries if role == "query" else self.premises).append(statement)
            self.diagnostics += doubts

    def _pass_over(self, chunk: list[Line], text: str, role: str) -> None:
        if role == "query" and self.queries:
            self.ended = True
            is_reasoning = self.is_discussing or bool(chatter.DISCUSSES.search(text))
            self.is_discussing = is_reasoning and not chatter.AMENDS.search(text)
        elif role != "preamble" or self.language.header_optional or len(text.split()) == 1:
            self.passed_over += chunk

    def _parse(self, chunk: list[Line], text: str, role: str) -> list[Statement[Any]]:
        comment = next((line.comment for line in chunk if line.comment), None)
        try:
            forms = self.language.parse_statement(text.strip(), role, self.strict)
        except ParseError:
            may_have_remark = self.language.takes_remarks and not self.strict and len(chunk) == 1
            if not may_have_remark or not (found := self._parse_without_remark(text, role)):
                raise
            forms, text, remark = found
            comment = " ".join(remark.split()) or comment
        first, last = chunk[0], chunk[-1]
        indent = len(text) - len(text.lstrip())
        last_line = text.rstrip().rpartition("\n")[2]
        span = Span(first.number, first.column + indent, last.number, last.column + len(last_line))
        return [Statement(form, span, comment) for form in forms]

    def _parse_without_remark(self, text: str, role: str) -> tuple[Any, str, str] | None:
        """The forms, their code, and the words beside it."""
        for code, remark in prose.without_remark(text, self.language):
            try:
                return self.language.parse_statement(code.strip(), role), code, remark
            except ParseError:
                continue
        return None

    def _is_filler(self, line: Line, text: str, role: str) -> bool:
        """Words that would parse as a bare atom, and are not meant as one."""
        if self.language.code_mark.search(text):
            return False
        is_outside = line.aside or (role == "preamble" and not self.language.header_optional)
        is_verdict = self.queries and chatter.VERDICT.match(text)
        is_empty = chatter.SAYS_EMPTY.match(text) and not self._asks_for(text, role)
        return bool(is_outside or is_verdict or is_empty) and not self._may_be_code(text)

    def _asks_for(self, word: str, role: str) -> bool:
        """Whether a word such as `empty` is the query, since the premises have that proposition."""
        if role != "query" or self.queries:
            return False
        return Atom(word.strip()) in find(tuple(premise.form for premise in self.premises), Atom)

    def _may_be_code(self, text: str) -> bool:
        return prose.holds_code(text, self.language) and not prose.is_sentence(text)

    def _is_chatter(self, line: Line, text: str, role: str, following: list[Line]) -> bool:
        """Whether a line that does not parse may be passed over."""
        if role == "query" and self.queries:
            return self._is_chatter_afterwards(text)
        if prose.holds_code(text, self.language):
            return self._only_mentions_code(text, role)
        if role == "query":
            return not self._is_option(text)
        if text.rstrip().endswith(":"):
            return not chatter.QUALIFIER.fullmatch(text)
        if prose.is_fragment(text):
            return False
        if role == "preamble" or chatter.ABOUT_THE_TASK.search(text):
            return True
        return not line.comment and self._is_caption(text, following)

    def _is_chatter_afterwards(self, text: str) -> bool:
        if not self.language.code_mark.search(text):
            goes_on = self._is_option(text) or self._may_be_code(text)
            return self.ended or not goes_on or bool(chatter.DISCUSSES.search(text))
        if chatter.AMENDS.search(text):
            return False
        if self.is_discussing:
            return True
        if prose.starts_as_code(text) or self._is_option(text):
            return self.ended and self._explains_code(text)
        if chatter.DISCUSSES.search(text):
            return True
        return prose.is_sentence(text) and not prose.captions_code(text)

    def _explains_code(self, text: str) -> bool:
        """Whether it is a name or a line of the program, and then words about it."""
        if not prose.has_words(text):
            return False
        if not self.language.code_in_legend.search(text):
            return True
        return not self._squeezed_lines.isdisjoint(prose.squeezed_beginnings(text))

    @functools.cached_property
    def _squeezed_lines(self) -> set[str]:
        return {prose.squeezed(line.code) for line in self.lines}

    def _only_mentions_code(self, text: str, role: str) -> bool:
        """Whether a sentence speaks of code, and has no statement of its own to give."""
        if not prose.is_sentence(text) or prose.captions_code(text):
            return False
        if role == "preamble" and not self.language.header_optional:
            return True
        if not prose.ATOM.search(text):
            return role == "preamble" or bool(chatter.ABOUT_THE_TASK.search(text))
        is_introduction = role == "preamble" and not self.premises
        has_statement = self.language.code_in_legend.search(text) or prose.ends_as_code(text)
        return is_introduction and not has_statement

    def _is_option(self, text: str) -> bool:
        return self.language.has_options and _OPTION.match(text) is not None

    def _is_caption(self, text: str, following: list[Line]) -> bool:
        """Whether it says what the next statement codes."""
        code = " ".join(line.code for line in following)
        said, coded = content_words(text), forms_in(code)
        if not said or not self.language.code_mark.search(code):
            return False
        return all(forms_in(word) & coded for word in said)

    def _explain(self, problem: ParseError, chunk: list[Line], text: str) -> Diagnostic:
        indent = len(text) - len(text.lstrip())
        lines_before = text[: indent + problem.offset].split("\n")
        line = chunk[min(len(lines_before), len(chunk)) - 1]
        column = line.column + len(lines_before[-1]) + 1
        fix = self._hint(text) if problem.code == "syntax" else ""
        message = f"Cannot read {quoted(line.code)}. {problem.message} {fix}".strip()
        return error(problem.code, message, line.number, column)

    def _hint(self, text: str) -> str:
        if text.count("(") != text.count(")") and not _UNOPENED_OPTION.match(text):
            return "The brackets do not balance."
        return next((fix for pattern, fix in self.language.hints if re.search(pattern, text)), "")

    def _check_dashes(self) -> None:
        """Where - negates, "- p(a)" is a bullet only in a program that is all bullets."""
        dashed = [line for line in self.lines if line.dashed]
        if not self.language.dash_negates or not dashed:
            return
        plain = {line.number for line in self.lines if not line.dashed}
        if len(dashed) < 2 or any(statement.line in plain for statement in self.premises):
            message = "This dash could be a bullet or a negation. Remove it, or the space after it."
            self.diagnostics.append(error("ambiguous-dash", message, dashed[0].number, 1))


def _discusses(text: str) -> bool:
    """Whether the words before a statement's colon speak of reasoning, as "Therefore:" does."""
    return prose.captions_code(text) and chatter.DISCUSSES.search(text.split(":")[0]) is not None


def quoted(code: str) -> str:
    code = " ".join(code.split())
    if len(code) > _LONGEST_QUOTATION:
        code = code[: _LONGEST_QUOTATION - len("...")] + "..."
    return f"`{code}`"
