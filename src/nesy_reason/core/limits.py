"""Hard limits. Each is far above real use, and an environment variable can move it."""

import os
from dataclasses import dataclass

from nesy_reason.errors import UsageError


class LimitError(Exception):
    """A limit was passed. It reaches users as the status `too_large`."""


@dataclass(frozen=True)
class Limit:
    variable: str
    default: int
    unit: str

    @property
    def value(self) -> int:
        given = os.environ.get(self.variable)
        if not given:
            return self.default
        if not given.isdecimal() or int(given) < 1:
            raise UsageError(f"{self.variable} must be a positive whole number; got {given!r}.")
        return int(given)

    def passed(self) -> LimitError:
        return LimitError(f"Over the limit of {self.value:,} {self.unit} ({self.variable}).")

    def enforce(self, amount: int) -> None:
        if amount > self.value:
            raise self.passed()


TEXT = Limit("NESY_MAX_TEXT", 200_000, "characters of problem text")
DOCUMENT = Limit("NESY_MAX_DOCUMENT", 50_000, "characters in a policy's document")
PROGRAM = Limit("NESY_MAX_PROGRAM", 2_000_000, "characters of program")
STATEMENT = Limit("NESY_MAX_STATEMENT", 20_000, "characters in one line or statement")
NESTING = Limit("NESY_MAX_NESTING", 100, "levels of nesting")
GROUNDING = Limit("NESY_MAX_GROUNDING", 1_000_000, "instances after grounding")
DIGITS = Limit("NESY_MAX_DIGITS", 1000, "digits in an exact number")
MEMORY = Limit("NESY_MAX_MEMORY_MB", 2048, "MB of solver memory")
