"""Z3: rule programs on its Datalog engine; first-order logic and puzzles on its SMT core."""

import contextlib
import re
from collections.abc import Iterable

from nesy_reason.core.diagnostics import Answer
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.rules import RuleProgram
from nesy_reason.solvers.base import OutOfTimeError, RuleSolver
from nesy_reason.solvers.derivation import Firing, Numbered, Pattern
from nesy_reason.solvers.smt import backbone, entailment
from nesy_reason.solvers.smt.solver import SmtSolver
from nesy_reason.solvers.smt.z3_engine import Z3Engine, context

# These rewrite the rules before running them, in time that grows faster than the program.
_REWRITES = (
    *("xform.inline_linear", "xform.inline_eager", "xform.slice", "xform.coi"),
    *("xform.subsumption_checker", "datalog.subsumption"),
    *("datalog.similarity_compressor", "datalog.unbound_compressor"),
)


class Z3Solver(SmtSolver, RuleSolver):
    name = "z3"
    engine = Z3Engine
    accepts = (RuleProgram.kind, *SmtSolver.accepts)

    def _deriver(self) -> backbone.Derive:
        return lambda rules: self._derive(rules).atoms()

    def entailed(self, program: FormulaProgram, timeout: float) -> Answer | None:
        """The classical answer alone, with no proof; `None` if there is none in time."""
        with contextlib.suppress(OutOfTimeError):
            return entailment.bare_answer(program, timeout, Z3Engine)
        return None

    def firings(self, program: Numbered) -> Iterable[Firing]:
        import z3

        engine = z3.Fixedpoint(ctx=context())
        engine.set(engine="datalog")
        for option in _REWRITES:
            engine.set(option, False)
        width = max(rule.variables for rule in program.rules)
        (query,) = engine.parse_string(_datalog(program, width))
        outcome = engine.query(query)
        if outcome == z3.unknown:
            raise MemoryError(engine.reason_unknown())
        answer = engine.get_answer().sexpr() if outcome == z3.sat else ""
        for row in _rows(answer, width + 1):
            yield row[0], tuple(row[1 : 1 + program.rules[row[0]].variables])


def _value(argument: int) -> str:
    return f"v{~argument}" if argument < 0 else f"#x{argument:06x}"


def _atom(pattern: Pattern) -> str:
    return f"(p{pattern[0]} {' '.join(map(_value, pattern[1] or (0,)))})"


def _datalog(program: Numbered, width: int) -> str:
    lines = ["(define-sort T () (_ BitVec 24))", f"(declare-rel fired (T{' T' * width}))"]
    lines += [f"(declare-var v{n} T)" for n in range(width)]
    for (_, arity, _), relation in program.relations.items():
        lines.append(f"(declare-rel p{relation} ({' T' * max(arity, 1)}))")
    lines += [f"(rule {_atom(fact)})" for fact in program.facts]
    for index, rule in enumerate(program.rules):
        body = f"(and {' '.join(map(_atom, rule.body))})"
        row = [index, *(~n if n < rule.variables else 0 for n in range(width))]
        heads = [*map(_atom, rule.head), f"(fired {' '.join(map(_value, row))})"]
        lines += [f"(rule (=> {body} {head}))" for head in heads]
    return "\n".join([*lines, "(query fired)"])


def _rows(answer: str, width: int) -> list[list[int]]:
    """Z3 gives a table as a formula with one equation for each cell, last column first."""
    cells = [int(cell, 16) for cell in re.findall(r"\(= \(:var \d+\) #x([0-9a-f]+)\)", answer)]
    return [cells[start : start + width][::-1] for start in range(0, len(cells), width)]


SOLVER = Z3Solver()
