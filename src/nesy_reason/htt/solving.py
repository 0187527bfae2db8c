"""Clingo applies the rules."""

import functools
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nesy_reason.htt.knowledge import Knowledge
from nesy_reason.htt.tasks.rules import Condition, Derived, TaskRule
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.program import Statement
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.terms import Atom
from nesy_reason.logic.verdict import Verdict
from nesy_reason.solvers import SOLVERS
from nesy_reason.solvers.process import pool

_UNVERIFIED = 0.01  # the weight of a rule of the model's, so that the library's come first
_MOST_ASKED = 100


class StoppedError(Exception):
    """The solver passed a limit."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


@functools.cache
def _parsed(rules: str) -> list[Rule]:
    return LANGUAGES.get("asp").parse_snippet(rules)


@dataclass
class Clingo:
    """Runs a task's program, and remembers it as text that clingo itself can run."""

    timeout: float
    program: str = ""

    def __call__(self, rules: str, facts: Sequence[Atom]) -> Sequence[Atom]:
        lines = (
            f"{f.predicate}({', '.join(json.dumps(a, ensure_ascii=False) for a in f.args)})."
            for f in facts
        )
        self.program = "\n".join([*lines, rules.strip(), ""])
        forms = [*(Rule((fact,)) for fact in facts), *_parsed(rules)]
        program = RuleProgram(tuple(map(Statement, forms)), ())
        found = pool.run(SOLVERS.get("clingo"), program, self.timeout, "consequences")
        if isinstance(found, Verdict):
            raise StoppedError(found)
        return tuple(found)


def derive(
    question: str,
    knowledge: Knowledge,
    clingo: Clingo,
    supply: Callable[[Condition], TaskRule | None] | None = None,
) -> Derived:
    """With `supply`, each rule that is missing is asked for, once, until there is an answer."""
    weights = {rule: learned.confidence for rule, learned in knowledge.rules.items()}
    asked: set[Condition] = set()
    derived = knowledge.task.derive(question, weights, clingo)
    while supply and len(asked) < _MOST_ASKED:
        wanted = next((condition for condition in derived.missing if condition not in asked), None)
        if wanted is None:
            break
        asked.add(wanted)
        if rule := supply(wanted):
            weights[rule] = _UNVERIFIED
            derived = knowledge.task.derive(question, weights, clingo)
    return derived
