"""Read a program from text, as written or as a chat model wraps it.

Tolerant reading recovers only what has one reading. A line that looks like code is read, refused
or reported: never dropped in silence.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from nesy_reason import limits
from nesy_reason.languages import layout, selection
from nesy_reason.languages.base import Language, Line
from nesy_reason.languages.syntax import ParseError
from nesy_reason.logic.program import AnyProgram, Span, Statement
from nesy_reason.problem import Problem
from nesy_reason.result import Diagnostic, Status, error, note, warning
from nesy_reason.text.thinking import blank_thinking
from nesy_reason.text.words import content_words, forms_in

MOST_ERRORS = 20
_EMPTY = re.compile(r"\W*(?:none|n/a|empty|nothing)\W*$|\W*\.\.\.\s*$", re.IGNORECASE)
_ABOUT_THE_TASK = re.compile(
    r"\b(?:I|[Ww]e|[Ll]et's|[Ll]et me|[Hh]ere|[Nn]ote|[Nn]ow|[Nn]ext|below|above|following|[Ss]ure"
    r"|facts?|rules?|premises?|predicates?|constraints?|query|program|translat\w+|problem)\b"
)
_STARTS_AS_CODE = re.compile(
    r"\W*(?:(?:not |[A-Z]\) *)?[\w.]+(?:\(|\s*(?:[=<>!]=|[<>]|:-|\[))|[∀∃])"
)
_REMARK = re.compile(r":(?!-)|\s[-–—]\s(?=\w+ \w+ \w)|\s(?://|#|%)|\s\((?=\w+ \w+ \w)")


@dataclass(frozen=True)
class Reading:
    text: str
    language: Language
    program: AnyProgram | None
    diagnostics: tuple[Diagnostic, ...] = ()
    status: Status = Status.OK


@dataclass
class Draft:
    """The statements of one block, before it is known to be the program."""

    language: Language
    strict: bool
    premises: list[Statement[Any]] = field(default_factory=list)
    queries: list[Statement[Any]] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    afterwards: list[Statement[Any]] = field(default_factory=list)
    """Whole lines of code in the discussion that follows the program."""
    lines: list[Line] = field(default_factory=list)
    header_lines: list[int] = field(default_factory=list)
    ended: bool = False

    def take(self, block: layout.Block) -> "Draft":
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
                message = f"{_quoted(line.code)} stands in the legend, which is never run."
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
            bool(_EMPTY.match(line.code))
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
            is_note = bool(_ABOUT_THE_TASK.search(text)) and not re.search(r"\w\(", text)
            outside = role == "preamble" or (role == "query" and bool(self.queries))
            return quotes_code and (outside or is_note)
        if role == "query":
            return not (self.language.has_options and re.match(r"\s*\(?[A-Z]\)", text))
        if text.rstrip().endswith(":") or _ABOUT_THE_TASK.search(text):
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
        message = f"Cannot read {_quoted(line.code)}. {problem.message} {fix}".strip()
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


def read(
    text: str, language: Language, *, strict: bool = False, problem: Problem | None = None
) -> Reading:
    """Read and validate. `problem` singles out one program or query when there are several.

    If it has no question, the program needs no query, and any that it has is left out.
    """
    try:
        limits.PROGRAM.enforce(len(text))
        text = text if strict else blank_thinking(text)
        program, diagnostics, text = _read(text, language, strict, problem)
    except (limits.LimitError, RecursionError) as passed:
        reason = passed if isinstance(passed, limits.LimitError) else limits.NESTING.passed()
        return Reading(text, language, None, (error("limit", str(reason)),), Status.TOO_LARGE)
    diagnostics.sort(key=lambda d: (d.severity != "error", d.line or 10**9))
    failed = bool(diagnostics) and diagnostics[0].severity == "error"
    if len(diagnostics) > MOST_ERRORS:
        more = note("more", f"And {len(diagnostics) - MOST_ERRORS} more findings.")
        diagnostics = [*diagnostics[:MOST_ERRORS], more]
    status = Status.INVALID if failed else Status.OK
    return Reading(text, language, None if failed else program, tuple(diagnostics), status)


def _read(
    text: str, language: Language, strict: bool, problem: Problem | None
) -> tuple[AnyProgram | None, list[Diagnostic], str]:
    drafts = [
        Draft(language, strict).take(block) for block in layout.blocks(text, language, strict)
    ]
    draft = selection.pick_program(drafts, None if strict else problem)
    if draft is None or (strict and drafts[1:]):
        message = f"The text holds {len(drafts)} programs, and nothing singles one out. Give one."
        return None, [error("several-programs", message)], text
    found = list(draft.diagnostics)
    wants_query = problem is None or bool(problem.question)
    queries = draft.queries if wants_query else []
    if len(queries) > 1 and not language.has_options:
        queries = selection.pick_query(queries, None if strict else problem)
        if len(queries) > 1:
            message = f"There are {len(queries)} queries, and nothing singles one out. Give one."
            found.append(error("several-queries", message, queries[1].line))
    if wants_query and not queries and not any(d.severity == "error" for d in found):
        header = next(s.header for s in language.sections if s.role == "query")
        found.append(
            error("no-query", f"There is nothing to decide. End with {header!r} and a statement.")
        )
    program = language.assemble(draft.premises, queries)
    if not any(d.severity == "error" for d in found):
        found += language.faults(program)
    if drafts[1:] or draft.afterwards or len(queries) < len(draft.queries):
        text = _report_unused(text, program, draft, drafts, found)
    return program, found, text


def _report_unused(
    text: str, program: AnyProgram, chosen: Draft, drafts: list[Draft], found: list[Diagnostic]
) -> str:
    """Say what code was not run, and blank other programs and queries so that the rest reruns."""
    known = {statement.form for statement in program.statements}
    lines = layout.split_lines(text)
    for draft in drafts:
        mine = draft is chosen
        rivals = (
            [q for q in draft.queries if q.form not in known]
            if mine
            else [*draft.premises, *draft.queries]
        )
        unused = [s for s in (*rivals, *draft.afterwards) if s.form not in known]
        if unused:
            what = "is not part of the program" if mine else "belongs to another program"
            more = f", nor were {len(unused) - 1} more" if unused[1:] else ""
            message = f"{_quoted(lines[unused[0].line - 1])} {what} and was not run{more}."
            found.append(warning("code-not-run", message, unused[0].line))
        spare = {s.line for s in rivals} - {s.line for s in program.statements}
        others = {*draft.header_lines, *(line.number for line in draft.lines)}
        for number in spare if mine else others:
            lines[number - 1] = ""
    return "\n".join(lines)


def _quoted(code: str) -> str:
    code = " ".join(code.split())
    return f"`{code if len(code) <= 160 else code[:157] + '...'}`"


def rewritten(reading: Reading, changes: dict[Span, str]) -> str:
    """The text with some statements replaced, and every other one still on its line."""
    lines = layout.split_lines(layout.normalised(reading.text))
    for span, code in sorted(changes.items(), reverse=True):
        old = lines[span.line - 1 : span.end_line]
        new = (old[0][: span.column] + code + old[-1][span.end_column :]).split("\n")
        lines[span.line - 1 : span.end_line] = new + [""] * (len(old) - len(new))
    return "\n".join(lines)
