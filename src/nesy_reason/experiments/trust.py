"""How far answers can be trusted: how often one is given, and how often it is then right."""

from collections.abc import Iterator, Sequence
from typing import Any

from nesy_reason.experiments.formats import Table
from nesy_reason.experiments.metrics import Arm
from nesy_reason.experiments.statistics import percent


def rates(arm: Arm) -> dict[str, tuple[int, int]]:
    return {"answer_rate": (arm.answered, arm.n), "answer_acc": (arm.right, arm.answered)}


def counts(arm: Arm) -> dict[str, int]:
    """With `correct`, these add up to n."""
    return {
        "wrong": arm.answered - arm.right - arm.wrong_unknown,
        "wrong_unknown": arm.wrong_unknown,
        "refused": arm.n - arm.answered,
    }


def by_check(arm: Arm) -> Iterator[dict[str, Any]]:
    """What each check withheld, the busiest first."""
    for code, withheld in sorted(arm.withheld_by.items(), key=lambda p: (-p[1].total(), p[0])):
        yield {"check": code, "right": withheld["right"], "wrong": withheld["wrong"]}


def answers_table(names: Sequence[str], arms: Sequence[Arm]) -> Table:
    header = ("Scenario", "Answered", "Then right", "Right", "Wrong", "Wrong Unknown", "Refused")
    rows = [
        (name, *(percent(*rate) for rate in rates(arm).values()), arm.right, *counts(arm).values())
        for name, arm in zip(names, arms, strict=True)
    ]
    note = "An Unknown is an answer. A wrong one is counted apart from the other wrong answers."
    return Table("Answers and refusals", header, rows, note=note)


def withheld_table(names: Sequence[str], arms: Sequence[Arm]) -> Table:
    rows: list[Sequence[object]] = []
    for name, arm in zip(names, arms, strict=True):
        rows += [(name, *check.values()) for check in by_check(arm)]
        if len(arm.withheld_by) > 1:
            rows.append((name, "(any check)", arm.withheld["right"], arm.withheld["wrong"]))
    header = ("Scenario", "Check", "Would be right", "Would be wrong")
    note = "An answer that several checks withheld counts for each."
    return Table("Answers that checks withheld", header, rows, labels=2, note=note)
