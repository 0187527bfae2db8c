"""Decide records on rules that are read and checked once. A solver is the last resort."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, Status
from nesy_reason.core.limits import LimitError
from nesy_reason.core.result import Result
from nesy_reason.errors import UsageError
from nesy_reason.languages.base import Reading
from nesy_reason.languages.reading import layout
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.languages.typed.language import FACTS, QUERY, Typed
from nesy_reason.logic.program import AnyProgram, Span, Statement
from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.case import Case
from nesy_reason.logic.typed.program import TypedProgram
from nesy_reason.logic.typed.reduction import Reduction
from nesy_reason.logic.typed.spelling import spell
from nesy_reason.logic.typed.types import MistakeError
from nesy_reason.logic.verdict import Verdict
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.results import result_of
from nesy_reason.solvers import Solver
from nesy_reason.solvers.process import pool
from nesy_reason.solvers.smt.solver import SmtSolver
from nesy_reason.solvers.smt.typed.compiled import PolicySolver
from nesy_reason.solvers.smt.typed.script import conditions_text
from nesy_reason.theory.policy.doubts import weighed
from nesy_reason.theory.policy.records import Entry, Inputs

_MOST_REMEMBERED = 256


class _Spelled(Typed):
    """`typed` for one case, whose statements have all been printed already."""

    def __init__(self, texts: dict[int, str]) -> None:
        self.texts = texts

    def format(self, form: Node) -> str:
        return self.texts[id(form)]


class Decider:
    """For one reading of a policy. Threads may share it: each record has its own evaluation."""

    def __init__(self, reading: Reading, solver: Solver, timeout: float) -> None:
        if reading.program is None:
            raise UsageError(f"The policy is not valid typed. {reading.diagnostics[0]}")
        self.reading, self._solver, self._timeout = reading, solver, timeout
        self._rules = Case.of(reading.program)
        self.inputs = Inputs(self._rules.rulebook)
        self._text = reading.text.rstrip()
        self._lines = len(layout.split_lines(self._text))
        self._texts = {id(each.form): spell(each.form) for each in reading.program.premises}
        self._by_solver: Callable[[AnyProgram, float], Verdict] = functools.partial(
            pool.decide, solver
        )
        if isinstance(solver, SmtSolver):
            self._by_solver = PolicySolver(solver.engine, reading.program).decide
        self._wordings: dict[int, str] = {}
        self._consistent: set[str] = set()
        """Conditions on missing inputs that the solver has found a case for."""
        self._queries = functools.lru_cache(_MOST_REMEMBERED)(self._parsed)

    def queries(self, query: str) -> tuple[n.Query, ...]:
        """Raises `UsageError`."""
        if not isinstance(query, str) or not query.strip():
            raise UsageError('Give the query as code, such as "find total" or "can_cancel".')
        return self._queries(query)

    def decide(self, facts: Sequence[Entry], query: str, doubts: Sequence[Diagnostic]) -> Result:
        reading = self._with_case([fact.form for fact in facts], self.queries(query))
        assert reading.program
        case = self._rules.extended(reading.program, [fact.plain for fact in facts])
        if case.faults:
            raise UsageError(f"{query!r} cannot be asked of this policy. {case.faults[0].message}")
        verdict = self._verdict(case)
        bearing = weighed(doubts, reading.program, verdict)
        candidate = Candidate(reading, verdict=verdict, weighed=bearing)
        return result_of(candidate, None, self._solver, self._wordings)

    def _parsed(self, query: str) -> tuple[n.Query, ...]:
        language = self.reading.language
        try:
            asked = [Statement(form) for form in language.parse_snippet(query, "query")]
        except (ParseError, LimitError) as problem:
            fix = 'It is code, such as "find total". For a question in words, use ask.'
            raise UsageError(f"Cannot read the query {query!r}. {problem} {fix}") from None
        if not asked or (asked[1:] and not language.takes_together(asked)):
            raise UsageError(f"Give one query, not {len(asked)}: {query!r}.")
        return tuple(statement.form for statement in language.assemble([], asked).queries)

    def _with_case(self, facts: Sequence[Node], queries: Sequence[n.Query]) -> Reading:
        """The policy with the case written after it, as a program that runs on its own."""
        lines, texts = [self._text], {id(form): spell(form) for form in (*facts, *queries)}

        def stated(header: str, forms: Sequence[Any]) -> tuple[Statement[Any], ...]:
            first = self._lines + len(lines) + 1
            lines.extend([header, *(texts[id(form)] for form in forms)])
            return tuple(
                Statement(form, Span(line, 0, line)) for line, form in enumerate(forms, first)
            )

        premises = (*self._rules.program.premises, *stated(FACTS.header, facts))
        program = TypedProgram(premises, stated(QUERY.header, queries))
        return Reading(
            "\n".join([*lines, ""]),
            _Spelled(self._texts | texts),
            program,
            self.reading.diagnostics,
        )

    def _verdict(self, case: Case) -> Verdict:
        conditions = None
        try:
            reduction = Reduction(case)
            conditions = conditions_text(reduction) if reduction.conditions else None
            if verdict := reduction.verdict(is_consistent=conditions in self._consistent):
                return verdict
        except (MistakeError, LimitError, RecursionError):
            pass  # the solver's process meets it too, and gives it the status that it has there
        verdict = self._by_solver(case.program, self._timeout)
        if conditions and verdict.status is Status.OK and len(self._consistent) < _MOST_REMEMBERED:
            self._consistent.add(conditions)
        return verdict
