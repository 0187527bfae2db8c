"""Which literals of a first-order program can be found by rules alone.

A premise is a set of clauses, and a clause can be read as a rule for each of its literals. Rules
find only what follows, but can miss what follows by cases. Here it is worked out where they miss
nothing, so that a relation between n things does not cost n² questions to a solver.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from nesy_reason.logic.arithmetic import EQUALS
from nesy_reason.logic.connectives import Quantified
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.instances import (
    OPEN,
    UNNAMED,
    Normal,
    NormalForms,
    TooManyInstancesError,
    is_relation,
)
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.sorts import Sort, Sorts, Symbol
from nesy_reason.logic.terms import Apply, Atom, Term, Var, find, variables

Clause: TypeAlias = tuple[Atom, ...]
Signature: TypeAlias = tuple[str, int, bool]

_MOST_CLAUSES = 500  # of one premise


class Clauses:
    def __init__(self, program: FormulaProgram, sorts: Sorts) -> None:
        """Raises `TooManyInstancesError`."""
        self._sorts = sorts
        self._fresh = itertools.count()
        forms = NormalForms(self._instances)
        self._clauses = [c for s in program.premises for c in _clauses(forms.of(s.form))]
        self._having: defaultdict[Signature, list[tuple[Atom, Clause]]] = defaultdict(list)
        for clause in self._clauses:
            for literal in clause:
                self._having[literal.signature].append((literal, clause))
        atoms = find(tuple(statement.form for statement in program.premises), Atom)
        self._merges_names = any(equates_things(atom, sorts) for atom in atoms)
        self._never_denied = self._can_hold_of_everything()

    def rules_for(self, wanted: Signature) -> list[Rule] | None:
        """Rules that derive every entailed literal of this signature; `None` if none are sure to.

        They are sure to when they never need a predicate both as true and as false.
        """
        predicate, arity, positive = wanted
        if not positive and (predicate, arity, True) in self._never_denied:
            return []
        if self._merges_names:
            return None
        rules, needed, waiting = [], {wanted}, [wanted]
        while waiting:
            for head, clause in self._having[waiting.pop()]:
                rule = Rule((head,), tuple(other.opposite for other in clause if other != head))
                is_safe = set(variables(head)) <= set(rule.variables)
                if not is_safe or not all(map(self._is_plain, clause)):
                    return None
                rules.append(rule)
                for condition in rule.body:
                    if condition.opposite.signature in needed:
                        return None
                    if condition.signature not in needed:
                        needed.add(condition.signature)
                        waiting.append(condition.signature)
        return rules

    def _instances(self, binder: Quantified, is_universal: bool) -> list[Term]:
        variable = Var(f"v{next(self._fresh)}")
        return [variable] if is_universal else [variable, UNNAMED]

    def _is_plain(self, literal: Atom) -> bool:
        """Whether it is about things, each given by a name or a variable."""
        if literal == OPEN or is_relation(literal):
            return False
        symbol = Symbol.of(literal)
        return all(
            not isinstance(arg, Apply) and self._sorts.of_argument(symbol, place) is Sort.THING
            for place, arg in enumerate(literal.args)
        )

    def _can_hold_of_everything(self) -> set[Signature]:
        """Predicates that can all be made true of everything, in any model, and break no clause."""
        literals = (literal for clause in self._clauses for literal in clause)
        free = {_affirmed(each) for each in literals if each != OPEN and not is_relation(each)}
        while denied := set(_denied(self._clauses, free)):
            free -= denied
        return free


def equates_things(atom: Atom, sorts: Sorts) -> bool:
    """Whether it may be an equation between things. A variable's sort is not known here."""
    sides = atom.args if atom.predicate == EQUALS else ()
    return any(isinstance(side, Var) or sorts.of_term(side, {}) is Sort.THING for side in sides)


def _affirmed(literal: Atom) -> Signature:
    return literal.predicate, len(literal.args), True


def _denied(clauses: Iterable[Clause], true: set[Signature]) -> Iterator[Signature]:
    """Those of `true` that a clause may need to be false, since none of `true` satisfies it."""
    for clause in clauses:
        if not any(literal.signature in true for literal in clause):
            yield from true.intersection(map(_affirmed, clause))


def _clauses(normal: Normal) -> list[Clause]:
    if isinstance(normal, Atom):
        return [(normal,)]
    of_parts = [_clauses(part) for part in normal.parts]  # type: ignore[arg-type]
    if normal.operator == "∧":
        return [clause for clauses in of_parts for clause in clauses]
    if math.prod(map(len, of_parts)) > _MOST_CLAUSES:
        raise TooManyInstancesError
    return [tuple(itertools.chain(*chosen)) for chosen in itertools.product(*of_parts)]
