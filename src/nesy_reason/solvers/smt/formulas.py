"""A first-order program as SMT-LIB text."""

import datetime
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

from nesy_reason.core.values import exact_decimal
from nesy_reason.logic.arithmetic import (
    CHOICE,
    EQUALS,
    ORDERS,
    QUOTIENT,
    REMAINDER,
    Date,
    Find,
    is_calculation,
    is_days,
    is_value,
    number_of,
    numeral,
    written,
)
from nesy_reason.logic.formulas import Connective, FormulaProgram, Not, Quantified
from nesy_reason.logic.instances import Cell
from nesy_reason.logic.sorts import Scope, Sort, Sorts, Symbol
from nesy_reason.logic.terms import Apply, Atom, Term, Var, find
from nesy_reason.solvers.smt.scripts import Script, all_of, any_of, call, real

THING = "Thing"
_DIVISIONS = ("/", QUOTIENT, REMAINDER)
SMALL_SIZES = (2, 3, 5, 8)
_OPERATORS = {
    **{"∧": "and", "∨": "or", "⊕": "xor", "→": "=>", "↔": "=", "∀": "forall", "∃": "exists"},
    **{"<": "<", "≤": "<=", ">": ">", "≥": ">="},
}
# A date is a whole number of days. It is made a real wherever it is used, so arguments are reals.
_RESULTS = {Sort.THING: THING, Sort.NUMBER: "Real", Sort.DATE: "Int"}
_ARGUMENTS = _RESULTS | {Sort.DATE: "Real"}


