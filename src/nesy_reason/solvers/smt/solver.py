"""What every SMT solver decides. One needs only an `Engine` to be a `Solver`."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from nesy_reason.logic.constraints.program import ConstraintProgram
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.smtlib.program import SmtProgram
from nesy_reason.logic.typed.program import TypedProgram
from nesy_reason.logic.verdict import Verdict
from nesy_reason.solvers.base import Decider, Lister, Matcher, SolverByKind
from nesy_reason.solvers.smt import backbone, declared, entailment, puzzles
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.typed import decision

_DECIDERS: dict[str, Callable[..., Verdict]] = {
    FormulaProgram.kind: entailment.decide,
    ConstraintProgram.kind: puzzles.decide,
    SmtProgram.kind: declared.decide,
    TypedProgram.kind: decision.decide,
}


class SmtSolver(SolverByKind):
    engine: ClassVar[type[Engine]]
    accepts = tuple(_DECIDERS)
    isolated = True

    def _deciders(self) -> dict[str, Decider]:
        deciders = {kind: partial(decide, engine=self.engine) for kind, decide in _DECIDERS.items()}
        return {**super()._deciders(), **deciders}

    def _deriver(self) -> backbone.Derive | None:
        """A rule engine, if it has one, to spare the SMT core what rules are sure to find."""
        return None

    def _listers(self) -> dict[str, Lister]:
        lister = partial(backbone.consequences, engine=self.engine, derive=self._deriver())
        return {**super()._listers(), FormulaProgram.kind: lister}

    def _matchers(self) -> dict[str, Matcher]:
        return {
            FormulaProgram.kind: partial(
                backbone.matches, engine=self.engine, derive=self._deriver()
            )
        }
