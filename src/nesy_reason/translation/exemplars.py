"""Worked examples for the model: written once, rendered into any language and context level."""

import functools
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nesy_reason.errors import ConversionError, UsageError
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.conversion import transcribe
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.program import AnyProgram, Statement

ASSUMED = "assumed: "


@dataclass(frozen=True)
class Exemplar:
    """Sentences paired with their code in `language`.

    `question` pairs the statement with its query. For a puzzle its code is empty, and `options`
    pairs each option with its test. A declaration that translates no sentence has "" as its own,
    and may carry a comment in its code. A sentence that needs no line has "" as its code. A
    bridging premise has "assumed: " before its sentence, which the model is then not given.
    """

    premises: Sequence[tuple[str, str]]
    question: tuple[str, str]
    language: str | Language = "fol"
    options: Sequence[tuple[str, str]] = ()
    legend: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name in ("premises", "options"):
            object.__setattr__(self, name, tuple(map(_pair, getattr(self, name))))
        object.__setattr__(self, "question", _pair(self.question))
        object.__setattr__(self, "legend", tuple(self.legend))

    @property
    def sentences(self) -> list[str]:
        """The problem's text, without what is assumed or stands in the question."""
        said = dict.fromkeys(sentence for sentence, _ in self.premises)
        return [s for s in said if s and s != self.question[0] and not s.startswith(ASSUMED)]

    def without_assumptions(self) -> "Exemplar":
        """With each bridging premise stated in the text."""
        stated = [(sentence.removeprefix(ASSUMED), code) for sentence, code in self.premises]
        return replace(self, premises=stated)

    def program(self) -> AnyProgram:
        """Its program, with each statement's sentence as the comment."""
        language = LANGUAGES.get(self.language)

        def parsed(pairs: Sequence[tuple[str, str]], role: str) -> list[Statement[Any]]:
            statements = []
            for sentence, code in pairs:
                try:
                    forms = language.parse_snippet(code, role)
                except ParseError as problem:
                    message = f"The exemplar line {code!r} is not {language.name}. {problem}"
                    raise UsageError(message) from None
                comment = sentence or language.split_comment(code)[1]
                statements += [Statement(form, comment=comment) for form in forms]
            return statements

        queries = parsed(self.options or [self.question], "query")
        program = language.assemble(parsed(self.premises, "premises"), queries)
        for fault in language.faults(program):
            if fault.severity == "error":
                raise UsageError(f"An exemplar's program is invalid: {fault.message}")
        return program


def _pair(given: Any) -> tuple[str, str]:
    if (
        isinstance(given, list | tuple)
        and len(given) == 2
        and all(isinstance(x, str) for x in given)
    ):
        return given[0], given[1]
    raise UsageError(f"An exemplar is made of (sentence, code) pairs; got {given!r}.")


def parse_exemplars(text: str) -> tuple[Exemplar, ...]:
    """Exemplars from TOML: one `[[exemplar]]` table each, with the fields of `Exemplar`."""
    try:
        return tuple(Exemplar(**table) for table in tomllib.loads(text)["exemplar"])
    except (tomllib.TOMLDecodeError, KeyError, TypeError) as problem:
        raise UsageError(
            f"Expected [[exemplar]] tables with premises and question: {problem}"
        ) from None


@functools.cache
def built_in(language: Language) -> tuple[Exemplar, ...]:
    """The built-in exemplars that `language` can express."""
    usable = []
    for exemplar in parse_exemplars(Path(__file__).with_name("exemplars.toml").read_text("utf-8")):
        try:
            rendered(exemplar, language, numbered=False)
        except ConversionError:
            continue
        usable.append(exemplar)
    return tuple(usable)


@functools.lru_cache(maxsize=256)
def rendered(exemplar: Exemplar, language: Language, numbered: bool) -> AnyProgram:
    program = exemplar.program()
    if LANGUAGES.get(exemplar.language) is not language:
        program = transcribe(program, language)
    return program.numbered(language.predicate_name) if numbered else program
