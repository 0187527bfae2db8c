"""What a first-order program would have to be told, to decide what it leaves Unknown.

The search goes back from the query, through each rule that could still apply, to what is open and
no rule gives. The solver says what is open and what could apply.
"""

import contextlib
import itertools
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from nesy_reason.logic.arithmetic import Find
from nesy_reason.logic.formulas import Connective, Not, Quantified, literal, stated_literals
from nesy_reason.logic.instances import (
    Binding,
    Cell,
    is_relation,
    matched,
    parts_of,
    quantities,
    substituted,
)
from nesy_reason.logic.plain_words import PlainWords
from nesy_reason.logic.program import Statement
from nesy_reason.logic.sorts import Symbol
from nesy_reason.logic.terms import Atom, constants, variables
from nesy_reason.logic.verdict import Shortfall, Verdict
from nesy_reason.solvers.base import OutOfTimeError
from nesy_reason.solvers.smt.formulas import FormulaScript
from nesy_reason.solvers.smt.session import Session
from nesy_reason.solvers.smt.values import is_fixed

_MOST_WANTED = 40
_MOST_SHORTFALLS = 3
_MOST_SENTENCES = 5


class _Implication(NamedTuple):
    """A part of a premise. Its variables are free, and mean "for all"."""

    premise: int
    conditions: tuple[Any, ...]
    conclusion: Any


def with_what_is_missing(unknown: Verdict, session: Session, script: FormulaScript) -> Verdict:
    search = _Search(session, script)
    with contextlib.suppress(OutOfTimeError), session.sparing(1 / 2, at_most=3):
        search.run()
    shortfalls = sorted(search.shortfalls, key=lambda gap: (len(gap.needs), gap.premise))
    words = PlainWords([statement.comment for statement in search.statements])
    phrases = {script.written(cell): words.missing(cell) for cell in search.inputs}
    return replace(
        unknown,
        shortfalls=tuple(shortfalls[:_MOST_SHORTFALLS]),
        depends_on=tuple(phrases),
        phrases={name: phrase for name, phrase in phrases.items() if phrase},
    )


