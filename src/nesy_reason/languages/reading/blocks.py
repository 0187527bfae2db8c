"""Read one block of a text: tell its statements from the chatter around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.english.chatter import ABOUT_THE_TASK, SAYS_EMPTY
from nesy_reason.english.words import content_words, forms_in
from nesy_reason.languages.reading import layout
from nesy_reason.languages.reading.notation import Line, Notation
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.program import Span, Statement

_STARTS_AS_CODE = re.compile(
    r"\W*(?:(?:not |[A-Z]\) *)?[\w.]+(?:\(|\s*(?:[=<>!]=|[<>]|:-|\[))|[∀∃])"
)
_REMARK = re.compile(r":(?!-)|\s[-–—]\s(?=\w+ \w+ \w)|\s(?://|#|%)|\s\((?=\w+ \w+ \w)")


@dataclass
class ParsedBlock:
    """The statements of one block, before it is known to be the program."""

    language: Notation
    strict: bool
    premises: list[Statement[Any]] = field(default_factory=list)
    queries: list[Statement[Any]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    afterwards: list[Statement[Any]] = field(default_factory=list)
    """Whole lines of code in the discussion that follows the program."""
    lines: list[Line] = field(default_factory=list)
    header_lines: list[int] = field(default_factory=list)
    ended: bool = False

    def take(self, block: layout.Block) -> "ParsedBlock":
        for part in block:
            role = part.section.role if part.section else "preamble"
            self.header_lines += [part.header_line] if part.section else []
            if role == "legend":
                self._take_legend(part.lines)
                continue
            chunks = list(self.language.chunks(part.lines, role))
            self.ended = self.ended and role == "query"
            for chunk, following in zip(chunks, [*chunks[1:], []], strict=False):
                self._take_chunk(chunk, role, following)
        self._check_dashes()
        return self

    def _take_legend(self, lines: list[Line]) -> None:
        for line in lines:
            if self.language.code_in_legend.search(re.split(r":\s", line.code)[0]):
                message = f"{quoted(line.code)} stands in the legend, which is never run."
                self.diagnostics.append(warning("code-not-run", message, line.number))

    def _take_chunk(self, chunk: list[Line], role: str, following: list[Line]) -> None:
        text = chunk[0].code if len(chunk) == 1 else "\n".join(line.code for line in chunk)
        if len(chunk) > 1:
            limits.STATEMENT.enforce(len(text))
        is_code = self.language.code_mark.search(text) is not None
        if not self.strict and not is_code and self._is_filler(chunk[0], role):
            self.ended = self.ended or (role == "query" and bool(self.queries))
            return
        try:
            statements = self._parse(chunk, text, "premises" if self.ended else role)
        except ParseError as problem:
            if self.strict or not self._is_chatter(chunk[0], text, role, following):
                self.diagnostics.append(self._explain(problem, chunk, text))
                self.lines += chunk
            elif role == "query" and self.queries:
                self.ended = True
            return
        if self.ended:
            self.afterwards += [self.language.settle(s, "premises")[0] for s in statements]
            return
        self.lines += chunk
        for parsed in statements:
            statement, doubts = self.language.settle(parsed, role)
            (self.queries if role == "query" else self.premises).append(statement)
            self.diagnostics += doubts

    def _is_filler(self, line: Line, role: str) -> bool:
        """Words that would parse as a bare atom, and are not meant as one."""
        word = line.code.strip(" .!:").lower()
        is_verdict = word in ("true", "false", "unknown", "uncertain")
        before = role == "preamble" and not self.language.header_optional
        return (
            bool(SAYS_EMPTY.match(line.code))
            or line.aside
            or before
            or (is_verdict and bool(self.queries))
        )

    def _parse(self, chunk: list[Line], text: str, role: str) -> list[Statement[Any]]:
        comment = next((line.comment for line in chunk if line.comment), None)
        try:
            forms = self.language.parse_statement(text.strip(), role, self.strict)
        except ParseError:
            for code, remark in [] if self.strict or chunk[1:] else self._without_remark(text):
                try:
                    forms = self.language.parse_statement(code.strip(), role)
                except ParseError:
                    continue
                text, comment = code, " ".join(remark.split()) or comment
                break
            else:
                raise
        first, last = chunk[0], chunk[-1]
        start = first.column + len(text) - len(text.lstrip())
        end = last.column + len(text.rstrip().rpartition("\n")[2])
        return [
            Statement(form, Span(first.number, start, last.number, end), comment) for form in forms
        ]

    def _without_remark(self, text: str) -> Iterator[tuple[str, str]]:
        """Ways to split `code: words` or `words: code`. The words must not be code themselves."""
        for mark in list(_REMARK.finditer(text))[:8]:
            before, after = text[: mark.start()], text[mark.end() :]
            code_before, code_after = map(self.language.code_mark.search, (before, after))
            if code_before and not _STARTS_AS_CODE.match(after):
                yield before, after
            elif code_after and not code_before and mark[0] == ":":
                yield " " * mark.end() + after, before

    def _is_chatter(self, line: Line, text: str, role: str, following: list[Line]) -> bool:
        if self.ended:
            return True
        if self.language.code_mark.search(text):
            quotes_code = not _STARTS_AS_CODE.match(text) and bool(
                re.match(r"\W*[A-Z]\w*\W+\w+\W+\w", text)
            )
            is_note = bool(ABOUT_THE_TASK.search(text)) and not re.search(r"\w\(", text)
            outside = role == "preamble" or (role == "query" and bool(self.queries))
            return quotes_code and (outside or is_note)
        if role == "query":
            return not (self.language.has_options and re.match(r"\s*\(?[A-Z]\)", text))
        if text.rstrip().endswith(":") or ABOUT_THE_TASK.search(text):
            return True
        if role == "preamble":
            return not text.lstrip()[0].islower() or len(text.split()) > 3
        said = set(content_words(text))  # a caption says what the next line codes
        coded = forms_in(" ".join(item.code for item in following))
        captioned = bool(following) and any(
            self.language.code_mark.search(item.code) for item in following
        )
        return (
            captioned
            and bool(said)
            and all(forms_in(word) & coded for word in said)
            and not line.comment
        )

    def _explain(self, problem: ParseError, chunk: list[Line], text: str) -> Diagnostic:
        before = text[: len(text) - len(text.lstrip()) + problem.offset].split("\n")
        line = chunk[min(len(before), len(chunk)) - 1]
        fix = ""
        if problem.code == "syntax":
            hints = (fix for pattern, fix in self.language.hints if re.search(pattern, text))
            unbalanced = text.count("(") != text.count(")") and not re.match(r"\s*[A-Z]\)", text)
            fix = "The brackets do not balance." if unbalanced else next(hints, "")
        message = f"Cannot read {quoted(line.code)}. {problem.message} {fix}".strip()
        return error(problem.code, message, line.number, line.column + len(before[-1]) + 1)

    def _check_dashes(self) -> None:
        """Where - negates, "- p(a)" is a bullet only in a program that is all bullets."""
        dashed = [line for line in self.lines if line.dashed]
        if not self.language.dash_negates or not dashed:
            return
        plain = {line.number for line in self.lines if not line.dashed}
        if len(dashed) < 2 or any(statement.line in plain for statement in self.premises):
            message = "This dash could be a bullet or a negation. Remove it, or the space after it."
            self.diagnostics.append(error("ambiguous-dash", message, dashed[0].number, 1))


def quoted(code: str) -> str:
    code = " ".join(code.split())
    return f"`{code if len(code) <= 160 else code[:157] + '...'}`"
