"""Score a result against a gold answer: a letter, a verdict, a value, a list or a table."""

import contextlib
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import yaml

from nesy_reason.core.diagnostics import Answer, Status
from nesy_reason.core.equality import is_selection
from nesy_reason.core.problem import Option, parse_options, spelled_answer
from nesy_reason.core.result import Result
from nesy_reason.core.values import spelled
from nesy_reason.english import literals, tasks
from nesy_reason.errors import UsageError
from nesy_reason.experiments import matching

Grade = Literal["right", "wrong", "refused"]

THREE_WAY = ("A) True", "B) False", "C) Unknown")
FOLLOWS_OR_NOT = ("A) Follows", "B) Does not follow")
"""The options of a problem in which False and Unknown are one answer."""


def grade(result: Result, gold: Any, options: Sequence[str] | None = None) -> Grade:
    """Whether a result is right, wrong or refused. An Unknown is an answer, so it can be wrong.

    `gold` is True, False or Unknown, a number, a date, a name, a list or a table, as a value or as
    text. With `options`, it is the letter of one.
    """
    if not is_answered(result):
        return "refused"
    return "right" if says(result, gold_text(gold), tuple(options or ())) else "wrong"


def is_answered(result: Result) -> bool:
    """An unproved answer counts, since only a scenario that asks for one gets one."""
    if result.status is Status.UNPROVED:
        return result.candidate is not None or result.choice is not None
    return result.answer is not None or result.choice is not None or bool(result.values)


def says(result: Result, gold: str, options: tuple[str, ...]) -> bool:
    """Whether the answer is the gold, or would be if it were not withheld."""
    if options:
        return choice_of(result, options) == gold
    if (verdict := verdict_of(result)) is not None:
        return verdict is spelled_answer(gold)
    return result.choice == gold or _has_value(result, gold)


def verdict_of(result: Result) -> Answer | None:
    """True, False or Unknown, whether it is given, withheld, or asked for as a value."""
    if result.answer is not None:
        return result.answer
    said = [spelled(value) for value in _values_of(result).values()]
    return next((answer for answer in Answer if said == [answer.value]), None)


def choice_of(result: Result, offered: tuple[str, ...]) -> str | None:
    """The letter of the option that the answer, given or withheld, amounts to."""
    options, verdict = parse_options(offered), verdict_of(result)
    if offered == FOLLOWS_OR_NOT:
        three_way = choice_of(result, THREE_WAY)
        return three_way and ("A" if three_way == "A" else "B")
    for option in options:
        if option.letter in (result.choice, result.candidate):
            return option.letter
    fitting = [option for option in options if _is_meant(option, result, verdict)]
    return fitting[0].letter if len(fitting) == 1 else None


def _is_meant(option: Option, result: Result, verdict: Answer | None) -> bool:
    if verdict is None:
        return _has_value(result, option.text)
    return spelled_answer(option.text) is verdict


def gold_text(gold: Any) -> str:
    """A gold as items keep it: a table as lines with `|` between cells, and a list as JSON."""
    if isinstance(gold, Mapping):
        if isinstance(gold.get("rows"), list):
            return gold_text(gold["rows"])
        return gold_text([[key, *_cells(value)] for key, value in gold.items()])
    if isinstance(gold, list | tuple):
        if gold and all(isinstance(row, Mapping | list | tuple) for row in gold):
            return "\n".join(" | ".join(map(spelled, _cells(row))) for row in gold)
        if len(gold) == 1:
            return gold_text(gold[0])
        return json.dumps([spelled(member) for member in gold], ensure_ascii=False)
    if gold is None:
        raise UsageError("The gold answer is None.")
    return spelled(gold).strip()


def _cells(row: Any) -> list[Any]:
    if isinstance(row, Mapping):
        return list(row.values())
    return list(row) if isinstance(row, list | tuple) else [row]


def _has_value(result: Result, gold: str) -> bool:
    values = _values_of(result)
    if not values:
        return False
    if table := matching.table_in(gold):
        return matching.fills_table(values, table)
    if len(values) > 1:
        return matching.is_list(list(values.values()), _members(gold), is_ordered=True)
    ((item, value),) = values.items()
    if isinstance(value, Mapping):
        return matching.is_list(list(value.values()), _members(gold), is_ordered=True)
    if isinstance(value, list | tuple):
        is_only_member = len(value) == 1 and matching.is_value(value[0], gold)
        return is_only_member or matching.is_list(value, _members(gold), not is_selection(item))
    if matching.is_value(value, gold):
        return True
    return result.status is Status.UNPROVED and _is_said_in_words(value, gold, result.statement)


def _is_said_in_words(said: str, gold: str, question: str | None) -> bool:
    """A model's own answer may be a sentence, or a list in any order unless one is asked for."""
    if literals.number_of(gold) and not literals.number_of(said):
        return matching.is_value(literals.only_number_in(said), gold)
    wanted = _members(gold)
    is_ordered = tasks.asks_for_order(question or "") or any(map(literals.number_of, wanted))
    return matching.is_list(_members(said), wanted, is_ordered)


def _members(text: str) -> list[str]:
    with contextlib.suppress(ValueError, RecursionError):
        if isinstance(listed := json.loads(text), list):
            return [str(member) for member in listed]
    is_one = literals.number_of(text) or literals.day_of(text)
    return [text] if is_one else literals.members_of(text.strip("[]"))


def _values_of(result: Result) -> Mapping[str, Any]:
    """The values given; or those that `candidate` spells, as text."""
    said = result.candidate
    if result.values or said is None:
        return result.values
    if result.status is Status.SUSPECT and " = " in said:
        return _withheld_values(said)
    return {"": matching.table_in(said) or said}


def _withheld_values(equations: str) -> dict[str, Any]:
    """Read `core.values.equations` back, whose lists and dicts are also YAML."""
    found = re.findall(r"(.+?) = (\{[^=]*\}|\[[^=]*?\]|[^=]*?)(?:, (?=.* = )|$)", equations)
    try:
        return {item: yaml.load(value, yaml.BaseLoader) for item, value in found}
    except yaml.YAMLError:
        return dict(found)
