"""Parse one statement with a language's Lark grammar, and say what went wrong."""

import os
import threading
from pathlib import Path
from typing import Any, ClassVar

from lark import Lark, Transformer, UnexpectedCharacters, UnexpectedInput, UnexpectedToken

from nesy_reason.core import limits
from nesy_reason.languages.reading import shapes
from nesy_reason.logic.terms import depth

_PACKAGE = Path(__file__).parents[2]
GRAMMARS = next(p for p in (_PACKAGE / "grammars", _PACKAGE.parents[1] / "grammars") if p.is_dir())


class ParseError(Exception):
    def __init__(self, message: str, offset: int = 0, code: str = "syntax") -> None:
        super().__init__(message)
        self.message, self.offset, self.code = message, offset, code


class Builder(Transformer[Any, Any]):
    """Builds forms as Lark parses. `statement` and `query` each return a list of forms.

    A `loose_*` rule with no method of its own stands for a spelling, and gives `None`.
    """

    starts: ClassVar[tuple[str, ...]] = ("statement", "query")
    """The grammar's rules that a whole statement is parsed with."""
    plain_names: ClassVar[shapes.PlainNames | None] = None
    """Set it to have statements that differ only in their names parsed once."""

    def __init__(self, strict: bool) -> None:
        super().__init__(visit_tokens=False)
        self.strict = strict

    def __getattribute__(self, name: str) -> Any:
        if not name.startswith("loose_"):
            return super().__getattribute__(name)
        if self.strict:
            return _refuse_loose
        return super().__getattribute__(name) if hasattr(type(self), name) else _spelling

    def statement(self, parts: list[Any]) -> list[Any]:
        return [parts[0]]

    def query(self, parts: list[Any]) -> list[Any]:
        return [next(part for part in parts if part is not None)]


def _spelling(_: list[Any]) -> None:
    return None


def _refuse_loose(_: list[Any]) -> None:
    raise ParseError("This form is read only with reading='tolerant'.")


def whole_number(digits: str) -> int:
    if len(digits) > 100:
        raise ParseError("This number has over 100 digits.", code="integer-range")
    return int(digits)


_parsers: dict[tuple[str, type[Builder], bool], shapes.Parse] = {}
_building: dict[int, threading.Lock] = {}
"""By process, since a lock that is held at a fork stays held in the child."""


def parser(grammar: str, builder: type[Builder], strict: bool) -> shapes.Parse:
    """A function from (text, start rule) to forms. Threads that start together build it once."""
    if (key := (grammar, builder, strict)) not in _parsers:
        with _building.setdefault(os.getpid(), threading.Lock()):
            _parsers[key] = _parsers.get(key) or _build(*key)
    return _parsers[key]


def _build(grammar: str, builder: type[Builder], strict: bool) -> shapes.Parse:
    lark = Lark(grammar, parser="lalr", start=[*builder.starts], transformer=builder(strict))

    def parse(text: str, start: str) -> Any:
        try:
            forms: tuple[Any, ...] = tuple(lark.parse(text, start=start))  # type: ignore[arg-type]
        except UnexpectedInput as problem:
            raise _described(problem, text) from None
        except RecursionError:
            raise limits.NESTING.passed() from None
        if len(text) > 100:
            limits.NESTING.enforce(depth(forms))
        return forms

    return shapes.by_shape(parse, builder.plain_names, ParseError) if builder.plain_names else parse


def _described(problem: UnexpectedInput, text: str) -> ParseError:
    if isinstance(problem, UnexpectedCharacters):
        return ParseError(f"Unexpected {problem.char!r}.", problem.pos_in_stream or 0)
    if isinstance(problem, UnexpectedToken) and problem.token.type != "$END":
        return ParseError(f"Unexpected {problem.token[:40]!r}.", problem.token.start_pos or 0)
    return ParseError("The statement ends too early.", len(text))
