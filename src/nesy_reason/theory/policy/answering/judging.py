"""Put one claim to the solver, with the policy and the facts of the case."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Answer, Status
from nesy_reason.core.evidence import Step
from nesy_reason.core.result import Result
from nesy_reason.english.conversation import is_about_you, is_universal
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import nodes as n
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.results import result_of
from nesy_reason.solvers.process import pool
from nesy_reason.theory.findings import standing
from nesy_reason.theory.policy import doubts
from nesy_reason.theory.policy.answering.asking import follow_ups
from nesy_reason.theory.policy.answering.briefing import Briefing
from nesy_reason.theory.policy.answering.checks import conditional
from nesy_reason.theory.policy.answering.verification import Claim, ClaimVerdict
from nesy_reason.theory.policy.snippets import TYPED, joined

_SUPPOSED = "The claim supposes this."
_MOST_REASONS = 4
_LEFT_OPEN = ("no-rule-applies", "rules-clash")


@dataclass(frozen=True)
class Judge:
    briefing: Briefing
    """The policy alone."""
    facts: Sequence[Statement[Any]]
    """The record's and the question's."""
    has_lost_facts: bool
    """Whether some of the question could not be read."""

    def judge(self, claim: Node, sentence: str, others: Sequence[Node] = ()) -> Claim:
        """A general claim must also hold without this customer's facts.

        `others` are the sentence's other claims.
        """
        here = self._on_the_facts(claim, sentence)
        is_rule = bool(conditional(claim)[0])
        is_beside_rule = not is_rule and any(conditional(other)[0] for other in others)
        says_always = is_universal(sentence) and not is_beside_rule
        is_general = says_always or (is_rule and not is_about_you(sentence))
        if here.verdict is ClaimVerdict.CONTRADICTED or not is_general:
            return here
        anywhere = self._for_any_case(claim, says_always)._on_the_facts(claim, sentence)
        is_plainly_universal = (
            says_always and not is_about_you(sentence) and (is_rule or not others)
        )
        return _refuted(anywhere) if is_plainly_universal else anywhere

    def _for_any_case(self, claim: Node, says_always: bool) -> "Judge":
        briefing = self.briefing
        if says_always:
            briefing = briefing.without_input_defaults(briefing.symbols_in([claim]))
        return Judge(briefing, self._listings, has_lost_facts=False)

    @property
    def _listings(self) -> list[Statement[Any]]:
        return [statement for statement in self.facts if isinstance(statement.form, n.Listing)]

    def _on_the_facts(self, claim: Node, sentence: str) -> Claim:
        conditions, conclusion = conditional(claim)
        supposed = [Statement(n.Fact(each), comment=_SUPPOSED) for each in conditions]
        for facts in self._facts_that_fit(conditions):
            result = self._decide([*facts, *supposed], conclusion, sentence)
            if result.status is not Status.INCONSISTENT:
                break
        verdict, reason = self._verdict(result)
        is_open = verdict is ClaimVerdict.DEPENDS
        return Claim(
            text=sentence,
            verdict=verdict,
            reason=reason,
            code=TYPED.format(n.Fact(claim)),
            depends_on=result.depends_on if is_open else (),
            follow_ups=follow_ups(result, self.briefing) if is_open else (),
            result=result,
        )

    def _facts_that_fit(self, conditions: list[Node]) -> Iterator[Sequence[Statement[Any]]]:
        """A rule about other cases must not pass just because it is not about this one.

        So if its condition is against the facts, those on its symbols are set aside, and then all.
        """
        yield self.facts
        if conditions:
            names = set(self.briefing.symbols_in(conditions))
            yield [s for s in self.facts if names.isdisjoint(self.briefing.symbols_in([s.form]))]
            yield self._listings

    def _decide(self, facts: list[Statement[Any]], claim: Node, sentence: str) -> Result:
        settings = self.briefing.settings
        query = Statement(n.Query("", (claim,)), comment=sentence)
        whole = joined(self.briefing.reading.text, facts, [query])
        reading, program = whole.reading, whole.reading.program
        if whole.refused or program is None:
            faults = tuple(each.fault for each in whole.refused) or reading.diagnostics
            return Result(status=Status.INVALID, diagnostics=faults)
        solver = settings.solver_for(TYPED)
        verdict = pool.decide(solver, program, settings.solver_timeout)
        weighed = doubts.weighed(standing(self.briefing.findings, reading), program, verdict)
        return result_of(Candidate(reading, verdict=verdict, weighed=weighed), None, solver)

    def _verdict(self, result: Result) -> tuple[ClaimVerdict, str]:
        if result.status is not Status.OK:
            errors = [each.message for each in result.diagnostics if each.severity == "error"]
            return ClaimVerdict.UNCLEAR, " ".join(errors[:1]) or f"The result is {result.status}."
        needs_facts = result.answer is Answer.UNKNOWN or result.assumptions
        if self.has_lost_facts and needs_facts:
            return ClaimVerdict.UNCLEAR, "Part of the question could not be read, and may matter."
        if result.answer is Answer.UNKNOWN:
            return _open_verdict(result)
        if not (steps := [step for step in result.proof if step.sentence != _SUPPOSED]):
            return ClaimVerdict.UNCLEAR, "As translated, it needs neither the policy nor the case."
        is_true = result.answer is Answer.TRUE
        return ClaimVerdict.SUPPORTED if is_true else ClaimVerdict.CONTRADICTED, self._why(steps)

    def _why(self, steps: list[Step]) -> str:
        policy_lines = {statement.line for statement in self.briefing.program.premises}
        rules = [step for step in steps if step.line in policy_lines]
        if not rules:
            return f"The facts say: {'; '.join(step.statement for step in steps)}."
        reasons = (_with_value(step) for step in reversed(rules[-_MOST_REASONS:]))
        return f"The policy says: {' '.join(dict.fromkeys(reasons))}"


def _refuted(claim: Claim) -> Claim:
    """One case in which the rules decide against it contradicts a claim about every case."""
    result = claim.result
    if claim.verdict is not ClaimVerdict.DEPENDS or result is None or not result.worlds:
        return claim
    if any(found.code in _LEFT_OPEN for found in result.diagnostics):
        return claim
    _, failing = result.worlds
    reason = f"It does not hold in every case. {failing.shows}: {', '.join(failing.facts)}."
    verdict = ClaimVerdict.CONTRADICTED
    return Claim(text=claim.text, verdict=verdict, reason=reason, code=claim.code, result=result)


def _open_verdict(result: Result) -> tuple[ClaimVerdict, str]:
    if result.depends_on:
        phrases = (result.phrases.get(name, name) for name in result.depends_on)
        return ClaimVerdict.DEPENDS, f"It depends on {'; '.join(phrases)}."
    for found in result.diagnostics:
        if found.code == "rules-clash":
            return ClaimVerdict.UNCLEAR, found.message
    return ClaimVerdict.NOT_COVERED, "No rule decides it in this case."


def _with_value(step: Step) -> str:
    said = step.statement if step.assumed or not step.sentence else f'"{step.sentence}"'
    return f"{said} So {step.derived}." if step.derived else said
