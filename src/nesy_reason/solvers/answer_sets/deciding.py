"""From an answer set program to a verdict."""

import contextlib
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from nesy_reason.core.diagnostics import Answer, Diagnostic, Status, error, note, warning
from nesy_reason.logic.asp import AspProgram, nodes
from nesy_reason.logic.asp.program import SYMBOL_COMPARED
from nesy_reason.logic.contradiction import contradiction
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Node, find, variables
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.solvers.answer_sets import watching
from nesy_reason.solvers.answer_sets.grounding import (
    Grounding,
    RejectedError,
    RunawayError,
    source_of,
)
from nesy_reason.solvers.answer_sets.symbols import atom_of, unquoted, value_of
from nesy_reason.solvers.base import Deadline, OutOfTimeError, minimise

# Atoms of our own. No program is likely to have names with these primes.
_GOALS = {Answer.TRUE: "query''0''", Answer.FALSE: "opposite''0''"}
_BINDING = "binding''0''"

_MOST_SECONDS_FOR_A_PROOF = 3.0
_LEAST_SECONDS_FOR_A_TRIAL = 0.1
_SLOWDOWN_OF_A_TRIAL = 10

_NO_ANSWER_SET = Verdict(Status.INCONSISTENT)


def decide(program: AspProgram, timeout: float) -> Verdict:
    search = _Search(program, Deadline(timeout))
    try:
        grounding, findings = search.ground_all()
        if _has_error(findings):
            return Verdict(Status.INVALID, diagnostics=findings)
        outcome = search.outcome(grounding)
    except RejectedError as rejected:
        return search.refusal(rejected)
    verdict = search.explained(outcome)
    return replace(verdict, diagnostics=(*verdict.diagnostics, *findings))


def consequences(program: AspProgram, timeout: float) -> tuple[Atom, ...] | Verdict:
    search = _Search(replace(program, queries=()), Deadline(timeout))
    try:
        grounding, findings = search.ground_all()
        if _has_error(findings):
            return Verdict(Status.INVALID, diagnostics=findings)
        if not grounding.keep_optimal():
            return search.explained(_NO_ANSWER_SET)
        return tuple(map(atom_of, grounding.cautious()))
    except RejectedError as rejected:
        return search.refusal(rejected)


def _has_error(findings: Iterable[Diagnostic]) -> bool:
    return any(finding.severity == "error" for finding in findings)


class _Search:
    def __init__(self, program: AspProgram, deadline: Deadline) -> None:
        self.program, self.deadline = program, deadline
        self.lines = [source_of(premise.form) for premise in program.premises]
        self.asked = program.asked_variables
        self.goals = self._goals()
        self.grounding_seconds = 0.0

    def _goals(self) -> str:
        """Rules that derive our own atoms from the query."""
        if not self.program.queries:
            return ""
        query = self.program.query
        if self.asked:
            binding = source_of(nodes.Clause((Atom(_BINDING, tuple(self.asked)),), (query,)))
            return f"{binding} #show {_BINDING}/{len(self.asked)}."
        claims = {Answer.TRUE: query}
        if not variables(query):  # that something is not p leaves p(_) open
            claims[Answer.FALSE] = query.opposite
        goals = (
            nodes.Clause((Atom(_GOALS[answer]),), (claim,)) for answer, claim in claims.items()
        )
        return " ".join(map(source_of, goals))

    def ground_all(self) -> tuple[Grounding, tuple[Diagnostic, ...]]:
        start = time.process_time()
        grounding = Grounding([*self.lines, self.goals], self.deadline)
        self.grounding_seconds = time.process_time() - start
        found: dict[tuple[int, str], Diagnostic] = {}
        for line, (code, message) in watching.troubles(self.program, grounding):
            report = warning if code == SYMBOL_COMPARED else error
            found.setdefault((line, code), report(code, message, line))
        return grounding, tuple(sorted(found.values(), key=lambda d: d.severity != "error"))

    def refusal(self, rejected: RejectedError) -> Verdict:
        line = None if rejected.place is None else self.program.statements[rejected.place].line
        return Verdict(Status.INVALID, diagnostics=(error(rejected.code, str(rejected), line),))

    def outcome(self, grounding: Grounding) -> Verdict:
        """The bare verdict, with no proof."""
        if not grounding.keep_optimal():
            return _NO_ANSWER_SET
        if self.asked:
            names = ", ".join(variable.name for variable in self.asked)
            return Verdict(values={names: list(map(_binding, grounding.cautious()))})
        holding = (answer for answer, goal in _GOALS.items() if grounding.always_holds(goal))
        return Verdict(answer=next(holding, Answer.UNKNOWN))

    def explained(self, outcome: Verdict) -> Verdict:
        """The outcome with its proof, or with the reason that it has none."""
        if outcome.answer is Answer.UNKNOWN or [] in outcome.values.values():
            what = "No match for the query" if self.asked else "Neither the query nor its opposite"
            reason = note("not-in-every-answer-set", f"{what} is in every answer set.")
            return replace(outcome, diagnostics=(reason,))
        support, is_minimal = self._support(outcome)
        proof = tuple(map(Inference, support))
        if outcome is _NO_ANSWER_SET:
            outcome = contradiction(self.program, proof)
        message = "The search for a shorter proof was cut short, so it may have needless lines."
        notes = () if is_minimal else (note("proof-not-minimal", message),)
        return replace(outcome, proof=proof, diagnostics=(*outcome.diagnostics, *notes))

    def _support(self, outcome: Verdict) -> tuple[list[int], bool]:
        """Premises that give the same outcome alone, and whether each is known to be needed.

        With a line left out, a program may ground for ever. That must not cost the answer.
        """
        premises = self.program.premises
        constants = [n for n, each in enumerate(premises) if isinstance(each.form, nodes.Const)]
        others = sorted(set(range(len(premises))) - set(constants))
        deadline = Deadline(min(self.deadline.left / 2, _MOST_SECONDS_FOR_A_PROOF))
        allowance = _LEAST_SECONDS_FOR_A_TRIAL + _SLOWDOWN_OF_A_TRIAL * self.grounding_seconds
        may_run_away = not all(_is_monotone(premise.form) for premise in premises)
        failures: list[Exception] = []

        def suffice(kept: list[int]) -> bool:
            lines = [*(self.lines[n] for n in (*constants, *kept)), self.goals]
            try:
                if deadline.left < self.grounding_seconds:
                    raise OutOfTimeError
                brake = min(allowance, deadline.left) if may_run_away else None
                trial = Grounding(lines, deadline, brake)
                return self.outcome(trial) == outcome
            except (RunawayError, RejectedError) as failure:
                failures.append(failure)
                return False
            except OutOfTimeError as failure:
                failures.append(failure)
                raise

        if outcome is not _NO_ANSWER_SET:
            leading = self.program.lines_leading_to_query()
            likely = [n for n in others if premises[n].line in leading]
            with contextlib.suppress(OutOfTimeError):
                others = likely if likely != others and suffice(likely) else others
        return sorted([*constants, *minimise(others, suffice)]), not failures


def _is_monotone(form: Node) -> bool:
    """Whether fewer atoms can only give it fewer ground instances."""
    counts = any(isinstance(part, nodes.Aggregate | nodes.Element) for part in nodes.body_of(form))
    return isinstance(form, Rule) or not (counts or any(find(form, nodes.Naf)))


def _binding(symbol: Any) -> Any:
    """The value of the one variable, or a list with the value of each."""
    values = [unquoted(value_of(argument)) for argument in symbol.arguments]
    return values if values[1:] else values[0]
