"""Rule programs: explicit negation, an open world, and no contraposition."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import starmap
from typing import Any, Self

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.english.saying.glossary import Glossary
from nesy_reason.logic.atoms_in_words import AtomSpeaker
from nesy_reason.logic.mentions import Mention
from nesy_reason.logic.program import P, Program, Q, Span, Speaker, Spelling, Statement
from nesy_reason.logic.terms import Atom, Node, Var, rename, variables


@dataclass(frozen=True)
class Rule(Node):
    """If all of `body` holds, all of `head` does. A fact is a rule with no body."""

    head: tuple[Atom, ...]
    body: tuple[Atom, ...] = ()

    @property
    def variables(self) -> list[Var]:
        return list({a: None for atom in self.body for a in atom.args if isinstance(a, Var)})


@dataclass(frozen=True)
class AtomProgram(Program[P, Q]):
    """What the kinds that are built of predicates and individuals share."""

    is_relational = True

    @classmethod
    def sides(cls, form: Any) -> tuple[Any, Any] | None:
        is_rule = getattr(form, "head", None) and getattr(form, "body", None)
        return (form.body, form.head) if is_rule else None

    @classmethod
    def stated(cls, form: Any) -> list[Mention]:
        return cls.mentions(form) if isinstance(form, Rule) and not form.body else []

    def renamed(self, predicate: Spelling, constant: Spelling, variable: Spelling) -> Self:
        def spelled(atom: Atom) -> str:
            is_operator = not any(map(str.isalnum, atom.predicate))
            return atom.predicate if is_operator else predicate(atom.predicate)

        return self.with_forms(lambda form: rename(form, spelled, constant, variable))

    def numbered(self, predicate: Spelling) -> Self:
        numbers: dict[str, int] = {}

        def number(name: str) -> str:
            return predicate(f"p{numbers.setdefault(name, len(numbers) + 1)}")

        return self.renamed(number, str, str)


@dataclass(frozen=True)
class RuleProgram(AtomProgram[Rule, Atom]):
    kind = "rules"
    is_monotonic = True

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

    @property
    def is_weaker_than_classical(self) -> bool:
        """Contraposition needs a negation to start from, and a way to reach the query."""
        atoms = [atom for s in self.premises for atom in (*s.form.head, *s.form.body)]
        has_negation = not all(atom.positive for atom in atoms)
        return has_negation and any(atom.predicate == self.query.predicate for atom in atoms)

    def speaker(self, glossary: Glossary) -> Speaker:
        atoms = AtomSpeaker(glossary)
        return lambda form: (
            atoms.rule(form.head, form.body, form.variables)
            if isinstance(form, Rule)
            else atoms.clause(form)
        )

    def leading_to_query(self) -> set[str]:
        needs: defaultdict[str, set[str]] = defaultdict(set)
        for statement in self.premises:
            for head in statement.form.head:
                needs[head.predicate] |= {atom.predicate for atom in statement.form.body}
        reached, waiting = set(), [self.query.predicate]
        while waiting:
            if (predicate := waiting.pop()) not in reached:
                reached.add(predicate)
                waiting += needs[predicate]
        return reached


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
