"""A whole program, type-checked: its rulebook, its facts and its questions."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.aggregates import fold
from nesy_reason.logic.typed.checker import Checker
from nesy_reason.logic.typed.code import Code, Constant, Lookup, Operation
from nesy_reason.logic.typed.questions import Question
from nesy_reason.logic.typed.rulebook import Rulebook, with_free_variables
from nesy_reason.logic.typed.signature import Premise, Signature, noting
from nesy_reason.logic.typed.spelling import spell
from nesy_reason.logic.typed.types import INT
from nesy_reason.logic.typed.unknowns import Cell


class Stated(NamedTuple):
    premise: int
    code: Code


class Plain(NamedTuple):
    cell: Cell
    value: r.Known


@dataclass
class Case:
    program: AnyProgram
    signature: Signature
    rulebook: Rulebook
    faults: list[Diagnostic]
    conditions: list[Stated] = field(default_factory=list)
    """What must hold: each part of each fact, and each `require`."""
    given: dict[Cell, list[Stated]] = field(default_factory=dict)
    """The values that plain facts give."""
    questions: list[Question] = field(default_factory=list)

    @classmethod
    def of(cls, program: AnyProgram) -> "Case":
        """If it has an error among its `faults`, it cannot be run."""
        premises, faults = list(enumerate(program.premises)), list[Diagnostic]()
        signature = Signature.of(premises, faults)
        if faults:  # each use of a bad declaration would only repeat its mistake
            return cls(program, signature, Rulebook(signature), faults)
        case = cls(program, signature, Rulebook.of(signature, premises, faults), faults)
        case._take(premises)
        return case

    def extended(self, program: AnyProgram, plain: Sequence[Plain | None] = ()) -> "Case":
        """For this program with more facts after it, and any query. No rule is checked again,
        nor is a new fact for which `plain`, at the same place, has the value that it gives."""
        added = list(enumerate(program.premises))[len(self.program.premises) :]
        faults: list[Diagnostic] = []
        case = replace(
            self,
            program=program,
            signature=self.signature.with_listings(added, faults),
            faults=faults,
            conditions=list(self.conditions),
            given=dict(self.given),
            questions=[],
        )
        unchecked = []
        for (place, statement), known in itertools.zip_longest(added, plain):
            if known and known.cell not in case.given:
                case.given[known.cell] = [Stated(place, Constant(known.value))]
            else:
                unchecked.append((place, statement))
        case._take(unchecked)
        return case

    def _take(self, premises: list[Premise]) -> None:
        for place, statement in premises:
            form, scope = statement.form, Checker(self.signature, statement.line)
            with noting(self.faults, statement.line):
                if isinstance(form, n.Requirement):
                    self._require(place, scope, form.condition)
                elif isinstance(form, n.Fact):
                    for part in n.conjuncts(form.condition):
                        self._state(place, scope, part)
        letters = set()
        for query in self.program.queries:
            with noting(self.faults, query.line):
                self.questions.append(Question.of(Checker(self.signature, query.line), query.form))
            if query.form.letter and query.form.letter in letters:
                self.faults.append(
                    error("repeated-option", "Two options have one letter.", query.line)
                )
            letters.add(query.form.letter)

    def _require(self, place: int, scope: Checker, condition: Node) -> None:
        """A variable in it stands for every member."""
        for part in n.conjuncts(condition):
            inside, loops = with_free_variables(scope, part)
            code = fold("all", loops, inside.condition(part), "Bool", spell(part))
            self.conditions.append(Stated(place, code))

    def _state(self, place: int, scope: Checker, fact: Node) -> None:
        if isinstance(fact, n.Comparison) and fact.operators == ("==",):
            code = self._equate(place, scope, fact)
        else:
            code = scope.condition(fact)
            is_denial = isinstance(fact, n.Not)
            subject = scope.condition(fact.operand) if isinstance(fact, n.Not) else code
            self._give(place, subject, Constant(not is_denial))
        self.conditions.append(Stated(place, code))

    def _equate(self, place: int, scope: Checker, fact: n.Comparison) -> Code:
        sides = scope.alike(fact.operands)
        for own, other in ((0, 1), (1, 0)):
            (subject, kind), value = sides[own], sides[other].code
            if _cell(subject):
                # Where a clue puts a value outside its finite type, that is only a false clue.
                if kind is INT or (kind.is_numeric and isinstance(value, Constant)):
                    value = scope.fitted(fact.operands[other], kind)
                self._give(place, subject, value)
                return Operation(r.equal, (subject, value))
        return scope.condition(fact)

    def _give(self, place: int, subject: Code, value: Code) -> None:
        if cell := _cell(subject):
            self.given[cell] = [*self.given.get(cell, ()), Stated(place, value)]


def _cell(code: Code) -> Cell | None:
    """The cell that the code reads, if it is a symbol whose arguments are members."""
    if not isinstance(code, Lookup) or code.asks_known:
        return None
    args = tuple(arg.known for arg in code.args if isinstance(arg, Constant))
    return Cell(code.symbol, args) if len(args) == len(code.args) else None
