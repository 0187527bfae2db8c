"""The `typed` language: its sections, and which statement may stand in which."""

import contextlib
import re
from dataclasses import replace
from typing import Any

from nesy_reason.languages.base import Language
from nesy_reason.languages.reading import syntax
from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.languages.typed import guidance
from nesy_reason.languages.typed.builder import TypedBuilder
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import members
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.program import TypedProgram
from nesy_reason.logic.typed.spelling import spell
from nesy_reason.logic.typed.types import BUILT_IN_TYPES

DECLARATIONS = Section("Declarations:", "premises", start="declaration")
RULES = Section("Rules:", "premises", start="rule")
FACTS = Section("Facts:", "premises", start="fact")
QUERY = Section("Query:", "query")
_TEXT = r""""[^"\n]*"|'[^'\n]*'"""
_NOT_BRACKETS = re.compile(rf"{_TEXT}|^\s*[A-Z]\)(?=\s*(?:must|could|cannot)\b)")
_CODE = re.compile(rf"""(?:{_TEXT}|[^#:]|:(?!::))*""")
_DEFINITION = re.compile(
    r"\s*\w+\((?:[^()]*, *)?[a-z]\d?[,)][^=]*=(?!=)"  # a variable in its head
    r"|\s*\w+(?:\([^()]*\))?\s*=(?!=)(?!\s*(?:date|time)\([\"'][^()]*\)\s*$).*\w\s*[-+*/<>(]"
)
_SIGNS = str.maketrans({"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "÷": "/", "…": "..."})


class Typed(Language):
    name = "typed"
    program_type = TypedProgram
    grammar_file = "typed.lark"
    builder = TypedBuilder
    solver = "z3"
    sections = (DECLARATIONS, RULES, FACTS, QUERY)
    sections_repeat = True
    takes_remarks = False
    code_mark = re.compile(
        r"\w\(|[=<>|]|^\s*\(?[A-Z]\)|^\s*\w+\s*:\s*(?:Bool|Int|Number|Date|Time)\b"
        r"|^\s*(?!(?:none|n/a|true|false|unknown)\s*$)[a-z_](?:.*[^:.!\s])?\s*$"
    )
    instructions = guidance.INSTRUCTIONS
    bridging = guidance.BRIDGING
    hints = guidance.HINTS
    decoding = guidance.DECODING
    has_declarations = True

    @property
    def takes_options(self) -> bool:
        return True

    def format(self, form: Node) -> str:
        return spell(form)

    def section_of(self, form: Node) -> Section:
        if isinstance(form, n.TypeDeclaration | n.SymbolDeclaration):
            return DECLARATIONS
        return RULES if isinstance(form, n.Rule | n.Requirement) else FACTS

    def split_comment(self, text: str) -> tuple[str, str | None]:
        """As in Python, `#` starts a remark. Only `:::` gives a line its sentence."""
        if "#" not in text and '"' not in text:
            return super().split_comment(text)
        code = _CODE.match(text)
        assert code
        return code[0], super().split_comment(text[code.end() :])[1]

    def opened(self, code: str) -> int:
        code = _NOT_BRACKETS.sub("", code)
        return sum(map(code.count, "([")) - sum(map(code.count, ")]"))

    def parse_statement(self, text: str, role: str, strict: bool = False) -> tuple[Any, ...]:
        """`role` is the grammar's rule for the section, where the statement stands in one."""
        code = text.replace("\n", " ")
        if not strict:
            code = re.sub(
                r"(?<!\.)\s*[.;]$", "", code if code.isascii() else code.translate(_SIGNS)
            )
        if role == "query":
            (query,) = self._parsed(code, "query", strict)
            return (replace(query, written=self._items_of(code, query)),)
        if role not in self.builder.starts:
            return self._in_any_section(code, _likely_start(code))
        return self._parsed(code, role, strict) if strict else self._in_any_section(code, role)

    def _parsed(self, code: str, start: str, strict: bool = False) -> tuple[Any, ...]:
        return syntax.parser(self.grammar, self.builder, strict)(code, start)

    def _in_any_section(self, code: str, first: str) -> tuple[Any, ...]:
        """A statement under the wrong header is read as what it can only be."""
        try:
            forms = self._parsed(code, first)
        except ParseError as problem:
            for start in ("declaration", "fact", "rule"):
                with contextlib.suppress(ParseError):
                    (form,) = self._parsed(code, start)
                    return (_as_fact(form) if first == "fact" else form,)
            raise problem
        head = forms[0].head if isinstance(forms[0], n.Rule) else None
        return (
            self._parsed(code, "declaration") if head and head.symbol in BUILT_IN_TYPES else forms
        )

    def _items_of(self, code: str, query: n.Query) -> tuple[str, ...]:
        """The text of each item, which is its key in a result's values."""
        if query.letter or not query.verb:
            return ()
        items: list[str] = []
        for piece in re.findall(rf"(?:{_TEXT}|[^,])+", code.removeprefix(query.verb)):
            is_inside = items and self.opened(items[-1]) > 0
            items.append(f"{items.pop()},{piece}" if is_inside else piece)
        return tuple(" ".join(item.split()) for item in items)

    def supersedes(self, new: Node, old: Node) -> bool:
        return members.lists_more(new, old)

    def claims_by_member(self, query: n.Query, program: AnyProgram) -> dict[str, Any] | None:
        return members.claims_by_member(query, tuple(s.form for s in program.premises))

    def takes_together(self, queries: list[Statement[Any]]) -> bool:
        forms = [query.form for query in queries]
        return all(form.letter for form in forms) or all(form.verb == "find" for form in forms)

    def assemble(self, premises: list[Statement[Any]], queries: list[Statement[Any]]) -> AnyProgram:
        symbols = {s.form.name for s in premises if isinstance(s.form, n.SymbolDeclaration)}
        types = (s.form for s in premises if isinstance(s.form, n.TypeDeclaration))
        awaited = symbols | {each.name for each in types if each.members is None}
        premises = [_unless_a_value(_as_listing(s, awaited), symbols) for s in premises]
        if queries[1:] and all(query.form.verb == "find" for query in queries):
            items = tuple(item for query in queries for item in query.form.items)
            written = tuple(text for query in queries for text in query.form.written)
            queries = [replace(queries[0], form=n.Query("find", items, written=written))]
        return super().assemble(premises, queries)


def _likely_start(code: str) -> str:
    """With no header, `total = a + b` and `f(x) = 1` are rules, and `tier = gold` is a fact."""
    if _DEFINITION.match(code):
        return "rule"
    return "declaration" if ":" in re.sub(_TEXT, "", code) or "|" in code else "fact"


def _as_fact(form: Node) -> Node:
    """Under Facts, `weight(lamp) = 6` states a value."""
    if not isinstance(form, n.Rule) or form != n.Rule(form.head) or form.head.value is None:
        return form
    if isinstance(form.head.value, n.Logic):
        raise ParseError("A fact compares with ==.")
    return n.Fact(n.Comparison((form.head.subject, form.head.value), ("==",)))


def _as_listing(statement: Statement[Any], declared: set[str]) -> Statement[Any]:
    """`T = a | b` declares nothing where `T` is declared already and waits for just that."""
    form = statement.form
    if isinstance(form, n.TypeDeclaration) and form.members and form.name in declared:
        return replace(statement, form=n.Listing(form.name, form.members))
    return statement


def _unless_a_value(statement: Statement[Any], symbols: set[str]) -> Statement[Any]:
    """`tier = gold` looks like a list of one member, until it is known that `tier` is a symbol."""
    form = statement.form
    if not isinstance(form, n.Listing) or form.name not in symbols:
        return statement
    if isinstance(form.members, n.Range) or form.members[1:]:
        return statement
    value = form.members[0] if form.members else n.Name("none")
    return replace(statement, form=n.Fact(n.Comparison((n.Name(form.name), value), ("==",))))
