"""First-order logic: `∀x (Cat(x) → ¬Fish(x))`, or `all x. (Cat(x) -> -Fish(x))`."""

import re
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.names import camel
from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.reading.syntax import Builder, ParseError
from nesy_reason.logic.formulas import (
    EQUALS,
    Connective,
    Formula,
    FormulaProgram,
    Not,
    Quantified,
    joined,
)
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, constants, find

_BINDING = {"↔": 1, "→": 2, "∨": 3, "⊕": 3, "∧": 4}
_VARIABLE = re.compile(r"\$?[u-z]")


@dataclass(frozen=True)
class _Bracketed(Node):
    """Kept until scopes are settled, because brackets stop a quantifier's reach."""

    body: Any


class _Builder(Builder):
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

    def quantified(self, parts: list[Any]) -> Any:
        prefix, formula = parts
        names = re.findall(r"\w+", prefix)[0 if prefix[0] in "∀∃" else 1 :]
        for name in reversed(names):
            formula = Quantified("∀" if prefix[0] in "∀af" else "∃", Var(name), formula)
        return formula

    def group(self, parts: list[Any]) -> _Bracketed:
        return _Bracketed(parts[0])

    loose_group = group

    def atom(self, parts: list[Any]) -> Atom:
        return Atom(str(parts[0]), tuple(parts[1:]))

    def equation(self, parts: list[Any]) -> Formula:
        if {parts[0], parts[2]} & {"True", "False", "true", "false"}:
            raise ParseError("Write P(a) or ¬P(a); a formula is not equal to True or False.")
        equation = Atom(EQUALS, (parts[0], parts[2]))
        return equation if parts[1].type == "EQUAL" else Not(equation)

    def term(self, parts: list[Any]) -> Term:
        return Apply(str(parts[0]), tuple(parts[1:])) if parts[1:] else str(parts[0])

    side = term

    def loose_words(self, parts: list[Any]) -> str:
        return "_".join(parts)

    def loose_quoted(self, parts: list[Any]) -> str:
        name = "_".join(re.findall(r"\w+", parts[0])) or "_"
        return f"{name}_" if _VARIABLE.fullmatch(name) else name


class _Scopes:
    """Tell variables from constants, and let a quantifier reach a variable just past its scope."""

    def __init__(self) -> None:
        self.free: dict[str, None] = {}
        self.widened: list[str] = []

    def formula(self, node: Any, bound: frozenset[str]) -> Formula:
        match node:
            case _Bracketed(body):
                return self.formula(body, bound)
            case Not(body):
                return Not(self.formula(body, bound))
            case Quantified(quantifier, variable, body):
                return Quantified(quantifier, variable, self.formula(body, bound | {variable.name}))
            case Connective(operator, parts):
                if wider := self._widen(node, bound):
                    return self.formula(wider, bound)
                return Connective(operator, tuple(self.formula(part, bound) for part in parts))
        return Atom(node.predicate, tuple(self._term(arg, bound) for arg in node.args))

    def _term(self, term: Term, bound: frozenset[str]) -> Term:
        if isinstance(term, Apply):
            return Apply(term.name, tuple(self._term(arg, bound) for arg in term.args))
        name = str(term).removeprefix("$")
        if name not in bound and _VARIABLE.fullmatch(name):
            self.free[name] = None
        return Var(name) if name in bound or name in self.free else term

    def _widen(self, node: Connective, bound: frozenset[str]) -> Quantified | None:
        """`∀x P(x) → Q(x)` becomes `∀x (P(x) → Q(x))`, since x would otherwise be free."""
        path: list[Connective] = [node]
        while isinstance(path[-1].parts[0], Connective):
            path.append(path[-1].parts[0])
        first = path[-1].parts[0]
        inner: Formula = first
        names = set()
        while isinstance(inner, Quantified):
            names.add(inner.variable.name)
            inner = inner.body
        loose = _loose(tuple(step.parts[1:] for step in path)) if names else set()
        if not isinstance(first, Quantified) or not (names - bound) & loose:
            return None
        body = first.body
        for step in reversed(path):
            body = Connective(step.operator, (body, *step.parts[1:]))
        self.widened.append(first.variable.name)
        return Quantified(first.quantifier, first.variable, body)


def _loose(tree: Any) -> set[Any]:
    """The argument names in `tree` that no quantifier inside it binds."""
    match tree:
        case tuple():
            return set().union(*map(_loose, tree))
        case Quantified(_, variable, body):
            return _loose(body) - {variable.name}
        case Not(body) | _Bracketed(body):
            return _loose(body)
        case Connective(_, parts):
            return _loose(parts)
    return set(constants(tree))