class _Search:
    """What is wanted is a `Cell`: a literal to be made true, or a term to be given a value."""

    def __init__(self, session: Session, script: FormulaScript) -> None:
        self._session, self._script = session, script
        self._query = script.program.query
        self._giving: defaultdict[Symbol, list[tuple[Cell, _Implication]]] = defaultdict(list)
        self._facts: defaultdict[Symbol, list[Atom]] = defaultdict(list)
        for index, statement in enumerate(script.program.premises):
            for fact in stated_literals(statement.form):
                self._facts[Symbol.of(fact)].append(fact)
            for implication in _implications(index, statement.form, ()):
                for cell in self._cells(implication.conclusion, True):
                    self._giving[Symbol.of(cell)].append((cell, implication))
        self._is_open: dict[Cell, bool] = {}
        self._followed: set[tuple[int, Any]] = set()
        self._inputs: dict[Cell, None] = {}
        self.shortfalls: dict[Shortfall, None] = {}

    @property
    def inputs(self) -> tuple[Cell, ...]:
        """That the answer depends on the very thing that was asked is not worth saying."""
        asked = self._query.args if isinstance(self._query, Find) else stated_literals(self._query)
        return () if list(self._inputs) == list(map(_unsigned, asked)) else tuple(self._inputs)

    @property
    def statements(self) -> list[Statement[Any]]:
        """The query, the premises that the search went through, and some with the query's names."""
        program = self._script.program
        followed = sorted({premise for premise, _ in self._followed})
        names = {name for name in constants(program.query) if isinstance(name, str)}
        naming = (s for s in program.premises if names.intersection(constants(s.form)))
        used = (program.premises[index] for index in followed)
        return [*program.queries, *used, *itertools.islice(naming, _MOST_SENTENCES)]

    def run(self) -> None:
        asked = [cell for sign in (True, False) for cell in self._cells(self._query, sign)]
        seen = dict.fromkeys(filter(self._open, asked))
        waiting, explained = deque(seen), set()
        while waiting and len(seen) < _MOST_WANTED:
            wanted = waiting.popleft()
            earlier = [cell for cell in self._sources(wanted) if self._open(cell)]
            if new := [cell for cell in dict.fromkeys(earlier) if cell not in seen]:
                seen |= dict.fromkeys(new)
                waiting += new
            if earlier:
                explained.add(_unsigned(wanted))
                self._inputs.pop(_unsigned(wanted), None)
            elif _unsigned(wanted) not in explained:
                self._inputs[_unsigned(wanted)] = None

    def _sources(self, wanted: Cell) -> Iterator[Cell]:
        """The other cells of each instance of a premise that could give what is wanted."""
        for pattern, rule in self._giving[Symbol.of(wanted)]:
            if (binding := matched(pattern, wanted, {})) is None:
                continue
            binding = self._by_facts(rule.conditions, binding)
            conditions, conclusion = substituted((rule.conditions, rule.conclusion), binding)
            if (rule.premise, conclusion) in self._followed or not self._possible(conditions):
                continue
            self._followed.add((rule.premise, conclusion))
            self._note_shortfall(wanted, _Implication(rule.premise, conditions, conclusion))
            cells = [cell for condition in conditions for cell in self._cells(condition, True)]
            cells += self._cells(conclusion, False)
            yield from (cell for cell in cells if _unsigned(cell) != _unsigned(wanted))

    def _by_facts(self, conditions: tuple[Any, ...], binding: Binding) -> Binding:
        """With each other variable standing for the first thing that a stated fact offers."""
        for condition in (atom for part in conditions for atom in stated_literals(part)):
            if not is_relation(condition) and set(variables(condition)) - set(binding):
                offers = (matched(condition, f, binding) for f in self._facts[Symbol.of(condition)])
                binding = next(filter(None, offers), binding)
        return binding

    def _possible(self, conditions: tuple[Any, ...]) -> bool:
        ground = [self._script.spell(part) for part in conditions if not variables(part)]
        return not ground or self._session.satisfiable(*ground)

    def _note_shortfall(self, wanted: Cell, rule: _Implication) -> None:
        if not isinstance(wanted, Atom) or rule.conclusion != literal(wanted):
            return
        if self._query not in (literal(wanted), literal(wanted.opposite)):
            return
        literals = [atom for part in rule.conditions for atom in stated_literals(part)]
        if tuple(map(literal, literals)) == rule.conditions and wanted not in literals:
            needs = tuple(atom for atom in literals if variables(atom) or self._open(atom))
            if needs:
                self.shortfalls[Shortfall(wanted, needs, rule.premise)] = None

    def _open(self, cell: Cell) -> bool:
        """Whether the premises leave it undecided. One with a variable is nothing to ask for."""
        if (cell := _unsigned(cell)) not in self._is_open:
            session, script = self._session, self._script
            self._is_open[cell] = not variables(cell) and not is_fixed(session, script, cell)
        return self._is_open[cell]

    def _cells(self, formula: Any, positive: bool) -> Iterator[Cell]:
        """The cells that could make it true, or false."""
        match formula:
            case Not(body):
                yield from self._cells(body, not positive)
            case Connective("→", (condition, conclusion)):
                yield from self._cells(Connective("∨", (Not(condition), conclusion)), positive)
            case Connective(operator, parts):
                signs = (positive,) if operator in "∧∨" else (True, False)
                yield from (c for part in parts for s in signs for c in self._cells(part, s))
            case Atom() if not is_relation(formula):
                yield formula if positive else formula.opposite
            case Atom() | Find():
                yield from filter(self._script.is_unknown, quantities(formula))


def _unsigned(cell: Any) -> Any:
    return cell.opposite if isinstance(cell, Atom) and not cell.positive else cell


def _implications(premise: int, formula: Any, given: tuple[Any, ...]) -> Iterator[_Implication]:
    match formula:
        case Quantified("∀", _, body):
            yield from _implications(premise, body, given)
        case Connective("∧", parts):
            for part in parts:
                yield from _implications(premise, part, given)
        case Connective("→", (condition, conclusion)):
            for case in parts_of(condition, "∨"):
                yield from _implications(premise, conclusion, (*given, *parts_of(case, "∧")))
        case Connective("↔", (left, right)):
            for condition, conclusion in ((right, left), (left, right)):
                yield from _implications(premise, Connective("→", (condition, conclusion)), given)
        case _:
            yield _Implication(premise, given, formula)
