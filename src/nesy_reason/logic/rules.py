"""Rule programs: explicit negation, an open world, and no contraposition."""

from dataclasses import dataclass

from nesy_reason.logic.program import Program, Statement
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

    def faults(self) -> list[Diagnostic]:
        found = []
        for statement in self.premises:
            rule = statement.form
            used = [arg for atom in rule.head for arg in atom.args if isinstance(arg, Var)]
            known = rule.variables if used else []
            if free := [variable for variable in used if variable not in known]:
                found.append(unbound(statement, free[0], is_fact=not rule.body))
        return found + open_queries(self.queries)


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
