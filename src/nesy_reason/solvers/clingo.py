"""Clingo: rule programs, and answer set programs in full."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from nesy_reason.core.diagnostics import Answer
from nesy_reason.logic.asp import AspProgram
from nesy_reason.logic.rules import RuleProgram
from nesy_reason.solvers import answer_sets
from nesy_reason.solvers.base import Decider, Lister, RuleSolver
from nesy_reason.solvers.derivation import Firing, Numbered, Pattern

_MOST_INSTANCES = 10_000
_FEW_CONFLICTS = "--solve-limit=1000"
_ANSWERS: dict[tuple[bool | None, ...], Answer] = {
    (True, False): Answer.TRUE,
    (False, True): Answer.FALSE,
    (True, True): Answer.UNKNOWN,
}
"""By whether the query can be true, and whether it can be false."""


class ClingoSolver(RuleSolver):
    name = "clingo"
    accepts = ("rules", "asp")
    isolated = True

    def _deciders(self) -> dict[str, Decider]:
        return super()._deciders() | {AspProgram.kind: answer_sets.decide}

    def _listers(self) -> dict[str, Lister]:
        return super()._listers() | {AspProgram.kind: answer_sets.consequences}

    def firings(self, program: Numbered) -> Iterable[Firing]:
        lines = ["#show.", *(f"{_atom(fact)}." for fact in program.facts)]
        for index, rule in enumerate(program.rules):
            body = ",".join(map(_atom, rule.body))
            firing = ",".join([str(index), *(f"V{n}" for n in range(rule.variables))])
            lines += [f"{_atom(head)}:-{body}." for head in rule.head]
            lines.append(f"#show f({firing}):{body}.")
        shown: list[Any] = []
        _grounded(lines).solve(on_model=lambda model: shown.extend(model.symbols(shown=True)))
        for symbol in shown:  # one call to print a symbol is cheaper than one for each argument
            index, *values = map(int, str(symbol).removeprefix("f(").removesuffix(")").split(","))
            yield index, tuple(values)

    def entailed(self, program: RuleProgram, timeout: float) -> Answer | None:
        """What classical logic makes of a small rule program; `None` for a larger one.

        With no function symbols, it is enough to try the worlds of the named individuals.
        """
        numbered = Numbered(program)
        query = numbered.pattern(program.query, {})
        if _instances(numbered) > _MOST_INSTANCES:
            return None
        lines = [*_classical_worlds(numbered), f"query:-{_atom(query)}."]
        control = _grounded(lines, _FEW_CONFLICTS)
        return _ANSWERS.get(tuple(_can_be(control, "query", truth) for truth in (True, False)))


def _instances(program: Numbered) -> int:
    widths = [rule.variables for rule in program.rules]
    widths += [arity for _, arity, _ in program.relations]
    return sum(max(len(program.constants), 1) ** width for width in widths)


def _classical_worlds(program: Numbered) -> Iterator[str]:
    """A program whose answer sets are the rules' classical models."""
    yield f"thing(0..{max(len(program.constants) - 1, 0)})."
    signs: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for (predicate, arity, _), relation in program.relations.items():
        signs[predicate, arity].append(relation)
    for (_, arity), relations in signs.items():
        args = tuple(~n for n in range(arity))
        atoms = ";".join(_atom((relation, args)) for relation in relations)
        exactly_one = "=1" if relations[1:] else ""  # of an atom and its opposite
        yield f"{{{atoms}}}{exactly_one}:-{','.join(f'thing(V{n})' for n in range(arity))}."
    for fact in program.facts:
        yield f":-not {_atom(fact)}."
    for rule in program.rules:
        body = ",".join(map(_atom, rule.body))
        yield from (f":-{body},not {_atom(head)}." for head in rule.head)


def _can_be(control: Any, proposition: str, truth: bool) -> bool | None:
    import clingo

    result = control.solve([(clingo.Function(proposition), truth)])
    return None if result.unknown else bool(result.satisfiable)


def _grounded(lines: list[str], *options: str) -> Any:
    import clingo

    control = clingo.Control(["--warn=none", *options])
    control.add("base", [], "\n".join(lines))
    control.ground([("base", [])])
    return control


def _atom(pattern: Pattern) -> str:
    relation, args = pattern
    terms = [f"V{~arg}" if arg < 0 else str(arg) for arg in args]
    return f"p{relation}({','.join(terms)})"


SOLVER = ClingoSolver()
