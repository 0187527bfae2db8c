"""Derive a decoding grammar (GBNF) from a language's Lark grammar.

Only the strict forms are kept, each terminal has its first spelling, and the language's
`decoding` table supplies spacing and simple names.
"""

import functools
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from lark import Tree
from lark.load_grammar import load_grammar
from lark.utils import sre_parse  # type: ignore[attr-defined]

from nesy_reason.errors import UsageError
from nesy_reason.languages.base import Language

_CLASSES = {"CATEGORY_DIGIT": "0-9", "CATEGORY_WORD": "A-Za-z0-9_", "CATEGORY_SPACE": " "}
_NAME = re.compile(r'"(?:[^"\\]|\\.)*"|\[(?:[^\]\\]|\\.)*\]|([a-z][\w-]*)')


def quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


@functools.cache
def _definitions(grammar: str) -> dict[str, Any]:
    loaded, _ = load_grammar(grammar, "<grammar>", [], False)  # type: ignore[no-untyped-call]
    terminals = {str(name): tree for name, (tree, _) in loaded.term_defs}
    return terminals | {str(name): tree for name, _, tree, _ in loaded.rule_defs}


def derive(
    language: Language,
    root: str,
    overrides: Mapping[str, str | None] | None = None,
    *,
    prefix: str = "",
    given: Sequence[str] = (),
) -> str:
    """GBNF whose root is `root`, an expression over the Lark grammar's rule names.

    `prefix` goes before every name, so that two derivations can share one grammar; `given` lists
    the names that the other one defines.
    """
    deriver = _Deriver(_definitions(language.grammar), {**language.decoding, **(overrides or {})})
    rules = {"root": root}
    waiting = [root]
    while waiting:
        for name in _NAME.findall(waiting.pop()):
            if name and name not in rules and name not in given:
                rules[name] = deriver.rule(name)
                waiting.append(rules[name])
    text = "".join(f"{name} ::= {body}\n" for name, body in rules.items())
    return _NAME.sub(lambda found: prefix + found[0] if found[1] else found[0], text)


class _Deriver:
    def __init__(self, definitions: dict[str, Any], overrides: dict[str, str | None]) -> None:
        self.definitions, self.overrides = definitions, overrides

    def rule(self, gbnf_name: str) -> str:
        if body := self.overrides.get(gbnf_name):
            return body
        name = gbnf_name.replace("-", "_")
        name = name if name in self.definitions else f"_{name}"
        bodies = self._alternatives(self.definitions[name])
        # GBNF has no left recursion, so `a: b | a c` becomes `b (c)*`.
        tails = [b.removeprefix(f"{gbnf_name} ") for b in bodies if b.startswith(f"{gbnf_name} ")]
        heads = " | ".join(b for b in bodies if not b.startswith(f"{gbnf_name} "))
        return f"({heads}) ({' | '.join(tails)})*" if tails else heads

    def _alternatives(self, tree: Any) -> list[str]:
        return [body for body in map(self._convert, tree.children) if body is not None]

    def _left_out(self, name: str) -> bool:
        return name.startswith("loose_") or self.overrides.get(name, "") is None

    def _convert(self, node: Any) -> str | None:
        """GBNF for a node of the grammar, or `None` if it needs something that is left out."""
        if not isinstance(node, Tree):
            return self._symbol(node.name)
        parts: list[Any] = node.children
        match node.data:
            case "expansions":
                bodies = self._alternatives(node)
                return f"({' | '.join(bodies)})" if bodies else None
            case "alias":
                return None if self._left_out(parts[1].name) else self._convert(parts[0])
            case "expansion" | "value":
                pieces = [self._convert(part) for part in parts]
                return None if None in pieces else " ".join(filter(None, pieces)) or '""'
            case "expr" | "maybe" if len(parts) < 3:
                inner, repeat = self._convert(parts[0]), str(parts[1]) if parts[1:] else "?"
                return f"({inner}){repeat}" if inner else None if repeat == "+" else ""
            case "literal" if parts[0].type == "STRING":
                return self.overrides.get(parts[0], str(parts[0]).removesuffix("i"))
            case "literal":
                return _pattern(sre_parse.parse(parts[0][1 : parts[0].rindex("/")]))
        raise UsageError(f"Cannot derive a decoding grammar from Lark's {node.data} construct.")

    def _symbol(self, name: str) -> str | None:
        if self._left_out(name):
            return None
        if not name.isupper():
            return name.strip("_").replace("_", "-")
        if name in self.overrides:
            return f"({self.overrides[name]})"
        return f"({self._alternatives(self.definitions[name])[0]})"


def _pattern(items: Any) -> str:
    return " ".join(filter(None, (_piece(str(kind), value) for kind, value in items))) or '""'


def _piece(kind: str, value: Any) -> str:
    match kind:
        case "LITERAL":
            return quote(chr(value))
        case "IN":
            return f"[{''.join(_member(str(k), v) for k, v in value)}]"
        case "NOT_LITERAL":
            return f"[^{_member('LITERAL', value)}]"
        case "ANY":
            return r"[^\n]"
        case "BRANCH":
            return f"({' | '.join(map(_pattern, value[1]))})"
        case "SUBPATTERN":
            return f"({_pattern(value[3])})"
        case "MAX_REPEAT" | "MIN_REPEAT":
            return f"({_pattern(value[2])}){{{value[0]},{min(value[1], 40)}}}"
    return ""  # anchors and lookarounds match no text


def _member(kind: str, value: Any) -> str:
    if kind == "RANGE":
        return "-".join(_member("LITERAL", end) for end in value)
    if kind == "LITERAL":
        return chr(value) if chr(value).isalnum() else f"\\u{value:04x}"
    if kind == "NEGATE":
        return "^"
    if str(value) not in _CLASSES:
        raise UsageError(
            "A terminal uses \\W, \\D or \\S. Give its GBNF in the language's `decoding`."
        )
    return _CLASSES[str(value)]
