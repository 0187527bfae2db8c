"""A line of an answer set program in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nesy_reason.english.saying import templates
from nesy_reason.english.saying.phrases import ALWAYS, Phrase, all_of, any_of, enumeration
from nesy_reason.english.saying.templates import compared, say
from nesy_reason.logic.asp import nodes
from nesy_reason.logic.asp.binding import global_variables, named_variables
from nesy_reason.logic.asp.nodes import Aggregate, Clause, Cost, Element, Naf
from nesy_reason.logic.atoms_in_words import AtomSpeaker, letters
from nesy_reason.logic.program import InexpressibleError
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, find

_OPERATIONS = {"/": "whole quotient", "\\": "remainder", "|": "abs"}
_FOLDS = {"#sum": "sum over", "#min": "min over", "#max": "max over"}


@dataclass(frozen=True)
class AspSpeaker(AtomSpeaker):
    shared: tuple[Var, ...] = ()
    """The rule's own variables. Any other is local to an element."""
    is_concluding: bool = False
    """Whether `1..3` and `a;b` stand for each of their values, and not for any one."""

    def line(self, form: Node) -> Phrase:
        shared = global_variables((*nodes.body_of(form), *nodes.head_of(form)))
        return replace(self, shared=tuple(shared))._statement(form)

    def _statement(self, form: Node) -> Phrase:
        over = letters(self.shared)
        match form:
            case Atom() if self.shared:
                return say("find every", say("such that", over, self.clause(form)))
            case Atom():
                return self.clause(form)
            case Clause((), body):
                ruled_out = self._all(body)
                return say("never for", over, ruled_out) if self.shared else say("never", ruled_out)
            case Clause(head, body) if head[1:] or isinstance(head[0], Element):
                return self.rule([Clause(head)], body, self.shared)
            case Rule(head, body) | Clause(head, body):
                return self.rule(head, body, self.shared)
            case nodes.Const(name, value):
                return say("constant", self.term(name), self.term(value))
            case nodes.WeakConstraint(body, cost):
                said = say("penalty", self._all(body), self.term(cost))
                return say("every", over, said) if self.shared else said
            case nodes.Optimisation(function, elements):
                costs = enumeration([self._for_each(self.term(e.items[0]), e) for e in elements])
                return say("cheapest" if function.startswith("#min") else "dearest", costs)
        raise InexpressibleError(repr(form))

    def conclusion(self, head: Sequence[Node]) -> Phrase:
        match head:
            case [Clause(alternatives)]:
                _require_single_values(alternatives)
                return any_of([self._alternative(each) for each in alternatives])
            case [Aggregate("") as choice]:
                how_many = templates.how_many(self._bounds(choice))
                return say("choose", how_many, replace(self, is_concluding=True)._options(choice))
            case [Aggregate()]:
                raise InexpressibleError(repr(head))
        return replace(self, is_concluding=True)._all(head)

    def clause(self, form: Node) -> Phrase:
        match form:
            case Atom(_, (Apply(nodes.POOL, rows),)):
                atoms = [replace(form, args=row.args) for row in rows if isinstance(row, Apply)]
                return (all_of if self.is_concluding else any_of)([*map(self.clause, atoms)])
            case Naf(literal):
                _require_single_values(literal)
                is_derived = isinstance(nodes.unnegated(literal), Atom)
                said = self.clause(literal)
                return say("unproved", said) if is_derived else said.negated
            case nodes.Truth(name):
                return ALWAYS if name == "#true" else ALWAYS.negated
            case nodes.Comparison():
                links = form.links
                _require_single_values(tuple(each for each in links if each.relation != "="))
                return all_of([compared(self.term(a), sign, self.term(b)) for a, sign, b in links])
            case Element(_, Node() as literal, conditions):
                return self._for_all(literal, conditions, self._local(form))
            case Aggregate():
                value = self._value(form)
                return all_of([compared(value, sign, limit) for sign, limit in self._bounds(form)])
        return super().clause(form)

    def term(self, term: Term) -> Phrase:
        match term:
            case nodes.ANONYMOUS:
                return say("anonymous")
            case Apply("..", ends):
                values = say("range", *map(self.term, ends))
                return say("each value" if self.is_concluding else "any value", values)
            case Apply("|", (Apply("-", (_, _) as ends),)):
                return say("distance", *map(self.term, ends))
            case Apply(operator, operands) if operator in _OPERATIONS:
                return say(_OPERATIONS[operator], *map(self.term, operands))
            case Apply("**", operands):
                return templates.calculation([*map(self.term, operands)], ["**"])
            case Apply(nodes.TUPLE, items):
                return self._tuple(items)
            case Cost(weight, priority, terms):
                said = say("cost", self.term(weight), self._tuple((weight, *terms)))
                return said if priority is None else say("priority", said, self.term(priority))
        return super().term(term)

    def _for_each(self, said: Phrase, element: Element, construct: str = "each") -> Phrase:
        """Something that an element says once for each way to meet its conditions."""
        condition = replace(self, is_concluding=False)._all(element.conditions)
        if not (local := self._local(element)):
            return say("provided", said, condition) if element.conditions else said
        return say(construct, said, say("such that", letters(local), condition))

    def _for_all(self, literal: Node, conditions: Sequence[Node], local: list[Var]) -> Phrase:
        said = say("implies", self._all(conditions), self.clause(literal))
        return say("every", letters(local), said) if local else said

    def _alternative(self, form: Node) -> Phrase:
        if isinstance(form, Element) and form.literal:
            return self._for_each(self.clause(form.literal), form, "for some")
        return self.clause(form)

    def _options(self, choice: Aggregate) -> Phrase:
        elements = choice.elements
        return enumeration(
            [self._for_each(self.clause(e.literal), e) for e in elements if e.literal]
        )

    def _value(self, aggregate: Aggregate) -> Phrase:
        if not aggregate.function:
            return say("count", self._options(aggregate))
        match aggregate.function, aggregate.elements:
            case "#count", (Element(items, None, conditions),) if items:
                return say("count different", self._such_that(items, conditions))
            case function, (Element(items, None, conditions),) if items and function in _FOLDS:
                over = say("different", self._such_that(items, conditions))
                return say(_FOLDS[function], over, self.term(items[0]))
        raise InexpressibleError(repr(aggregate))

    def _such_that(self, items: tuple[Term, ...], conditions: tuple[Node, ...]) -> Phrase:
        condition = self._all(conditions)
        if hidden := [v for v in self._local(conditions) if v not in named_variables(items)]:
            condition = say("some", letters(hidden), condition)
        return say("such that", self._tuple(items), condition)

    def _bounds(self, aggregate: Aggregate) -> list[tuple[str, Phrase]]:
        """Each as a sign that the aggregate bears to a number."""
        lower, upper = aggregate.lower, aggregate.upper
        bounds = [(templates.MIRRORED[lower.relation], self.term(lower.term))] if lower else []
        bounds += [(upper.relation, self.term(upper.term))] if upper else []
        match bounds:
            case [(">=", least), ("<=", most)] if least == most:
                return [("=", least)]
        return bounds

    def _tuple(self, items: tuple[Term, ...]) -> Phrase:
        said = [self.term(item) for item in items]
        return said[0] if len(said) == 1 else say("tuple", enumeration(said))

    def _local(self, tree: object) -> list[Var]:
        return [variable for variable in named_variables(tree) if variable not in self.shared]


def _require_single_values(tree: object) -> None:
    """Here `1..3` means neither "each" nor "any", and the code is clearer than words."""
    if any(each.name in ("..", nodes.POOL) for each in find(tree, Apply)):
        raise InexpressibleError(repr(tree))
