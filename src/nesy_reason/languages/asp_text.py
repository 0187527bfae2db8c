"""Find the comments of an answer set program, and where each of its statements ends."""

import re
from collections.abc import Iterator
from dataclasses import replace

from nesy_reason.languages.reading import prose
from nesy_reason.languages.reading.notation import Line

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_QUOTED = re.compile(_STRING)
_COMMENTED = re.compile(rf"((?:{_STRING}|[^%])*+)%(.*)")
_DECIMAL_POINT = r"\d\.\d(?!\d*\s*[<=]*\s*[{#])"  # no end, unless an aggregate's bound follows
_PIECE = re.compile(rf"(?:{_STRING}|\.\.|{_DECIMAL_POINT}|[^.\]])*+[.\]]?")
_DIRECTIVE = re.compile(r"\s*(?::~|#)")
"""It may go on after its period, in square brackets: `:~ late(X). [1, X]`."""
_REMARK = re.compile(r"\.\s*(?::(?![-~])|[–—]|//| - [A-Z]|#\s)|\)\s*: +[A-Z]\w* \w")
_TWO_WORDS = re.compile(r"(?<![#\w'])(?!not\b)[^\W\d][\w']*+ +(?!not\b)\w")
"""Words side by side, as they never are in code."""
_EXCLAMATION = re.compile(r"^\W*[A-Z][^(){}=<>#]*(?:[.!?:]\W*|[a-z]{2}\s*)$")
_OPENS_BLOCK = re.compile(rf"{_STRING}|(%\*)|%[^\r\n]*")
_IN_BLOCK = re.compile(r"(%\*)|(\*%)|%[^\r\n]*")
_WITHIN_A_LINE = re.compile(r"[^\r\n]")


def split_comment(text: str) -> tuple[str, str | None]:
    found = _COMMENTED.match(text) if "%" in text else None
    return (found[1], found[2].strip("% \t")) if found else (text, None)


def without_block_comments(text: str) -> str:
    """Blank out `%* ... *%`. One that is never closed is a comment to the end of its line."""
    last_closing = text.rfind("*%")
    parts, copied, position, nests = [], 0, 0, True
    while position < last_closing and (found := _OPENS_BLOCK.search(text, position)):
        position = found.end()
        if not found[1] or position > last_closing:
            continue
        end = _end_of_nested_block(text, position) if nests else None
        if end is None:  # clingo would refuse it, as it does `%* 50% off *%`
            end, nests = text.index("*%", position) + len("*%"), False
        parts += [text[copied : found.start()], _WITHIN_A_LINE.sub(" ", text[found.start() : end])]
        copied = position = end
    return "".join([*parts, text[copied:]])


def _end_of_nested_block(text: str, start: int) -> int | None:
    depth = 1
    for mark in _IN_BLOCK.finditer(text, start):
        opens, closes = mark.groups()
        depth += bool(opens) - bool(closes)
        if not depth:
            return mark.end()
    return None


def _stands_alone(code: str) -> bool:
    """Whether a line is words, or has a remark after it, and so is not to be cut at periods."""
    if '"' in code:
        code = _QUOTED.sub('""', code)
    if _REMARK.search(code):
        return True
    if prose.starts_as_code(code) or prose.captions_code(code):
        return False
    return any(words.search(code) for words in (_TWO_WORDS, _EXCLAMATION, prose.TAG))


def leaves_open(code: str, was_open: bool) -> bool:
    return not _has_end(code.rstrip(), is_directive=True) and (was_open or not _stands_alone(code))


def statements(lines: list[Line], *, may_span_lines: bool) -> Iterator[list[Line]]:
    """Statements end at a period: several may share a line, and one may span lines."""
    pending: list[Line] = []
    is_closed, is_directive = True, False
    for line in lines:
        is_heading = line.aside and not prose.starts_as_code(line.code)
        is_alone = is_heading or (is_closed and _stands_alone(line.code))
        for piece in [line] if is_alone else _pieces(line):
            goes_on = is_directive and piece.code.lstrip().startswith("[")
            if is_heading or (is_closed and not goes_on):
                yield from [pending] if pending else []
                pending, is_directive = [], bool(_DIRECTIVE.match(piece.code))
            is_words = is_alone or (not pending and piece is not line and _stands_alone(piece.code))
            is_closed = _has_end(piece.code, is_directive) or is_words or not may_span_lines
            pending.append(piece)
    if pending:
        yield pending


def _has_end(code: str, is_directive: bool) -> bool:
    is_interval = code.endswith("..") and not code.endswith("...")
    return code.endswith((".", "]") if is_directive else ".") and not is_interval


def _pieces(line: Line) -> list[Line]:
    """The line, cut wherever a statement could end."""
    if line.code.find(".") in (-1, len(line.code) - 1) and "]" not in line.code:
        return [line]
    pieces = [found for found in _PIECE.finditer(line.code) if found[0].strip()]
    if pieces[0][0] == line.code:
        return [line]
    return [replace(line, code=found[0], column=found.start()) for found in pieces]
