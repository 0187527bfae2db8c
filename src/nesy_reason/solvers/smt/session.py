"""A session with an SMT solver, in which each premise can be switched on or off."""

import contextlib
import math
from collections.abc import Iterable, Iterator, Sequence

from nesy_reason.solvers.base import Deadline, OutOfTimeError, minimise
from nesy_reason.solvers.smt.engine import Engine, ModelValue
from nesy_reason.solvers.smt.scripts import Script, all_of
from nesy_reason.solvers.smt.z3_engine import Z3Engine

_FIRST_TRY = 0.25  # seconds; an easy check takes a hundredth of that
_SHARE_OF_A_DOMAIN = 1 / 12


class Session:
    def __init__(self, script: Script, timeout: float, engine: type[Engine] = Z3Engine) -> None:
        self.script, self.deadline = script, Deadline(timeout)
        self.everything = list(script.premises)
        self._engine = engine(script.quantifies_numbers)
        self._switches: dict[str, str] = {}
        self._declared = 0
        self._last_domain: str | None = None
        self._premise_switches = dict(
            zip(self.everything, self._switches_for(script.premises.values()), strict=True)
        )

    def satisfiable(self, *formulas: str, premises: Iterable[int] | None = None) -> bool:
        """Whether the premises, or just those given, have a model along with `formulas`."""
        chosen = self.everything if premises is None else premises
        assumed = [self._premise_switches[index] for index in chosen]
        assumed += self._switches_for(formulas)
        outcome = self._in_small_domains(assumed) if self.script.quantifies else None
        if outcome is None:
            outcome = self._check(assumed, self.deadline.left)
        if outcome is None:
            raise OutOfTimeError
        return outcome

    def fix_premises(self) -> None:
        """Switch them all on for good, which makes each later check quicker."""
        self._engine.add(f"(assert {all_of(self._premise_switches.values())})")
        self.everything = []

    def values(self, terms: Sequence[str]) -> list[ModelValue]:
        """Right after a satisfiable check: each term's value. Its symbols must be known by then."""
        return self._engine.values(terms) if terms else []

    def core(self, *formulas: str) -> list[int]:
        """Right after an unsatisfiable check: a minimal set of premises that makes it so."""
        blamed = self._engine.blamed()
        rough = [index for index, switch in self._premise_switches.items() if switch in blamed]
        with self.sparing(1 / 3):
            return minimise(rough, lambda kept: not self.satisfiable(*formulas, premises=kept))

    def blamed(self, formulas: Iterable[str]) -> list[str]:
        """Right after an unsatisfiable check: those of its formulas that had a part in that."""
        blamed = self._engine.blamed()
        return [formula for formula in formulas if self._switches[formula] in blamed]

    @contextlib.contextmanager
    def sparing(self, share: float, at_most: float = math.inf) -> Iterator[None]:
        """Only a share of the time that is left, for work that the answer does not wait on."""
        whole, self.deadline = self.deadline, Deadline(min(self.deadline.left * share, at_most))
        try:
            yield
        finally:
            self.deadline = whole

    def _in_small_domains(self, assumed: list[str]) -> bool | None:
        """A solver can build ever larger models and miss one of three things, so it is told to
        look there. Only a model counts: there may be a large one where there is no small one."""
        if self._last_domain and self._fits(assumed, self._last_domain, _FIRST_TRY):
            return True
        if (outcome := self._check(assumed, min(_FIRST_TRY, self.deadline.left / 4))) is not None:
            return outcome
        seconds = self.deadline.left * _SHARE_OF_A_DOMAIN
        for domain in self.script.small_domains():
            if self._fits(assumed, domain, seconds):
                self._last_domain = domain
                return True
        return None

    def _fits(self, assumed: list[str], domain: str, seconds: float) -> bool:
        return self._check([*assumed, *self._switches_for([domain])], seconds) is True

    def _check(self, assumed: list[str], seconds: float) -> bool | None:
        if not self.deadline.left:
            raise OutOfTimeError
        return self._engine.check(assumed, min(seconds, self.deadline.left))

    def _switches_for(self, formulas: Iterable[str]) -> list[str]:
        """A Boolean constant for each formula, which turns it on when it is assumed."""
        formulas = list(formulas)
        lines = self.script.declarations[self._declared :]
        self._declared = len(self.script.declarations)
        for formula in formulas:
            if formula not in self._switches:
                name = self._switches[formula] = f"on{len(self._switches)}"
                lines.append(f"(declare-const {name} Bool)(assert (=> {name} {formula}))")
        if lines:
            self._engine.add("\n".join(lines))
        return [self._switches[formula] for formula in formulas]
