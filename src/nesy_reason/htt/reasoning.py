"""The model applies the rules: chain of thought, and least to most."""

from collections.abc import Mapping
from typing import Any

from nesy_reason.errors import ModelError, UsageError
from nesy_reason.htt.knowledge import Knowledge
from nesy_reason.htt.library import RuleLibrary
from nesy_reason.htt.prompts import Prompting, Prompts
from nesy_reason.htt.tasks import Task, get_task
from nesy_reason.htt.tasks.base import plain
from nesy_reason.htt.tasks.rules import Condition, TaskRule
from nesy_reason.models import Messages, ModelChoice, Request, get_model
from nesy_reason.models.transcript import Transcript, TruncatedError
from nesy_reason.translation.prompts import turn

_GO_ON = "Go on from that last rule, without repeating anything, and end with the answer."
_SUMMARISE = (
    "Sum up these rules in a few short paragraphs, so that a reader who never sees the list "
    "could work out any rule in it."
)
_MOST_CORRECTIONS = 30


def ask(
    transcript: Transcript, purpose: str, messages: Messages, prefix: int, **sampling: Any
) -> str:
    return transcript.ask(purpose, Request(messages, max_tokens=768, prefix=prefix, **sampling))


def chain_of_thought(question: str, prompts: Prompts, transcript: Transcript) -> str:
    messages = prompts.reasoning(question)
    return ask(transcript, "cot", messages, len(messages) - 1)


def one_rule(condition: Condition, prompts: Prompts, transcript: Transcript) -> TaskRule | None:
    """The rule that the model gives for a condition, if it gives exactly one."""
    messages, task = prompts.one_rule(condition), prompts.task
    reply = ask(transcript, "rule", messages, len(messages) - 1)
    bare = task.spell(condition, plain(reply).strip(" .\n"))  # it may give the value alone
    stated = task.rules_in(reply) or filter(None, [task.parse(bare)])
    fitting = {rule for rule in stated if rule.condition == condition}
    return fitting.pop() if len(fitting) == 1 else None


def least_to_most(question: str, prompts: Prompts, transcript: Transcript) -> str:
    """Reason with no library, and ask for each rule in a prompt of its own, which has it.

    Where the two differ, the reasoning is cut at that rule, corrected, and taken up again.
    """
    task, opening = prompts.task, prompts.reasoning(question, with_library=False)
    looked_up: dict[Condition, TaskRule | None] = {}
    settled, turns = "", opening
    for _ in range(_MOST_CORRECTIONS):
        rest = plain(ask(transcript, "ltm", turns, len(opening) - 1))
        if settled and rest.strip()[:20] == settled.strip()[:20]:  # it began again
            settled = ""
        for found in task.regex.finditer(rest):
            stated = task.rule_of(found)
            if stated.condition not in looked_up:
                looked_up[stated.condition] = one_rule(stated.condition, prompts, transcript)
            if (better := looked_up[stated.condition]) not in (None, stated):
                settled += f"{rest[: found.start()]}{task.spell(*better or stated)} "
                break
        else:
            return settled + rest
        turns = [*opening, turn("assistant", settled.strip()), turn("user", _GO_ON)]
    raise TruncatedError(f"The reasoning did not end after {_MOST_CORRECTIONS} corrections.")


def summarise(
    library: RuleLibrary,
    task: Task | str,
    *,
    model: ModelChoice = None,
    model_options: Mapping[str, Any] | None = None,
    draw: int = 0,
    cache: bool = True,
) -> str:
    """The model's summary of a library, for `deduce(summary=...)`. Each `draw` is another."""
    task = get_task(task)
    if not (rules := Knowledge.of(library, task).rules):
        raise UsageError("The library has no rules to sum up.")
    listed = Prompts(task, rules, Prompting(tags=0)).library()
    messages = [turn("system", f"{task.instructions} {_SUMMARISE}".strip()), turn("user", listed)]
    transcript = Transcript(get_model(model, model_options), cache)
    try:
        return ask(transcript, "summary", messages, 0, temperature=1.0, draw=draw).strip()
    except TruncatedError as cut:
        raise ModelError(f"There is no summary. {cut}") from None
