"""The interface that every solver offers."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from nesy_reason.core.diagnostics import Answer, Status, error
from nesy_reason.errors import UsageError
from nesy_reason.logic.instances import substituted
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.rules import RuleProgram
from nesy_reason.logic.terms import Atom, Term, Var, constants
from nesy_reason.logic.verdict import Verdict
from nesy_reason.solvers.derivation import Derivation, Firing, Numbered

Consequences = tuple[Atom, ...] | Verdict
Decider = Callable[[Any, float], Verdict]
Lister = Callable[[Any, float], Consequences]
Matcher = Callable[[Any, float], list[Term] | Verdict]

GAP = Var("_who")
"""In the queries that `Solver.matches` is given: the place for a name."""


class Solver(ABC):
    name: str
    accepts: Sequence[str]
    """The kinds of program that it decides: `rules`, `asp`, `fol`, `constraints`, or a new one."""
    isolated: bool = False
    """Whether to run in the worker process, where time and memory limits can be enforced. The
    solver must then be picklable, and its class importable."""

    @abstractmethod
    def solve(self, program: AnyProgram, timeout: float = 10.0) -> Verdict:
        """Decide a valid program, in this process."""

    def consequences(self, program: AnyProgram, timeout: float = 10.0) -> Consequences:
        """Every ground literal that follows, or the verdict that says why there is no such list."""
        raise UsageError(
            f"The solver {self.name} cannot list what follows from {program.describe()}."
        )

    def matches(self, program: AnyProgram, timeout: float = 10.0) -> list[Term] | Verdict:
        """The names that make every query True when they stand in for `GAP`."""
        follows = self.consequences(replace(program, queries=()), timeout)
        if isinstance(follows, Verdict):
            return follows
        facts = set(follows)
        forms = tuple(statement.form for statement in program.premises)
        names: list[Term] = list(dict.fromkeys(constants((*forms, *follows))))
        for query in program.queries:
            claims = {name: substituted(query.form, {GAP: name}) for name in names}
            if isinstance(query.form, Atom):
                names = [name for name in names if claims[name] in facts]
                continue
            names = []
            for name, claim in claims.items():
                verdict = self.solve(replace(program, queries=(Statement(claim),)), timeout)
                if verdict.status is not Status.OK:
                    return verdict
                names += [name] if verdict.answer is Answer.TRUE else []
        return names

    def refusal(self, program: AnyProgram) -> Verdict:
        message = f"The solver {self.name} cannot run {program.describe()}. Leave the solver unset."
        return Verdict(Status.INVALID, diagnostics=(error("unsupported", message),))

    def __repr__(self) -> str:
        return f"<Solver {self.name}>"


class SolverByKind(Solver):
    """A solver with one function for each kind of program."""

    def solve(self, program: AnyProgram, timeout: float = 10.0) -> Verdict:
        if (decide := self._deciders().get(program.kind)) is None:
            return self.refusal(program)
        try:
            return decide(program, timeout)
        except OutOfTimeError:
            return timed_out(timeout)

    def consequences(self, program: AnyProgram, timeout: float = 10.0) -> Consequences:
        list_them = self._listers().get(program.kind, super().consequences)
        try:
            return list_them(program, timeout)
        except OutOfTimeError:
            return timed_out(timeout)

    def matches(self, program: AnyProgram, timeout: float = 10.0) -> list[Term] | Verdict:
        match_them = self._matchers().get(program.kind, super().matches)
        try:
            return match_them(program, timeout)
        except OutOfTimeError:
            return timed_out(timeout)

    def _deciders(self) -> dict[str, Decider]:
        """How it decides each kind of program."""
        return {}

    def _listers(self) -> dict[str, Lister]:
        """How it lists what follows, for each kind of program."""
        return {}

    def _matchers(self) -> dict[str, Matcher]:
        """How it finds matches, for each kind where there is a better way than listing."""
        return {}


class RuleSolver(SolverByKind):
    """A solver for rule programs need only say which rules fire. The proof is built from that."""

    accepts: Sequence[str] = ("rules",)

    @abstractmethod
    def firings(self, program: Numbered) -> Iterable[Firing]:
        """Each (rule's index, its variables' values) whose body holds in the least model."""

    def _deciders(self) -> dict[str, Decider]:
        return {RuleProgram.kind: lambda program, _: self._derive(program).verdict()}

    def _listers(self) -> dict[str, Lister]:
        return {RuleProgram.kind: self._derived}

    def _derived(self, program: RuleProgram, timeout: float) -> Consequences:
        derivation = self._derive(program)
        return derivation.conflict() or derivation.atoms()

    def _derive(self, program: RuleProgram) -> Derivation:
        numbered = Numbered(program)
        return Derivation(program, numbered, self.firings(numbered) if numbered.rules else ())


class OutOfTimeError(Exception):
    """The solver gave up. That is the status `timeout`, never the answer Unknown."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self.end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self.end - time.monotonic())


def timed_out(timeout: float) -> Verdict:
    message = f"The solver gave no verdict within solver_timeout={timeout:g} seconds."
    return Verdict(Status.TIMEOUT, diagnostics=(error("timeout", message),))


def minimise(items: list[int], suffices: Callable[[list[int]], bool]) -> list[int]:
    """Drop items while the rest suffice, large runs first. Out of time, keep what is left."""
    size = max(1, len(items) // 2)
    try:
        while True:
            start = 0
            while start < len(items):
                rest = items[:start] + items[start + size :]
                if suffices(rest):
                    items = rest
                else:
                    start += size
            if size == 1:
                return items
            size //= 2
    except OutOfTimeError:
        return items
