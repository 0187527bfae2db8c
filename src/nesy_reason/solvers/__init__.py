"""Solvers: a program to a verdict with its proof. A module that defines `SOLVER` is one."""

from nesy_reason.runtime.registry import Registry
from nesy_reason.solvers.base import RuleSolver, Solver
from nesy_reason.solvers.clingo import ClingoSolver
from nesy_reason.solvers.pyke import PykeSolver
from nesy_reason.solvers.z3 import Z3Solver

__all__ = ["SOLVERS", "ClingoSolver", "PykeSolver", "RuleSolver", "Solver", "Z3Solver"]

SOLVERS: Registry[Solver] = Registry("solver", Solver, __name__, "SOLVER")  # type: ignore[type-abstract]
