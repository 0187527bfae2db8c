"""SMT-LIB: `(assert (forall ((x Thing)) (=> (Cat x) (not (Fish x)))))`."""

import re
from dataclasses import replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.reading.smtlib_builder import Named, SmtBuilder, as_formula
from nesy_reason.logic.arithmetic import EQUALS
from nesy_reason.logic.connectives import Connective
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.smtlib.nodes import BOOL, Declaration, SortDeclaration, spell
from nesy_reason.logic.smtlib.program import SmtProgram
from nesy_reason.logic.smtlib.signature import Signature
from nesy_reason.logic.sorts import Symbol
from nesy_reason.logic.terms import Apply, Atom, Node, rewrite

_QUOTED = r'"[^"]*"|\|[^|]*\|'
_CODE = re.compile(rf"(?:{_QUOTED}|[^;])*")
_FEWEST_WORDS_OF_A_SENTENCE = 3


class Smtlib(Language):
    name = "smtlib"
    program_type = SmtProgram
    grammar_file = "smtlib.lark"
    builder = SmtBuilder
    solver = "z3"
    sections = (
        Section("Premises:", "premises", ("premise", "declarations", "assertions")),
        Section("Query:", "query", ("conclusion",)),
    )
    comment_mark = ";"
    header_optional = True
    has_declarations = True
    takes_remarks = False
    code_mark = re.compile(r"^\s*[()]|\((?:declare|define|assert|get-value)")
    instructions = (
        "Write SMT-LIB with only declare-sort, declare-datatype (a list of distinct members), "
        "declare-const, declare-fun, define-fun and assert: no set-logic, check-sat or options. "
        "Declare every symbol. The sorts are Bool, Int, Real and your own; use Real for money. "
        "After 'Query:' write the statement itself as one formula, with no assert and no added "
        "negation, whether or not it follows. If the question asks for a value, write "
        "(get-value (term))."
    )
    hints = (
        (
            r"\((?:set-|get-(?!value)|check-|push|pop|reset|exit|echo|eval|include|m..imize)",
            "Only declarations, definitions and assertions are run. Leave this out.",
        ),
        (r"^\s*\(get-value", "Write (get-value (term)) alone, after 'Query:'."),
        (r"\(declare-datatype", "List members only: (declare-datatype Tier ((basic) (gold)))."),
        (
            r"^\s*\((?:assert|declare|define)",
            "Check it against (assert (=> (Cat tom) (Pet tom))). The query is a bare formula, "
            "and its symbols are declared among the premises.",
        ),
        (r"", "A premise is (assert formula), and the query is a bare formula."),
    )
    decoding = {  # noqa: RUF012
        "SYMBOL": '([A-Za-z] [A-Za-z0-9_]{0,40} | [-+*/<>=] | "=>" | "<=" | ">=") " "?',
        "NUMERAL": '[0-9]{1,12} ("." [0-9]{1,6})? " "?',
        "STRING": None,
        "let": None,
        "named": None,
        "declare_datatypes": None,
        "define_const": None,
        "statement": "command",
        '")"': '")" " "?',
        **{
            f'"{word}"': f'"{word} "'
            for word in "declare-sort declare-datatype declare-const declare-fun define-fun assert "
            "forall exists get-value".split()
        },
    }

    def format(self, form: Any) -> str:
        return spell(form)

    def premise(self, statement: Statement[Any]) -> str:
        """An assertion is named by its sentence, wherever a symbol can hold that."""
        form, sentence = statement.form, statement.comment
        if isinstance(form, Declaration | SortDeclaration):
            return spell(form)
        if sentence and _is_sentence(sentence) and not re.search(r"[|\\]", sentence):
            return f"(assert (! {spell(form)} :named |{' '.join(sentence.split())}|))"
        return f"(assert {spell(form)})"

    def section_lines(self, section: Section, program: AnyProgram, comments: bool) -> list[str]:
        if section.role == "query":
            return super().section_lines(section, program, comments)
        lines = []
        for statement in program.premises:
            comment = statement.comment if comments else None
            code = self.premise(replace(statement, comment=comment))
            lines.append(code if code.startswith("(assert (!") else self.commented(code, comment))
        return lines

    def split_comment(self, text: str) -> tuple[str, str | None]:
        end = len(next(_CODE.finditer(text))[0])
        return text[:end], text[end:].lstrip(";").strip() if text[end:] else None

    def opened(self, code: str) -> int:
        bare = re.sub(_QUOTED, "", code)
        return bare.count("(") - bare.count(")")

    def parse_statement(self, text: str, role: str, strict: bool = False) -> tuple[Any, ...]:
        return super().parse_statement(text.replace("\n", " "), role, strict)

    def settle(
        self, statement: Statement[Any], role: str
    ) -> tuple[Statement[Any], list[Diagnostic]]:
        if not isinstance(named := statement.form, Named):
            return statement, []
        said = named.name if " " in named.name else named.name.replace("_", " ")
        is_meant = _is_sentence(said) or Statement(None, comment=said).is_assumed
        comment = statement.comment or (said if is_meant else None)
        return replace(statement, form=named.formula, comment=comment), []

    def assemble(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> AnyProgram:
        """Only the declarations tell that `(= p q)` is between two formulas."""
        program = super().assemble(premises, queries)
        declared = Signature(program.statements).symbols
        truths = {name for name, declaration in declared.items() if declaration.result == BOOL}

        def as_iff(node: Node) -> Node:
            sides = node.args if isinstance(node, Atom) and node.predicate == EQUALS else ()
            if sides and all(
                isinstance(s, Apply | str) and Symbol.of(s).name in truths for s in sides
            ):
                return Connective("↔", tuple(map(as_formula, sides)))
            return node

        return program.with_forms(lambda form: rewrite(form, as_iff))

    def adopt(self, program: AnyProgram) -> AnyProgram:
        """Between bars, any name is a symbol."""
        return program


def _is_sentence(text: str) -> bool:
    return len(text.split()) >= _FEWEST_WORDS_OF_A_SENTENCE


LANGUAGE = Smtlib()
