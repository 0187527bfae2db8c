"""The symbols that an SMT-LIB program declares, and the sort of each of its terms."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.logic.arithmetic import (
    CHOICE,
    EQUALS,
    ORDERS,
    QUOTIENT,
    REMAINDER,
    DecimalNumeral,
    Find,
    is_calculation,
)
from nesy_reason.logic.connectives import Connective, Not, Quantified
from nesy_reason.logic.program import Statement
from nesy_reason.logic.smtlib.nodes import (
    BOOL,
    INT,
    NUMBERS,
    REAL,
    STRING,
    TRUE,
    WORDS,
    Declaration,
    Definition,
    SortDeclaration,
    SortedQuantified,
    is_text,
    spell,
)
from nesy_reason.logic.sorts import Scope
from nesy_reason.logic.terms import Apply, Atom, Var, find

_BUILT_IN = (BOOL, INT, REAL, STRING)
_RESERVED = {*WORDS, *WORDS.values(), "not", "false", "distinct", "let", "to_real", Find().name}


class SortError(Exception):
    """Its argument says what is wrong, and how to mend it."""


class Signature:
    def __init__(self, statements: Sequence[Statement[Any]]) -> None:
        self._statements = statements
        self.sorts: dict[str, SortDeclaration] = {}
        self.symbols: dict[str, Declaration] = {}
        for form in (statement.form for statement in statements):
            if isinstance(form, SortDeclaration):
                self.sorts.setdefault(form.name, form)
            for declaration in _declared_by(form):
                self.symbols.setdefault(declaration.name, declaration)

    def faults(self) -> Iterator[Diagnostic]:
        defined: set[str] = set()
        for statement in self._statements:
            try:
                self._check(statement.form, defined)
            except SortError as fault:
                yield error("ill-sorted", str(fault), statement.line)

    def sort_of(self, node: Any, scope: Scope) -> str:
        """Raises `SortError`. A whole number may stand wherever a `Real` may."""
        match node:
            case int():
                return INT
            case DecimalNumeral():
                return REAL
            case Var():
                return self.sort_bound_by(scope[node])
            case Quantified(_, variable, body):
                self._require_sort(self.sort_bound_by(node))
                return self._all_of(BOOL, [body], {**scope, variable: node})
            case Not(body):
                return self._all_of(BOOL, [body], scope)
            case Connective(_, parts):
                return self._all_of(BOOL, parts, scope)
            case Atom(relation, sides) if relation == EQUALS:
                self._shared(sides, scope)
                return BOOL
            case Atom(relation, sides) if relation in ORDERS or node == TRUE:
                self._all_of(REAL, sides, scope)
                return BOOL
            case Apply() if node.name in WORDS and is_calculation(node):
                return self._calculated(node, scope)
            case Atom(name, args) | Apply(name, args):
                return self._applied(name, args, scope)
        return STRING if is_text(node) else self._applied(node, (), scope)

    def sort_bound_by(self, binder: Quantified) -> str:
        """A rule that a check adds has no sorts. It takes that of its variable's first place."""
        if isinstance(binder, SortedQuantified):
            return binder.sort
        atom = next(atom for atom in find(binder, Atom) if binder.variable in atom.args)
        return self.symbols[atom.predicate].parameters[atom.args.index(binder.variable)]

    def _check(self, form: Any, defined: set[str]) -> None:
        for declaration in _declared_by(form):
            if declaration.name in _RESERVED or is_text(declaration.name):
                raise SortError(f"{declaration.name} is built in. Choose another name.")
            if self.symbols[declaration.name] != declaration or declaration.name in defined:
                raise SortError(f"{declaration.name} is declared twice.")
            for sort in (*declaration.parameters, declaration.result):
                self._require_sort(sort)
        match form:
            case SortDeclaration(name, members):
                if name in _BUILT_IN or self.sorts[name] != form or len({*members}) < len(members):
                    raise SortError(f"The sort {name}, or one of its members, is declared twice.")
            case Definition():
                self._check_definition(form, defined)
            case Find(args=terms):
                for term in terms:
                    self.sort_of(term, {})
            case _ if not isinstance(form, Declaration):
                self._all_of(BOOL, [form], {})

    def _check_definition(self, form: Definition, defined: set[str]) -> None:
        earlier, name = set(defined), form.name
        defined.add(name)
        for used in names_in(form.body):
            if isinstance(self.symbols.get(used), Definition) and used not in earlier:
                raise SortError(f"{name} uses {used} before it is defined. Assert it with forall.")
        pairs = zip(form.variables, form.parameters, strict=True)
        scope = {variable: SortedQuantified("∀", variable, TRUE, sort) for variable, sort in pairs}
        self._all_of(form.result, [form.body], scope)

    def _require_sort(self, sort: str) -> None:
        if sort not in (*_BUILT_IN, *self.sorts):
            raise SortError(f"The sort {sort} is not declared. Add (declare-sort {sort} 0).")

    def _applied(self, name: str, args: tuple[Any, ...], scope: Scope) -> str:
        if (declared := self.symbols.get(name)) is None:
            near = difflib.get_close_matches(name, self.symbols, n=1)
            fix = f"Did you mean {near[0]}?" if near else "Add a declare-const or a declare-fun."
            raise SortError(f"{name} is not declared. {fix}")
        if len(args) != len(declared.parameters):
            raise SortError(f"{name} takes {len(declared.parameters)} arguments, not {len(args)}.")
        for arg, sort in zip(args, declared.parameters, strict=True):
            self._all_of(sort, [arg], scope)
        return declared.result

    def _calculated(self, node: Apply, scope: Scope) -> str:
        if node.name == CHOICE:
            self._all_of(BOOL, node.args[:1], scope)
            return self._shared(node.args[1:], scope)
        if node.name in (QUOTIENT, REMAINDER):
            return self._all_of(INT, node.args, scope)
        sort = self._shared(node.args, scope)
        if sort not in NUMBERS:
            raise SortError(f"{spell(node.args[0])} is of the sort {sort}, and is no number.")
        return REAL if node.name == "/" else sort

    def _shared(self, terms: Sequence[Any], scope: Scope) -> str:
        sorts = {self.sort_of(term, scope): term for term in terms}
        if len(sorts) > 1 and set(sorts) != set(NUMBERS):
            listed = " and ".join(f"{spell(term)} is {sort}" for sort, term in sorts.items())
            raise SortError(f"These must be of one sort, but {listed}.")
        return REAL if REAL in sorts else next(iter(sorts))

    def _all_of(self, wanted: str, terms: Iterable[Any], scope: Scope) -> str:
        for term in terms:
            sort = self.sort_of(term, scope)
            if sort != wanted and (sort, wanted) != (INT, REAL):
                raise SortError(f"{spell(term)} is of the sort {sort}, where {wanted} is needed.")
        return wanted


def _declared_by(form: Any) -> list[Declaration]:
    if isinstance(form, SortDeclaration):
        return [Declaration(member, (), form.name) for member in form.members]
    return [form] if isinstance(form, Declaration) else []


def names_in(form: Any) -> set[str]:
    """Its predicates, functions and constants. A form may be a lone constant."""
    nodes: list[Atom | Apply] = [*find(form, Atom), *find(form, Apply)]
    heads = (node.predicate if isinstance(node, Atom) else node.name for node in nodes)
    args = (arg for node in nodes for arg in node.args)
    return {name for name in (form, *heads, *args) if isinstance(name, str)}
