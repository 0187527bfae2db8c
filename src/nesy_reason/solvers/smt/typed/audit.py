"""Find a policy's clashes, gaps and dead rules, each with a case that shows it."""

import itertools
import json
from collections.abc import Iterator
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.core.limits import LimitError
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.case import Case
from nesy_reason.logic.typed.residue import Substitution, Value
from nesy_reason.logic.typed.rulebook import CheckedRule
from nesy_reason.logic.typed.signature import Symbol
from nesy_reason.logic.typed.survey import Survey, symbols_that_count
from nesy_reason.logic.typed.types import MistakeError
from nesy_reason.logic.typed.unknowns import Cause, unknowns_in
from nesy_reason.logic.typed.working import Working
from nesy_reason.logic.verdict import Verdict
from nesy_reason.solvers.base import Deadline, OutOfTimeError, Solver
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.typed.cases import Cases, IrrationalError
from nesy_reason.solvers.smt.typed.dependence import connected
from nesy_reason.solvers.smt.z3_engine import Z3Engine

SIZES = (1, 2, 3, 0)
"""How many members are tried in each list that comes with a case."""
_SHARE_OF_A_SYMBOL = 1 / 5


class AuditFinding(Diagnostic):
    case: dict[str, Any]
    """A record that shows it."""
    query: str
    lines: tuple[int, ...]


class Auditor(Solver):
    """A solver in form only, so that an audit runs in the worker, within its limits."""

    name = "audit"
    accepts = ("typed",)
    isolated = True

    def __init__(self, engine: type[Engine]) -> None:
        self.engine = engine

    @classmethod
    def on(cls, solver: Solver) -> "Auditor":
        return cls(getattr(solver, "engine", Z3Engine))

    def solve(self, program: AnyProgram, timeout: float = 10.0) -> Verdict:
        findings = _Audit(Case.of(program), Deadline(timeout * 0.9), self.engine).findings()
        return Verdict(diagnostics=tuple(sorted(findings, key=lambda found: found.line or 0)))


class _Audit:
    def __init__(self, rules: Case, deadline: Deadline, engine: type[Engine]) -> None:
        self.rules, self.deadline, self.engine = rules, deadline, engine
        self.symbols = list(rules.rulebook.strict)
        self.found: dict[object, Diagnostic] = {}
        self.alive: set[CheckedRule] = set()
        self.dead: dict[CheckedRule, Diagnostic] = {}
        self.unfinished: dict[Symbol, str] = {}

    def findings(self) -> list[Diagnostic]:
        sizes = SIZES if self.rules.signature.unlisted else SIZES[:1]
        try:
            has_cases = [self._survey(size) for size in sizes]
            if self.rules.signature.unlisted:
                self._spare_rules_for_long_lists()
        except MistakeError as mistake:
            return [mistake.at(None)]
        if not any(has_cases):
            return [error("contradictory-premises", "No case meets every `require` and fact.")]
        dead = (found for rule, found in self.dead.items() if self._is_doubted(rule))
        unfinished = (
            warning(
                "audit-incomplete", f"{symbol.name} was not fully audited. {reason}", symbol.line
            )
            for symbol, reason in self.unfinished.items()
        )
        return [*self.found.values(), *dead, *unfinished]

    def _is_doubted(self, rule: CheckedRule) -> bool:
        return rule not in self.alive and rule.symbol not in self.unfinished

    def _cases(self, survey: Survey) -> Cases:
        """New ones for each symbol, so that one hard formula does not slow the rest."""
        return Cases(survey.reduction, self.deadline.left * _SHARE_OF_A_SYMBOL, self.engine, {})

    def _survey(self, size: int) -> bool:
        """Whether there is any case with lists of that size."""
        survey = Survey(self.rules, size)
        if not self._cases(survey).allow():
            return False
        for symbol in (symbol for symbol in self.symbols if symbol not in self.unfinished):
            try:
                probe = _Probe(survey, self._cases(survey), list(survey.workings(symbol)))
                self._examine(symbol, probe)
            except (OutOfTimeError, IrrationalError):
                self.unfinished[symbol] = "The solver gave no verdict in time."
            except (MistakeError, LimitError) as reason:
                self.unfinished[symbol] = f"With every input open: {reason}"
        return True

    def _examine(self, symbol: Symbol, probe: "_Probe") -> None:
        if symbol not in self.found and (gap := probe.gap()):
            self.found[symbol] = gap
        for pair, clash in probe.clashes(known=set(self.found)):
            self.found[pair] = clash
        self.alive |= probe.alive(known=self.alive)
        for rule in probe.rules - self.alive - set(self.dead):
            self.dead[rule] = probe.dead(rule)

    def _spare_rules_for_long_lists(self) -> None:
        """Where a sum or a count is in play, a longer list than those tried may wake a rule."""
        counting = symbols_that_count(self.rules)
        survey = Survey(self.rules, None)
        for symbol in {rule.symbol for rule in self.dead if self._is_doubted(rule)}:
            if symbol.name in counting:
                try:
                    probe = _Probe(survey, self._cases(survey), list(survey.workings(symbol)))
                    self.alive |= probe.alive(known=self.alive)
                except (OutOfTimeError, IrrationalError, MistakeError):
                    self.unfinished[symbol] = "It could not be tried with lists of any length."


