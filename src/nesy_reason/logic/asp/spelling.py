"""Write the parts of an answer set program in clingo's syntax."""

from dataclasses import dataclass

from nesy_reason.logic.asp import nodes
from nesy_reason.logic.program import Spelling
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var


def spell(node: Term, name: Spelling = str) -> str:
    """Clingo's syntax for a node, on one line, with every symbol passed through `name`."""
    return _Speller(name).statement(node)


def _has_conditional(literals: tuple[Node, ...]) -> bool:
    """After one, a comma would go on with its conditions."""
    return any(isinstance(literal, nodes.Element) for literal in literals)


@dataclass(frozen=True)
class _Speller:
    name: Spelling

    def statement(self, node: Term) -> str:
        match node:
            case Atom():
                return self.literal(node)
            case Rule(head, body):
                return " ".join(f"{self.literal(atom)}{self._body(' :- ', body)}." for atom in head)
            case nodes.Clause((), body):
                return f":-{self._body(' ', body)}."
            case nodes.Clause(head, body, has_commas):
                separator = ", " if has_commas and not _has_conditional(head) else " ; "
                return f"{self._joined(head, separator)}{self._body(' :- ', body)}."
            case nodes.WeakConstraint(body, cost):
                return f":~{self._body(' ', body)}. [{self.literal(cost)}]"
            case nodes.Optimisation(function, elements):
                return f"{function}{{ {self._joined(elements, '; ')} }}."
            case nodes.Edge(ends, body):
                return f"#edge ({self._joined(ends)}){self._body(' : ', body)}."
            case nodes.Const(symbol, value, overrides):
                mode = " [override]" if overrides else ""
                return f"#const {self.name(symbol)} = {self.term(value)}.{mode}"
        return self.literal(node)

    def literal(self, node: Term) -> str:
        match node:
            case Atom(predicate, args, positive):
                sign = "" if positive else "-"
                arguments = f"({', '.join(map(self.term, args))})" if args else ""
                return sign + self.name(predicate) + arguments
            case nodes.Naf(literal):
                return f"not {self.literal(literal)}"
            case nodes.Comparison(args=terms):
                rest = (f" {link.relation} {self.term(link.right)}" for link in node.links)
                return self.term(terms[0]) + "".join(rest)
            case nodes.Element(items, literal, conditions):
                shown = (self._joined(items), self._joined((literal,) if literal else ()))
                text = " : ".join(part for part in shown if part)
                return f"{text} : {self._joined(conditions)}".lstrip() if conditions else text
            case nodes.Aggregate():
                return self._aggregate(node)
            case nodes.Cost(weight, priority, terms):
                level = "" if priority is None else f"@{self.term(priority)}"
                return ", ".join([self.term(weight) + level, *map(self.term, terms)])
        return self.term(node)

    def term(self, term: Term) -> str:
        match term:
            case str():
                return self.name(term)
            case int():
                return str(term)
            case Var(name):
                return self.name(name)
            case nodes.Extreme(name) | nodes.Truth(name):
                return name
            case Apply("|", (inner,)):
                return f"|{self.term(inner)}|"
            case Apply(sign, (inner,)) if sign in nodes.OPERATORS:
                return sign + self._operand(inner)
            case Apply(sign, (left, right)) if sign in nodes.OPERATORS:
                return f"{self._operand(left)} {sign} {self._operand(right)}"
            case Apply(nodes.POOL, rows):
                return "; ".join(self._joined(row.args) for row in rows if isinstance(row, Apply))
            case Apply(nodes.TUPLE, (only,)) if not nodes.is_pool(only):
                return f"({self.term(only)},)"
            case Apply(function, args):
                return f"{self.name(function)}({self._joined(args)})"
        raise TypeError(f"{term!r} is no part of an answer set program.")

    def _operand(self, term: Term) -> str:
        return f"({self.term(term)})" if nodes.is_operation(term) else self.term(term)

    def _joined(self, parts: tuple[Term, ...], separator: str = ", ") -> str:
        return separator.join(map(self.literal, parts))

    def _body(self, lead: str, body: tuple[Node, ...]) -> str:
        separator = "; " if _has_conditional(body) else ", "
        return lead + self._joined(body, separator) if body else ""

    def _aggregate(self, aggregate: nodes.Aggregate) -> str:
        def element(each: nodes.Element) -> str:
            has_empty_tuple = aggregate.function and each.literal and not each.items
            return (": " if has_empty_tuple else "") + self.literal(each)

        text = f"{aggregate.function}{{ {'; '.join(map(element, aggregate.elements))} }}"
        if lower := aggregate.lower:
            text = f"{self.term(lower.term)} {lower.relation} {text}"
        if upper := aggregate.upper:
            text = f"{text} {upper.relation} {self.term(upper.term)}"
        return text
