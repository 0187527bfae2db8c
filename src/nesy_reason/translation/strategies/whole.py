"""Ask for the whole program in one call."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.models import Messages
from nesy_reason.translation import prompts
from nesy_reason.translation.constrained.grammars import puzzle_grammar
from nesy_reason.translation.constrained.programs import program_grammar
from nesy_reason.translation.strategies.base import Draft, Strategy


@dataclass
class Whole(Strategy):
    @functools.cached_property
    def prefix(self) -> Messages:
        return prompts.whole_prefix(
            self.language, self.context_level, self.exemplars, self.may_decline, self.may_assume
        )

    def opening(self) -> Messages:
        return [*self.prefix, prompts.task(self.problem, self.language, self.background)]

    def first(self) -> Draft:
        return self._reply("translate", [])

    def repair(self, draft: Draft, findings: Sequence[Diagnostic], again: int) -> Draft:
        turns = [prompts.turn("assistant", draft.text), prompts.repair_whole(findings)]
        return self._reply("repair", turns, again)

    def _reply(self, purpose: str, later: Messages, again: int = 0) -> Draft:
        task = prompts.task(self.problem, self.language, self.background)
        room = 300 + 2 * len(task["content"])  # tokens: far more than a faithful program takes
        return Draft(self._ask(purpose, [task, *later], self._grammar(), room, again))

    def _grammar(self) -> str | None:
        if self.decoding == "free":
            return None
        if self.language.has_options:
            return puzzle_grammar(self.language, self.problem.options)
        if self.language.has_declarations:
            return program_grammar(self.language, self.problem, self.may_assume)
        return None