class _Probe:
    """Questions about the cells of one symbol."""

    def __init__(self, survey: Survey, cases: Cases, workings: list[Working]) -> None:
        self.survey, self.cases, self.workings = survey, cases, workings
        self.tried = [(working, each) for working in workings for each in working.tried]
        symbols = {working.cell.symbol for working in workings if working.cell}
        self.rules = {
            rule for rule in survey.reduction.case.rulebook.rules if rule.symbol in symbols
        }

    def gap(self) -> Diagnostic | None:
        gaps = [
            (working, _on_firm_ground(r.negation(working.is_settled))) for working in self.workings
        ]
        if not (case := self._example(r.any_of(*(gap for _, gap in gaps)))):
            return None
        working, gap = next(pair for pair in gaps if case(pair[1]))
        assert working.cell
        message = "No rule gives {name} a value in the case {case}. Add a rule or a default."
        return self._finding(
            "no-rule-applies", message, working, gap, case, [working.cell.symbol.line]
        )

    def clashes(self, known: set[object]) -> Iterator[tuple[object, Diagnostic]]:
        """One for each pair of rules that is not `known` to clash."""
        candidates = []
        for working in self.workings:
            live = [each for each in working.tried if each.value is not None]
            strict = [each for each in live if not each.rule.form.is_default]
            for first, second in itertools.combinations(strict, 2):
                assert first.value is not None and second.value is not None
                clash = r.all_of(
                    first.applies, second.applies, r.unequal(first.value, second.value)
                )
                if clash is not False and (first.rule, second.rule) not in known:
                    candidates.append(((first.rule, second.rule), working, _on_firm_ground(clash)))
        while case := self._example(r.any_of(*(clash for _, _, clash in candidates))):
            pair, working, clash = next(each for each in candidates if case(each[2]))
            candidates = [each for each in candidates if each[0] != pair]
            lines = sorted({rule.line for rule in pair})
            message = (
                f"Lines {' and '.join(map(str, lines))} give {{name}} different values in the case "
                "{case}. Let one override the other, or narrow a condition."
            )
            yield pair, self._finding("rules-clash", message, working, clash, case, lines)

    def alive(self, known: set[CheckedRule]) -> set[CheckedRule]:
        """The other rules that apply in some case."""
        found: set[CheckedRule] = set()
        waiting = [each for _, each in self.tried if each.rule not in known]
        while case := self._find(r.any_of(*(each.applies for each in waiting))):
            found |= {each.rule for each in waiting if case(each.applies)}
            waiting = [each for each in waiting if each.rule not in found]
        return found

    def dead(self, rule: CheckedRule) -> Diagnostic:
        own = [(working, each) for working, each in self.tried if each.rule is rule]
        if case := self._example(r.any_of(*(each.holds for _, each in own))):
            working, instance = next(pair for pair in own if case(pair[1].holds))
            reason = "Wherever its condition holds, another rule takes its place, as for {name} in"
            shown = r.all_of(instance.holds, r.negation(instance.applies))
        elif own:
            (working, instance), reason = own[0], "No case meets its condition. It fails, say, in"
            shown = r.negation(instance.holds)
        else:
            working, reason = self.workings[0], "Other rules cover every case, such as {name} in"
            shown = working.is_settled
        case = self._example(shown) or self.cases.find()
        assert case
        message = f"This rule can never apply. {reason} the case {{case}}."
        return self._finding("dead-rule", message, working, shown, case, [rule.line])

    def _find(self, condition: Value) -> Substitution | None:
        return None if condition is False else self.cases.find(condition)

    def _example(self, condition: Value) -> Substitution | None:
        """With no amount under 1 if that can be, since such a case is easier to believe."""
        if not (case := self._find(condition)):
            return None
        inputs = unknowns_in([condition], Cause.MISSING)
        amounts = [each for each in inputs if each.cell and each.cell.symbol.result.is_numeric]
        return self.cases.find(condition, *(r.at_most(1, each) for each in amounts)) or case

    def _finding(
        self,
        code: str,
        message: str,
        working: Working,
        shown: Value,
        case: Substitution,
        lines: list[int],
    ) -> Diagnostic:
        assert working.cell
        name = self.survey.reduction.run.name_of(working.cell)
        record = self.survey.record(connected([shown], self.cases.stated), case)
        return AuditFinding(
            severity="error" if code == "rules-clash" else "warning",
            code=code,
            message=message.format(name=name, case=json.dumps(record, ensure_ascii=False)),
            line=lines[-1],
            lines=tuple(lines),
            sentence=next(
                s.comment
                for s in self.survey.reduction.case.program.premises
                if s.line == lines[-1]
            ),
            case=record,
            query=f"find {name}",
        )


def _on_firm_ground(condition: Value) -> Value:
    """Without leaning on an earlier gap or clash, which is a finding of its own."""
    left_open = unknowns_in([condition], Cause.NO_RULE, Cause.CLASH, Cause.UNDEFINED)
    return r.all_of(condition, r.negation(r.reaching([condition], left_open)[0]))
