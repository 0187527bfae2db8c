"""Rewrite a program for another language, or refuse and name what would change its meaning."""

import contextlib
from collections.abc import Iterator

from nesy_reason.errors import ConversionError
from nesy_reason.languages.base import Language, read
from nesy_reason.logic.program import AnyProgram, InexpressibleError


def convert_program(program: AnyProgram, source: Language, target: Language) -> AnyProgram:
    """The program in `target`, with the same meaning."""
    return program if source is target else transcribe(program, target, exactly=True)


def transcribe(program: AnyProgram, target: Language, *, exactly: bool = False) -> AnyProgram:
    """The same statements in `target`. Unless `exactly`, its logic may draw other conclusions."""
    with _refusing(target):
        adopted = target.adopt(as_kind(program, target, exactly=exactly))
    converted = target.assemble(list(adopted.premises), list(adopted.queries))
    check = read(target.render(converted), target)
    if check.program is None:
        raise ConversionError(f"{target.name} cannot express this: {check.diagnostics[0].message}")
    return converted


def as_kind(program: AnyProgram, target: Language, *, exactly: bool) -> AnyProgram:
    """The program as one of `target`'s kind, with its names as they are."""
    with _refusing(target):
        return program.converted(target.program_type, exactly=exactly)


@contextlib.contextmanager
def _refusing(target: Language) -> Iterator[None]:
    try:
        yield
    except InexpressibleError as construct:
        raise ConversionError(f"{target.name} cannot express {construct}.") from None
