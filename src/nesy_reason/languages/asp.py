"""Answer set programming in clingo's syntax: `-fish(X) :- cat(X).`"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.names import snake
from nesy_reason.languages.reading.notation import Line, Section
from nesy_reason.languages.reading.shapes import PlainNames
from nesy_reason.languages.reading.syntax import Builder, ParseError, whole_number
from nesy_reason.languages.rule_syntax import FACTS, QUERY, RULES
from nesy_reason.logic import asp
from nesy_reason.logic.asp import Aggregate, AspProgram, Clause, Comparison, Const, Element, Naf
from nesy_reason.logic.program import AnyProgram, InexpressibleError, Statement
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, constants, variables

_STRING = r'"(?:[^"\\]|\\.)*"'
_STATEMENT = re.compile(rf"(?:{_STRING}|\.\.|\d\.\d(?=\d*\s*[,)])|[^.])*+\.?")
_RELATIONS = {"==": "=", "<>": "!="}


def _as_atom(term: Term) -> Atom:
    match term:
        case str() if not term.startswith('"'):
            return Atom(term)
        case Apply("-", (inner,)) if _as_atom(inner).positive:
            return _as_atom(inner).opposite
        case Apply(name, args) if name[:1].isalpha() or name[:1] == "_":
            return Atom(name, args)
    raise ParseError(f"{asp.spell(term)} is not an atom.")


def _is_plain(part: Node) -> bool:
    return isinstance(part, Atom) and not any(
        isinstance(arg, Apply) or (isinstance(arg, Var) and arg.name == "_") for arg in part.args
    )


class _Builder(Builder):
    plain_names = PlainNames(
        re.compile(r"[\w\s(),:.-]*", re.ASCII), re.compile(r"\b(?!not\b)([a-z]\w*)")
    )

    def clause(self, parts: list[Any]) -> list[Node]:
        head, body = parts[0], parts[1] if len(parts) > 1 else ()
        plain = len(head) == 1 and all(map(_is_plain, (*head, *body)))
        return [Rule(head, body) if plain else Clause(head, body)]

    def constraint(self, parts: list[Any]) -> list[Node]:
        return [Clause((), parts[0])]

    def const(self, parts: list[Any]) -> list[Node]:
        return [Const(str(parts[0]), parts[1])]

    def show(self, _: list[Any]) -> list[Node]:
        return []

    def loose_asked(self, parts: list[Any]) -> list[Any]:
        return parts

    def terms(self, parts: list[Any]) -> tuple[Any, ...]:
        return tuple(parts)

    head = body = conditions = terms

    def atom(self, parts: list[Any]) -> Atom:
        return _as_atom(parts[0])

    def naf(self, parts: list[Any]) -> Naf:
        return Naf(parts[0])

    def conditional(self, parts: list[Any]) -> Element:
        return Element((parts[0],), parts[1])

    def comparison(self, parts: list[Any]) -> Comparison:
        return Comparison(tuple(parts[::2]), tuple(_RELATIONS.get(r, str(r)) for r in parts[1::2]))

    def aggregate(self, parts: list[Any]) -> Aggregate:
        lower, function, *elements, upper = parts
        if not function:  # a choice is among atoms
            if any(len(element.items) > 1 for element in elements):
                raise ParseError("Separate the atoms of a choice with ';'.")
            elements = [
                e if isinstance(e.items[0], Naf) else replace(e, items=(_as_atom(e.items[0]),))
                for e in elements
            ]
        return Aggregate(str(function or ""), tuple(elements), lower, upper)

    def lower(self, parts: list[Any]) -> tuple[str, Term]:
        return _RELATIONS.get(parts[1], str(parts[1] or "<=")), parts[0]

    def upper(self, parts: list[Any]) -> tuple[str, Term]:
        return self.lower(parts[::-1])

    def element(self, parts: list[Any]) -> Element:
        return Element(*parts)

    def naf_element(self, parts: list[Any]) -> Element:
        return Element((Naf(parts[0]),), *parts[1:])

    def binary(self, parts: list[Any]) -> Apply:
        return Apply(str(parts[1]), (parts[0], parts[2]))

    def plus(self, parts: list[Any]) -> str:
        return str(parts[0])

    times = plus

    def minus(self, parts: list[Any]) -> Term:
        return -parts[0] if isinstance(parts[0], int) else Apply("-", (parts[0],))

    def loose_minus(self, parts: list[Any]) -> Term:
        _as_atom(parts[0])  # before a number, ~ would be clingo's bitwise complement
        return Apply("-", (parts[0],))

    def absolute(self, parts: list[Any]) -> Apply:
        return Apply("|", (parts[0],))

    def arguments(self, rows: list[Any]) -> Any:
        return rows[0] if len(rows) == 1 else (Apply(";", tuple(Apply("", row) for row in rows)),)

    def function(self, parts: list[Any]) -> Apply:
        name = str(parts[0])
        if name == "not" or name.lstrip("_")[0].isupper():
            raise ParseError(f"{name} cannot name a predicate.")
        return Apply(name, parts[1])

    def group(self, parts: list[Any]) -> Any:
        (inner, *others) = parts[0]
        is_pool = isinstance(inner, Apply) and inner.name == ";"
        return Apply("", parts[0]) if others or is_pool else inner

    def constant(self, parts: list[Any]) -> str | Var:
        name = str(parts[0])
        if name == "not":
            raise ParseError("not cannot name anything.")
        return Var(name) if name.lstrip("_")[0].isupper() else name

    def variable(self, parts: list[Any]) -> Var:
        return Var(str(parts[0]))

    def number(self, parts: list[Any]) -> int:
        if (value := whole_number(parts[0])) > asp.LARGEST:
            message = f"Clingo's integers end at {asp.LARGEST}. Use smaller units, or quote it."
            raise ParseError(message, parts[0].start_pos, "integer-range")
        return value


class Asp(Language):
    name = "asp"
    program_type = RuleProgram
    grammar_file = "asp.lark"
    builder = _Builder
    sections = (Section("Predicates:", "legend"), FACTS, RULES, QUERY)
    comment_mark = "%"
    comment_above = True
    dash_negates = True
    header_optional = True
    code_mark = re.compile(r"\w\(|:-|[{}]|^\s*#[a-z]|^\s*-?[a-z]\w*\s*[.,;|]")
    code_in_legend = re.compile(r":-")
    instructions = (
        "Predicates and names are lower case; X and Y are variables. A leading - negates an atom: "
        "use it for 'not' and 'no', and never write the keyword not. A fact is one atom and a "
        "period. A rule is the conclusion, then :-, then its conditions joined by commas. Write "
        "one rule for each case of an 'or'. The query is one atom."
    )
    hints = (
        (r"-\s*not\b", "-not mixes two negations. Write -p(X) for 'is not p'."),
        (r"^\s*not\b", "not belongs in a rule's body. Write -p(a) for 'a is not p'."),
        (
            r"#(?:include|script|program|external|theory|end)|@",
            "Directives and calls that reach outside the program are refused.",
        ),
        (r":~|#m(?:in|ax)imi[sz]e", "Optimisation is not supported: every answer set counts."),
        (r"(?<![\w\"])[A-Z]\w*\(", "Start a predicate with a lower-case letter."),
        (r"\)\s*\n\s*-?[a-z]|[^.\s]\s*$", "End each statement with a period."),
        (r"\d\.\d", "Clingo has no decimals. Use smaller units."),
        (r"\([^()]*\w +\w[^()]*\)", "A name has no spaces. Join its words with _."),
        (r"^[^:]*\)\s*,", "A head holds one atom. Write one statement for each conclusion."),
        (r"", "Write a fact as cat(tom). and a rule as pet(X) :- cat(X)."),
    )
    decoding = {  # noqa: RUF012
        "head": "atom",
        "body": 'atom (", " atom){0,5}',
        "atom": '"-"? name ("(" (name | variable) (", " (name | variable)){0,2} ")")?',
        "name": "[a-z] [a-z0-9_]{0,40}",
        "variable": "[XYZ]",
        '":-"': '" :- "',
        **dict.fromkeys(("constraint", "const", "show")),
    }

    def format(self, form: Node) -> str:
        if isinstance(form, Rule):
            return "\n".join(asp.spell(Rule((atom,), form.body)) for atom in form.head)
        return asp.spell(form) + ("." if isinstance(form, Atom) else "")

    def adopt(self, program: AnyProgram) -> AnyProgram:
        for statement in program.statements:
            numbers = [c for c in constants(statement.form) if isinstance(c, int)]
            if any(abs(number) > asp.LARGEST for number in numbers):
                raise InexpressibleError(f"an integer past 32 bits (line {statement.line})")
        return super().adopt(program)

    def section_of(self, form: Node) -> Section:
        return FACTS if isinstance(form, Const) or not getattr(form, "body", ()) else RULES

    def assemble(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> AnyProgram:
        plain = all(isinstance(s.form, Rule) for s in premises)
        plain = plain and all(_is_plain(query.form) for query in queries)
        return (RuleProgram if plain else AspProgram)(self.in_print_order(premises), tuple(queries))

    def faults(self, program: AnyProgram) -> list[Diagnostic]:
        found = program.faults()
        for index, fault in enumerate(found):
            on_line = (
                tuple(s.form for s in program.statements if s.line == fault.line)
                if index < 50
                else ()
            )
            for name in (v.name for v in variables(on_line) if len(v.name) > 1):
                if f" {name} " in fault.message.replace(".", " "):
                    fix = f" A capital letter makes {name} a variable: write {name.lower()}."
                    found[index] = fault.model_copy(update={"message": fault.message + fix})
        return found

    def split_comment(self, text: str) -> tuple[str, str | None]:
        found = re.match(rf"((?:{_STRING}|[^%])*+)%(.*)", text) if "%" in text else None
        return (found[1], found[2].strip("% \t")) if found else (text, None)

    def chunks(self, lines: list[Line], role: str) -> Iterator[list[Line]]:
        """Statements end at a period: several may share a line, and one may span lines."""
        pending: list[Line] = []
        for line in lines:
            remark = re.search(
                r"\.\s*(?::(?!-)|[–—]|//| - [A-Z]|#\s)|\)\s*: +[A-Z]\w* \w", line.code
            )
            is_prose = not pending and not self.code_mark.search(line.code)
            if is_prose or (remark and not pending) or line.aside:
                yield from [pending, [line]] if pending else [[line]]
                pending = []
                continue
            for found in _STATEMENT.finditer(line.code):
                if found[0].strip():
                    whole = found[0] == line.code
                    pending.append(
                        line if whole else replace(line, code=found[0], column=found.start())
                    )
                    if found[0].endswith(".") or role == "query":
                        yield pending
                        pending = []
        if pending:
            yield pending

    def predicate_name(self, name: str) -> str:
        plain = snake(name)
        return plain if plain[:1].isalpha() and plain != "not" else f"n_{plain}"

    constant_name = predicate_name

    def variable_name(self, name: str) -> str:
        return name[0].upper() + name[1:] if name[0].isalpha() else f"V{name}"


LANGUAGE = Asp()
