"""What SMT-LIB adds to the nodes of first-order logic, and how a form is written."""

import re
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.logic.arithmetic import (
    ABSOLUTE,
    CHOICE,
    QUOTIENT,
    REMAINDER,
    DecimalNumeral,
    Find,
)
from nesy_reason.logic.connectives import Connective, Not, Quantified
from nesy_reason.logic.instances import Binding, substituted
from nesy_reason.logic.terms import Apply, Atom, N, Node, Var, rewrite, variables

BOOL, INT, REAL, STRING = "Bool", "Int", "Real", "String"
NUMBERS = (INT, REAL)
TRUE = Atom("⊤")
WORDS = {
    **{"∧": "and", "∨": "or", "⊕": "xor", "→": "=>", "↔": "=", "∀": "forall", "∃": "exists"},
    **{"=": "=", "<": "<", "≤": "<=", ">": ">", "≥": ">=", TRUE.predicate: "true"},
    **{"+": "+", "-": "-", "*": "*", "/": "/"},
    **{QUOTIENT: "div", REMAINDER: "mod", ABSOLUTE: "abs", CHOICE: "ite"},
}
"""Each operator's name in SMT-LIB."""

_SIMPLE_SYMBOL = re.compile(r"[^\W\d][\w.?!$-]*")


@dataclass(frozen=True)
class SortedQuantified(Quantified):
    sort: str


@dataclass(frozen=True)
class SortDeclaration(Node):
    name: str
    members: tuple[str, ...] = ()
    """If it has any, it has no others, and they all differ."""


@dataclass(frozen=True)
class Declaration(Node):
    name: str
    parameters: tuple[str, ...]
    result: str


@dataclass(frozen=True)
class Definition(Declaration):
    """`define-fun`. It states something, as an assertion does."""

    variables: tuple[Var, ...]
    body: Any


def inlined(body: N, binding: Binding) -> N:
    """`body` with terms for its free variables. A quantifier that would capture one is renamed."""
    taken = {*binding, *variables(tuple(binding.values()))}
    used = {*taken, *variables(body)}

    def renamed(node: Node) -> Node:
        if not isinstance(node, Quantified) or node.variable not in taken:
            return node
        fresh = node.variable
        while fresh in used:
            fresh = Var(f"{fresh.name}_")
        used.add(fresh)
        return replace(node, variable=fresh, body=substituted(node.body, {node.variable: fresh}))

    return substituted(rewrite(body, renamed), binding)


def spell(form: Any) -> str:
    """A declaration, a formula or a term."""
    match form:
        case SortDeclaration(name, ()):
            return _listed("declare-sort", symbol(name), "0")
        case SortDeclaration(name, members):
            constructors = _listed(*(_listed(symbol(member)) for member in members))
            return _listed("declare-datatype", symbol(name), constructors)
        case Definition(name, sorts, result, names, body):
            pairs = (_listed(spell(n), symbol(s)) for n, s in zip(names, sorts, strict=True))
            return _listed("define-fun", symbol(name), _listed(*pairs), symbol(result), spell(body))
        case Declaration(name, (), result):
            return _listed("declare-const", symbol(name), symbol(result))
        case Declaration(name, sorts, result):
            return _listed(
                "declare-fun", symbol(name), _listed(*map(symbol, sorts)), symbol(result)
            )
        case Find(args=terms):
            return _listed("get-value", _listed(*map(spell, terms)))
    return _expression(form)


def _expression(form: Any) -> str:
    match form:
        case Not(body):
            return "false" if body == TRUE else _listed("not", spell(body))
        case Connective(operator, parts):
            return _listed(WORDS[operator], *map(spell, parts))
        case SortedQuantified(quantifier, variable, body, sort):
            binding = _listed(_listed(spell(variable), symbol(sort)))
            return _listed(WORDS[quantifier], binding, spell(body))
        case Atom(name, args) | Apply(name, args):
            head = WORDS.get(name) or symbol(name)
            return _listed(head, *map(spell, args)) if args else head
        case Var(name):
            return symbol(name)
        case DecimalNumeral(number):
            return f"{number:f}" if number > 0 else f"(- {number.copy_abs():f})"
        case int():
            return str(form) if form >= 0 else f"(- {-form})"
    return form if is_text(form) else symbol(form)


def is_text(term: object) -> bool:
    return isinstance(term, str) and term.startswith('"')


def symbol(name: str) -> str:
    return name if _SIMPLE_SYMBOL.fullmatch(name) else f"|{name}|"


def _listed(*parts: str) -> str:
    return f"({' '.join(parts)})"
