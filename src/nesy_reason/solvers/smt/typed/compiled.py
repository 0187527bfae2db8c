"""Many cases on one policy, whose rules each worker then checks only once."""

import functools
import pickle
from dataclasses import replace

from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.typed.case import Case
from nesy_reason.logic.typed.program import TypedProgram
from nesy_reason.logic.verdict import Verdict
from nesy_reason.solvers.base import Solver
from nesy_reason.solvers.process import pool
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.typed import decision


class PolicySolver(Solver):
    """An SMT solver that has a policy, and is given only what a case adds to it."""

    name = "policy"
    accepts = (TypedProgram.kind,)
    isolated = True

    def __init__(self, engine: type[Engine], policy: AnyProgram) -> None:
        self._engine = engine
        self._policy, self._premises = pickle.dumps(policy), len(policy.premises)

    def decide(self, program: AnyProgram, timeout: float) -> Verdict:
        """In a worker. The program's premises must begin with the policy's."""
        return pool.decide(
            self, replace(program, premises=program.premises[self._premises :]), timeout
        )

    def solve(self, program: AnyProgram, timeout: float = 10.0) -> Verdict:
        rules = _checked(self._policy)
        whole = replace(program, premises=(*rules.program.premises, *program.premises))
        return decision.decide_case(rules.extended(whole), timeout, self._engine)


@functools.lru_cache(maxsize=8)
def _checked(policy: bytes) -> Case:
    return Case.of(pickle.loads(policy))
