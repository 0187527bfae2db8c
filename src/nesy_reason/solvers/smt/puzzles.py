"""Test each option of a constraint puzzle on an SMT solver. Exactly one must pass."""

from dataclasses import replace

from nesy_reason.core.diagnostics import Status, error
from nesy_reason.logic.constraints.grounding import Grounding
from nesy_reason.logic.constraints.program import ConstraintProgram
from nesy_reason.logic.contradiction import contradiction
from nesy_reason.logic.terms import Apply
from nesy_reason.logic.verdict import Inference, OptionTest, Verdict, Witness
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.scripts import PuzzleScript
from nesy_reason.solvers.smt.session import Session

_LARGEST_SOLUTION = 200  # cells shown


class _Tester:
    def __init__(self, script: PuzzleScript, session: Session) -> None:
        self.script, self.session = script, session

    def test(self, test: Apply) -> tuple[OptionTest, str | None]:
        """The outcome, and the formula whose impossibility proves it, if that is the reason."""
        if test.name == "is_exception":
            assert isinstance(test.args[0], Apply)
            inner, refuted = self.test(test.args[0])
            return replace(inner, passes=not inner.passes), refuted
        if test.name == "is_accurate_list":
            return self._test_list(test), None
        claim = self.script.spell(test.args[0])
        must = test.name == "is_valid"
        sought = f"(not {claim})" if must else claim
        if self.session.satisfiable(sought):
            reason, shows = (
                ("It can be false.", "Counter-example") if must else ("It can be true.", "Solution")
            )
            return OptionTest(test.name == "is_sat", reason, (self.solution(shows),)), None
        reason = "It holds in every solution." if must else "It holds in no solution."
        self.session.satisfiable()
        return OptionTest(test.name != "is_sat", reason, (self.solution("One solution"),)), sought

    def _test_list(self, test: Apply) -> OptionTest:
        if self.session.satisfiable(f"(not {self.script.spell(Apply('Or', test.args))})"):
            return OptionTest(False, "The list misses a case.", (self.solution("Counter-example"),))
        solutions = []
        for number, item in enumerate(test.args, 1):
            if not self.session.satisfiable(self.script.spell(item)):
                return OptionTest(False, f"Item {number} holds in no solution.")
            solutions.append(self.solution(f"Solution with item {number}"))
        return OptionTest(True, "Each item can hold, and one always does.", tuple(solutions))

    def solution(self, shows: str) -> Witness:
        ground = self.script.ground
        members = list(ground.members)
        cells = self.script.cells[:_LARGEST_SOLUTION]
        found = self.session.values([self.script.spell(cell) for cell in cells])
        facts = []
        for cell, value in zip(cells, found, strict=True):
            values = ground.values(ground.functions[cell.name])
            shown = members[int(value)] if values and isinstance(values[0], str) else value
            name = cell.name + (f"({', '.join(map(str, cell.args))})" if cell.args else "")
            facts.append(f"{name} = {shown}")
        return Witness(shows, tuple(facts))


def decide(program: ConstraintProgram, timeout: float, engine: type[Engine]) -> Verdict:
    ground = Grounding(program)
    script = PuzzleScript(ground)
    session = Session(script, timeout, engine)
    for divisor in {node.args[1] for node in script.applied if node.name == "%"}:
        if session.satisfiable(f"(= {script.spell(divisor)} 0)", premises=[]):
            finding = error("undefined-operation", "The right side of % can be 0.")
            return Verdict(Status.INVALID, diagnostics=(finding,))
    if not session.satisfiable():
        return contradiction(program, tuple(map(Inference, session.core())))
    tester = _Tester(script, session)
    outcomes = [tester.test(test) for test in ground.tests]
    options = tuple(outcome for outcome, _ in outcomes)
    passing = [letter for letter, o in zip(program.letters, options, strict=True) if o.passes]
    if len(passing) != 1:
        finding = error("no-option", "No option passes its test.")
        if passing:
            finding = error(
                "several-options", f"Options {', '.join(passing)} all pass their tests."
            )
        return Verdict(Status.UNDECIDED, options=options, diagnostics=(finding,))
    refuted = next(formula for outcome, formula in outcomes if outcome.passes)
    used = (
        session.core(refuted)
        if refuted and not session.satisfiable(refuted)
        else session.everything
    )
    return Verdict(proof=tuple(map(Inference, used)), options=options)
