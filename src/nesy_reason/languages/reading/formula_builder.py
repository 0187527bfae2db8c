"""Build first-order formulas and their terms as Lark parses them."""

import datetime
import itertools
import re
from decimal import Decimal
from typing import Any

from nesy_reason.languages.reading.scopes import Bracketed
from nesy_reason.languages.reading.syntax import Builder, ParseError, whole_number
from nesy_reason.logic.arithmetic import (
    EQUALS,
    RELATIONS,
    Date,
    DecimalNumeral,
    Find,
    has_arithmetic,
    numeral,
)
from nesy_reason.logic.formulas import Connective, Formula, Not, Quantified, joined
from nesy_reason.logic.terms import Apply, Atom, Term, Var

_NUMERAL = re.compile(r"(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
"""Digits that start with a 0, such as 007, are a code and stay a name."""
_SIGNS = {"<=": "≤", "⩽": "≤", ">=": "≥", "⩾": "≥", "==": EQUALS, "×": "*", "·": "*", "÷": "/"}


class FormulaBuilder(Builder):
    def iff(self, parts: list[Any]) -> Any:
        formula = parts[0]
        for part in parts[1:]:
            formula = Connective("↔", (formula, part))
        return formula

    def implies(self, parts: list[Any]) -> Formula:
        return joined("→", tuple(parts))

    def either(self, parts: list[Any]) -> Formula:
        run = [parts[0]]
        for operator, part in zip(parts[1::2], parts[2::2], strict=True):
            is_or = operator.type == "OR"
            run = [*run, part] if is_or else [Connective("⊕", (joined("∨", tuple(run)), part))]
        return joined("∨", tuple(run))

    def both(self, parts: list[Any]) -> Formula:
        return joined("∧", tuple(parts))

    def negation(self, parts: list[Any]) -> Not:
        return Not(parts[0])

    loose_not = negation

    def dashed(self, parts: list[Any]) -> Not:
        formula = parts[1]
        is_comparison = isinstance(formula, Atom) and formula.predicate in RELATIONS
        if isinstance(formula, Connective) or (is_comparison and has_arithmetic(formula)):
            raise ParseError(
                "This - could mean 'not' or 'minus'. Write ¬(a < b), or 0 - a < b.",
                code="ambiguous-dash",
            )
        return Not(formula)

    def quantified(self, parts: list[Any]) -> Any:
        prefix, formula = parts
        names = re.findall(r"\w+", prefix)[0 if prefix[0] in "∀∃" else 1 :]
        for name in reversed(names):
            formula = Quantified("∀" if prefix[0].lower() in "∀af" else "∃", Var(name), formula)
        return formula

    def group(self, parts: list[Any]) -> Bracketed:
        return Bracketed(parts[0])

    loose_group = group

    def atom(self, parts: list[Any]) -> Atom:
        return Atom(str(parts[0]), tuple(parts[1:]))

    def equation(self, parts: list[Any]) -> Formula:
        """`a < b ≤ c` says both `a < b` and `b ≤ c`."""
        sides, signs = parts[::2], parts[1::2]
        if set(sides) & {"True", "False", "true", "false"}:
            raise ParseError("Write P(a) or ¬P(a); a formula is not equal to True or False.")
        return joined("∧", tuple(map(_comparison, signs, itertools.pairwise(sides))))

    def find(self, parts: list[Any]) -> Find:
        return Find(args=tuple(parts))

    def term(self, parts: list[Any]) -> Term:
        return _term(str(parts[0]), tuple(parts[1:]))

    side = term

    def calculated(self, parts: list[Any]) -> Any:
        if isinstance(parts[0], Apply) and parts[0].name == "-" and len(parts[0].args) == 1:
            raise ParseError("A formula cannot be an argument. For minus a, write 0 - a.")
        return parts[0]

    def addition(self, parts: list[Any]) -> Apply:
        left, sign, right = parts
        return Apply(_SIGNS.get(sign, str(sign)), (left, right))

    multiplication = addition

    def negative(self, parts: list[Any]) -> Term:
        return negated(parts[1])

    def bracketed(self, parts: list[Any]) -> Any:
        """Until an operator follows, `(a)` cannot be told from a formula in brackets."""
        inner = parts[0]
        while isinstance(inner, Bracketed):
            inner = inner.body
        if isinstance(inner, Atom) and inner.predicate not in RELATIONS:
            return _term(inner.predicate, inner.args)
        if isinstance(parts[0], Bracketed):
            raise ParseError("A formula cannot stand for a thing or a number.")
        return inner

    def loose_words(self, parts: list[Any]) -> str:
        return "_".join(parts)

    def loose_quoted(self, parts: list[Any]) -> str:
        text = parts[0][1:-1]
        return str(parts[0]) if '"' in text else f'"{text}"'


def negated(term: Term) -> Term:
    if isinstance(term, DecimalNumeral):
        return DecimalNumeral(term.value.copy_negate())
    return -term if isinstance(term, int) else Apply("-", (term,))


def _comparison(sign: Any, sides: tuple[Term, Term]) -> Formula:
    if sign.type == "UNEQUAL":
        return Not(Atom(EQUALS, sides))
    return Atom(_SIGNS.get(sign, str(sign)), sides)


def _term(name: str, args: tuple[Term, ...]) -> Term:
    if name == "date" and len(args) == 3 and all(str(arg).isdecimal() for arg in args):
        return _date(*(whole_number(str(arg)) for arg in args))
    return Apply(name, args) if args else constant(name)


def constant(name: str) -> Term:
    """The numeral that a name spells, or else the name."""
    if not _NUMERAL.fullmatch(name):
        return name
    whole_number(name.replace(".", ""))  # refuses one of absurd length
    return numeral(Decimal(name))


def _date(year: int, month: int, day: int) -> Date:
    try:
        return Date(datetime.date(year, month, day))
    except (ValueError, OverflowError):
        message = f"There is no date({year}, {month}, {day}). Write date(year, month, day)."
        raise ParseError(message, code="bad-date") from None
