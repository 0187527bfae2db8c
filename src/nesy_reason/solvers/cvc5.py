"""cvc5, which needs the extra of that name."""

from nesy_reason.solvers.smt.cvc5_engine import Cvc5Engine
from nesy_reason.solvers.smt.solver import SmtSolver


class Cvc5Solver(SmtSolver):
    name = "cvc5"
    engine = Cvc5Engine


SOLVER = Cvc5Solver()
