"""Build the forms of an SMT-LIB statement.

One syntax serves for formulas and for terms. So Lark's parse is kept until a whole statement has
been read, and each expression then becomes what its place calls for.
"""

import functools
import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from lark import Token, Tree

from nesy_reason.core import limits
from nesy_reason.languages.reading.formula_builder import negated
from nesy_reason.languages.reading.syntax import Builder, ParseError, whole_number
from nesy_reason.logic.arithmetic import ABSOLUTE, CHOICE, EQUALS, RELATIONS, Find, numeral
from nesy_reason.logic.connectives import Connective, Not, Quantified
from nesy_reason.logic.formulas import joined
from nesy_reason.logic.smtlib.nodes import (
    BOOL,
    TRUE,
    WORDS,
    Declaration,
    Definition,
    SortDeclaration,
    SortedQuantified,
    inlined,
    is_text,
)
from nesy_reason.logic.terms import Apply, Atom, Node, Var, find

_OPERATORS = {word: sign for sign, word in WORDS.items() if sign not in ("↔", TRUE.predicate)}
_FIXED_ARITIES = {"not": 1, "to_real": 1, "abs": 1, "ite": 3, "mod": 2}
_ANY_ARITY = ("and", "or", "+", "-", "*")
_TRUTHS = {"true": TRUE, "false": Not(TRUE)}

Bound = Mapping[str, Any]
"""What each name that a quantifier, a definition or a `let` binds stands for."""


@dataclass(frozen=True)
class Named(Node):
    """`(! formula :named name)`, until the name has become the statement's comment."""

    formula: Any
    name: str


class SmtBuilder(Builder):
    def statement(self, parts: list[Any]) -> list[Any]:
        return [form for part in parts for form in (part if isinstance(part, list) else [part])]

    def query(self, parts: list[Any]) -> list[Any]:
        return [parts[0] if isinstance(parts[0], Find) else self.assertion(parts)]

    def get_value(self, parts: list[Any]) -> Find:
        return Find(args=tuple(_term(part, {}) for part in parts))

    def assertion(self, parts: list[Any]) -> Any:
        parse = parts[0]
        if isinstance(parse, Tree) and parse.data == "named":
            return Named(_formula(parse.children[0], {}), _name(parse.children[1]))
        return _formula(parse, {})

    def declare_sort(self, parts: list[Any]) -> SortDeclaration:
        return SortDeclaration(_name(parts[0]))

    def members(self, parts: list[Any]) -> tuple[str, ...]:
        return tuple(map(_name, parts))

    def declare_datatype(self, parts: list[Any]) -> SortDeclaration:
        return SortDeclaration(_name(parts[0]), parts[1])

    def sort_name(self, parts: list[Any]) -> str:
        return _name(parts[0])

    def declare_datatypes(self, parts: list[Any]) -> list[SortDeclaration]:
        names = [part for part in parts if isinstance(part, str)]
        if 2 * len(names) != len(parts):
            raise ParseError("Give one list of members for each datatype.")
        return list(map(SortDeclaration, names, parts[len(names) :]))

    def loose_datatypes(self, parts: list[Any]) -> list[SortDeclaration]:
        """Z3's older form, in which each list starts with the name of its sort."""
        return [SortDeclaration(name, tuple(members)) for name, *members in parts]

    def declare_fun(self, parts: list[Any]) -> Declaration:
        name, *parameters, result = map(_name, parts)
        return Declaration(name, tuple(parameters), result)

    declare_const = declare_fun

    def parameter(self, parts: list[Any]) -> tuple[str, str]:
        return _name(parts[0]), _name(parts[1])

    def parameters(self, parts: list[Any]) -> dict[str, str]:
        if len(dict(parts)) < len(parts):
            raise ParseError("Two variables here have one name.")
        return dict(parts)

    def define_fun(self, parts: list[Any]) -> Definition:
        name, sorts, result, parse = parts
        bound = {variable: Var(variable) for variable in sorts}
        body = (_formula if result == BOOL else _term)(parse, bound)
        variables = tuple(bound.values())
        return Definition(_name(name), tuple(sorts.values()), _name(result), variables, body)

    def define_const(self, parts: list[Any]) -> Definition:
        return self.define_fun([parts[0], {}, *parts[1:]])


