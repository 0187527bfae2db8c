"""A small world that fits a first-order program, as a list of facts."""

import contextlib
import itertools
from fractions import Fraction

from nesy_reason.core.values import spelled
from nesy_reason.logic.arithmetic import is_value, written
from nesy_reason.logic.instances import Cell
from nesy_reason.logic.sorts import Sort, Symbol
from nesy_reason.logic.terms import Apply, Atom, Term, find, variables
from nesy_reason.logic.verdict import Witness
from nesy_reason.solvers.base import OutOfTimeError
from nesy_reason.solvers.smt.engine import ModelValue
from nesy_reason.solvers.smt.formulas import FormulaScript, as_value
from nesy_reason.solvers.smt.scripts import call
from nesy_reason.solvers.smt.session import Session

_LARGEST_WORLD = 400  # atoms to evaluate
_MOST_PARED = 40  # solver calls
_STRANGERS = (0, 1, 2, 4)  # how many things with no name to try


def world(session: Session, script: FormulaScript, shows: str, *assumed: str) -> Witness | None:
    """One in which `assumed` holds, if there is one that is small enough to read."""
    named = list(script.things)
    if not script.shows_worlds or _size(script, len(named)) > _LARGEST_WORLD:
        return None
    # A world reads best when its names are different things.
    apart = call("distinct", script.things.values()) if named[1:] else "true"
    with contextlib.suppress(OutOfTimeError):
        for naming, count in itertools.product((apart, "true"), _STRANGERS):
            things = script.things | script.strangers(count)
            if not things or _size(script, len(things)) > _LARGEST_WORLD:
                continue
            settled = [*assumed, naming, script.only(things.values())]
            if session.satisfiable(*settled):
                _pare_down(session, script, things, settled)
                return Witness(f"{shows}, if just this holds", _facts(session, script, things))
    return None


def _pare_down(
    session: Session, script: FormulaScript, things: dict[Term, str], settled: list[str]
) -> None:
    """Leave the session with a model in which no fact holds without need."""
    atoms = [code for cell, code in _cells(script, things).items() if isinstance(cell, Atom)]
    values = dict(zip(atoms, session.values(atoms), strict=True))
    holding = [atom for atom in atoms if values[atom] is True]
    denied = [call("not", [atom]) for atom in atoms if values[atom] is False]
    for atom in holding[:_MOST_PARED]:
        if session.satisfiable(*settled, *denied, call("not", [atom])):
            denied.append(call("not", [atom]))
    session.satisfiable(*settled, *denied)


def _size(script: FormulaScript, things: int) -> int:
    return sum(things**symbol.arity for symbol in script.tables if symbol.role != "c")


def _facts(session: Session, script: FormulaScript, things: dict[Term, str]) -> tuple[str, ...]:
    names: dict[ModelValue, list[Term]] = {}
    for thing, element in zip(things, session.values(list(things.values())), strict=True):
        if thing in script.things or element not in names:
            names.setdefault(element, []).append(thing)
    facts = [" = ".join(map(written, same)) for same in names.values() if same[1:]]
    labels = {element: min(same, key=lambda n: not is_value(n)) for element, same in names.items()}
    cells = _cells(script, {label: things[label] for label in labels.values()})
    for cell, value in zip(cells, session.values(list(cells.values())), strict=True):
        if value is True:
            facts.append(written(cell))
        elif isinstance(value, Fraction):
            number = as_value(value, script.sorts.of_term(cell, {}))
            facts.append(f"{written(cell)} = {spelled(number)}")
        elif value is not False:
            facts.append(f"{written(cell)} = {written(labels.get(value, value))}")
    return tuple(facts)


def _cells(script: FormulaScript, things: dict[Term, str]) -> dict[Cell, str]:
    """Each symbol applied to every row of things, or to the numbers that the program gives it."""
    cells: dict[Cell, str] = {}
    for symbol, name in script.tables.items():
        sorts = {script.sorts.of_argument(symbol, place) for place in range(symbol.arity)}
        if sorts - {Sort.THING}:
            cells |= {cell: script.cell(cell) for cell in _written_cells(script, symbol)}
            continue
        for row in itertools.product(things, repeat=symbol.arity):
            cells[symbol.applied(row)] = call(name, map(things.__getitem__, row))
    return cells


def _written_cells(script: FormulaScript, symbol: Symbol) -> list[Cell]:
    forms = tuple(statement.form for statement in script.program.statements)
    nodes: list[Atom | Apply] = [*find(forms, Atom), *find(forms, Apply)]
    return [node for node in nodes if Symbol.of(node) == symbol and not variables(node)]
