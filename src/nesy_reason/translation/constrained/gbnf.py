"""GBNF, the notation in which llama.cpp takes a grammar: its one compiler, and its reader."""

import functools
import json
import re
from typing import Any, assert_never

import lark

from nesy_reason.errors import UsageError
from nesy_reason.translation.constrained.nodes import (
    Characters,
    Choice,
    Grammar,
    Node,
    Ref,
    Repeat,
    Series,
    Text,
    choice,
    series,
)

_SIGNS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}
_NOTATION = r"""
    choice: series ("|" series)*
    series: item*
    ?item: STRING -> text
        | CLASS -> characters
        | "." -> anything
        | NAME -> ref
        | "(" choice ")"
        | item TIMES -> repeat
    STRING: /"([^"\\]|\\.)*"/
    CLASS: /\[([^\]\\]|\\.)*\]/
    NAME: /[\w-]+/
    TIMES: /[?*+]|\{ *\d+ *(, *\d* *)?\}/
    %ignore /\s+|#[^\n]*/
"""


def compile_grammar(grammar: Grammar) -> str:
    return "".join(f"{name} ::= {_written(body)}\n" for name, body in grammar.items())


def _written(node: Node) -> str:
    match node:
        case Text(text):
            return json.dumps(text, ensure_ascii=False)
        case Characters(members):
            return f"[{members}]"
        case Ref(name):
            return name
        case Series(parts):
            return " ".join(_grouped(part, Choice) for part in parts)
        case Choice(parts):
            return " | ".join(map(_written, parts))
        case Repeat(part, least, most):
            times = f"{{{least},{'' if most is None else most}}}"
            return _grouped(part, Choice, Series, Repeat) + times
    assert_never(node)


def _grouped(node: Node, *looser: type) -> str:
    return f"({_written(node)})" if isinstance(node, looser) else _written(node)


def read_grammar(text: str) -> Grammar:
    """The rules that `compile_grammar` wrote."""
    rules = (line.split(" ::= ", 1) for line in text.split("\n") if line)
    return {name: read(body) for name, body in rules}


@functools.lru_cache(maxsize=1024)
def read(expression: str) -> Node:
    """The right-hand side of a rule, such as an entry of a language's `decoding` table."""
    try:
        return _node(_parser().parse(expression))
    except lark.UnexpectedInput as fault:
        raise UsageError(f"{expression!r} is not GBNF, at column {fault.column}.") from None


@functools.cache
def _parser() -> lark.Lark:
    return lark.Lark(_NOTATION, start="choice", parser="lalr")


def _node(tree: Any) -> Node:
    match tree.data, tree.children:
        case "choice", parts:
            return choice(map(_node, parts))
        case "series", parts:
            return series(*map(_node, parts))
        case "repeat", [part, times]:
            return Repeat(_node(part), *_bounds(times))
        case "text", [quoted]:
            return Text(_ESCAPE.sub(_unescaped, quoted[1:-1]))
        case "characters", [bracketed]:
            return Characters(bracketed[1:-1])
        case "anything", _:
            return Characters(r"\x00-\U0010FFFF")
        case _:
            return Ref(str(tree.children[0]))


def _bounds(times: str) -> tuple[int, int | None]:
    if times in _SIGNS:
        return _SIGNS[times]
    least, comma, most = times.strip("{ }").partition(",")
    if not comma:
        return int(least), int(least)
    return int(least), int(most) if most else None


def _unescaped(escape: re.Match[str]) -> str:
    letter, digits = escape[1][0], escape[1][1:]
    return chr(int(digits, 16)) if digits else _CONTROLS.get(letter, letter)
