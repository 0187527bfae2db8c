"""A first-order program with many names, as ground instances of its rules.

To find a model of quantified formulas, a solver takes time in the square of the names. Where the
rules need no things but the named ones, their instances say the same, and take linear time.

An instance is made only once each atom in its condition has been mentioned. Any model of the
instances is then a model of the rules, if every atom that was never mentioned is false.
"""

import contextlib
import itertools
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from nesy_reason.core import limits
from nesy_reason.logic.arithmetic import is_value
from nesy_reason.logic.clauses import equates_things
from nesy_reason.logic.connectives import Connective, Quantified, free_variables
from nesy_reason.logic.formulas import FormulaProgram, literal
from nesy_reason.logic.instances import (
    Binding,
    Normal,
    NormalForms,
    TooManyInstancesError,
    is_relation,
    matched,
    parts_of,
    substituted,
)
from nesy_reason.logic.sorts import Scope, Sort, Symbol
from nesy_reason.logic.terms import Atom, Term, Var, find, variables
from nesy_reason.solvers.base import GAP
from nesy_reason.solvers.smt.formulas import FormulaScript
from nesy_reason.solvers.smt.scripts import all_of, any_of

_MANY_NAMES = 40
_INSTANCES_A_PREMISE = 20  # at most; past that, the solver's own search is the better bet


class _NotGroundableError(Exception):
    pass


class _Rule(NamedTuple):
    holds: str
    """The Boolean constant that stands for its premise."""
    normal: Normal
    conditions: tuple[Atom, ...]
    unconditioned: tuple[Var, ...]


def script_for(program: FormulaProgram) -> FormulaScript:
    script = FormulaScript(program)
    if script.quantifies and len(script.things) > _MANY_NAMES and _needs_only_names(script):
        with contextlib.suppress(_NotGroundableError, TooManyInstancesError):
            return GroundedScript(program)
    return script


def _needs_only_names(script: FormulaScript) -> bool:
    """Whether no two names need be one thing, and every argument is a name or a variable."""
    program, sorts = script.program, script.sorts
    atoms = list(find(tuple(statement.form for statement in program.statements), Atom))
    arguments = (arg for atom in atoms if not is_relation(atom) for arg in atom.args)
    asked = find(tuple(query.form for query in program.queries), Quantified)
    return (
        all(isinstance(arg, Var) or is_value(arg) or arg in script.things for arg in arguments)
        and all(s.role == "p" or sorts.of_result(s) is not Sort.THING for s in script.tables)
        and not any(equates_things(atom, sorts) for atom in atoms)
        and all(binder.variable == GAP for binder in asked)
        and not script.divisions()
    )


