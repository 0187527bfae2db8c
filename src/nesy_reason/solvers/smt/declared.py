"""Decide an `smtlib` program. The solver's text is rebuilt from the tree, with our own symbols."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from nesy_reason.logic.arithmetic import (
    CHOICE,
    Find,
    is_calculation,
    is_value,
    number_of,
)
from nesy_reason.logic.connectives import Connective, Not, Quantified
from nesy_reason.logic.smtlib.nodes import BOOL, INT, NUMBERS, REAL, STRING, TRUE, WORDS, is_text
from nesy_reason.logic.smtlib.nodes import spell as as_smtlib
from nesy_reason.logic.smtlib.program import SmtProgram
from nesy_reason.logic.smtlib.signature import Signature
from nesy_reason.logic.sorts import Scope, Sort, Sorts
from nesy_reason.logic.terms import Apply, Atom, Term, Var
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.solvers.smt import entailment
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.formulas import SMALL_SIZES, FormulaScript
from nesy_reason.solvers.smt.scripts import all_of, any_of, call, real


def decide(program: SmtProgram, timeout: float, engine: type[Engine]) -> Verdict:
    """A function's definition is put in where it is used, so it joins the proof afterwards."""
    verdict = entailment.decide_script(DeclaredScript(program), timeout, engine)
    if not (verdict.is_proved or verdict.proof):
        return verdict
    definitions = program.definitions_under([step.premise for step in verdict.proof])
    steps = (replace(s, uses=tuple(n + len(definitions) for n in s.uses)) for s in verdict.proof)
    return replace(verdict, proof=(*map(Inference, definitions), *steps))


class _DeclaredSorts(Sorts):
    """Nothing is inferred. What is not a number counts as a thing."""

    def __init__(self, signature: Signature) -> None:
        super().__init__(())
        self.is_arithmetical = True
        self._signature = signature

    def of_term(self, term: Term, scope: Scope) -> Sort:
        return Sort.NUMBER if self._signature.sort_of(term, scope) in NUMBERS else Sort.THING


class DeclaredScript(FormulaScript):
    shows_worlds = False

    def __init__(self, program: SmtProgram) -> None:
        self._signature = Signature(program.statements)
        self._open_sorts: dict[str, str] = {}
        """The sorts whose members are not listed, each with its symbol."""
        expanded = program.without_definitions()
        self._as_asked = dict(zip(_sought(expanded), _sought(program), strict=True))
        super().__init__(expanded)

    def written(self, term: Term) -> str:
        return as_smtlib(self._as_asked.get(term, term))

    def is_unknown(self, term: Apply | str) -> bool:
        """A constant of a sort with no listed members is a name, as in first-order logic."""
        if isinstance(term, Apply):
            return True
        sort = self._signature.sort_of(term, {})
        listed = self._signature.sorts[sort].members if sort in self._signature.sorts else None
        return not is_text(term) and listed != () and term not in (listed or ())

    def names_for(self, binder: Quantified, names: Iterable[Term]) -> list[Term]:
        sort = self._signature.sort_bound_by(binder)
        fitting = NUMBERS if sort == REAL else (sort,)
        return [name for name in names if self._signature.sort_of(name, {}) in fitting]

    def term(self, term: Term, sort: Sort, scope: Scope) -> str:
        own = self._signature.sort_of(term, scope)
        return self._as(REAL if own == INT else own, term, scope)

    def small_domains(self) -> Iterator[str]:
        for size in (*SMALL_SIZES, len(self.things) + 3):
            yield all_of(self._at_most(size, sort) for sort in self._open_sorts.values())

    def _at_most(self, size: int, sort: str) -> str:
        members = (self.symbol("s", f"{sort}_{n}", 0, f"() {sort}") for n in range(size))
        return f"(forall ((thing {sort})) {any_of(f'(= thing {each})' for each in members)})"

    def _declare_sorts(self) -> Sorts:
        """A string can only be equal to another or not, so its sort is one more of things."""
        for name in (STRING, *self._signature.sorts):
            sort = self.symbol("t", name, 0)
            members = self._signature.sorts[name].members if name != STRING else ()
            self.things |= {member: self.symbol("f", member, 0) for member in members}
            if members:
                constructors = " ".join(f"({self.things[member]})" for member in members)
                self.declarations.append(f"(declare-datatypes (({sort} 0)) (({constructors})))")
            else:
                self.declarations.append(f"(declare-sort {sort} 0)")
                self._open_sorts[name] = sort
        return _DeclaredSorts(self._signature)

    def _is_distinct(self, thing: Term) -> bool:
        return is_text(thing)

    def _sort(self, name: str) -> str:
        return name if name in (BOOL, *NUMBERS) else self.symbol("t", name, 0)

    def _binding(self, binder: Quantified) -> str:
        sort = self._signature.sort_bound_by(binder)
        self.quantifies |= sort in self._open_sorts
        self.quantifies_numbers |= sort in NUMBERS
        return f"(({self.symbol('v', binder.variable.name, 0)} {self._sort(sort)}))"

    def _as(self, sort: str, term: Any, scope: Scope) -> str:
        if is_value(term) and sort == REAL:
            return real(number_of(term))
        is_widened = sort == REAL and self._signature.sort_of(term, scope) == INT
        return f"(to_real {self._own(term, scope)})" if is_widened else self._own(term, scope)

    def _own(self, term: Any, scope: Scope) -> str:
        """A term in its own sort."""
        match term:
            case Atom() | Not() | Connective() | Quantified():
                return self.spell(term, scope)
            case Var(name):
                return self.symbol("v", name, 0)
            case int():
                return as_smtlib(term)
            case Apply(name) if name in WORDS and is_calculation(term):
                return self._calculation(term, scope)
            case str() if is_text(term):
                constant = self.symbol("c", term, 0, f"() {self._sort(STRING)}")
                return self.things.setdefault(term, constant)
            case str() if self._signature.sort_of(term, {}) not in (BOOL, *NUMBERS):
                return self.things.setdefault(term, self._applied(Apply(term), scope))
        return self._applied(Apply(term) if isinstance(term, str) else term, scope)

    def _calculation(self, term: Apply, scope: Scope) -> str:
        sort = self._signature.sort_of(term, scope)
        wanted = [BOOL, sort, sort] if term.name == CHOICE else [sort] * len(term.args)
        args = [self._as(each, arg, scope) for each, arg in zip(wanted, term.args, strict=True)]
        return call(WORDS[term.name], args)

    def _applied(self, node: Atom | Apply, scope: Scope) -> str:
        if node == TRUE:
            return "true"
        declared = self._signature.symbols[node.predicate if isinstance(node, Atom) else node.name]
        parameters = " ".join(map(self._sort, declared.parameters))
        signature = f"({parameters}) {self._sort(declared.result)}"
        name = self.symbol("f", declared.name, len(node.args), signature)
        pairs = zip(declared.parameters, node.args, strict=True)
        return call(name, (self._as(sort, arg, scope) for sort, arg in pairs))


def _sought(program: SmtProgram) -> tuple[Term, ...]:
    return tuple(t for q in program.queries if isinstance(q.form, Find) for t in q.form.args)
