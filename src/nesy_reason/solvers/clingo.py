"""Clingo: rule programs, and answer set programs in full."""

from collections.abc import Iterable
from typing import Any

from nesy_reason.logic.asp import AspProgram
from nesy_reason.solvers import answer_sets
from nesy_reason.solvers.base import Decider, Lister, RuleSolver
from nesy_reason.solvers.derivation import Firing, Numbered, Pattern


class ClingoSolver(RuleSolver):
    name = "clingo"
    accepts = ("rules", "asp")
    isolated = True

    def _deciders(self) -> dict[str, Decider]:
        return super()._deciders() | {AspProgram.kind: answer_sets.decide}

    def _listers(self) -> dict[str, Lister]:
        return super()._listers() | {AspProgram.kind: answer_sets.consequences}

    def firings(self, program: Numbered) -> Iterable[Firing]:
        import clingo

        lines = ["#show.", *(f"{_atom(fact)}." for fact in program.facts)]
        for index, rule in enumerate(program.rules):
            body = ",".join(map(_atom, rule.body))
            lines += [f"{_atom(head)}:-{body}." for head in rule.head]
            lines.append(
                f"#show f({index}{''.join(f',V{n}' for n in range(rule.variables))}):{body}."
            )
        control = clingo.Control(["--warn=none"])
        control.add("base", [], "\n".join(lines))
        control.ground([("base", [])])
        shown: list[Any] = []
        control.solve(on_model=lambda model: shown.extend(model.symbols(shown=True)))
        for symbol in shown:  # one call to print a symbol is cheaper than one for each argument
            index, *values = map(int, str(symbol)[2:-1].split(","))
            yield index, tuple(values)


def _atom(pattern: Pattern) -> str:
    return f"p{pattern[0]}({','.join([f'V{~a}' if a < 0 else str(a) for a in pattern[1]])})"


SOLVER = ClingoSolver()
