"""Atoms, rules and first-order formulas in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from nesy_reason.english.saying.glossary import DEFINITE, INDEFINITE, Glossary, letter
from nesy_reason.english.saying.phrases import Phrase, all_of, any_of, enumeration
from nesy_reason.english.saying.templates import calculation, compared, say
from nesy_reason.logic import arithmetic
from nesy_reason.logic.arithmetic import OPERATORS, RELATIONS, Date, DecimalNumeral, Find
from nesy_reason.logic.connectives import Connective, Not, Quantified
from nesy_reason.logic.program import InexpressibleError
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, find, variables

_CONNECTIVES = {"→": "implies", "↔": "iff", "⊕": "xor"}


@dataclass(frozen=True)
class AtomSpeaker:
    """What the kinds that are built of predicates and individuals say alike."""

    glossary: Glossary
    unnamed: Var | None = None
    """A rule's only variable, which is "something" at first and then "it"."""
    _is_met: set[Var] = field(default_factory=set)

    def rule(self, head: Sequence[Node], body: Sequence[Node], over: Sequence[Var]) -> Phrase:
        """For all values of the variables `over`: if all of `body` holds, all of `head` does."""
        is_nameless = len(over) == 1 and _can_go_unnamed(over[0], head, body)
        speaker = self._without_name(over[0]) if is_nameless else self
        condition = speaker._all(body)
        said = speaker.conclusion(head)
        said = say("implies", condition, said) if body else said
        return say("every", letters(over), said) if over and not is_nameless else said

    def conclusion(self, head: Sequence[Node]) -> Phrase:
        return self._all(head)

    def clause(self, form: Node) -> Phrase:
        if not isinstance(form, Atom):
            raise InexpressibleError(repr(form))
        said = self.glossary.fact(form.predicate, [self.term(arg) for arg in form.args])
        return said if form.positive else said.negated

    def term(self, term: Term) -> Phrase:
        match term:
            case Var() if term == self.unnamed:
                said = DEFINITE if term in self._is_met else INDEFINITE
                self._is_met.add(term)
                return said
            case Var(name):
                return letter(name)
            case int():
                return Phrase(str(term))
            case str():
                return self.glossary.thing(term)
            case Apply("-", (operand,)):
                return say("negative", self.amount(operand))
            case Apply(operator, operands) if operator in OPERATORS:
                return calculation([self.amount(each) for each in operands], [operator])
            case Apply(name, args) if name[:1].isalpha():
                return self.glossary.quantity(name, [self.term(arg) for arg in args])
        raise InexpressibleError(repr(term))

    def amount(self, term: Term) -> Phrase:
        """A term that stands for a number."""
        return self.glossary.quantity(term) if isinstance(term, str) else self.term(term)

    def _all(self, parts: Sequence[Node]) -> Phrase:
        return all_of([self.clause(part) for part in parts])

    def _without_name(self, variable: Var) -> Self:
        return replace(self, unnamed=variable, _is_met=set())


class FormulaSpeaker(AtomSpeaker):
    def line(self, form: Node) -> Phrase:
        match form:
            case Find(args=sought):
                return say("find", enumeration([self.amount(each) for each in sought]))
            case Quantified("∀", variable, Connective("→", (condition, conclusion))):
                return self.rule([conclusion], [condition], [variable])
        return self.clause(form)

    def clause(self, form: Node) -> Phrase:
        match form:
            case Not(body):
                return self.clause(body).negated
            case Connective("∧" | "∨" as operator, parts):
                return (all_of if operator == "∧" else any_of)([*map(self.clause, parts)])
            case Connective(operator, parts):
                return say(_CONNECTIVES[operator], *map(self.clause, parts))
            case Quantified(quantifier):
                over, body = [], form
                while isinstance(body, Quantified) and body.quantifier == quantifier:
                    over.append(body.variable)
                    body = body.body
                construct = "every" if quantifier == "∀" else "some"
                return say(construct, letters(over), self.clause(body))
            case Atom(sign, (left, right)) if sign in RELATIONS:
                is_between_names = sign == arithmetic.EQUALS and not arithmetic.values_in(form)
                side = self.term if is_between_names else self.amount
                return compared(side(left), sign, side(right), of_dates=any(find(form, Date)))
        return super().clause(form)

    def term(self, term: Term) -> Phrase:
        match term:
            case DecimalNumeral():
                return Phrase(arithmetic.written(term))
            case Date(day):
                return Phrase(day.isoformat())
            case Apply(_, ends) if arithmetic.is_days(term):
                return say("days", *map(self.amount, ends))
        return super().term(term)


def letters(over: Sequence[Var]) -> Phrase:
    return enumeration([letter(variable.name) for variable in over])


def _can_go_unnamed(variable: Var, head: Sequence[Node], body: Sequence[Node]) -> bool:
    """ "Something" speaks of everything only where it opens the condition, under no "not"."""
    first = body[0] if body else None
    while isinstance(first, Connective) and first.operator in "∧∨":
        first = first.parts[0]
    parts = (*head, *body)
    if not isinstance(first, Atom) or not first.positive or first.args[:1] != (variable,):
        return False
    return variables(parts) == [variable] and not any(find(parts, Quantified))
