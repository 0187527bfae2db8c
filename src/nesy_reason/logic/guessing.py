"""A quick search for classical models of a rule program, to spare a call to Z3."""

import itertools
from collections import defaultdict

from nesy_reason.logic.rules import RuleProgram
from nesy_reason.logic.terms import Atom, Term, Var

_MOST_CLAUSES = 5000


def is_surely_open(program: RuleProgram) -> bool:
    """For a query that rules leave Unknown: whether classical logic plainly does too.

    True means that a model was found for each side. False means nothing.
    """
    rules = [statement.form for statement in program.premises]
    atoms = [atom for rule in rules for atom in (*rule.head, *rule.body)]
    if all(atom.positive for atom in atoms):
        return True
    names = {a: None for atom in (*atoms, program.query) for a in atom.args if type(a) is not Var}
    things: list[Term] = list(names) or [""]
    if sum(len(things) ** len(rule.variables) for rule in rules if rule.body) > _MOST_CLAUSES:
        return False
    numbers: dict[tuple[Term, ...], int] = {}

    def literal(atom: Atom, values: dict[str, Term]) -> int:
        key = atom.predicate, *[values[a.name] if type(a) is Var else a for a in atom.args]
        number = numbers.setdefault(key, len(numbers) + 1)
        return number if atom.positive else -number

    clauses = []
    for rule in rules:
        free = [variable.name for variable in rule.variables] if rule.body else []
        for chosen in itertools.product(things, repeat=len(free)):
            values = dict(zip(free, chosen, strict=True))
            unmet = [-literal(atom, values) for atom in rule.body]
            clauses += [[*unmet, literal(atom, values)] for atom in rule.head]
    goal = literal(program.query, {})
    clauses.sort(key=len)
    weakened_by: defaultdict[int, list[list[int]]] = defaultdict(list)
    for clause in clauses:
        for item in clause:
            weakened_by[-item].append(clause)
    return all(_finds_model([[side], *clauses], weakened_by) for side in (goal, -goal))


def _finds_model(clauses: list[list[int]], weakened_by: dict[int, list[list[int]]]) -> bool:
    """Satisfy each clause in turn, following what that forces, and never going back."""
    true: set[int] = set()
    for clause in clauses:
        waiting = [clause]
        while waiting:
            current = waiting.pop()
            if true.isdisjoint(current):
                left = [item for item in current if -item not in true]
                if not left:
                    return False
                if len(left) == 1 or current is clause:
                    true.add(left[0])
                    waiting += weakened_by[left[0]]
    return True
