"""A Z3 session in which each premise can be switched on or off."""

import threading
from collections.abc import Iterable
from typing import Any

from nesy_reason.solvers.base import Deadline, OutOfTimeError, minimise
from nesy_reason.solvers.smt.scripts import Script

_local = threading.local()


def context() -> Any:
    """This thread's Z3 context: the default one crashes under threads, and a new one is slow."""
    import z3

    if not hasattr(_local, "context"):
        _local.context = z3.Context()
    return _local.context


class Session:
    def __init__(self, script: Script, timeout: float) -> None:
        import z3

        self.z3, self.script, self.deadline = z3, script, Deadline(timeout)
        self.solver = z3.SimpleSolver(ctx=context())
        self.everything = list(script.premises)
        self.switches: dict[str, Any] = {}
        self.declared = 0
        self.premise_switches = dict(
            zip(self.everything, self.switches_for(script.premises.values()), strict=True)
        )
        self.model: Any = None

    def switches_for(self, formulas: Iterable[str]) -> list[Any]:
        """A literal for each formula, which turns it on when it is assumed."""
        formulas = list(formulas)
        lines = self.script.declarations[self.declared :]
        self.declared = len(self.script.declarations)
        for formula in formulas:
            if formula not in self.switches:
                name = f"on{len(self.switches)}"
                self.switches[formula] = self.z3.Bool(name, context())
                lines.append(f"(declare-const {name} Bool)(assert (=> {name} {formula}))")
        if lines:
            self.solver.from_string("\n".join(lines))
        return [self.switches[formula] for formula in formulas]

    def satisfiable(self, *formulas: str, premises: list[int] | None = None) -> bool:
        """Whether the premises and `formulas` have a model; if so it is kept in `model`."""
        chosen = self.everything if premises is None else premises
        assumed = [
            *(self.premise_switches[index] for index in chosen),
            *self.switches_for(formulas),
        ]
        if not self.deadline.left:
            raise OutOfTimeError
        self.solver.set(timeout=min(int(self.deadline.left * 1000) + 1, 2**31))
        outcome = self.solver.check(assumed)
        if outcome == self.z3.unknown:
            if "memory" in self.solver.reason_unknown():
                raise MemoryError
            raise OutOfTimeError
        if outcome == self.z3.sat:
            self.model = self.solver.model()
        return bool(outcome == self.z3.sat)

    def core(self, *formulas: str) -> list[int]:
        """Right after an unsatisfiable check: a minimal set of premises that makes it so."""
        blamed = {switch.get_id() for switch in self.solver.unsat_core()}
        rough = [
            index for index, switch in self.premise_switches.items() if switch.get_id() in blamed
        ]
        whole, self.deadline = self.deadline, Deadline(self.deadline.left / 3)
        try:
            return minimise(rough, lambda kept: not self.satisfiable(*formulas, premises=kept))
        finally:
            self.deadline = whole
