"""Cut a text into programs, and each program into sections of lines."""

import functools
import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nesy_reason.core import limits
from nesy_reason.english.chatter import BEFORE_A_HEADER, QUANTIFIER, SAYS_EMPTY
from nesy_reason.languages.reading import markup, prose
from nesy_reason.languages.reading.line_ends import LINE_END, with_plain_line_ends
from nesy_reason.languages.reading.notation import Line, Notation, Section

_FENCE = re.compile(r"\s*(?:`{3,}|~{3,}|''')[\w+-]*\s*$")
_RULER = re.compile(r"\s*(?:[-=*_#$]\s*){2,}$")
_HEADING = re.compile(r"\s*(?:#{1,6} |\*\*[^*(]+\*\*:?\s*$)")
_FOREIGN_COMMENT = re.compile(r"\s*(?:# |//|% )")
_HEADER = re.compile(
    rf"""[\s\#%]*(?:\d[.)]\s*)?       # a heading's or a comment's mark, and a number
        (?-x:{BEFORE_A_HEADER})?
        (?P<name>[^\W\d]++)\s*
        (?:\([a-z ]+\)\s*(?=:))?     # Rules (general):
        (?::(?![-:])|$)""",
    re.VERBOSE,
)
_CODE_BESIDE_HEADER = re.compile(
    r"\s*(?:\W*\w*\s*[(\[=<>]|-?\w+\.?\s*$|(?:find|example|m..imize) |[A-Z]\) )"
)


@dataclass
class Part:
    section: Section | None
    """`None` before the first header."""
    lines: list[Line] = field(default_factory=list)
    header_line: int = 0

    @property
    def role(self) -> str:
        return self.section.role if self.section else "preamble"


Block = list[Part]


class _Header(NamedTuple):
    section: Section
    rest: str
    """The line, with blanks in place of the header."""
    is_commented: bool


def split_lines(text: str) -> list[str]:
    return LINE_END.split(text)


