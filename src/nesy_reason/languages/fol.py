"""First-order logic: `∀x (Cat(x) → ¬Fish(x))`, or `all x. (Cat(x) -> -Fish(x))`."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.formula_builder import FormulaBuilder, constant
from nesy_reason.languages.reading.names import camel
from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.reading.scopes import Scopes
from nesy_reason.logic.arithmetic import RELATIONS, Find, written
from nesy_reason.logic.connectives import Connective, Formula, Not, Quantified, free_variables
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.terms import Atom, Var, constants, find, rename

_BINDING = {"↔": 1, "→": 2, "∨": 3, "⊕": 3, "∧": 4}


class Fol(Language):
    name = "fol"
    program_type = FormulaProgram
    grammar_file = "fol.lark"
    builder = FormulaBuilder
    solver = "z3"
    sections = (
        Section("Predicates:", "legend", ("predicate", "constants")),
        Section("Premises:", "premises", ("premise",)),
        Section("Conclusion:", "query", ("conclusions", "query")),
    )
    dash_negates = True
    code_mark = re.compile(r"\w\(|[∀∃∧∨⊕→↔&|≠≤≥]|->|[\w)] *[<>!=]?[<>=] *[-\w(]|^\s*find \S")
    code_in_legend = re.compile(r"[∀∃∧∨⊕→↔]")
    instructions = (
        "Use ¬ (not), ∧ (and), ∨ (or), ⊕ (exactly one of two), → (if-then), ↔ (if and only if), "
        "= and the quantifiers ∀x and ∃x, each followed by its scope in brackets. Predicates "
        "start with a capital and individuals with a lower-case letter. A quantity is a "
        "lower-case function or name, never part of a predicate's name: age(x) ≥ 18, "
        "tip = 0.15 * bill. Use = ≠ < ≤ > ≥ and + - * / with spaces round them, plain digits with "
        "no unit, date(2025, 6, 30), and days(a, b) for the days from a to b. The conclusion is "
        "one formula: the statement itself, whether or not it follows. If the question asks for "
        "a value, it is find and a term: find tip."
    )
    hints = (
        (r"^\s*find ", "Only the conclusion may be find, and a term follows it: find price(lamp)."),
        (
            r"[=<>≤≥*] *(?:[$€£]|[\d.]+(?:,\d|:\d| *%| +[^\W\d]))",
            "Write a number as plain digits, with no unit or separator: 1200.50, or 0.15 for 15%.",
        ),
        (r"\) +(?:and|or) ", "Write ∧ for 'and', and ∨ for 'or'."),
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
        "find": None,
        "calculated": None,
        "dashed": None,
    }

    def format(self, form: Formula | Find) -> str:
        match form:
            case Find(args=terms):
                return f"find {', '.join(map(written, terms))}"
            case Not(Atom("=", (left, right))):
                return f"{written(left)} ≠ {written(right)}"
            case Atom(relation, (left, right)) if relation in RELATIONS:
                return f"{written(left)} {relation} {written(right)}"
            case Atom():
                return written(form)
            case Not(body):
                is_infix = isinstance(body, Connective) or (
                    isinstance(body, Atom) and body.predicate in RELATIONS
                )
                return f"¬({self.format(body)})" if is_infix else f"¬{self.format(body)}"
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
        scopes, line = Scopes(), statement.line
        formula = settled = scopes.formula(statement.form, frozenset())
        doubts = [
            warning(
                "quantifier-scope",
                f"The quantifier on {name} was read as reaching past its brackets.",
                line,
            )
            for name in dict.fromkeys(scopes.widened)
        ]
        existential = {q.variable.name for q in find(formula, Quantified) if q.quantifier == "∃"}
        if isinstance(formula, Find) and scopes.free:
            fix = f"{next(iter(scopes.free))} is a variable. Give what is sought a longer name."
            return statement, [error("free-variable", fix, line)]
        for name in reversed(scopes.free):
            is_in_doubt = role == "query" or name in existential
            if is_in_doubt and not _is_general(Var(name), settled):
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

    def assemble(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> AnyProgram:
        program = super().assemble(premises, queries)
        if not (bare := _bare_spellings(program)):
            return program
        return program.with_forms(lambda form: rename(form, constant=lambda n: bare.get(n, n)))

    def constant_name(self, name: str) -> str:
        plain = camel(name)
        return plain if len(plain) < 2 else plain[0].lower() + plain[1:]


def _is_general(variable: Var, formula: Formula) -> bool:
    """Whether a free variable stands only in rules whose condition has it: that means 'all'."""
    match formula:
        case Connective("∧", parts):
            return all(_is_general(variable, part) for part in parts)
        case Connective("→", (condition, _)) if variable in free_variables(condition):
            return True
    return variable not in free_variables(formula)


def _bare_spellings(program: AnyProgram) -> dict[str, Any]:
    """`"New York"` is the program's `New_York`, unless two quoted texts would become one."""
    names = set(constants(tuple(statement.form for statement in program.statements)))
    spellings = {
        name: name[1:-1].replace(" ", "_")
        for name in names
        if isinstance(name, str) and re.fullmatch(r'"\w+(?: \w+)*"', name)
    }
    rivals = Counter(spellings.values())
    return {
        name: constant(bare)
        for name, bare in spellings.items()
        if rivals[bare] == 1 and constant(bare) in names
    }


LANGUAGE = Fol()