class FormulaScript(Script):
    shows_worlds = True
    """Whether a model of the script gives every atom a value that fits the program."""

    def __init__(self, program: FormulaProgram) -> None:
        super().__init__()
        self.program = program
        self.things: dict[Term, str] = {}
        """The names, numerals and dates that stand for things, each with its symbol."""
        self.tables: dict[Symbol, str] = {}
        """The predicates, the functions and the constants that are numbers, likewise."""
        self.sorts = self._declare_sorts()
        self.premises = {
            index: self.spell(statement.form)
            for index, statement in enumerate(program.premises)
            if not program.is_declaration(statement.form)
        }
        asked = [query.form for query in program.queries]
        self.goals = [self.spell(form) for form in asked if not isinstance(form, Find)]
        self.sought = {
            term: self.term(term, self.sorts.of_term(term, {}), {})
            for form in asked
            if isinstance(form, Find)
            for term in form.args
        }
        values = [symbol for thing, symbol in self.things.items() if self._is_distinct(thing)]
        if values[1:]:
            self.declarations.append(f"(assert {call('distinct', values)})")

    def _declare_sorts(self) -> Sorts:
        self.declarations.append(f"(declare-sort {THING} 0)")
        return Sorts(self.program.statements)

    def _is_distinct(self, thing: Term) -> bool:
        """Whether it is one of the names of which no two are one thing."""
        return is_value(thing)

    def is_unknown(self, term: Apply | str) -> bool:
        """Whether it has a value that could be missing. A name for a thing is just given."""
        return isinstance(term, Apply) or self.sorts.of_term(term, {}) is not Sort.THING

    def names_for(self, binder: Quantified, names: Iterable[Term]) -> list[Term]:
        """Those that its variable can stand for."""
        return self.of_sort(names, self.sorts.of_variable(binder))

    def spell(self, formula: Any, scope: Scope | None = None) -> str:
        scope = scope or {}
        match formula:
            case Not(body):
                return f"(not {self.spell(body, scope)})"
            case Connective(operator, parts):
                return call(_OPERATORS[operator], (self.spell(part, scope) for part in parts))
            case Quantified(quantifier, variable, body):
                inner = self.spell(body, {**scope, variable: formula})
                return f"({_OPERATORS[quantifier]} {self._binding(formula)} {inner})"
            case Atom(relation, sides) if relation in ORDERS:
                return call(_OPERATORS[relation], self._numbers(sides, scope))
            case Atom(relation, sides) if relation == EQUALS and all(map(is_value, sides)):
                return "true" if sides[0] == sides[1] else "false"
            case Atom(relation, sides) if relation == EQUALS:
                sorts = (self.sorts.of_term(side, scope) for side in sides if not is_value(side))
                sort = next(sorts)
                return call("=", (self.term(side, sort, scope) for side in sides))
        return self._applied(formula, scope)

    def term(self, term: Term, sort: Sort, scope: Scope) -> str:
        """`sort` is that of its place, which says whether a numeral is a number or just a name."""
        if is_value(term) and sort is not Sort.THING:
            return real(number_of(term))
        if isinstance(term, Apply) and is_calculation(term):
            operands = self._numbers(term.args, scope)
            return call("-", reversed(operands)) if is_days(term) else call(term.name, operands)
        if isinstance(term, Var):
            spelled = self.symbol("v", term.name, 0)
        elif isinstance(term, Apply):
            spelled = self._applied(term, scope)
        elif sort is Sort.THING:
            if term not in self.things:
                self.things[term] = self.symbol("c", written(term), 0, f"() {THING}")
            spelled = self.things[term]
        else:
            gives = _RESULTS[self.sorts.of_term(term, scope)]
            spelled = self.symbol("c", str(term), 0, f"() {gives}")
            self.tables[Symbol.of(str(term))] = spelled
        is_whole = sort is not Sort.THING and self.sorts.of_term(term, scope) is Sort.DATE
        return f"(to_real {spelled})" if is_whole else spelled

    def cell(self, cell: Cell) -> str:
        """An atom or a term with no variable."""
        if isinstance(cell, Atom):
            return self.spell(cell)
        return self.term(cell, self.sorts.of_term(cell, {}), {})

    def instance(self, binder: Quantified, name: Term) -> str:
        """The body of a quantifier that has already been spelled, for one name."""
        sort = self.sorts.of_variable(binder)
        value = self.term(name, sort, {})
        value = f"(to_int {value})" if sort is Sort.DATE else value
        body = self.spell(binder.body, {binder.variable: binder})
        return f"(let (({self.symbol('v', binder.variable.name, 0)} {value})) {body})"

    def of_sort(self, names: Iterable[Term], sort: Sort) -> list[Term]:
        if sort is Sort.THING:
            return [name for name in names if name in self.things]
        return [name for name in names if self.sorts.of_term(name, {}) is sort]

    def strangers(self, count: int) -> dict[Term, str]:
        """Constants for things that the program does not name."""
        names = (f"someone{number + 1}" for number in range(count))
        return {name: self.symbol("s", name, 0, f"() {THING}") for name in names}

    def only(self, constants: Iterable[str]) -> str:
        """That there is nothing but these."""
        among = any_of(f"(= thing {constant})" for constant in constants)
        return f"(forall ((thing {THING})) {among})"

    def small_domains(self) -> Iterator[str]:
        for size in SMALL_SIZES:
            yield self.only(self.strangers(size).values())
        yield self.only((self.things | self.strangers(3)).values())

    def _numbers(self, terms: Iterable[Term], scope: Scope) -> list[str]:
        return [self.term(term, Sort.NUMBER, scope) for term in terms]

    def _binding(self, binder: Quantified) -> str:
        sort = _RESULTS[self.sorts.of_variable(binder)]
        self.quantifies |= sort == THING
        self.quantifies_numbers |= sort != THING
        return f"(({self.symbol('v', binder.variable.name, 0)} {sort}))"

    def _applied(self, node: Atom | Apply, scope: Scope) -> str:
        symbol = Symbol.of(node)
        sorts = [self.sorts.of_argument(symbol, place) for place in range(symbol.arity)]
        gives = "Bool" if isinstance(node, Atom) else _RESULTS[self.sorts.of_result(symbol)]
        name = self.symbol(*symbol, f"({' '.join(_ARGUMENTS[sort] for sort in sorts)}) {gives}")
        self.tables[symbol] = name
        return call(name, (self.term(a, s, scope) for a, s in zip(node.args, sorts, strict=True)))

    def divisions(self) -> list[tuple[int, str]]:
        """Each divisor that could be zero, as it is written, after its line."""
        statements = self.program.statements if self.sorts.is_arithmetical else ()
        return [(s.line, self.written(divisor)) for s in statements for divisor in divisors(s.form)]

    def all_defined(self) -> str:
        statements = self.program.statements if self.sorts.is_arithmetical else ()
        return all_of(self.defined(s.form) for s in statements)

    def defined(self, formula: Any, scope: Scope | None = None) -> str:
        """That it divides by zero nowhere that counts: `n ≠ 0 → a / n > 1` never does."""
        scope = scope or {}
        if not divisors(formula):
            return "true"
        match formula:
            case Not(body):
                return self.defined(body, scope)
            case Quantified(_, variable, body):
                inner = self.defined(body, {**scope, variable: formula})
                return f"(forall {self._binding(formula)} {inner})"
            case Connective(operator, parts):
                needs = all_of(self.defined(part, scope) for part in parts)
                return any_of([*self._settling(operator, parts, scope), needs])
            case Apply(name, (condition, then, otherwise)) if name == CHOICE:
                cases = (self.defined(branch, scope) for branch in (then, otherwise))
                chosen = call("ite", [self.spell(condition, scope), *cases])
                return all_of([self.defined(condition, scope), chosen])
        conditions = [self.defined(arg, scope) for arg in formula.args]
        if isinstance(formula, Apply) and formula.name in _DIVISIONS:
            conditions.append(f"(distinct {self.term(formula.args[1], Sort.NUMBER, scope)} 0.0)")
        return all_of(conditions)

    def _settling(self, operator: str, parts: tuple[Any, ...], scope: Scope) -> list[str]:
        """The ways in which a part with no division decides the whole formula."""
        deciding = {"∧": [False] * len(parts), "∨": [True] * len(parts), "→": [False, True]}
        return [
            self.spell(part if truth else Not(part), scope)
            for part, truth in zip(parts, deciding.get(operator, []), strict=False)
            if not divisors(part)
        ]


def as_value(number: Fraction, sort: Sort) -> int | Decimal | Fraction | datetime.date:
    """A number from a model, as a result holds it."""
    if sort is not Sort.DATE:
        return int(number) if number.denominator == 1 else exact_decimal(number)
    is_a_day = 1 <= number <= datetime.date.max.toordinal()
    return datetime.date.fromordinal(int(number)) if is_a_day else as_value(number, Sort.NUMBER)


def as_term(number: Fraction, sort: Sort) -> Term:
    match value := as_value(number, sort):
        case datetime.date():
            return Date(value)
        case Fraction():
            return Apply("/", (value.numerator, value.denominator))
    return numeral(Decimal(value))


def divisors(tree: Any) -> list[Term]:
    """The terms that it divides by, other than numerals that are plainly not zero."""
    quotients = (node for node in find(tree, Apply) if node.name in _DIVISIONS)
    return [node.args[1] for node in quotients if node.args[1] == 0 or not is_value(node.args[1])]
