"""Add statements to a theory's text."""

from collections.abc import Sequence
from typing import Any

from nesy_reason.core.problem import Problem
from nesy_reason.languages.base import Reading
from nesy_reason.languages.reading import layout
from nesy_reason.logic.program import Statement

NOTHING_ASKED = Problem("", (), "")


def with_statements(reading: Reading, statements: Sequence[Statement[Any]]) -> str:
    """New lines go at the end, so that the user's own layout and remarks stay."""
    language, lines = reading.language, _lines_kept(reading, statements)
    added = language.assemble(list(statements), [])
    headers = [section.header for section in language.sections]
    current = next((line for line in reversed(lines) if line in headers), None)
    for section in (each for each in language.sections if each.role == "premises"):
        if new := language.section_lines(section, added, comments=True):
            lines += new if section.header == current else [section.header, *new]
            current = section.header
    return "\n".join(lines) + "\n"


def _lines_kept(reading: Reading, statements: Sequence[Statement[Any]]) -> list[str]:
    premises = reading.program.premises if reading.program else ()
    lines = layout.split_lines(reading.text.rstrip()) if premises else []
    if not reading.language.has_declarations:
        return lines
    superseded = {
        number
        for old in premises
        if any(reading.language.supersedes(new.form, old.form) for new in statements)
        for number in range(old.line, old.span.end_line + 1)
    }
    return [line for number, line in enumerate(lines, 1) if number not in superseded]
