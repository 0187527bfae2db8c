"""Build the forms of an answer set program as Lark parses it. A method is a rule of asp.lark."""

import re
from typing import Any

from nesy_reason.languages.reading.shapes import PlainNames
from nesy_reason.languages.reading.syntax import Builder, ParseError, whole_number
from nesy_reason.logic.asp import nodes, spell
from nesy_reason.logic.asp.nodes import Aggregate, Bound, Clause, Element, Naf
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var

_RELATIONS = {"==": "=", "<>": "!="}
_PREFIXED_NUMBER = ("0x", "0o", "0b")
_COMMA = object()
_ALWAYS = (nodes.Truth("#true"),)


def is_plain(part: Node) -> bool:
    """Whether it is an atom that every rule language has."""
    if not isinstance(part, Atom):
        return False
    return all(isinstance(arg, str | int | Var) and arg != nodes.ANONYMOUS for arg in part.args)


def _is_capitalised(name: str) -> bool:
    return name.lstrip("_'")[0].isupper()


def _relation(sign: str | None) -> str:
    return _RELATIONS.get(sign, str(sign)) if sign else "<="


def _pooled(rows: list[tuple[Term, ...]]) -> tuple[Term, ...]:
    if len(rows) == 1:
        return rows[0]
    return (Apply(nodes.POOL, tuple(Apply(nodes.TUPLE, row) for row in rows)),)


