"""Logic-LM's constraint problems: integer variables, constraints, and a claim for each option."""

import re
from typing import Any

from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.expressions import INFIX, ExpressionBuilder
from nesy_reason.languages.reading.names import distinctly
from nesy_reason.languages.reading.notation import Section
from nesy_reason.logic.constraints.nodes import Choice, Function
from nesy_reason.logic.constraints.normal_forms import with_integer_variables
from nesy_reason.logic.constraints.program import ConstraintProgram
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.terms import Apply, Term

_DOMAIN = Section("Domain:", "legend", ("domains",))
_VARIABLES = Section("Variables:", "premises")
_CONSTRAINTS = Section("Constraints:", "premises")
_BINDING = {**INFIX, "Not": 3, "And": 2, "Or": 1}
OPERATORS = (*_BINDING, "Abs", "Distinct", "Negate")


class _Builder(ExpressionBuilder):
    integer = ExpressionBuilder.number

    def variable(self, parts: list[Any]) -> Function:
        return Function(str(parts[0]), (), tuple(dict.fromkeys(parts[1:])))

    loose_variable = variable

    def query(self, parts: list[Any]) -> list[Choice]:
        return [Choice(Apply("is_valid", (parts[1],)), str(parts[0]))]

    loose_query = query

    def absolute(self, parts: list[Any]) -> Apply:
        return Apply("Abs", tuple(parts))

    def all_different(self, parts: list[Any]) -> Apply:
        return Apply("Distinct", tuple(parts))


class Csp(Language):
    name = "csp"
    program_type = ConstraintProgram
    grammar_file = "csp.lark"
    builder = _Builder
    solver = "z3"
    has_options = True
    sections = (_DOMAIN, _VARIABLES, _CONSTRAINTS, Section("Query:", "query", ("queries",)))
    code_mark = re.compile(r"\w\(|\[IN\]|[=<>]")
    code_in_legend = re.compile(r"\[IN\]|==")
    instructions = (
        "Under Domain, say what the lowest and the highest number mean. Under Variables, list the "
        "numbers that each variable can take. Constraints use == != < > <= >= + - and, or, not, "
        "abs() and AllDifferentConstraint([...]). Under Query, write what each option claims."
    )
    hints = (
        (r"(?<![=!<>])=(?!=)", "Compare with ==."),
        (r"\[IN\]", "Write name [IN] [1, 2, 3], with no space in the name."),
        (r"", "Write a constraint as fig < pear, and an option as A) fig == 1."),
    )
    decoding = {  # noqa: RUF012
        "_NL": r'"\n"',
        "_END": r'(" ::: " [^\n]{1,200})? "\n"',
        "TEXT": r'" " [^\n]{1,40}',
        "NAME": "[a-z] [a-z0-9_]{0,30}",
        "NUMBER": "[0-9]{1,6}",
        "RELATION": '" " ("==" | "!=" | "<=" | ">=" | "<" | ">") " "',
        "query": '[A-Z] ") " expression',
        "plus": '" + " | " - "',
        "times": '" * " | " % "',
        '"[IN]"': '" [IN] "',
        '"or"': '" or "',
        '"and"': '" and "',
        '"not"': '"not "',
        '","': '", "',
    }

    def format(self, form: Term) -> str:
        match form:
            case Function(name, _, values):
                return f"{name} [IN] [{', '.join(map(str, values))}]"
            case Choice(Apply(_, (claim,)), letter):
                return f"{letter}) {_expression(claim)}"
        return _expression(form)

    def adopt(self, program: AnyProgram) -> AnyProgram:
        spell = distinctly(lambda name: "_".join(name.split()))
        return with_integer_variables(program, OPERATORS, spell)

    def section_of(self, form: Term) -> Section:
        return _VARIABLES if isinstance(form, Function) else _CONSTRAINTS

    def section_lines(self, section: Section, program: AnyProgram, comments: bool) -> list[str]:
        if section != _DOMAIN:
            return super().section_lines(section, program, comments)
        declared = (s.form for s in program.premises if isinstance(s.form, Function))
        values = [value for variable in declared for value in variable.result] or [0]
        return [f"{min(values)}: lowest", f"{max(values)}: highest"]


def _expression(term: Term, around: int = 0) -> str:
    if not isinstance(term, Apply):
        return str(term)
    binding = _BINDING.get(term.name, 7)
    parts = [
        _expression(arg, 0 if term.name in ("Abs", "Distinct") else binding) for arg in term.args
    ]
    match term.name:
        case "Abs":
            return f"abs({parts[0]})"
        case "Distinct":
            return f"AllDifferentConstraint([{', '.join(parts)}])"
        case "Negate" | "Not":
            text = ("-" if term.name == "Negate" else "not ") + parts[0]
        case _:
            text = f" {term.name.lower()} ".join(parts) or str(term.name == "And")
    return f"({text})" if binding <= around else text


LANGUAGE = Csp()
