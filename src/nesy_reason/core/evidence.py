"""What a result is made of: frozen values that round-trip through JSON."""

from typing import Literal

from nesy_reason.core.diagnostics import Answer, Diagnostic, Status, Value


class Step(Value):
    """One use of a program line."""

    line: int
    text: str
    sentence: str | None = None
    statement: str = ""
    """The statement alone, in the language's own spelling; it may span several lines."""
    derived: str | None = None
    uses: tuple[int, ...] = ()
    """The earlier steps that this one rests on, as indices into the proof."""


class Gap(Value):
    """Why an answer is Unknown: `goal` would follow by a rule if all of `needs` were known."""

    goal: str
    needs: tuple[str, ...]
    line: int
    sentence: str | None = None


class World(Value):
    """A situation that fits the premises, and what it shows."""

    shows: str
    facts: tuple[str, ...]


class OptionVerdict(Value):
    letter: str
    passes: bool
    reason: str
    line: int
    sentence: str | None = None
    worlds: tuple[World, ...] = ()


class Usage(Value):
    """`seconds` and `cost` are what the replies took when they were first made."""

    calls: int = 0
    cached_calls: int = 0
    prompt_tokens: int = 0
    reused_tokens: int = 0
    """The part of `prompt_tokens` that the model had already read."""
    completion_tokens: int = 0
    cost: float = 0.0
    seconds: float = 0.0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: value + getattr(other, name) for name, value in self})


class Attempt(Value):
    """One call to the model."""

    purpose: str
    messages: tuple[dict[str, str], ...]
    reply: str
    stop_reason: str = "stop"
    usage: Usage = Usage()


class Translation(Value):
    """A program that has been read and checked, but not run."""

    status: Status
    language: str | None = None
    program: str = ""
    diagnostics: tuple[Diagnostic, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    usage: Usage = Usage()


class ResultFields(Translation):
    """All that a `Result` holds. `display` shows it."""

    format_version: Literal[1] = 1
    answer: Answer | None = None
    choice: str | None = None
    candidate: str | None = None
    statement: str | None = None
    solver: str | None = None
    proof: tuple[Step, ...] = ()
    missing: tuple[Gap, ...] = ()
    worlds: tuple[World, ...] = ()
    options: tuple[OptionVerdict, ...] = ()
    votes: dict[str, int] = {}  # noqa: RUF012
