"""Rule programs: explicit negation, an open world, and no contraposition."""

from dataclasses import dataclass
from itertools import starmap
from typing import Any

from nesy_reason.logic.program import Program, Span, Statement
from nesy_reason.logic.terms import Atom, Node, Var, variables
from nesy_reason.result import Diagnostic, error


@dataclass(frozen=True)
class Rule(Node):
    """If all of `body` holds, all of `head` does. A fact is a rule with no body."""

    head: tuple[Atom, ...]
    body: tuple[Atom, ...] = ()

    @property
    def variables(self) -> list[Var]:
        return list({a: None for atom in self.body for a in atom.args if isinstance(a, Var)})


@dataclass(frozen=True)
class RuleProgram(Program[Rule, Atom]):
    kind = "rules"

    def __reduce__(self) -> tuple[Any, ...]:
        """As plain tuples, a program crosses to the worker in a third of the time."""
        premises = [
            (_flat(s.form.head), _flat(s.form.body), tuple(s.span), s.comment)
            for s in self.premises
        ]
        return _rebuilt, (type(self), premises, self.queries)

    def faults(self) -> list[Diagnostic]:
        found = []
        for statement in self.premises:
            rule = statement.form
            used = [arg for atom in rule.head for arg in atom.args if isinstance(arg, Var)]
            known = rule.variables if used else []
            if free := [variable for variable in used if variable not in known]:
                found.append(unbound(statement, free[0], is_fact=not rule.body))
        return found + open_queries(self.queries)


def _flat(atoms: tuple[Atom, ...]) -> list[Any]:
    return [(atom.predicate, atom.args, atom.positive) for atom in atoms]


def _rebuilt(kind: type[RuleProgram], premises: list[Any], queries: Any) -> RuleProgram:
    statements = [
        Statement(
            Rule(tuple(starmap(Atom, head)), tuple(starmap(Atom, body))), Span(*span), comment
        )
        for head, body, span, comment in premises
    ]
    return kind(tuple(statements), queries)


def unbound(
    statement: Statement[Node] | Statement[Rule], variable: Var, is_fact: bool
) -> Diagnostic:
    name = variable.name
    if is_fact:
        message = f"A fact cannot hold a variable, and {name} is one. "
        fix = "Name an individual, or write a rule whose condition says what it ranges over."
    else:
        message = f"The variable {name} is unbound: no positive condition of the rule has it. "
        fix = f"Add a condition on {name}, or name an individual in its place."
    return error("unbound-variable", message + fix, statement.line, statement.span.column + 1)


def open_queries(queries: tuple[Statement[Atom], ...]) -> list[Diagnostic]:
    return [
        error(
            "variable-in-query",
            f"The query holds the variable {free[0].name}. Ask about a named individual.",
            query.line,
            query.span.column + 1,
        )
        for query in queries
        if (free := variables(query.form))
    ]
