"""What a call gives back: frozen values that round-trip through JSON."""

from enum import StrEnum
from typing import Literal, NoReturn

from pydantic import BaseModel, ConfigDict

from nesy_reason import display


class Status(StrEnum):
    OK = "ok"
    INVALID = "invalid"
    INCONSISTENT = "inconsistent"
    UNDECIDED = "undecided"
    TIMEOUT = "timeout"
    TOO_LARGE = "too_large"
    TRUNCATED = "truncated"
    SUSPECT = "suspect"
    NOT_LOGIC = "not_logic"
    UNPROVED = "unproved"


class Answer(StrEnum):
    TRUE = "True"
    FALSE = "False"
    UNKNOWN = "Unknown"

    def __bool__(self) -> NoReturn:
        raise TypeError("An Answer has three values. Compare it: result.answer == 'True'.")


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Diagnostic(Value):
    """A finding. `line` and `column` count from 1, in the text as it was given."""

    severity: Literal["error", "warning", "info"]
    code: str
    message: str
    line: int | None = None
    column: int | None = None
    sentence: str | None = None

    def __str__(self) -> str:
        place = f"line {self.line}" if self.line else ""
        place += f", column {self.column}" if self.line and self.column else ""
        return f"{self.severity} [{self.code}]{' ' + place if place else ''}: {self.message}"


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


class Result(Translation):
    """An answer with its proof, or the reason that there is none."""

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
    votes: dict[str, int] = {}

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "A Result is not a boolean: that would hide Unknown and failures. "
            "Compare result.answer == 'True', or look at result.status."
        )

    def explain(self) -> str:
        """The answer and its proof, in plain language."""
        return display.explain(self)

    def to_dot(self) -> str:
        """The proof as a Graphviz graph."""
        return display.to_dot(self)

    def __repr__(self) -> str:
        shown = {name: getattr(self, name) for name in ("status", "answer", "choice", "language")}
        fields = ", ".join(f"{k}={str(v)!r}" for k, v in shown.items() if v is not None)
        return f"Result({fields}, proof=<{len(self.proof)} steps>)"

    __str__ = explain

    def _repr_html_(self) -> str:
        return display.to_html(self)


def error(
    code: str, message: str, line: int | None = None, column: int | None = None
) -> Diagnostic:
    return Diagnostic(severity="error", code=code, message=message, line=line, column=column)


def warning(code: str, message: str, line: int | None = None) -> Diagnostic:
    return Diagnostic(severity="warning", code=code, message=message, line=line)


def note(code: str, message: str, line: int | None = None) -> Diagnostic:
    return Diagnostic(severity="info", code=code, message=message, line=line)
