"""Cut a text into programs, and each program into sections of lines."""

import functools
import re
import unicodedata
from dataclasses import dataclass, field

from nesy_reason.core import limits
from nesy_reason.languages.reading import markup
from nesy_reason.languages.reading.notation import Line, Notation, Section

_FENCE = re.compile(r"\s*(?:`{3,}|~{3,}|''')[\w+-]*\s*$")
_RULER = re.compile(r"\s*(?:[-=*_#$]\s*){2,}$")
_HEADING = re.compile(r"\s*(?:#{1,6} |\*\*[^*(]+\*\*:?\s*$)")
_HEADER = re.compile(r"[\s#%]*(?:\d[.)]\s*)?([^\W\d]+)\s*(?:\([a-z ]+\)\s*(?=:))?(?::(?![-:])|$)")


@dataclass
class Part:
    section: Section | None
    """`None` before the first header."""
    lines: list[Line] = field(default_factory=list)
    header_line: int = 0


Block = list[Part]


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\n|\r", text)


def normalised(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text.removeprefix("\ufeff").replace("\ufeff", " "))


@functools.cache
def _headers(sections: tuple[Section, ...]) -> dict[str, Section]:
    return {name: s for s in sections for name in (s.header.strip("#: ").lower(), *s.aliases)}


def blocks(text: str, language: Notation, strict: bool) -> list[Block]:
    """The programs in a text. One starts wherever a header comes round again after a query."""
    if language.comment_mark == "%" and "%*" in text:
        hidden = r'(?s)("(?:[^"\\\n]|\\.)*"|%(?!\*)[^\n]*)|%\*.*?\*%'
        text = re.sub(hidden, lambda m: m[1] or re.sub(r"[^\r\n]", " ", m[0]), text)
    text = normalised(text)
    found: list[Block] = [[Part(None)]]
    remark: str | None = None
    fenced = after_fence = False
    longest = limits.STATEMENT.value
    for number, raw in enumerate(split_lines(text), 1):
        if len(raw) > longest:
            raise limits.STATEMENT.passed()
        if not raw.strip() or (not strict and _RULER.match(raw)):
            continue
        if _FENCE.match(raw):
            fenced, after_fence = not fenced, True
            continue
        cleaned, dashed = (raw, False) if strict else markup.clean(raw)
        if header := _header(cleaned, language, strict):
            section, cleaned = header
            if _starts_again(found[-1], section):
                found.append([])
            found[-1].append(Part(section, header_line=number))
            remark, dashed, after_fence = None, False, fenced
        code, comment = language.split_comment(cleaned)
        is_heading = not strict and _HEADING.match(raw) is not None and not header
        if (
            not strict
            and re.match(r"\s*(?:# |//|% )", code)
            and (fenced or language.code_mark.search(code) or "#" not in code)
        ):
            code, comment = "", code.strip(" #/%")
        elif comment and len(code) < len(cleaned):  # as written, without the blanks for markup
            comment = " ".join(comment.split())
        if not code.strip():
            remark = comment or remark
            if is_heading and not fenced:
                found[-1][-1].lines.append(Line(number, raw, aside=True))
            continue
        aside = is_heading or (after_fence and not fenced and not strict)
        found[-1][-1].lines.append(Line(number, code, comment or remark, 0, aside, dashed))
        remark = None
    return found


def _header(line: str, language: Notation, strict: bool) -> tuple[Section, str] | None:
    """The section that a line opens, and the line with the header blanked out."""
    found = _HEADER.match(line)
    section = _headers(language.sections).get(found[1].lower()) if found else None
    if not found or not section:
        return None
    if strict:
        return (section, "") if line.strip().lstrip("% ") == section.header else None
    rest = line[found.end() :]
    if line.strip() == found[1] and found[1].islower():  # a Pyke rule may be named "rule"
        return None
    if "%" in found[0] and section.role != "query":
        return None
    if rest.strip() and not re.match(
        r"\s*(?:[Nn]one\W*$|\W*\w*\s*[(\[=<>]|-?\w+\.?\s*$|all |exists )", rest
    ):
        return None
    return section, " " * found.end() + rest


def _starts_again(block: Block, section: Section) -> bool:
    seen = [part.section for part in block if part.section]
    return section.role != "query" and section in seen and any(s.role == "query" for s in seen)


def code_lines(reply: str, language: Notation) -> list[str]:
    """The lines of a reply that should hold no more than a statement or two, without any fences,
    headers or comments around them."""
    lines = []
    for raw in split_lines(reply.strip()):
        header = _header(raw, language, strict=False)
        code = language.split_comment(header[1].strip() if header else raw)[0].rstrip()
        if code.strip() and not _FENCE.match(code):
            lines.append(code)
    return lines
