"""Build the forms of a typed program as Lark parses them."""

from typing import Any

from nesy_reason.languages.reading.syntax import Builder, ParseError, whole_number
from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import nodes as n

Lead = tuple[str | None, tuple[str, ...]]
"""A rule's label, and the labels that it overrides."""


class TypedBuilder(Builder):
    starts = ("declaration", "rule", "fact", "query")

    def open_type(self, parts: list[Any]) -> list[Node]:
        return [n.TypeDeclaration(str(parts[0]), None)]

    def closed_type(self, parts: list[Any]) -> list[Node]:
        return [n.TypeDeclaration(str(parts[0]), parts[1])]

    def symbol(self, parts: list[Any]) -> list[Node]:
        return [n.SymbolDeclaration(str(parts[0]), parts[1] or (), str(parts[2]))]

    def parameters(self, parts: list[Any]) -> tuple[str, ...]:
        return tuple(map(str, parts))

    overrides = parameters

    def loose_named_parameter(self, parts: list[Any]) -> Any:
        return parts[1]

    def listed(self, parts: list[Any]) -> tuple[Any, ...]:
        return tuple(parts)

    def range(self, parts: list[Any]) -> Node:
        return n.Range(*parts)

    def name(self, parts: list[Any]) -> Node:
        return n.Name(str(parts[0]))

    def text(self, parts: list[Any]) -> Node:
        return n.Text(parts[0][1:-1])

    def numeral(self, parts: list[Any]) -> n.Number:
        whole_number(parts[0].replace(".", ""))  # refuses one of absurd length
        return n.Number(str(parts[0]))

    def negative_numeral(self, parts: list[Any]) -> Node:
        return self.minus([self.numeral(parts)])

    def plain_rule(self, parts: list[Any]) -> list[Node]:
        lead, head, condition = parts
        return [n.Rule(head, condition, *(lead or ()))]

    def default_rule(self, parts: list[Any]) -> list[Node]:
        return [n.Rule(parts[0], parts[1], is_default=True)]

    def requirement(self, parts: list[Any]) -> list[Node]:
        return [n.Requirement(parts[0])]

    def lead(self, parts: list[Any]) -> Lead:
        return str(parts[0]), parts[1] or ()

    def unlabelled(self, parts: list[Any]) -> Lead:
        return None, parts[0]

    def subject(self, parts: list[Any]) -> tuple[str, tuple[Any, ...]]:
        return str(parts[0]), tuple(parts[1:])

    def valued(self, parts: list[Any]) -> Node:
        (symbol, args), value = parts
        return n.Head(symbol, args, value)

    def loose_equated(self, parts: list[Any]) -> Node:
        if isinstance(parts[1], n.Logic | n.Comparison | n.Among):  # `a == 1 and b == 2`
            raise ParseError("A rule's head has =, not ==.")
        return self.valued(parts)

    def affirmed(self, parts: list[Any]) -> Node:
        return n.Head(*parts[0])

    def denied(self, parts: list[Any]) -> Node:
        symbol, args = parts[0]
        return n.Head(symbol, args, is_negated=True)

    def condition(self, parts: list[Any]) -> Any:
        return parts[0]

    def listing(self, parts: list[Any]) -> list[Node]:
        return [n.Listing(str(parts[0]), () if parts[1] == (n.Name("none"),) else parts[1])]

    def stated(self, parts: list[Any]) -> list[Node]:
        return [n.Fact(parts[0])]

    def claim(self, parts: list[Any]) -> Node:
        return n.Query("", (parts[0],))

    def request(self, parts: list[Any]) -> Node:
        return n.Query(parts[0], tuple(parts[1:]))

    def option(self, parts: list[Any]) -> Node:
        letter, _, verb = parts[0].lstrip("(").partition(")")
        return n.Query(verb.strip(), (parts[1],), letter)

    def asking(self, parts: list[Any]) -> str:
        return str(parts[0])

    seeking = plus = times = asking

    def conditional(self, parts: list[Any]) -> Node:
        return n.Conditional(*parts)

    def disjunction(self, parts: list[Any]) -> Node:
        return n.Logic("or", tuple(parts))

    def conjunction(self, parts: list[Any]) -> Node:
        return n.Logic("and", tuple(parts))

    def negated(self, parts: list[Any]) -> Node:
        return n.Not(parts[0])

    def comparison(self, parts: list[Any]) -> Node:
        return n.Comparison(tuple(parts[::2]), tuple(map(str, parts[1::2])))

    def among(self, parts: list[Any]) -> Node:
        return n.Among(parts[0], parts[1])

    def not_among(self, parts: list[Any]) -> Node:
        return n.Among(parts[0], parts[1], is_negated=True)

    def sum(self, parts: list[Any]) -> Node:
        return n.Arithmetic(tuple(parts[::2]), tuple(parts[1::2]))

    product = sum

    def minus(self, parts: list[Any]) -> Node:
        (operand,) = parts
        is_numeral = isinstance(operand, n.Number) and not operand.text.startswith("-")
        return n.Number(f"-{operand.text}") if is_numeral else n.Minus(operand)

    def call(self, parts: list[Any]) -> Node:
        return n.Call(str(parts[0]), tuple(parts[1:]))

    def row(self, parts: list[Any]) -> Node:
        return n.Items(tuple(parts), is_tuple=True)

    def items(self, parts: list[Any]) -> Node:
        return n.Items(tuple(parts))

    def comprehension(self, parts: list[Any]) -> Node:
        return n.Comprehension(parts[0], tuple(parts[1:]))

    def loop(self, parts: list[Any]) -> Node:
        return n.For(str(parts[0]), parts[1], tuple(parts[2:]))