class AspBuilder(Builder):
    plain_names = PlainNames(
        text=re.compile(r"[\w\s(),:.-]*", re.ASCII), name=re.compile(r"\b(?!not\b)([a-z]\w*)")
    )

    # Statements

    def statement(self, parts: list[Any]) -> list[Node]:
        return [part for part in parts if part is not None]

    def clause(self, parts: list[Any]) -> list[Node]:
        written, body = parts[0], parts[1] if parts[1:] else ()
        head = tuple(part for part in written if part is not _COMMA)
        if len(head) == 1 and all(map(is_plain, (*head, *body))):
            return [Rule(head, body)]
        return [Clause(head, body, has_commas=len(head) < len(written))]

    bodiless = clause

    def constraint(self, parts: list[Any]) -> list[Node]:
        return [Clause((), parts[0] or ())]

    def const(self, parts: list[Any]) -> nodes.Const:
        name, value, mode = parts
        if mode not in (None, "default", "override"):
            raise ParseError("A #const is [default] or [override].", mode.start_pos)
        return nodes.Const(str(name), value, overrides=mode == "override")

    def weak_constraint(self, parts: list[Any]) -> nodes.WeakConstraint:
        body, cost = parts
        return nodes.WeakConstraint(body or (), cost)

    def optimisation(self, parts: list[Any]) -> nodes.Optimisation:
        function, *elements = parts
        return nodes.Optimisation(function.replace("ise", "ize"), tuple(elements))

    def preference(self, parts: list[Any]) -> Element:
        cost, conditions = parts
        return Element((cost,), conditions=conditions or ())

    def cost(self, parts: list[Any]) -> nodes.Cost:
        weight, priority, *terms = parts
        return nodes.Cost(weight, priority, tuple(terms))

    def edge(self, parts: list[Any]) -> nodes.Edge:
        return nodes.Edge(*parts)

    def ignored(self, _: list[Any]) -> None:
        return None

    def program(self, parts: list[Any]) -> None:
        if parts[0] != "base":
            raise ParseError(f"Only the part named base is ever run, and this one is {parts[0]}.")

    def loose_asked(self, parts: list[Any]) -> list[Any]:
        return parts[:1]

    # Literals

    def terms(self, parts: list[Any]) -> tuple[Any, ...]:
        return tuple(parts)

    head = body = terms

    def comma(self, _: list[Any]) -> object:
        return _COMMA

    def atom(self, parts: list[Any]) -> Atom:
        match term := parts[0]:
            case str() if not term.startswith('"'):
                return Atom(term)
            case Apply(sign, (inner,)) if sign == "-" or (sign == "~" and not self.strict):
                if (negated := self.atom([inner])).positive:
                    return negated.opposite
            case Apply(name, args) if name not in (*nodes.OPERATORS, nodes.TUPLE):
                return Atom(name, args)
        raise ParseError(f"{spell(term)} is not an atom.")

    asked = atom

    def truth(self, parts: list[Any]) -> nodes.Truth:
        return nodes.Truth(str(parts[0]))

    def naf(self, parts: list[Any]) -> Naf:
        (literal,) = parts
        if isinstance(literal, Naf) and isinstance(literal.literal, Naf):
            raise ParseError("not stands at most twice in a row.")
        return Naf(literal)

    def comparison(self, parts: list[Any]) -> nodes.Comparison:
        return nodes.Comparison.of(parts[::2], [_relation(sign) for sign in parts[1::2]])

    def condition(self, parts: list[Any]) -> tuple[Node, ...]:
        return tuple(parts) or _ALWAYS

    def conditional(self, parts: list[Any]) -> Element:
        literal, conditions = parts
        return Element((), literal, conditions or ())

    member = conditional

    # Aggregates

    def aggregate(self, parts: list[Any]) -> Aggregate:
        lower, function, *elements, upper = parts
        return Aggregate(str(function), tuple(elements), lower, upper)

    def set(self, parts: list[Any]) -> Aggregate:
        lower, *elements, upper = parts
        return Aggregate("", tuple(elements), lower, upper)

    def lower(self, parts: list[Any]) -> Bound:
        term, relation = parts
        return Bound(_relation(relation), term)

    def upper(self, parts: list[Any]) -> Bound:
        relation, term = parts
        return Bound(_relation(relation), term)

    def head_element(self, parts: list[Any]) -> Element:
        items, literal, conditions = parts
        return Element(items or (), literal, conditions or ())

    def body_element(self, parts: list[Any]) -> Element:
        items, conditions = parts
        return Element(items, conditions=conditions or ())

    def bare_condition(self, parts: list[Any]) -> Element:
        return Element(conditions=parts[0])

    # Terms

    def binary(self, parts: list[Any]) -> Apply:
        left, sign, right = parts
        return Apply(str(sign), (left, right))

    def plus(self, parts: list[Any]) -> str:
        return str(parts[0])

    times = plus

    def minus(self, parts: list[Any]) -> Term:
        (term,) = parts
        return -term if isinstance(term, int) else Apply("-", (term,))

    def loose_minus(self, parts: list[Any]) -> Term:
        self.atom(parts)  # these signs negate nothing else
        return Apply("-", tuple(parts))

    def complement(self, parts: list[Any]) -> Apply:
        return Apply("~", tuple(parts))

    def absolute(self, parts: list[Any]) -> Apply:
        return Apply("|", (self.group([(term,) for term in parts]),))

    def arguments(self, rows: list[Any]) -> tuple[Term, ...]:
        return _pooled([row or () for row in rows])

    def function(self, parts: list[Any]) -> Term:
        name, args = str(parts[0]), parts[1]
        if name == "not" or _is_capitalised(name):
            raise ParseError(f"{name} cannot name a predicate.")
        return Apply(name, args) if args else name

    def row(self, parts: list[Any]) -> tuple[Term, ...]:
        """What stands between brackets. `(a)` is `a`, and `(a,)` a tuple."""
        terms = tuple(part for part in parts if part is not _COMMA)
        is_single = len(parts) == len(terms) == 1
        return terms if is_single or terms[1:] else (Apply(nodes.TUPLE, terms),)

    def group(self, rows: list[Any]) -> Term:
        terms = _pooled(rows)
        return Apply(nodes.TUPLE, terms) if rows[1:] or terms[1:] else terms[0]

    def constant(self, parts: list[Any]) -> str | Var:
        name = str(parts[0])
        if name == "not":
            raise ParseError("not cannot name anything.")
        return Var(name) if _is_capitalised(name) else name

    def variable(self, parts: list[Any]) -> Var:
        return Var(str(parts[0]))

    def extreme(self, parts: list[Any]) -> nodes.Extreme:
        return nodes.Extreme("#inf" if parts[0].startswith("#inf") else "#sup")

    def number(self, parts: list[Any]) -> int:
        (digits,) = parts
        value = int(digits, 0) if digits.startswith(_PREFIXED_NUMBER) else whole_number(digits)
        if value > nodes.LARGEST:
            message = f"Clingo's integers end at {nodes.LARGEST}. Use smaller units, or quote it."
            raise ParseError(message, digits.start_pos, "integer-range")
        return value
