"""Turn the rule firings that a solver found into an answer and a shortest proof.

Solvers see only numbers, so no name from a model can collide with their syntax. The firings are
sorted first, so every solver gives the same proof.
"""

import itertools
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Answer
from nesy_reason.logic.contradiction import contradiction
from nesy_reason.logic.rules import RuleProgram
from nesy_reason.logic.terms import Atom, Term, Var
from nesy_reason.logic.verdict import Inference, Shortfall, Verdict

Pattern = tuple[int, tuple[int, ...]]
"""A relation and its arguments. A constant is 0 or more; variable number n is `~n`."""
Firing = tuple[int, tuple[int, ...]]

_MOST_SHORTFALLS = 3


class NumberedRule(NamedTuple):
    head: tuple[Pattern, ...]
    body: tuple[Pattern, ...]
    variables: int
    premise: int


class Numbered:
    """A rule program in numbers. A predicate and its negation are two relations."""

    def __init__(self, program: RuleProgram) -> None:
        self.relations: dict[tuple[str, int, bool], int] = {}
        self.constants: dict[Term, int] = {}
        self.facts: dict[Pattern, int] = {}
        """Each fact, with the premise that states it."""
        self.rules: list[NumberedRule] = []
        for premise, statement in enumerate(program.premises):
            slots: dict[str, int] = {}
            body = tuple([self.pattern(atom, slots) for atom in statement.form.body])
            head = tuple([self.pattern(atom, slots) for atom in statement.form.head])
            if body:
                self.rules.append(NumberedRule(head, body, len(slots), premise))
            else:
                for fact in head:
                    self.facts.setdefault(fact, premise)

    def pattern(self, atom: Atom, slots: dict[str, int]) -> Pattern:
        args = [
            ~slots.setdefault(arg.name, len(slots))
            if isinstance(arg, Var)
            else self.constants.setdefault(arg, len(self.constants))
            for arg in atom.args
        ]
        return self.relations.setdefault(atom.signature, len(self.relations)), tuple(args)


def _ground(patterns: tuple[Pattern, ...], values: tuple[int, ...]) -> list[Pattern]:
    return [(name, tuple([values[~a] if a < 0 else a for a in args])) for name, args in patterns]


class Derivation:
    def __init__(self, program: RuleProgram, numbered: Numbered, firings: Iterable[Firing]) -> None:
        self.program, self.numbered = program, numbered
        self.goals = [
            numbered.pattern(a, {}) for q in program.queries for a in (q.form, q.form.opposite)
        ]
        self.signatures, self.constants = list(numbered.relations), list(numbered.constants)
        self.reasons: dict[Pattern, tuple[int, list[Pattern]]] = {
            fact: (premise, []) for fact, premise in numbered.facts.items()
        }
        fired = sorted(itertools.islice(firings, limits.GROUNDING.value + 1))
        limits.GROUNDING.enforce(len(fired))
        self._order(fired)

    def _order(self, fired: list[Firing]) -> None:
        """Credit each atom to the first firing whose body is complete: no proof is circular."""
        rules = self.numbered.rules
        bodies = [
            list(dict.fromkeys(_ground(rules[index].body, values))) for index, values in fired
        ]
        unmet = [len(body) for body in bodies]
        waiting = defaultdict(list)
        for number, body in enumerate(bodies):
            for atom in body:
                waiting[atom].append(number)
        queue = deque(self.reasons)
        while queue:
            for number in waiting.get(queue.popleft(), ()):
                unmet[number] -= 1
                index, values = fired[number]
                for atom in () if unmet[number] else _ground(rules[index].head, values):
                    if atom not in self.reasons:
                        self.reasons[atom] = rules[index].premise, bodies[number]
                        queue.append(atom)

    def atom(self, pattern: Pattern) -> Atom:
        predicate, _, positive = self.signatures[pattern[0]]
        return Atom(predicate, tuple(self.constants[arg] for arg in pattern[1]), positive)

    def atoms(self) -> tuple[Atom, ...]:
        return tuple(map(self.atom, self.reasons))

    def verdict(self) -> Verdict:
        if conflict := self.conflict():
            return conflict
        for goal, answer in zip(self.goals, (Answer.TRUE, Answer.FALSE), strict=True):
            if goal in self.reasons:
                return Verdict(answer=answer, proof=self._proof([goal]))
        shortfalls = sorted(self._shortfalls(), key=lambda s: (len(s.needs), s.premise))
        return Verdict(answer=Answer.UNKNOWN, shortfalls=tuple(shortfalls[:_MOST_SHORTFALLS]))

    def conflict(self) -> Verdict | None:
        for relation, args in self.reasons:
            predicate, arity, positive = self.signatures[relation]
            other = (self.numbered.relations.get((predicate, arity, True), -1), args)
            if not positive and other in self.reasons:
                proof = self._proof([other, (relation, args)])
                names = ", ".join(map(str, self.atom(other).args))
                return contradiction(
                    self.program, proof, f"Both {predicate}({names}) and its opposite follow."
                )
        return None

    def _proof(self, goals: list[Pattern]) -> tuple[Inference, ...]:
        places: dict[Pattern, int] = {}
        steps: list[Inference] = []
        stack = goals[::-1]
        while stack:
            premise, body = self.reasons[stack[-1]]
            if pending := [atom for atom in body if atom not in places]:
                stack += pending[::-1]
            elif (goal := stack.pop()) not in places:
                places[goal] = len(steps)
                steps.append(Inference(premise, self.atom(goal), tuple(places[a] for a in body)))
        return tuple(steps)

    def _shortfalls(self) -> Iterator[Shortfall]:
        query = self.program.query
        known: defaultdict[tuple[str, int, bool], list[Atom]] | None = None
        wanted = {self.goals[0][0]: query, self.goals[1][0]: query.opposite}
        for numbered in self.numbered.rules:
            rule = self.program.premises[numbered.premise].form
            for head, (relation, _) in zip(rule.head, numbered.head, strict=True):
                values = _match(head, wanted[relation]) if relation in wanted else None
                if values is None:
                    continue
                if known is None:
                    known = defaultdict(list)
                    for atom in self.atoms():
                        known[atom.signature].append(atom)
                needs = _unmet(rule.body, values, known)
                is_ruled_out = any(
                    need.opposite in known[need.opposite.signature] for need in needs
                )
                if needs and wanted[relation] not in needs and not is_ruled_out:
                    yield Shortfall(wanted[relation], needs, numbered.premise)


def _match(pattern: Atom, fact: Atom) -> dict[Var, Term] | None:
    values: dict[Var, Term] = {}
    for mine, theirs in zip(pattern.args, fact.args, strict=True):
        if (values.setdefault(mine, theirs) if isinstance(mine, Var) else mine) != theirs:
            return None
    return values


def _unmet(
    body: tuple[Atom, ...], values: dict[Var, Term], known: dict[tuple[str, int, bool], list[Atom]]
) -> tuple[Atom, ...]:
    """The conditions that are left once each has been matched to a known fact where it can be."""
    needs = []
    for condition in body:
        matches = (_match(condition.bound(values), fact) for fact in known[condition.signature])
        found = next((match for match in matches if match is not None), None)
        if found is None:
            needs.append(condition)
        else:
            values = values | found
    return tuple(need.bound(values) for need in needs)
