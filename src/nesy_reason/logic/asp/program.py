"""An answer set program, and what it says about itself."""

import graphlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, warning
from nesy_reason.english.saying.glossary import Glossary
from nesy_reason.logic.asp import nodes
from nesy_reason.logic.asp.binding import named_variables, surely_unbound
from nesy_reason.logic.asp.in_words import AspSpeaker
from nesy_reason.logic.asp.nodes import Aggregate, AspForm, Clause, Element, Naf
from nesy_reason.logic.program import Speaker
from nesy_reason.logic.rules import AtomProgram, Rule, unbound
from nesy_reason.logic.terms import Apply, Atom, Node, Var, constants, find, variables

SYMBOL_COMPARED = "symbol-compared"
"""The code of a solver's warning that a line compares a symbol with a number."""

_CONSTRUCTS: dict[type[Node], str] = {
    Naf: "negation as failure, `not`",
    Element: "a conditional literal",
    nodes.Comparison: "a comparison",
    nodes.Const: "#const",
    nodes.Edge: "#edge",
    nodes.Extreme: "#inf or #sup",
    nodes.Optimisation: "optimisation",
    nodes.Truth: "#true or #false",
    nodes.WeakConstraint: "a weak constraint",
}


@dataclass(frozen=True)
class AspProgram(AtomProgram[AspForm, Atom]):
    kind = "asp"

    @property
    def asked_variables(self) -> list[Var]:
        """The variables whose values the query asks for."""
        return named_variables(tuple(query.form for query in self.queries))

    @property
    def asks_for_values(self) -> bool:
        return bool(self.asked_variables)

    def faults(self) -> list[Diagnostic]:
        found = []
        for statement in self.premises:
            form = statement.form
            if free := surely_unbound(form):
                found.append(unbound(statement, free[0], is_fact=not nodes.body_of(form)))  # type: ignore[arg-type]
            if isinstance(form, Clause) and form.has_commas:
                message = "Commas in a head mean 'or'. For 'and', write one statement for each."
                found.append(warning("comma-in-head", message, statement.line))
        return found + list(self._names_read_as_variables())

    def _names_read_as_variables(self) -> Iterator[Diagnostic]:
        asked = [variable.name for variable in self.asked_variables if len(variable.name) > 1]
        known = set(constants(tuple(s.form for s in self.premises))) if asked else set()
        for name in asked:
            if name.lower() in known:
                message = f"The query asks for the values of {name}, and not about one individual."
                yield warning("variable-in-query", message, self.queries[0].line)

    def speaker(self, glossary: Glossary) -> Speaker:
        return AspSpeaker(glossary).line

    def describe(self) -> str:
        for statement in self.statements:
            for construct in _constructs(statement.form):
                return f"{construct} (line {statement.line})"
        return "a query with variables" if self.asked_variables else "ASP beyond plain rules"

    @classmethod
    def comparisons(cls, form: Any) -> Iterable[tuple[Any, str, Any]]:
        return [link for comparison in find(form, nodes.Comparison) for link in comparison.links]

    def leading_to_query(self) -> set[str] | None:
        """The query's predicate and all that it is defined from, if these have one model.

        Then the other lines can only rule that model out, and with it every answer. Where there is
        a choice to make, a constraint on anything could settle it.
        """
        definitions = self._definitions()
        needs: dict[str, set[str]] = {}
        has_negation = False
        waiting = [self.query.predicate]
        while waiting:
            if (predicate := waiting.pop()) in needs:
                continue
            rules = definitions[predicate]
            if not all(len(rule.head) == 1 and isinstance(rule.head[0], Atom) for rule in rules):
                return None
            body = tuple(part for rule in rules for part in rule.body)
            has_negation |= any(isinstance(part, Naf | Aggregate | Element) for part in body)
            needs[predicate] = {atom.predicate for atom in find(body, Atom)}
            waiting += needs[predicate]
        if has_negation and _has_cycle(needs):  # `a :- not b. b :- not a.` is a choice too
            return None
        return {*needs, *(s.form.name for s in self.premises if isinstance(s.form, nodes.Const))}

    def lines_leading_to_query(self) -> set[int]:
        """The lines that could change the answer, short of making the program inconsistent."""
        leading = self.leading_to_query()
        if leading is None:
            return {statement.line for statement in self.statements}
        defining = {premise.line for premise in self.premises if leading & _defined(premise.form)}
        return defining | {query.line for query in self.queries}

    def _definitions(self) -> defaultdict[str, list[Rule | Clause]]:
        definitions: defaultdict[str, list[Rule | Clause]] = defaultdict(list)
        for statement in self.premises:
            if isinstance(statement.form, Rule | Clause):
                for predicate in _defined(statement.form):
                    definitions[predicate].append(statement.form)
        return definitions


def _defined(form: AspForm) -> set[str]:
    """The predicates that a statement can derive."""
    derived: list[Node | None] = []
    for part in form.head if isinstance(form, Rule | Clause) else ():
        derived += [part, *(element.literal for element in find(part, Element))]
    return {atom.predicate for atom in derived if isinstance(atom, Atom)}


def _has_cycle(graph: dict[str, set[str]]) -> bool:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError:
        return True
    return False


def _constructs(form: Node) -> Iterator[str]:
    if isinstance(form, Clause) and len(form.head) != 1:
        yield "a disjunction" if form.head else "a constraint"
    for node in find(form, Node):
        if type(node) in _CONSTRUCTS:
            yield _CONSTRUCTS[type(node)]
        elif isinstance(node, Aggregate):
            yield f"the aggregate {node.function}" if node.function else "a choice"
        elif isinstance(node, Apply):
            yield "arithmetic" if node.name in nodes.OPERATORS else "a compound term"
    if nodes.ANONYMOUS in variables(form):
        yield "an anonymous variable"
