"""The little that is asked of an SMT solver. All that goes in is SMT-LIB text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

ModelValue: TypeAlias = bool | Fraction | str
"""Text stands for a member of a declared sort, or for a number that no fraction equals."""


class Engine(ABC):
    @abstractmethod
    def __init__(self, quantifies_numbers: bool) -> None:
        """It is told whether any variable ranges over numbers, and so over no finite domain."""

    @abstractmethod
    def add(self, commands: str) -> None:
        """Take declarations, definitions and assertions."""

    @abstractmethod
    def check(self, assumed: Sequence[str], seconds: float) -> bool | None:
        """Whether there is a model in which these Boolean constants hold; `None` if it gave up."""

    @abstractmethod
    def blamed(self) -> set[str]:
        """After a check with no model: some of the assumed constants, which rule one out."""

    @abstractmethod
    def values(self, terms: Sequence[str]) -> list[ModelValue]:
        """After a check with a model: what each term stands for in it."""


def milliseconds(seconds: float) -> int:
    return min(int(seconds * 1000) + 1, 2**31)
