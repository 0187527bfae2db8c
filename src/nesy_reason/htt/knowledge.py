"""A library as one task reads it."""

from dataclasses import dataclass

from nesy_reason.errors import UsageError
from nesy_reason.htt.library import LearnedRule, RuleLibrary
from nesy_reason.htt.results import RuleUse
from nesy_reason.htt.tasks import Task
from nesy_reason.htt.tasks.rules import Condition, TaskRule


@dataclass(frozen=True)
class Knowledge:
    task: Task
    rules: dict[TaskRule, LearnedRule]
    """One for each condition: the winner of any conflict."""

    @classmethod
    def of(cls, library: RuleLibrary | None, task: Task) -> "Knowledge":
        if library is not None and not isinstance(library, RuleLibrary):
            raise UsageError("library must be a RuleLibrary, such as RuleLibrary.load(path).")
        winners: dict[Condition, tuple[TaskRule, LearnedRule]] = {}
        for learned in sorted(library or (), key=lambda rule: rule.rank):
            if rule := task.parse(learned.text):
                winners.setdefault(rule.condition, (rule, learned))
        if library:
            names = (library.task or "", task.name)
            is_other_base = all(n.startswith("base-") for n in names) and names[0] != names[1]
            if is_other_base or not winners:
                example = next(iter(library)).text
                raise UsageError(
                    f"The library is for {library.task or 'another task'}, not {task.name}. "
                    f"Its first rule is: {example}"
                )
        return cls(task, dict(sorted(winners.values(), key=lambda pair: pair[0])))

    def cite(self, rule: TaskRule) -> RuleUse:
        text, learned = self.task.spell(*rule), self.rules.get(rule)
        if learned is None:
            return RuleUse(rule=text, verified=False)
        return RuleUse(rule=text, verified=True, confidence=learned.confidence, count=learned.count)
