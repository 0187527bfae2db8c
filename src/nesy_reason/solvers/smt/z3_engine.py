"""Z3's SMT core."""

import threading
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from nesy_reason.solvers.smt.engine import Engine, ModelValue, milliseconds

_local = threading.local()


def context() -> Any:
    """This thread's Z3 context: the default one crashes under threads, and a new one is slow."""
    import z3

    if not hasattr(_local, "context"):
        _local.context = z3.Context()
    return _local.context


class Z3Engine(Engine):
    def __init__(self, quantifies_numbers: bool) -> None:
        import z3

        self._z3 = z3
        self._solver = z3.SimpleSolver(ctx=context())
        self._parser = z3.ParserContext(context())
        self._constants: dict[str, Any] = {}

    def add(self, commands: str) -> None:
        for assertion in self._parser.from_string(commands):
            self._z3.Z3_solver_assert(context().ref(), self._solver.solver, assertion.as_ast())

    def check(self, assumed: Sequence[str], seconds: float) -> bool | None:
        z3 = self._z3
        for name in assumed:
            if name not in self._constants:
                self._constants[name] = z3.Bool(name, context())
        # `Solver.check` would test the sort of each one again, at more cost than most checks.
        literals = (z3.Ast * len(assumed))(*(self._constants[name].ast for name in assumed))
        self._solver.set(timeout=milliseconds(seconds))
        outcome = z3.Z3_solver_check_assumptions(
            context().ref(), self._solver.solver, len(assumed), literals
        )
        if outcome != z3.Z3_L_UNDEF:
            return bool(outcome == z3.Z3_L_TRUE)
        if "memory" in self._solver.reason_unknown():
            raise MemoryError
        return None

    def blamed(self) -> set[str]:
        return {constant.decl().name() for constant in self._solver.unsat_core()}

    def values(self, terms: Sequence[str]) -> list[ModelValue]:
        model = self._solver.model()
        # The parser gives back only assertions, so each term goes through it as a side of one.
        equations = self._parser.from_string("".join(f"(assert (= {t} {t}))" for t in terms))
        return [self._plain(model.eval(e.arg(0), model_completion=True)) for e in equations]

    def _plain(self, value: Any) -> ModelValue:
        if isinstance(value, self._z3.IntNumRef | self._z3.RatNumRef):
            return Fraction(value.as_string())
        if isinstance(value, self._z3.AlgebraicNumRef):
            return f"about {value.as_decimal(6).rstrip('?')}"
        text: str = value.sexpr()
        return {"true": True, "false": False}.get(text, text)
