"""Lines of any program in plain words, with no model."""

from collections.abc import Iterable, Sequence
from typing import Any

from nesy_reason.english.saying.glossary import Glossary
from nesy_reason.languages.base import Language
from nesy_reason.languages.reading import layout
from nesy_reason.logic.program import AnyProgram, InexpressibleError, Statement


def in_words(
    program: AnyProgram,
    language: Language,
    statements: Iterable[Statement[Any]] | None = None,
    *,
    sentences: Sequence[str] = (),
    text: str = "",
) -> list[str]:
    """One sentence for each of `statements`, or of the program's. What has no words keeps its code.

    The words come from the code and its declarations, never from a line's comment. `sentences`,
    which the program translates, only show how a name is spelled and whether it is a noun or a
    verb. `text` is the program as it was written, for its legend.
    """
    speak = program.speaker(Glossary(sentences, _legend(text, language)))

    def said(form: Any) -> str:
        try:
            return speak(form).sentence if speak else language.format(form)
        except InexpressibleError:
            return language.format(form)

    return [said(each.form) for each in (program.statements if statements is None else statements)]


def _legend(text: str, language: Language) -> list[str]:
    parts = (part for block in layout.blocks(text, language, strict=False) for part in block)
    return [line.code for part in parts if part.role == "legend" for line in part.lines]
