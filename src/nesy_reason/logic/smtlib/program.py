"""The kind of program that `smtlib` reads."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.logic.arithmetic import EQUALS, Date, is_days, values_in
from nesy_reason.logic.connectives import Connective, Quantified
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.program import AnyProgram, InexpressibleError, Spelling, Statement
from nesy_reason.logic.rules import RuleProgram
from nesy_reason.logic.smtlib.nodes import (
    BOOL,
    NUMBERS,
    REAL,
    Declaration,
    Definition,
    SortDeclaration,
    SortedQuantified,
    inlined,
)
from nesy_reason.logic.smtlib.signature import Signature, names_in
from nesy_reason.logic.sorts import Sort, Sorts, Symbol
from nesy_reason.logic.terms import Apply, Atom, Node, constants, find, rewrite

_THING = "Thing"


@dataclass(frozen=True)
class SmtProgram(FormulaProgram):
    """Its premises are declarations, definitions and formulas."""

    kind = "smtlib"

    def faults(self) -> list[Diagnostic]:
        return list(Signature(self.statements).faults())

    def describe(self) -> str:
        return "SMT-LIB"

    @classmethod
    def is_declaration(cls, form: Any) -> bool:
        return isinstance(form, SortDeclaration | Declaration) and not isinstance(form, Definition)

    @classmethod
    def symbols(cls, form: Any) -> list[str]:
        defined = [definition.name for definition in find(form, Definition)]
        numbers = [str(d.body) for d in find(form, Definition) if isinstance(d.body, int | str)]
        return list(dict.fromkeys([*defined, *numbers, *super().symbols(form)]))

    def leading_to_query(self) -> set[str] | None:
        """The members of a datatype tie facts together, as an equation does."""
        has_members = any(getattr(s.form, "members", ()) for s in self.premises)
        return None if has_members else super().leading_to_query()

    def numbered(self, predicate: Spelling) -> Self:
        declared = Signature(self.statements).symbols.values()
        names = [d.name for d in declared if d.parameters or d.result in (BOOL, *NUMBERS)]
        numbers = {name: predicate(f"p{number}") for number, name in enumerate(names, 1)}

        def renamed(node: Node) -> Node:
            if isinstance(node, Atom | Apply):
                args = (numbers.get(a, a) if isinstance(a, str) else a for a in node.args)
                node = replace(node, args=tuple(args))
            if isinstance(node, Atom):
                return replace(node, predicate=numbers.get(node.predicate, node.predicate))
            if isinstance(node, Apply | Declaration):
                return replace(node, name=numbers.get(node.name, node.name))
            return node

        return self.with_forms(lambda form: rewrite(form, renamed))

    def converted_to(self, kind: type[AnyProgram], exactly: bool) -> None:
        return None

    @classmethod
    def converted_from(cls, program: AnyProgram, exactly: bool) -> "SmtProgram | None":
        if program.kind not in (FormulaProgram.kind, RuleProgram.kind):
            return None
        return _declared(program.converted(FormulaProgram, exactly=exactly))

    def without_definitions(self) -> Self:
        """With a constant's definition as an equation, and a function's put where it is used."""
        functions: dict[str, Definition] = {}

        def expanded(node: Node) -> Any:
            if not isinstance(node, Atom | Apply) or Symbol.of(node).name not in functions:
                return node
            known = functions[Symbol.of(node).name]
            body = inlined(known.body, dict(zip(known.variables, node.args, strict=True)))
            limits.GROUNDING.enforce(sum(1 for _ in find(body, Node)))
            return body

        for form in find(tuple(statement.form for statement in self.premises), Definition):
            if form.parameters:
                functions[form.name] = replace(form, body=rewrite(form.body, expanded))
        return self.with_forms(lambda form: rewrite(_as_equation(form), expanded))

    def definitions_under(self, premises: list[int]) -> list[int]:
        """The definitions of the functions that these premises and the query use."""
        forms = [self.query, *(self.premises[index].form for index in premises)]
        needed, found = names_in(tuple(forms)), []
        for index, statement in reversed(list(enumerate(self.premises))):
            form = statement.form
            if isinstance(form, Definition) and form.parameters and form.name in needed:
                needed |= names_in(form.body)
                found.append(index)
        return found[::-1]


def _as_equation(form: Any) -> Any:
    if not isinstance(form, Definition):
        return form
    if form.parameters:
        return Declaration(form.name, form.parameters, form.result)
    if form.result == BOOL:
        return Connective("↔", (Atom(form.name), form.body))
    return Atom(EQUALS, (form.name, form.body))


def _declared(program: AnyProgram) -> SmtProgram:
    """A first-order program, with a declaration for each sort that was inferred."""
    forms = tuple(statement.form for statement in program.statements)
    if any(find(forms, Date)) or any(map(is_days, find(forms, Apply))):
        raise InexpressibleError("dates")
    equated = {side for a in find(forms, Atom) if a.predicate == EQUALS for side in a.args}
    inferred = Sorts(program.statements)
    binders = (binder for binder in find(forms, Quantified) if binder.variable in equated)
    if values_in(forms) and Sort.THING in map(inferred.of_variable, binders):
        raise InexpressibleError("a variable that may be a thing or a numeral")
    sorts = Sorts(program.statements, numerals_are_numbers=True)

    def with_sorts(form: Any) -> Any:
        if isinstance(form, Quantified):
            sort = _name(sorts.of_variable(form))
            return SortedQuantified(form.quantifier, form.variable, with_sorts(form.body), sort)
        if isinstance(form, Connective):
            return replace(form, parts=tuple(map(with_sorts, form.parts)))
        if isinstance(form, Atom | Apply):
            return rewrite(form, _unquoted)
        return replace(form, body=with_sorts(form.body))

    typed = program.with_forms(with_sorts)
    declarations = [SortDeclaration(_THING), *_declarations(forms, sorts)]
    return SmtProgram((*map(Statement, declarations), *typed.premises), typed.queries)


def _declarations(forms: Any, sorts: Sorts) -> Iterator[Declaration]:
    names = [name for name in constants(forms) if isinstance(name, str)]
    nodes: list[Atom | Apply | str] = [*names, *find(forms, Apply), *find(forms, Atom)]
    for each in dict.fromkeys(map(Symbol.of, nodes)):
        if any(map(str.isalnum, each.name)):
            parameters = tuple(_name(sorts.of_argument(each, n)) for n in range(each.arity))
            result = BOOL if each.role == "p" else _name(sorts.of_result(each))
            yield Declaration(_plain(each.name), parameters, result)


def _name(sort: Sort) -> str:
    return _THING if sort is Sort.THING else REAL


def _plain(name: str) -> str:
    """A quoted name stands for a thing, where SMT-LIB would take it for a string."""
    return name.replace('"', "'")


def _unquoted(node: Node) -> Node:
    if not isinstance(node, Atom | Apply):
        return node
    return replace(node, args=tuple(_plain(a) if isinstance(a, str) else a for a in node.args))
