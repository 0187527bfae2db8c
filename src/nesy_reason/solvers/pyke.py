"""Pyke's forward chaining, on rules built in memory.

Pyke's own compiler is slow, is not thread-safe, and reuses stale modules, so it is not used.
"""

import functools
import importlib
import sys
import threading
import types
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from nesy_reason.solvers.base import RuleSolver
from nesy_reason.solvers.derivation import Firing, Numbered, NumberedRule, Pattern

_importing = threading.Lock()


@functools.cache
def load_pyke() -> Any:
    """Import Pyke, which wants the `imp` module that Python 3.12 removed, only for `reload`."""
    with _importing:
        stand_in = types.ModuleType("imp")
        stand_in.reload = importlib.reload  # type: ignore[attr-defined]
        sys.modules.setdefault("imp", stand_in)
        try:
            for part in ("knowledge_engine", "target_pkg", "contexts", "pattern", "fc_rule"):
                importlib.import_module(f"pyke.{part}")
        finally:
            if sys.modules["imp"] is stand_in:
                del sys.modules["imp"]
    return sys.modules["pyke"]


class _Facts(dict[tuple[int, ...], None]):
    """In place of Pyke's list of a predicate's facts, which it searches for each new one."""

    def append(self, args: tuple[int, ...]) -> None:
        self[args] = None


class _Chainer:
    """Conclusions wait on an agenda. Asserted at once, they would recurse as deep as the proof."""

    def __init__(self, program: Numbered) -> None:
        self.pyke = load_pyke()
        self.engine = self.pyke.knowledge_engine.engine()
        self.agenda = deque(program.facts)
        self.seen = set(program.facts)
        self.fired: set[Firing] = set()
        self.fresh: list[Firing] = []
        facts = self.engine.get_kb("facts", self.pyke.fact_base.fact_base)
        for relation in program.relations.values():
            facts.get_entity_list(f"p{relation}").case_specific_facts = _Facts()
        base = self.engine.get_create("rules")
        base.init2()  # the engine does this only for the bases that it compiles
        for index, rule in enumerate(program.rules):
            foreach = [("facts", f"p{p[0]}", self._patterns(p), False) for p in rule.body]
            run = functools.partial(self._run_rule, index, rule)
            self.pyke.fc_rule.fc_rule(f"rule{index}", base, run, foreach, ())

    def _patterns(self, pattern: Pattern) -> tuple[Any, ...]:
        variable, literal = self.pyke.contexts.variable, self.pyke.pattern.pattern_literal
        return tuple(variable(f"v{~arg}") if arg < 0 else literal(arg) for arg in pattern[1])

    def run(self) -> Iterator[Firing]:
        self.engine.activate("rules")
        while self.agenda:
            relation, args = self.agenda.popleft()
            self.engine.assert_("facts", f"p{relation}", args)
            yield from self.fresh
            self.fresh.clear()

    def _run_rule(
        self, index: int, rule: NumberedRule, fc_rule: Any, context: Any = None, matched: int = -1
    ) -> None:
        if context is None:  # activation, when there are no facts yet
            return
        others = [clause for place, clause in enumerate(fc_rule.foreach_facts) if place != matched]
        for _ in self._matches(others, context):
            values = tuple(context.lookup_data(f"v{n}") for n in range(rule.variables))
            if (index, values) not in self.fired:
                self.fired.add((index, values))
                self.fresh.append((index, values))
                for relation, args in rule.head:
                    fact = relation, tuple(values[~a] if a < 0 else a for a in args)
                    if fact not in self.seen:
                        self.seen.add(fact)
                        self.agenda.append(fact)

    def _matches(self, clauses: list[Any], context: Any) -> Iterator[None]:
        if not clauses:
            yield
            return
        with self.engine.lookup(*clauses[0][:2], context, clauses[0][2]) as matches:
            for _ in matches:
                yield from self._matches(clauses[1:], context)


class PykeSolver(RuleSolver):
    name = "pyke"
    isolated = True

    def firings(self, program: Numbered) -> Iterable[Firing]:
        return _Chainer(program).run()


SOLVER = PykeSolver()
