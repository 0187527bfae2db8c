"""The built-in tasks, by name."""

import functools
import re

from nesy_reason.errors import unknown_choice
from nesy_reason.htt.tasks import kinship
from nesy_reason.htt.tasks.arithmetic import Arithmetic
from nesy_reason.htt.tasks.base import Example, Task

__all__ = ["Example", "Task", "get_task"]


def get_task(task: Task | str) -> Task:
    """`base-2` to `base-36`, `kinship`, `kinship-fol` or `kinship-text`."""
    return task if isinstance(task, Task) else _named(str(task))


@functools.cache
def _named(name: str) -> Task:
    if found := re.fullmatch(r"base-(\d+)", name):
        return Arithmetic(int(found[1]))
    if name not in kinship.TASKS:
        raise unknown_choice("task", name, ["base-9", "base-11", "base-16", *kinship.TASKS])
    return kinship.TASKS[name]()