def _name(token: Any) -> str:
    return str(token).strip("|")


def _formula(parse: Any, bound: Bound) -> Any:
    return as_formula(_term(parse, bound))


def as_formula(term: Any) -> Any:
    """A term of the sort Bool as a formula. Of any other, a formula that is ill-sorted."""
    match term:
        case Atom() | Not() | Connective() | Quantified():
            return term
        case Apply(name, (condition, then, otherwise)) if name == CHOICE:
            given = as_formula(condition)
            cases = ((given, as_formula(then)), (Not(given), as_formula(otherwise)))
            return Connective("∧", tuple(Connective("→", case) for case in cases))
        case Apply(name, args) if name not in WORDS:
            return Atom(name, args)
        case str() if not is_text(term):
            return Atom(term)
    return Atom(EQUALS, (term, TRUE))


def _term(parse: Any, bound: Bound) -> Any:
    if isinstance(parse, Token):
        return _leaf(parse, bound)
    *heads, last = parse.children
    match parse.data:
        case "named":
            return _term(heads[0], bound)
        case "forall" | "exists":
            formula = _formula(last, {**bound, **{name: Var(name) for name in heads[0]}})
            for name, sort in reversed(heads[0].items()):
                formula = SortedQuantified(_OPERATORS[parse.data], Var(name), formula, sort)
            return formula
        case "let":
            pairs = (binding.children for binding in heads)
            values = {Var(_name(name)): _term(value, bound) for name, value in pairs}
            body = inlined(_term(last, {**bound, **{v.name: v for v in values}}), values)
            limits.STATEMENT.enforce(sum(1 for _ in find(body, Node)))
            return body
    head, *args = parse.children
    return _application(_name(head), [_term(arg, bound) for arg in args])


def _leaf(token: Token, bound: Bound) -> Any:
    if token.type == "NUMERAL":
        whole_number(token.replace(".", ""))  # refuses one of absurd length
        return numeral(Decimal(str(token)))
    name = _name(token)
    return bound.get(name, _TRUTHS.get(name, name))


def _application(word: str, args: list[Any]) -> Any:
    sign = _OPERATORS.get(word)
    least = 2 if word == "distinct" or (sign and word not in _ANY_ARITY) else 1
    if len(args) != _FIXED_ARITIES.get(word, max(least, len(args))):
        raise ParseError(f"{word} cannot take {len(args)} arguments.")
    if word == "not":
        return Not(as_formula(args[0]))
    if word == "to_real":
        return args[0]
    if word == "distinct":
        return joined("∧", tuple(Not(_equal(*pair)) for pair in itertools.combinations(args, 2)))
    if sign is None:
        return Apply(word, tuple(args))
    if sign in RELATIONS:
        pairs = itertools.pairwise(args)
        return joined("∧", tuple(_equal(*p) if sign == EQUALS else Atom(sign, p) for p in pairs))
    if sign in "∧∨⊕→":
        return _connected(sign, list(map(as_formula, args)))
    if sign in (CHOICE, ABSOLUTE):
        return Apply(sign, (as_formula(args[0]) if sign == CHOICE else args[0], *args[1:]))
    if sign == "-" and len(args) == 1:
        return negated(args[0])
    return functools.reduce(lambda left, right: Apply(sign, (left, right)), args)


def _connected(sign: str, parts: list[Any]) -> Any:
    if sign == "→":
        return functools.reduce(lambda then, given: Connective(sign, (given, then)), parts[::-1])
    if sign == "⊕":
        return functools.reduce(lambda left, right: Connective(sign, (left, right)), parts)
    return joined(sign, tuple(parts))


def _equal(left: Any, right: Any) -> Any:
    """Between formulas, = is "if and only if"."""
    for side, other in ((right, left), (left, right)):
        if side in _TRUTHS.values():
            return as_formula(other) if side == TRUE else Not(as_formula(other))
    if any(isinstance(side, Atom | Not | Connective | Quantified) for side in (left, right)):
        return Connective("↔", (as_formula(left), as_formula(right)))
    return Atom(EQUALS, (left, right))
