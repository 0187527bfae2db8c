"""Tell which language a text is in."""

import contextlib

from nesy_reason.core.limits import LimitError
from nesy_reason.core.problem import Problem
from nesy_reason.errors import UsageError
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.reading import layout


def recognise(text: str, *, strict: bool = False, problem: Problem | None = None) -> Reading | None:
    """The text as read by the language that it is plainly in, if there is one.

    That is a language in which it is valid, or else the one with most of its headers.
    """
    shown = {language: headers_shown(text, language, strict) for language in _usable()}
    readings = []
    for language in sorted(shown, key=lambda language: -len(shown[language])):
        reading = read(text, language, strict=strict, problem=problem)
        if reading.program and reading.program.premises:
            return reading
        readings.append(reading)
    best, second, *_ = readings
    is_plain = len(shown[best.language]) > max(len(shown[second.language]), 1)
    return best if is_plain else None


def headers_shown(text: str, language: Language, strict: bool) -> set[str]:
    """Those of the language's headers that the text has."""
    try:
        blocks = layout.blocks(text, language, strict)
    except LimitError:
        return set()
    return {part.section.header for block in blocks for part in block if part.section}


def _usable() -> list[Language]:
    """A plug-in that fails to load says so when it is asked for by name."""
    languages = []
    for name in dict.fromkeys([*LANGUAGES.built_in, *LANGUAGES.names()]):
        with contextlib.suppress(UsageError):
            languages.append(LANGUAGES.get(name))
    return languages
