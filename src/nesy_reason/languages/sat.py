"""Logic-LM's constraint programs over finite sorts, with a test for each option."""

import re
from collections.abc import Iterator
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.expressions import INFIX, ExpressionBuilder
from nesy_reason.languages.reading.notation import Line, Section
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.constraints.nodes import Binder, Choice, Function, Sort
from nesy_reason.logic.constraints.normal_forms import with_named_sorts
from nesy_reason.logic.constraints.program import ConstraintProgram
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.terms import Apply, Term

_DECLARATIONS = Section("# Declarations", "premises")
_CONSTRAINTS = Section("# Constraints", "premises")
_BINDERS = ("ForAll", "Exists", "Count", "Distinct", "Sum")
_SYNONYMS = {"IfThenElse": "If", "abs": "Abs"}


class _Builder(ExpressionBuilder):
    def sort(self, parts: list[Any]) -> Sort:
        return Sort(str(parts[0]), tuple(parts[2:]), unknowns=parts[1] == "IntSort")

    def function(self, parts: list[Any]) -> Function:
        return Function(str(parts[0]), parts[1] or (), str(parts[2]))

    bare_function = function

    def listed_function(self, parts: list[Any]) -> Function:
        return Function(str(parts[0]), parts[1][:-1], parts[1][-1])

    def names(self, parts: list[Any]) -> tuple[str, ...]:
        return tuple(map(str, parts))

    binding = names

    def query(self, parts: list[Any]) -> list[Choice]:
        return [Choice(parts[0])]

    def call(self, parts: list[Any]) -> Apply:
        return Apply(_SYNONYMS.get(parts[0], str(parts[0])), tuple(parts[1:]))

    def binder(self, parts: list[Any]) -> Binder:
        if parts[0] not in _BINDERS:
            raise ParseError(f"{parts[0]} binds no variables. Use {', '.join(_BINDERS)}.")
        return Binder(str(parts[0]), tuple(parts[1:-1]), parts[-1])

    def among(self, parts: list[Any]) -> Apply:
        return Apply("Or", tuple(Apply("==", (parts[0], item)) for item in parts[1].args))

    def not_among(self, parts: list[Any]) -> Apply:
        return Apply("Not", (self.among(parts),))

    def items(self, parts: list[Any]) -> Apply:
        return Apply("List", tuple(parts))


class Sat(Language):
    name = "sat"
    program_type = ConstraintProgram
    grammar_file = "sat.lark"
    builder = _Builder
    solver = "z3"
    has_options = True
    sections = (_DECLARATIONS, _CONSTRAINTS, Section("# Options", "query"))
    code_mark = re.compile(r"\w\(|[=<>]")
    instructions = (
        "Declare each finite set with EnumSort, using numbers for anything that has an order, and "
        "each unknown mapping with Function. Constraints use == != < > <= >= + -, And, Or, Not, "
        "Implies, Xor, If, Abs, and ForAll, Exists, Count and Distinct over [x:sort]. What the "
        "question supposes ('If ...') is one more constraint. Write one test for each option, in "
        "order: is_valid (must be true), is_sat (could be true), is_unsat (cannot be true), "
        "is_accurate_list([...]), or is_exception(test) for a question with EXCEPT."
    )
    hints = (
        (r"EnumSort", "Write name = EnumSort([a, b]); a member is one word or a whole number."),
        (r"Function", "Write name = Function([sort] -> [sort])."),
        (r"\bfor\b", "There are no comprehensions. Use ForAll, Exists or Count([x:sort], ...)."),
        (r"", "Write a constraint as ForAll([c:cooks], shift(c) != 2)."),
    )
    decoding = {  # noqa: RUF012
        "_NL": r'"\n"',
        "_END": r'(" ::: " [^\n]{1,300})? "\n"',
        "NAME": "[A-Za-z] [A-Za-z0-9_]{0,30}",
        "NUMBER": "[0-9]{1,6}",
        "RELATION": '" " ("==" | "!=" | "<=" | ">=" | "<" | ">") " "',
        "plus": '" + " | " - "',
        "times": '" * " | " % "',
        '"="': '" = "',
        '"->"': '" -> "',
        '","': '", "',
        **dict.fromkeys(('"or"', '"and"', '"not"', '"in"', "bare_function", "listed_function")),
    }

    def format(self, form: Term) -> str:
        match form:
            case Sort(name, members, unknowns):
                return f"{name} = {'IntSort' if unknowns else 'EnumSort'}([{self._list(members)}])"
            case Function(name, parameters, result):
                return f"{name} = Function([{self._list(parameters)}] -> [{result}])"
            case Choice(test):
                return self.format(test)
            case Binder(operator, bindings, body):
                return f"{operator}([{', '.join(map(':'.join, bindings))}], {self.format(body)})"
            case Apply("List", items):
                return f"[{self._list(items)}]"
            case Apply("Negate", (inner,)):
                return f"-({self.format(inner)})"
            case Apply(name, args) if name in INFIX:
                return f" {name} ".join(self._operand(arg, INFIX[name]) for arg in args)
            case Apply(name, args):
                return f"{name}({self._list(args)})"
        return str(form)

    def _list(self, items: tuple[Term, ...]) -> str:
        return ", ".join(map(self.format, items))

    def _operand(self, term: Term, around: int) -> str:
        looser = isinstance(term, Apply) and INFIX.get(term.name, 7) <= around
        return f"({self.format(term)})" if looser else self.format(term)

    def adopt(self, program: AnyProgram) -> AnyProgram:
        return with_named_sorts(program)

    def section_of(self, form: Term) -> Section:
        return _DECLARATIONS if isinstance(form, Sort | Function) else _CONSTRAINTS

    def chunks(self, lines: list[Line], role: str) -> Iterator[list[Line]]:
        """A statement goes on while a bracket is open and the next line indents or closes it."""
        pending: list[Line] = []
        opened = 0
        for line in lines:
            if pending and not (opened > 0 and line.code[0] in " \t)]"):
                yield pending
                pending, opened = [], 0
            if not re.match(r"\s*Question\s*(?::|$)", line.code):
                pending.append(line)
                opened += line.code.count("(") - line.code.count(")")
        if pending:
            yield pending

    def faults(self, program: AnyProgram) -> list[Diagnostic]:
        """Options count by position, so a label that says otherwise leaves two readings."""
        found = program.faults()
        for place, query in enumerate(program.queries):
            label = re.match(r"\(([A-Z])\)", query.comment or "")
            if label and ord(label[1]) - ord("A") != place:
                message = (
                    f"Option ({label[1]}) stands in place {place + 1}. "
                    "Write one line for each option, in order."
                )
                return [*found, error("option-order", message, query.line)]
        return found


LANGUAGE = Sat()
