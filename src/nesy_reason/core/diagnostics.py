"""How a call ended, and what was found on the way."""

from enum import StrEnum
from typing import Literal, NoReturn

from pydantic import BaseModel, ConfigDict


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
    is_idle: bool = False
    """Whether it changed nothing about the result, so that only a verbose explanation shows it."""
    doubt: str = ""
    """For an error of a check, what is doubtful in the user's terms. `{it}` is the sentence."""
    remedy: str = ""

    def __str__(self) -> str:
        place = f"line {self.line}" if self.line else ""
        place += f", column {self.column}" if self.line and self.column else ""
        return f"{self.severity} [{self.code}]{' ' + place if place else ''}: {self.message}"


def error(
    code: str, message: str, line: int | None = None, column: int | None = None
) -> Diagnostic:
    return Diagnostic(severity="error", code=code, message=message, line=line, column=column)


def warning(code: str, message: str, line: int | None = None) -> Diagnostic:
    return Diagnostic(severity="warning", code=code, message=message, line=line)


def note(code: str, message: str, line: int | None = None) -> Diagnostic:
    return Diagnostic(severity="info", code=code, message=message, line=line)