class Fol(Language):
    name = "fol"
    program_type = FormulaProgram
    grammar_file = "fol.lark"
    builder = _Builder
    solver = "z3"
    sections = (
        Section("Predicates:", "legend", ("predicate", "constants")),
        Section("Premises:", "premises", ("premise",)),
        Section("Conclusion:", "query", ("conclusions", "query")),
    )
    dash_negates = True
    code_mark = re.compile(r"\w\(|[∀∃∧∨⊕→↔&|]|->")
    code_in_legend = re.compile(r"[∀∃∧∨⊕→↔]")
    instructions = (
        "Use ¬ (not), ∧ (and), ∨ (or), ⊕ (exactly one of two), → (if-then), ↔ (if and only if), "
        "= and the quantifiers ∀x and ∃x, each followed by its scope in brackets. Predicates "
        "start with a capital and individuals with a lower-case letter. The conclusion is one "
        "formula: the statement itself, whether or not it follows."
    )
    hints = (
        (
            r"[<>≤≥](?<!->)(?!->)",
            "There is no order or arithmetic. Name the comparison as a predicate.",
        ),
        (r"[∈{\[]", "There are no sets or lists. Use a predicate, or ∨."),
        (r"\w\([^()]*[¬∧∨→∀∃]", "A formula cannot be an argument. Make it a predicate of its own."),
        (r"", "Write formulas such as ∀x (Cat(x) → ¬Fish(x))."),
    )
    decoding = {  # noqa: RUF012
        "_IFF": '" ↔ "',
        "_IMPLIES": '" → "',
        "OR": '" ∨ "',
        "XOR": '" ⊕ "',
        "_AND": '" ∧ "',
        "_NOT": '"¬"',
        '","': '", "',
        "quantified": '("∀" | "∃") [xyz] " " (group | quantified)',
        "NAME": "[A-Za-z] [A-Za-z0-9]{0,40}",
        "equation": None,
    }

    def format(self, form: Formula) -> str:
        match form:
            case Not(Atom("=", (left, right))):
                return f"{_term(left)} ≠ {_term(right)}"
            case Atom("=", (left, right)):
                return f"{_term(left)} = {_term(right)}"
            case Atom(predicate, args):
                return _term(Apply(predicate, args))
            case Not(body):
                return (
                    f"¬({self.format(body)})"
                    if isinstance(body, Connective)
                    else f"¬{self.format(body)}"
                )
            case Quantified(quantifier, variable, body):
                inner = self.format(body)
                scope = inner if isinstance(body, Quantified) else f"({inner})"
                return f"{quantifier}{variable.name} {scope}"
        parts = (
            f"({self.format(part)})"
            if isinstance(part, Connective) and _BINDING[part.operator] <= _BINDING[form.operator]
            else self.format(part)
            for part in form.parts
        )
        return f" {form.operator} ".join(parts)

    def settle(
        self, statement: Statement[Any], role: str
    ) -> tuple[Statement[Any], list[Diagnostic]]:
        scopes, line = _Scopes(), statement.line
        formula = scopes.formula(statement.form, frozenset())
        doubts = [
            warning(
                "quantifier-scope",
                f"The quantifier on {name} was read as reaching past its brackets.",
                line,
            )
            for name in dict.fromkeys(scopes.widened)
        ]
        existential = {q.variable.name for q in find(formula, Quantified) if q.quantifier == "∃"}
        for name in reversed(scopes.free):
            if role == "query" or name in existential:
                fix = (
                    f"{name} is free here, and could mean 'all' or 'some'. "
                    f"Put it inside ∀{name} or ∃{name}."
                )
                doubts.append(error("free-variable", fix, line))
            else:
                doubts.append(
                    warning(
                        "free-variable", f"{name} is free, and was read as 'for all {name}'.", line
                    )
                )
            formula = Quantified("∀", Var(name), formula)
        return replace(statement, form=formula), doubts

    def constant_name(self, name: str) -> str:
        plain = camel(name)
        return plain if len(plain) < 2 else plain[0].lower() + plain[1:]


def _term(term: Term) -> str:
    if isinstance(term, Apply):
        return term.name + (f"({', '.join(map(_term, term.args))})" if term.args else "")
    return term.name if isinstance(term, Var) else str(term)


LANGUAGE = Fol()
