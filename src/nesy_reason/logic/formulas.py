"""Programs of classical first-order logic, and the rules that their formulas amount to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, warning
from nesy_reason.english.saying.glossary import Glossary
from nesy_reason.logic.arithmetic import (
    EQUALS,
    ORDERS,
    RELATIONS,
    Date,
    Find,
    is_calculation,
    is_value,
    number_of,
    values_in,
)
from nesy_reason.logic.atoms_in_words import FormulaSpeaker
from nesy_reason.logic.connectives import Connective as Connective
from nesy_reason.logic.connectives import Formula as Formula
from nesy_reason.logic.connectives import Not as Not
from nesy_reason.logic.connectives import Quantified as Quantified
from nesy_reason.logic.mentions import Mention
from nesy_reason.logic.program import AnyProgram, InexpressibleError, Speaker, Statement
from nesy_reason.logic.quantities import Amount
from nesy_reason.logic.rules import AtomProgram, Rule, RuleProgram
from nesy_reason.logic.sorts import Sorts, Symbol, run_together
from nesy_reason.logic.terms import Apply, Atom, Node, Var, constants, find


@dataclass(frozen=True)
class FormulaProgram(AtomProgram[Formula, Any]):
    """Its query is a `Formula` or a `Find`."""

    kind = "fol"
    is_monotonic = True

    @property
    def asks_for_values(self) -> bool:
        return any(isinstance(query.form, Find) for query in self.queries)

    def faults(self) -> list[Diagnostic]:
        sorts = Sorts(self.statements)
        misread = run_together(self.statements, is_error=sorts.is_arithmetical)
        return [
            *self._mixed_arities(),
            *self._case_twins(),
            *misread,
            *dict.fromkeys(sorts.faults()),
        ]

    def _case_twins(self) -> Iterator[Diagnostic]:
        spellings: defaultdict[tuple[str, str], dict[str, int]] = defaultdict(dict)
        for statement in self.statements:
            nodes: list[Atom | Apply] = [*find(statement.form, Atom), *find(statement.form, Apply)]
            for role, name, _ in map(Symbol.of, [*nodes, *map(str, constants(statement.form))]):
                spellings[role, name.casefold()].setdefault(name, statement.line)
        for lines in (lines for lines in spellings.values() if len(lines) > 1):
            message = (
                f"{' and '.join(lines)} differ only in case, and are kept apart as different names."
            )
            yield warning("names-differ-in-case", message, list(lines.values())[1])

    def _mixed_arities(self) -> list[Diagnostic]:
        arities: defaultdict[str, dict[int, int]] = defaultdict(dict)
        for statement in self.statements:
            for atom in find(statement.form, Atom):
                arities[atom.predicate].setdefault(len(atom.args), statement.line)
        return [
            warning(
                "mixed-arity",
                f"{name} takes {' and '.join(map(str, lines))} arguments in different places; "
                "these are kept apart as different predicates.",
                list(lines.values())[1],
            )
            for name, lines in arities.items()
            if len(lines) > 1
        ]

    def speaker(self, glossary: Glossary) -> Speaker:
        return FormulaSpeaker(glossary).line

    def describe(self) -> str:
        return "first-order logic"

    @classmethod
    def literal_form(cls, atom: Atom) -> Formula:
        return literal(atom)

    @classmethod
    def rule_form(cls, rule: Rule) -> Formula:
        return rule_as_formula(rule)

    @classmethod
    def negations(cls, form: Any) -> int:
        """ "Exactly one of the two" holds a negation without a ¬."""
        return super().negations(form) + sum(c.operator == "⊕" for c in find(form, Connective))

    @classmethod
    def sides(cls, form: Any) -> tuple[Any, Any] | None:
        conditions = []
        while isinstance(form, Quantified) or getattr(form, "operator", None) == "→":
            if isinstance(form, Quantified):
                form = form.body
            else:
                condition, form = form.parts
                conditions.append(condition)
        return (tuple(conditions), form) if conditions else None

    @classmethod
    def stated(cls, form: Any) -> list[Mention]:
        return cls.mentions(tuple(stated_literals(form)))

    @classmethod
    def amounts(cls, form: Any) -> list[Amount]:
        terms = form if isinstance(form, tuple) else (form,)
        values = [*filter(is_value, terms), *values_in(form)]
        return [value.value if isinstance(value, Date) else number_of(value) for value in values]

    @classmethod
    def comparisons(cls, form: Any) -> Iterable[tuple[Any, str, Any]]:
        orders = (atom for atom in find(form, Atom) if atom.predicate in ORDERS)
        return [(atom.args[0], atom.predicate, atom.args[1]) for atom in orders]

    def leading_to_query(self) -> set[str] | None:
        """Reasoning runs both ways along a rule; and an equation can tie any two facts."""
        equations = (
            a for s in self.statements for a in find(s.form, Atom) if a.predicate in RELATIONS
        )
        return None if any(equations) else self.linked_to_query()

    def converted_to(self, kind: type[AnyProgram], exactly: bool) -> RuleProgram | None:
        if not issubclass(kind, RuleProgram):
            return None
        premises = [
            Statement(rule, s.span, s.comment) for s in self.premises for rule in _rules_of(s)
        ]
        asked, *more = _rules_of(self.queries[0])
        if more or asked.body or asked.head[1:]:
            raise InexpressibleError("a compound conclusion: its query is one atom")
        rules = RuleProgram(
            tuple(premises),
            (Statement(asked.head[0], self.queries[0].span, self.queries[0].comment),),
        )
        if exactly:
            _require_no_negation(rules)
        return rules

    @classmethod
    def converted_from(cls, program: AnyProgram, exactly: bool) -> "FormulaProgram | None":
        if not isinstance(program, RuleProgram):
            return None
        if exactly:
            _require_no_negation(program)
        return classical(program)


def _rules_of(statement: Statement[Any]) -> list[Rule]:
    try:
        return formula_as_rules(statement.form)
    except NotARuleError as construct:
        raise InexpressibleError(f"{construct} (line {statement.line})") from None


def _require_no_negation(program: RuleProgram) -> None:
    """Rules and classical logic agree exactly when no premise holds a negation."""
    for statement in program.premises:
        if program.negations(statement.form):
            raise InexpressibleError(
                f"the negation on line {statement.line} with the same meaning: "
                "first-order logic reasons by contraposition, and rule languages do not"
            )


def joined(operator: str, parts: tuple[Formula, ...]) -> Formula:
    return parts[0] if len(parts) == 1 else Connective(operator, parts)


def literal(atom: Atom) -> Formula:
    return atom if atom.positive else Not(atom.opposite)


def rule_as_formula(rule: Rule) -> Formula:
    formula = joined("∧", tuple(map(literal, rule.head)))
    if rule.body:
        formula = Connective("→", (joined("∧", tuple(map(literal, rule.body))), formula))
    for variable in reversed(rule.variables):
        formula = Quantified("∀", variable, formula)
    return formula


def classical(program: RuleProgram) -> FormulaProgram:
    """The same statements under classical logic, which adds contraposition and case analysis."""
    return FormulaProgram(
        tuple(Statement(rule_as_formula(s.form), s.span, s.comment) for s in program.premises),
        tuple(Statement(literal(s.form), s.span, s.comment) for s in program.queries),
    )


class NotARuleError(Exception):
    """Its argument names the construct that no rule can hold."""


def formula_as_rules(formula: Formula) -> list[Rule]:
    """The rules that say the same, read forwards only."""
    while isinstance(formula, Quantified) and formula.quantifier == "∀":
        formula = formula.body
    if isinstance(formula, Connective) and formula.operator == "∧":
        return [rule for part in formula.parts for rule in formula_as_rules(part)]
    if isinstance(formula, Connective) and formula.operator == "→":
        condition, conclusion = formula.parts
        either = isinstance(condition, Connective) and condition.operator == "∨"
        cases = condition.parts if isinstance(condition, Connective) and either else (condition,)
        return [Rule(_literals(conclusion), _literals(case)) for case in cases]
    return [Rule(_literals(formula))]


def as_rule(form: object) -> Rule | None:
    """The first rule that a form of any language amounts to, if it amounts to rules."""
    try:
        return form if isinstance(form, Rule) else formula_as_rules(form)[0]  # type: ignore[arg-type]
    except NotARuleError:
        return None


def _literals(formula: Formula | Find) -> tuple[Atom, ...]:
    match formula:
        case Find():
            raise NotARuleError("a question for a value")
        case Atom(predicate) if predicate in ORDERS:
            raise NotARuleError("a comparison")
        case Atom(predicate, args) if predicate != EQUALS:
            for arg in args:
                if isinstance(arg, Node) and not isinstance(arg, Var):
                    is_number = is_value(arg) or is_calculation(arg)
                    raise NotARuleError("arithmetic" if is_number else "a function term")
            return (formula,)
        case Not(Atom() as atom):
            return (_literals(atom)[0].opposite,)
        case Connective("∧", parts):
            return tuple(atom for part in parts for atom in _literals(part))
        case Connective(operator) | Quantified(operator):
            raise NotARuleError(f"{operator} in that position")
    raise NotARuleError("equality" if isinstance(formula, Atom) else "a negated formula")


def stated_literals(form: Any) -> Iterator[Atom]:
    """What a fact of any language says outright."""
    match form:
        case Rule(head, ()):
            yield from head
        case Atom():
            yield form
        case Not(Atom() as atom):
            yield atom.opposite
        case Connective("∧", parts):
            yield from (atom for part in parts for atom in stated_literals(part))
