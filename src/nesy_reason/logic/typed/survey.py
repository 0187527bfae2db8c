"""A policy's rules with every input left open, for questions about all of its cases at once."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from nesy_reason.core.values import spelled, to_json
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import find
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.case import Case
from nesy_reason.logic.typed.evaluation import Evaluation
from nesy_reason.logic.typed.questions import Valuation, shown
from nesy_reason.logic.typed.reduction import Reduction
from nesy_reason.logic.typed.residue import Term, Value
from nesy_reason.logic.typed.signature import Symbol
from nesy_reason.logic.typed.spelling import member
from nesy_reason.logic.typed.types import TIME
from nesy_reason.logic.typed.unknowns import Cause, Cell, Unknown
from nesy_reason.logic.typed.working import Working, argument_names


class _AnyRecord(Evaluation):
    """A record can give any input, whatever its default, and can leave any out."""

    def _of_cell(self, cell: Cell) -> Working:
        if not self.rulebook.is_input(cell.symbol) or cell in self.case.given:
            return super()._of_cell(cell)
        if stand_in := self._without_members(cell):
            return stand_in
        value = Unknown(Cause.MISSING, cell.symbol.result.sort, self.name_of(cell), cell=cell)
        return Working(value, cell=cell, is_settled=Unknown(Cause.EQUATED, "Bool"))


class Survey:
    """`size` is how many members each list has that a record would give; `None` for any."""

    def __init__(self, rules: Case, size: int | None) -> None:
        self._lists = {
            kind: [f"{kind.lower()}{number}" for number in range(1, size + 1)]
            for kind in rules.signature.unlisted
            if size is not None
        }
        listings = (
            n.Listing(kind, tuple(map(member, names))) for kind, names in self._lists.items()
        )
        premises = (*rules.program.premises, *map(Statement, listings))
        self.reduction = Reduction(
            rules.extended(replace(rules.program, premises=premises)), _AnyRecord
        )

    def workings(self, symbol: Symbol) -> Iterator[Working]:
        """What the rules make of each of its cells."""
        run, choices, taken = self.reduction.run, [], dict[str, Value]()
        for place, kind in enumerate(symbol.parameters):
            members: Iterable[Value] | None = run.members(kind.name)
            if members is None:
                taken[str(place)] = run.stand_in(kind.name, taken)
                members = [taken[str(place)]]
            choices.append(members)
        for args in itertools.product(*choices):
            working = run.working(Cell(symbol, args))
            yield working.by_rules or working

    def record(self, unknowns: Iterable[Unknown], case: Valuation) -> dict[str, Any]:
        """Those that are inputs, as they are in the case."""
        signature = self.reduction.case.signature
        items = {
            kind: {name: {"name": name} for name in names} for kind, names in self._lists.items()
        }
        record: dict[str, Any] = {}
        inputs = [(u.cell, u) for u in unknowns if u.cause is Cause.MISSING and u.cell]
        for (symbol, args), unknown in sorted(inputs, key=lambda pair: pair[0].symbol.line):
            assert not any(isinstance(arg, Term) for arg in args)
            value = shown(case(unknown), symbol.result, signature)
            value = spelled(value) if symbol.result is TIME else to_json(value)
            if len(args) == 1 and symbol.parameters[0].name in items:
                (name,) = argument_names(Cell(symbol, args), signature)
                items[symbol.parameters[0].name][name][symbol.name] = value
            else:
                record[unknown.name] = value
        return record | {kind: list(by_name.values()) for kind, by_name in items.items()}


def symbols_that_count(rules: Case) -> set[str]:
    """Those that rest on a sum or a count over a list that comes with the case."""
    lists, read_by, waiting = set(rules.signature.unlisted), defaultdict(set), []
    for rule in rules.rulebook.rules:
        reads: list[n.Name | n.Call] = [*find(rule.form, n.Name), *find(rule.form, n.Call)]
        for read in reads:
            read_by[read.name].add(rule.symbol.name)
            if read.name in ("sum", "count") and lists & {x.name for x in find(read, n.Name)}:
                waiting.append(rule.symbol.name)
    found: set[str] = set()
    while waiting:
        if (symbol := waiting.pop()) not in found:
            found.add(symbol)
            waiting += read_by[symbol]
    return found