class GroundedScript(FormulaScript):
    shows_worlds = False

    def __init__(self, program: FormulaProgram) -> None:
        self._new: deque[Atom] = deque()
        self._mentioned: set[Atom] = set()
        self._is_busy = True
        super().__init__(program)
        self._having: defaultdict[tuple[Any, ...], list[Atom]] = defaultdict(list)
        """The atoms so far: by symbol, and by symbol, place and argument."""
        self._watching: defaultdict[Symbol, list[tuple[_Rule, Atom]]] = defaultdict(list)
        self._made: set[tuple[int, frozenset[tuple[Var, Term]]]] = set()
        self._sorts_of_variables: dict[Var, Sort] = {}
        self._most = _INSTANCES_A_PREMISE * len(program.premises)
        rules = [rule for index in list(self.premises) for rule in self._rules(index)]
        for rule in rules:
            for condition in rule.conditions:
                self._watching[Symbol.of(condition)].append((rule, condition))
            if not rule.conditions:
                self._instantiate(rule, {})
        self._catch_up()
        self._most = limits.GROUNDING.value
        self.quantifies = self.quantifies_numbers = False

    def spell(self, formula: Any, scope: Scope | None = None) -> str:
        is_plain = isinstance(formula, Atom) and not is_relation(formula)
        if is_plain and formula not in self._mentioned and not variables(formula):
            self._mentioned.add(formula)
            self._new.append(formula)
            if not self._is_busy:
                try:
                    self._catch_up()
                except TooManyInstancesError:
                    raise limits.GROUNDING.passed() from None
        return super().spell(formula, scope)

    def instance(self, binder: Quantified, name: Term) -> str:
        return self.spell(substituted(binder.body, {binder.variable: name}))

    def _rules(self, index: int) -> Iterator[_Rule]:
        """A premise with a quantifier is replaced by a constant, which implies each instance."""
        form = self.program.premises[index].form
        if next(find(form, Quantified), None) is None:
            return
        holds = self.premises[index] = self.symbol("h", str(index), 0, "() Bool")
        for normal in parts_of(NormalForms(self._stand_ins).of(form), "∧"):
            denied = (p for p in parts_of(normal, "∨") if isinstance(p, Atom) and not p.positive)
            conditions = tuple(atom.opposite for atom in denied if not is_relation(atom))
            rest = tuple(v for v in variables(normal) if v not in variables(conditions))
            if any(self._sorts_of_variables[variable] is not Sort.THING for variable in rest):
                raise _NotGroundableError
            yield _Rule(holds, normal, conditions, rest)

    def _stand_ins(self, binder: Quantified, is_universal: bool) -> list[Term]:
        """A new variable for "all", and a new name for "some" that depends on no variable."""
        sort, variable = self.sorts.of_variable(binder), Var(f"v{len(self._sorts_of_variables)}")
        self._sorts_of_variables[variable] = sort
        if is_universal:
            return [variable]
        if free_variables(binder) or sort is not Sort.THING:
            raise _NotGroundableError
        self.term(name := f"some {variable.name}", sort, {})
        return [name]

    def _catch_up(self) -> None:
        """Make the instances whose conditions the new atoms complete. Those may mention more."""
        self._is_busy = True
        while self._new:
            atom = self._new.popleft()
            symbol = Symbol.of(atom)
            for key in ((symbol,), *((symbol, *argument) for argument in enumerate(atom.args))):
                self._having[key].append(atom)
            for rule, condition in self._watching[symbol]:
                if (binding := matched(condition, atom, {})) is not None:
                    others = [other for other in rule.conditions if other is not condition]
                    for complete in self._joined(others, binding):
                        self._instantiate(rule, complete)
        self._is_busy = False

    def _joined(self, conditions: Sequence[Atom], binding: Binding) -> Iterator[Binding]:
        if not conditions:
            yield binding
            return
        first = min(conditions, key=lambda condition: len(self._offers(condition, binding)))
        rest = [condition for condition in conditions if condition is not first]
        for atom in self._offers(first, binding):
            if (extended := matched(first, atom, binding)) is not None:
                yield from self._joined(rest, extended)

    def _offers(self, condition: Atom, binding: Binding) -> list[Atom]:
        symbol, args = Symbol.of(condition), condition.bound(dict(binding)).args
        keys = [(symbol, place, arg) for place, arg in enumerate(args) if not isinstance(arg, Var)]
        return min((self._having[key] for key in ((symbol,), *keys)), key=len)

    def _instantiate(self, rule: _Rule, binding: Binding) -> None:
        for names in itertools.product(self.things, repeat=len(rule.unconditioned)):
            whole = {**binding, **dict(zip(rule.unconditioned, names, strict=True))}
            if (key := (id(rule), frozenset(whole.items()))) not in self._made:
                self._made.add(key)
                if len(self._made) > self._most:
                    raise TooManyInstancesError
                instance = self._ground(substituted(rule.normal, whole))
                self.declarations.append(f"(assert (=> {rule.holds} {instance}))")

    def _ground(self, normal: Any) -> str:
        if not isinstance(normal, Connective):
            return self.spell(literal(normal))
        return (all_of if normal.operator == "∧" else any_of)(map(self._ground, normal.parts))