def normalised(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\ufeff", " "))


def blocks(text: str, language: Notation, strict: bool) -> list[Block]:
    """The programs in a text. One starts wherever a header comes round again after a query."""
    text, _ = with_plain_line_ends(text, language.split_comment)
    lines = split_lines(normalised(language.without_block_comments(text)))
    limits.STATEMENT.enforce(max(map(len, lines)))
    return _Cutter(lines, language, strict).cut()


def code_lines(reply: str, language: Notation) -> list[str]:
    """The lines of a reply that should hold no more than a statement or two, without any fences,
    headers or comments around them."""
    reply, _ = with_plain_line_ends(reply, language.split_comment)
    lines = []
    for raw in split_lines(reply.strip()):
        header = _header(raw, language, strict=False)
        code, _ = language.split_comment(header.rest.strip() if header else raw)
        if code.strip() and not _FENCE.match(code):
            lines.append(code.rstrip())
    return lines


class _Cutter:
    """Goes through the lines once, and files each under the header that came last."""

    def __init__(self, lines: list[str], language: Notation, strict: bool) -> None:
        self.lines, self.language, self.strict = lines, language, strict
        self.blocks: list[Block] = [[Part(None)]]
        self.comment_above: str | None = None
        self.is_fenced = False
        self.has_fences = False
        """Whether the current section has had a fence, so that what is outside one is an aside."""
        self.is_statement_open = False
        self.open_brackets = 0

    def cut(self) -> list[Block]:
        for number, raw in enumerate(self.lines, 1):
            may_be_ruler = not self.strict and not self.is_statement_open
            if not raw.strip() or (may_be_ruler and _RULER.match(raw)):
                continue
            if _FENCE.match(raw):
                self.is_fenced, self.has_fences = not self.is_fenced, True
                self.is_statement_open = False
            else:
                self._take(number, raw)
        return self.blocks

    def _take(self, number: int, raw: str) -> None:
        cleaned, is_dashed = (raw, False) if self.strict else markup.clean(raw)
        is_heading = not self.strict and _HEADING.match(raw) is not None
        header = _header(cleaned, self.language, self.strict)
        if header and not (header.is_commented and self._is_mere_comment(number)):
            self._open(header.section, number)
            cleaned, is_dashed, is_heading = header.rest, False, False
        elif self.open_brackets:  # what looks like a bullet or a comment here is an operator
            self._go_on(Line(number, *self.language.split_comment(raw)))
            return
        elif self.is_statement_open and not is_heading:
            cleaned, is_dashed = markup.clean(raw, continues=True)
        part = self.blocks[-1][-1]
        code, comment = self._split_comment(cleaned)
        if not code.strip():
            self._take_comment(Line(number, raw, comment, aside=is_heading))
            return
        is_aside = is_heading or (self.has_fences and not self.is_fenced and not self.strict)
        self._go_on(Line(number, code, comment or self.comment_above, 0, is_aside, is_dashed))
        self.comment_above = None
        may_go_on = not self.strict and cleaned[:2] == raw[:2] and part.role != "query"
        self.is_statement_open = may_go_on and self.language.leaves_open(
            code, self.is_statement_open
        )

    def _take_comment(self, line: Line) -> None:
        """It is the next statement's sentence. Where `#` marks it, it may be a heading as well."""
        if line.comment and any(map(str.isalnum, line.comment)):  # not a row of stars
            self.comment_above = line.comment
        if line.aside and not self.is_fenced and not prose.holds_code(line.code, self.language):
            self.blocks[-1][-1].lines.append(replace(line, comment=None))

    def _go_on(self, line: Line) -> None:
        if line.code.strip():
            self.blocks[-1][-1].lines.append(line)
            self.open_brackets = max(0, self.open_brackets + self.language.opened(line.code))

    def _open(self, section: Section, number: int) -> None:
        if _starts_again(self.blocks[-1], section) and not self._is_sequel(number):
            self.blocks.append([])
        self.open_brackets = 0
        self.blocks[-1].append(Part(section, header_line=number))
        self.comment_above, self.has_fences, self.is_statement_open = None, self.is_fenced, False

    def _is_sequel(self, number: int) -> bool:
        """Whether a header that comes round again only adds to the program, and asks nothing."""
        if not self.language.sections_repeat:
            return False
        later = (markup.clean(line)[0] for line in self.lines[number:])
        headers = (_header(line, self.language, self.strict) for line in later)
        return not any(header and header.section.role == "query" for header in headers)

    def _split_comment(self, line: str) -> tuple[str, str | None]:
        code, comment = self.language.split_comment(line)
        if not self.strict and _FOREIGN_COMMENT.match(code):
            is_heading = "#" in code and not self.language.code_mark.search(code)
            if self.is_fenced or not is_heading:
                return "", code.strip(" #/%")
        return code, " ".join(comment.split()) if comment else comment

    def _is_mere_comment(self, number: int) -> bool:
        """`% Query` is a header only if there is no plain one, and no rule comes next."""
        return self._has_plain_query_header or number in self._lines_before_a_rule

    @functools.cached_property
    def _lines_before_a_rule(self) -> set[int]:
        found, is_rule_next = set(), False
        for number in range(len(self.lines), 0, -1):
            if is_rule_next:
                found.add(number)
            code, _ = self.language.split_comment(self.lines[number - 1])
            if code.strip():
                is_rule_next = self.language.code_in_legend.search(code) is not None
        return found

    @functools.cached_property
    def _has_plain_query_header(self) -> bool:
        headers = (_header(line, self.language, self.strict) for line in self.lines)
        return any(h and h.section.role == "query" and not h.is_commented for h in headers)


@functools.cache
def _sections_by_name(sections: tuple[Section, ...]) -> dict[str, Section]:
    return {
        name: section
        for section in sections
        for name in (section.header.strip("#: ").lower(), *section.aliases)
    }


def _header(line: str, language: Notation, strict: bool) -> _Header | None:
    found = _HEADER.match(line)
    if not found:
        return None
    name, rest, is_commented = found["name"], line[found.end() :], "%" in found[0]
    section = _sections_by_name(language.sections).get(name.lower())
    if not section:
        return None
    if strict:
        is_exact = line.strip().lstrip("% ") == section.header
        return _Header(section, "", is_commented and section.role == "query") if is_exact else None
    # A Pyke rule may be named `rule`, and an ASP head may be `fact(a) : given(a)`.
    is_name_in_code = name.islower() and (line.strip() == name or f"{name}(" in found[0])
    if is_name_in_code or (is_commented and section.role != "query"):
        return None
    may_follow = (_CODE_BESIDE_HEADER, SAYS_EMPTY, QUANTIFIER)
    if rest.strip() and not any(pattern.match(rest) for pattern in may_follow):
        return None
    return _Header(section, " " * found.end() + rest, is_commented)


def _starts_again(block: Block, section: Section) -> bool:
    if section.role == "query" or all(part.section != section for part in block):
        return False
    return any(part.role == "query" for part in block)
