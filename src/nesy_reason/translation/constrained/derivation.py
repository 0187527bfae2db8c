"""Derive a decoding grammar from a language's Lark grammar.

Only the strict forms are kept, each terminal has its first spelling, and the language's
`decoding` table supplies spacing and simple names.
"""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lark import Tree
from lark.load_grammar import load_grammar
from lark.utils import sre_parse  # type: ignore[attr-defined]

from nesy_reason.errors import UsageError
from nesy_reason.languages import Language
from nesy_reason.translation.constrained import gbnf
from nesy_reason.translation.constrained.nodes import (
    EMPTY,
    ROOT,
    Characters,
    Grammar,
    Node,
    Ref,
    Repeat,
    Series,
    Text,
    choice,
    leaves,
    optional,
    series,
)

Overrides = Mapping[str, Node | None]
"""What to decode in place of a rule, a terminal or a "literal". `None` leaves it out."""

_LONGEST_RUN = 40  # of one pattern's repeats, so that a name must end
_CATEGORIES = {"CATEGORY_DIGIT": "0-9", "CATEGORY_WORD": "A-Za-z0-9_", "CATEGORY_SPACE": " "}


def derive(language: Language, root: Node, overrides: Overrides | None = None) -> Grammar:
    """A grammar for `root`, which may refer to the Lark grammar's rules and to `overrides`."""
    table = {name: gbnf.read(text) if text else None for name, text in language.decoding.items()}
    deriver = _Deriver(_definitions(language.grammar), {**table, **(overrides or {})})
    grammar, waiting = {ROOT: root}, [root]
    while waiting:
        for leaf in leaves(waiting.pop()):
            if isinstance(leaf, Ref) and leaf.name not in grammar:
                grammar[leaf.name] = deriver.rule(leaf.name)
                waiting.append(grammar[leaf.name])
    return grammar


def defines(language: Language, *rules: str) -> bool:
    """Whether the language's Lark grammar has rules of these names."""
    return set(rules) <= _definitions(language.grammar).keys()


@functools.cache
def _definitions(grammar: str) -> dict[str, Any]:
    loaded, _ = load_grammar(grammar, "<grammar>", [], False)  # type: ignore[no-untyped-call]
    terminals = {str(name): tree for name, (tree, _) in loaded.term_defs}
    return terminals | {str(name): tree for name, _, tree, _ in loaded.rule_defs}


@dataclass(frozen=True)
class _Deriver:
    definitions: dict[str, Any]
    overrides: Overrides

    def rule(self, name: str) -> Node:
        if override := self.overrides.get(name):
            return override
        lark_name = name.replace("-", "_")
        definition = self.definitions.get(lark_name) or self.definitions[f"_{lark_name}"]
        return _without_left_recursion(name, self._alternatives(definition) or [EMPTY])

    def _alternatives(self, tree: Any) -> list[Node]:
        return [node for node in map(self._convert, tree.children) if node]

    def _is_left_out(self, name: str) -> bool:
        return name.startswith("loose_") or (name in self.overrides and not self.overrides[name])

    def _convert(self, tree: Any) -> Node | None:
        """A part of the Lark grammar, or `None` if it needs something that is left out."""
        if not isinstance(tree, Tree):
            return self._symbol(tree.name)
        parts: list[Any] = tree.children
        match tree.data, parts:
            case "expansions", _:
                alternatives = self._alternatives(tree)
                return choice(alternatives) if alternatives else None
            case "alias", [body, alias]:
                return None if self._is_left_out(alias.name) else self._convert(body)
            case "expansion" | "value", _:
                nodes = self._alternatives(tree)
                return series(*nodes) if len(nodes) == len(parts) else None
            case "maybe", [body]:
                return self._repeated(body, "?")
            case "expr", [body, sign]:
                return self._repeated(body, sign)
            case "literal", [token] if token.type == "STRING":
                return self.overrides.get(token, gbnf.read(token.removesuffix("i")))
            case "literal", [token]:
                return _pattern(sre_parse.parse(token[1 : token.rindex("/")]))
        raise UsageError(f"Cannot derive a decoding grammar from Lark's {tree.data} construct.")

    def _repeated(self, tree: Any, sign: str) -> Node | None:
        node, least = self._convert(tree), int(sign == "+")
        if node is None:
            return None if least else EMPTY
        return optional(node) if sign == "?" else Repeat(node, least)

    def _symbol(self, name: str) -> Node | None:
        if self._is_left_out(name):
            return None
        if not name.isupper():
            return Ref(name.strip("_").replace("_", "-"))
        return self.overrides.get(name) or self._alternatives(self.definitions[name])[0]


def _without_left_recursion(name: str, alternatives: list[Node]) -> Node:
    """GBNF has none, so `a: b | a c` becomes `b c*`."""
    heads, tails = [], []
    for node in alternatives:
        if isinstance(node, Series) and node.parts[0] == Ref(name):
            tails.append(series(*node.parts[1:]))
        else:
            heads.append(node)
    return series(choice(heads), Repeat(choice(tails))) if tails else choice(heads)


def _pattern(items: Any) -> Node:
    """A regular expression, as Python parses it."""
    return series(*(_piece(str(kind), value) for kind, value in items))


def _piece(kind: str, value: Any) -> Node:
    match kind:
        case "LITERAL":
            return Text(chr(value))
        case "IN":
            return Characters("".join(_member(str(each), member) for each, member in value))
        case "NOT_LITERAL":
            return Characters("^" + _member("LITERAL", value))
        case "ANY":
            return Characters(r"^\n")
        case "BRANCH":
            return choice(map(_pattern, value[-1]))
        case "SUBPATTERN":
            return _pattern(value[-1])
        case "MAX_REPEAT" | "MIN_REPEAT":
            least, most, items = value
            return Repeat(_pattern(items), least, min(most, _LONGEST_RUN))
    return EMPTY  # anchors and lookarounds match no text


def _member(kind: str, value: Any) -> str:
    if kind == "RANGE":
        return "-".join(_member("LITERAL", end) for end in value)
    if kind == "LITERAL":
        return chr(value) if chr(value).isalnum() else f"\\u{value:04x}"
    if kind == "NEGATE":
        return "^"
    if str(value) not in _CATEGORIES:
        raise UsageError(
            "A terminal uses \\W, \\D or \\S. Give its GBNF in the language's `decoding`."
        )
    return _CATEGORIES[str(value)]
