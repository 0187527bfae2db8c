"""Answer set programming in clingo's syntax: `-fish(X) :- cat(X).`"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.languages import asp_text
from nesy_reason.languages.asp_builder import AspBuilder, is_plain
from nesy_reason.languages.base import MOST_CONDITIONS, Language
from nesy_reason.languages.reading.names import snake
from nesy_reason.languages.reading.notation import Line, Section
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.languages.rule_syntax import FACTS, QUERY, RULES
from nesy_reason.logic import asp
from nesy_reason.logic.asp import AspProgram, nodes
from nesy_reason.logic.program import AnyProgram, InexpressibleError, Statement
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.terms import Atom, Node, constants, find, variables

_CODE_MARK = re.compile(
    r"""\w\(|:[-~]|[{}]                 # an atom, a rule or an aggregate
        |^\s*(?:\#[a-z]|&[a-z])         # a directive or a theory atom
        |^\s*-?[a-z]\w*\s*[.,;|]        # a proposition""",
    re.VERBOSE,
)
_NOT_AS_A_PREDICATE = re.compile(r"not\s*\(")


class Asp(Language):
    name = "asp"
    program_type = RuleProgram
    grammar_file = "asp.lark"
    builder = AspBuilder
    sections = (Section("Predicates:", "legend"), FACTS, RULES, QUERY)
    comment_mark = "%"
    comment_above = True
    dash_negates = True
    header_optional = True
    code_mark = _CODE_MARK
    code_in_legend = re.compile(r":[-~]|^\s*#[a-z]")
    instructions = (
        "Predicates and names are lower case; X and Y are variables. A leading - negates an atom: "
        "use it for 'not' and 'no', and never write the keyword not. A fact is one atom and a "
        "period. A rule is the conclusion, then :-, then its conditions joined by commas. Write "
        "one rule for each case of an 'or'. The query is one atom."
    )
    hints = (
        (r"-\s*not\b", "-not mixes two negations. Write -p(X) for 'is not p'."),
        (r"\b(?:NOT|Not)\b", "Write -p(X) for 'is not p'. The keyword not is lower case."),
        (
            r"#(?:include|script|program|external|theory|end)|@[a-z]\w*\(|&\w+ *[{(]",
            "Directives, calls and theory atoms that reach outside the program are refused.",
        ),
        (r"^\s*:~[^\[]*$", "End a weak constraint with its cost, as in :~ late(X). [1@1, X]"),
        (r"(?<![\w\"])[A-Z]\w*\(", "Start a predicate with a lower-case letter."),
        (r"\)\s*\n\s*-?[a-z]|[^.\]\s]\s*$", "End each statement with a period."),
        (r"\d\.\d", "Clingo has no decimals. Use smaller units."),
        (r"\([^()]*\w +\w[^()]*\)", "A name has no spaces. Join its words with _."),
        (r"\{[^:;}]*\)\s*,", "Separate the atoms of a choice with ';'."),
        (r"", "Write a fact as cat(tom). and a rule as pet(X) :- cat(X)."),
    )
    decoding = {  # noqa: RUF012
        "head": "atom",
        "asked": "atom",
        "body": f'atom (", " atom){{0,{MOST_CONDITIONS - 1}}}',
        "atom": '"-"? name ("(" (name | variable) (", " (name | variable)){0,2} ")")?',
        "name": "[a-z] [a-z0-9_]{0,40}",
        "variable": "[XYZ]",
        '":-"': '" :- "',
        **dict.fromkeys(("bodiless", "constraint", "directive")),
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
        return RULES if nodes.body_of(form) or isinstance(form, nodes.Optimisation) else FACTS

    def assemble(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> AnyProgram:
        """Plain rules with a query about named individuals run on any solver."""
        has_plain_rules = all(isinstance(premise.form, Rule) for premise in premises)
        has_plain_query = all(is_plain(q.form) and not variables(q.form) for q in queries)
        kind = RuleProgram if has_plain_rules and has_plain_query else AspProgram
        return kind(self.in_print_order(premises), tuple(queries))

    def faults(self, program: AnyProgram) -> list[Diagnostic]:
        found = program.faults()
        forms_on_line = defaultdict(list)
        for statement in program.statements if found else ():
            forms_on_line[statement.line].append(statement.form)
        return [_with_hint(fault, forms_on_line[fault.line or 0]) for fault in found]

    def parse_statement(self, text: str, role: str, strict: bool = False) -> tuple[Any, ...]:
        forms = super().parse_statement(text, role, strict)
        if _NOT_AS_A_PREDICATE.match(text) and not any(find(forms[0].head, nodes.Comparison)):
            raise ParseError("not cannot name a predicate. Write -p(a) for 'a is not p'.")
        return forms

    def split_comment(self, text: str) -> tuple[str, str | None]:
        return asp_text.split_comment(text)

    def without_block_comments(self, text: str) -> str:
        return asp_text.without_block_comments(text)

    def leaves_open(self, code: str, was_open: bool) -> bool:
        return asp_text.leaves_open(code, was_open)

    def chunks(self, lines: list[Line], role: str) -> Iterator[list[Line]]:
        return asp_text.statements(lines, may_span_lines=role != "query")

    def predicate_name(self, name: str) -> str:
        plain = snake(name)
        return plain if plain[:1].isalpha() and plain != "not" else f"n_{plain}"

    constant_name = predicate_name

    def variable_name(self, name: str) -> str:
        return name[0].upper() + name[1:] if name[0].isalpha() else f"V{name}"


def _with_hint(fault: Diagnostic, forms: list[Node]) -> Diagnostic:
    """If a fault names a variable that looks like someone's name, say how to write the name."""
    words = re.findall(r"\w\w+", fault.message)
    name = next((v.name for v in variables(tuple(forms)) if v.name in words[1:]), None)
    if name is None:
        return fault
    hint = f"A capital letter makes {name} a variable: write {name.lower()}."
    return fault.model_copy(update={"message": f"{fault.message} {hint}"})


LANGUAGE = Asp()
