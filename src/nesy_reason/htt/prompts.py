"""The words that the model sees when it states or applies rules."""

import itertools
import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nesy_reason.errors import UsageError, require_count
from nesy_reason.htt.tasks import Task
from nesy_reason.htt.tasks.rules import Condition, TaskRule
from nesy_reason.models import Messages
from nesy_reason.translation.prompts import turn

_STEPS = "Work step by step, and end with one sentence: 'So the answer is ...'."
_COMPLETE = "Complete the rule: write it out with a value in place of the question mark."
_LIBRARY = "Take each rule from the library below. Make one up only if it is not there."


@dataclass(frozen=True, kw_only=True)
class Prompting:
    """How the model is prompted. See `deduce` for each setting."""

    shots: int | None = None
    tags: int | None = None
    order: str = "sorted"
    random_rules: bool = False
    summary: str | None = None
    seed: int = 0


class Prompts:
    def __init__(self, task: Task, rules: Iterable[TaskRule], how: Prompting) -> None:
        self.task, self.rules, self.summary = task, list(rules), how.summary
        is_grouped = bool(self.rules) and how.order == "sorted" and not how.summary
        self.depth = len(task.tags) * is_grouped if how.tags is None else how.tags
        self.shots = len(task.exemplars) if how.shots is None else how.shots
        for name, value, most in (
            ("tags", self.depth, len(task.tags)),
            ("shots", self.shots, len(task.exemplars)),
        ):
            require_count(name, value, 0)
            if value > most:
                raise UsageError(f"For {task.name}, {name} can be at most {most}; got {value}.")
        if how.order not in ("sorted", "unsorted") or (how.order == "unsorted" and self.depth):
            raise UsageError("order is 'sorted' or 'unsorted', and unsorted rules take no tags.")
        rng = random.Random(how.seed)
        if how.random_rules:
            values = sorted({rule.conclusion for rule in self.rules})
            self.rules = [TaskRule(rule.condition, rng.choice(values)) for rule in self.rules]
        if how.order == "unsorted":
            rng.shuffle(self.rules)

    def reasoning(self, question: str, *, with_library: bool = True) -> Messages:
        """Chain of thought. The last turn alone depends on the question."""
        messages = [self._system(_STEPS, with_library)]
        for asked, worked in self.task.exemplars[: self.shots]:
            shown = self.task.regex.sub(self._tag_match, worked) if with_library else worked
            messages += [turn("user", self.task.ask(asked)), turn("assistant", shown)]
        if not self.shots and (sample := self._exemplar_rules()[:1]):
            form = self.task.spell(sample[0].condition, "...").removesuffix(".")
            messages[0]["content"] += f"\nState each rule that you use, in this form: {form}"
        return [*messages, turn("user", self.task.ask(question))]

    def one_rule(self, condition: Condition) -> Messages:
        messages = [self._system(_COMPLETE, with_library=True)]
        for rule in self._exemplar_rules()[: self.shots]:
            stated = self._opening(rule.condition) + self.task.spell(*rule)
            messages += [turn("user", self.task.spell(rule.condition)), turn("assistant", stated)]
        return [*messages, turn("user", self.task.spell(condition))]

    def library(self) -> str:
        if self.depth:
            self.rules.sort(key=lambda rule: self.task.tags_of(rule.condition))
        return self._grouped(self.rules, 0)

    def _system(self, ask: str, with_library: bool) -> dict[str, str]:
        text = f"{self.task.instructions} {ask}".strip()
        if with_library and self.summary:
            text += f"\nRely on this knowledge:\n{self.summary}"
        elif with_library and self.rules:
            text += f" {_LIBRARY}\nLibrary:\n{self.library()}"
        return turn("system", text)

    def _grouped(self, rules: Sequence[TaskRule], level: int) -> str:
        if level == self.depth:
            return (" " if level else "\n").join(self.task.spell(*rule) for rule in rules)
        groups = itertools.groupby(rules, lambda rule: self.task.tags_of(rule.condition)[level])
        parts = [f"<{tag}>{self._grouped(list(own), level + 1)}</{tag}>" for tag, own in groups]
        return ("" if level and level == self.depth - 1 else "\n").join(parts)

    def _exemplar_rules(self) -> list[TaskRule]:
        stated = (rule for _, worked in self.task.exemplars for rule in self.task.rules_in(worked))
        return list(dict.fromkeys(stated))

    def _opening(self, condition: Condition) -> str:
        return "".join(f"<{tag}>" for tag in self.task.tags_of(condition)[: self.depth])

    def _tag_match(self, found: re.Match[str]) -> str:
        return self._opening(self.task.rule_of(found).condition) + found[0]
