"""A line of a puzzle in plain words, with its numbers as the legend explains them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from nesy_reason.english.saying import templates
from nesy_reason.english.saying.glossary import Glossary, Ranging, noun
from nesy_reason.english.saying.phrases import ALWAYS, Phrase, all_of, any_of, enumeration
from nesy_reason.english.saying.scales import Scale
from nesy_reason.english.saying.templates import compared, say
from nesy_reason.logic.constraints.grounding import BOOL, INT
from nesy_reason.logic.constraints.nodes import Binder, Choice, Function, Sort
from nesy_reason.logic.program import InexpressibleError, Statement
from nesy_reason.logic.terms import Apply, Term, find

_RELATIONS = ("==", "!=", "<", "<=", ">", ">=")
_CONNECTIVES = {"Implies": "implies", "Iff": "iff", "Xor": "xor"}
_CLAIMS = {"And", "Or", "Not", "Distinct", "ForAll", "Exists", "True", "False"}
_CLAIMS |= {*_RELATIONS, *_CONNECTIVES}
_TESTS = {"is_valid": "must", "is_sat": "could", "is_unsat": "cannot"}
_OPERATIONS = {"Abs": "abs", "Negate": "negative", "%": "remainder"}


class Puzzle:
    """What the whole program says of its names."""

    def __init__(self, premises: Sequence[Statement[Any]], glossary: Glossary) -> None:
        self.glossary = glossary
        self.functions = {f.name: f for f in find(tuple(s.form for s in premises), Function)}
        domains = {f.name: f.result for f in self.functions.values() if isinstance(f.result, tuple)}
        self.placed = set(domains)
        """The unknowns whose values are places on the scale."""
        self.scale = Scale(glossary.legend, {value for d in domains.values() for value in d})

    def line(self, form: Term) -> Phrase:
        ranging = Ranging([pair for binder in find(form, Binder) for pair in binder.bindings])
        return _Speaker(self, ranging).line(form)


@dataclass(frozen=True)
class _Speaker:
    puzzle: Puzzle
    ranging: Ranging
    variables: dict[str, Phrase] = field(default_factory=dict)
    bare_places: set[str] = field(default_factory=set)
    """The unknowns that the line has spoken of as numbers, which the legend must then explain."""

    def line(self, form: Term) -> Phrase:
        match form:
            case Sort(name, members):
                return say("members", Phrase(name), enumeration([*map(self.term, members)]))
            case Function():
                said = self._declaration(form)
            case Choice(test):
                said = self._test(test)
            case _:
                said = self.clause(form)
        return self.puzzle.scale.explained(said) if self.bare_places else said

    def clause(self, form: Term) -> Phrase:
        match form:
            case "True" | "False":
                return ALWAYS if form == "True" else ALWAYS.negated
            case Apply("And" | "Or" as name, args):
                return (all_of if name == "And" else any_of)([*map(self.clause, _items(args))])
            case Apply("Not", (operand,)):
                return self.clause(operand).negated
            case Apply(name, args) if name in _CONNECTIVES:
                return say(_CONNECTIVES[name], *map(self.clause, args))
            case Apply("If", args):
                return say("conditional", *map(self.clause, args))
            case Apply(sign, (left, right)) if sign in _RELATIONS:
                return self._compared(left, sign, right)
            case Apply("Distinct", args) if all(map(self._is_placed, _items(args))):
                return say("distinct places", enumeration([*map(self._thing, _items(args))]))
            case Apply("Distinct", args):
                return say("distinct", enumeration([*map(self.term, _items(args))]))
            case Binder("Distinct", _, body):
                return say("distinct over", self._over(form), self._inside(form).term(body))
            case Binder(operator, _, body):
                construct = "every" if operator == "ForAll" else "some"
                return say(construct, self._over(form), self._inside(form).clause(body))
            case str(name) | Apply(name):
                args = getattr(form, "args", ())
                return self.puzzle.glossary.fact(name, [*map(self.term, args)])
        raise InexpressibleError(repr(form))

    def term(self, form: Term) -> Phrase:
        match form:
            case int():
                return Phrase(str(form))
            case str() if form in self.variables:
                return self.variables[form]
            case _ if self._is_claim(form):
                return say("one if", self.clause(form))
            case str(name) | Apply(name, ()) if self._is_placed(form):
                self.bare_places.add(name)
                return self.puzzle.scale.numbered(self._thing(form))
            case str():
                return self._thing(form)
            case Apply("Abs", (Apply("-", ends),)):
                return say("distance", *map(self.term, ends))
            case Apply(name, args) if name in _OPERATIONS:
                return say(_OPERATIONS[name], *map(self.term, args))
            case Apply("+" | "-" | "*" as operator, args):
                return templates.calculation([*map(self.term, args)], [operator])
            case Apply("If", (condition, *values)):
                return say("conditional", self.clause(condition), *map(self.term, values))
            case Apply("Sum", args):
                return say("sum", enumeration([*map(self.term, _items(args))]))
            case Binder("Sum", _, body):
                return say("sum over", self._over(form), self._inside(form).term(body))
            case Binder("Count", _, body):
                counted = self._over(form, is_plural=True)
                return say("count over", say("such that", counted, self._inside(form).clause(body)))
            case Apply(name, args) if name in self.puzzle.functions:
                result, owners = self.puzzle.functions[name].result, [*map(self.term, args)]
                kind = noun(result) if isinstance(result, str) and result != INT else ""
                return self.puzzle.glossary.value(name, kind, owners)
        raise InexpressibleError(repr(form))

    def _declaration(self, function: Function) -> Phrase:
        bindings = tuple((f"x{n}", sort) for n, sort in enumerate(function.parameters, 1))
        binder = Binder("ForAll", bindings, Apply(function.name, tuple(dict(bindings))))
        inside = replace(self, ranging=Ranging(bindings))._inside(binder)
        if isinstance(function.result, tuple):
            values = enumeration([*map(self.term, function.result)])
            said = templates.among(inside.term(binder.body), values)
        elif function.result == BOOL:
            said = say("declared", say("whether", inside.clause(binder.body)), say("Bool"))
        else:
            kind = say("Int") if function.result == INT else say("member", Phrase(function.result))
            said = say("declared", inside.term(binder.body), kind)
        return say("every", inside._over(binder), said) if bindings else said

    def _test(self, test: Term) -> Phrase:
        match test:
            case Apply("is_exception", (inner,)):
                return self._test(inner).negated
            case Apply("is_accurate_list", cases):
                return say("complete list", enumeration([*map(self.clause, _items(cases))]))
            case Apply(name, (claim,)):
                return say(_TESTS[name], self.clause(claim))
        raise InexpressibleError(repr(test))

    def _compared(self, left: Term, sign: str, right: Term) -> Phrase:
        scale = self.puzzle.scale
        if sign == "!=":
            return self._compared(left, "==", right).negated
        if sign == "==" and self._is_claim(left) and self._is_claim(right):
            if right in ("True", "False"):
                return self.clause(left if right == "True" else Apply("Not", (left,)))
            return say("iff", self.clause(left), self.clause(right))
        if sign == "==" and self._is_placed(left) and isinstance(right, int):
            return scale.placed(self._thing(left), right)
        if sign != "==" and scale.has_ends and self._is_placed(left) and self._is_placed(right):
            things = self._thing(left), self._thing(right)
            said = scale.nearer(*things, to_high_end=sign in (">", "<="))
            return said if sign in ("<", ">") else said.negated
        return compared(self.term(left), sign, self.term(right))

    def _is_claim(self, form: Term) -> bool:
        if isinstance(form, Apply) and form.name == "If":
            return all(map(self._is_claim, form.args[1:]))
        name = form.operator if isinstance(form, Binder) else _name(form)
        function = self.puzzle.functions.get(name)
        return name in _CLAIMS or (function is not None and function.result == BOOL)

    def _is_placed(self, form: Term) -> bool:
        return _name(form) in self.puzzle.placed and not getattr(form, "args", ())

    def _thing(self, form: Term) -> Phrase:
        return self.puzzle.glossary.thing(_name(form))

    def _over(self, binder: Binder, is_plural: bool = False) -> Phrase:
        ranges = (self.ranging.introduced(*pair, is_plural=is_plural) for pair in binder.bindings)
        return enumeration(list(ranges))

    def _inside(self, binder: Binder) -> "_Speaker":
        own = {name: self.ranging.referred_to(name, sort) for name, sort in binder.bindings}
        return replace(self, variables=self.variables | own)


def _name(form: Term) -> str:
    return form.name if isinstance(form, Apply) else str(form)


def _items(args: tuple[Term, ...]) -> tuple[Term, ...]:
    """`f([a, b])` is `f(a, b)`."""
    match args:
        case (Apply("List", items),):
            return items
    return args
