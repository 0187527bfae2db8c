"""A policy's test cases: a record, a query, and what must come of them."""

import contextlib
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, Self

from pydantic import ConfigDict, field_validator, model_validator

from nesy_reason.core.diagnostics import Answer, Status, Value
from nesy_reason.core.display import headline
from nesy_reason.core.result import Result
from nesy_reason.core.values import equations, spelled, to_json


class Trial(Value):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    id: str | None = None
    text: str | None = None
    """The case in words, for whoever reads it."""
    record: dict[str, Any] = {}  # noqa: RUF012
    query: str
    status: Status = Status.OK
    answer: Answer | None = None
    choice: str | None = None
    values: dict[str, Any] | list[Any] | None = None
    """By item, or in the query's order."""
    depends_on: list[str] | None = None

    @field_validator("answer", mode="before")
    @classmethod
    def _as_answer(cls, answer: Any) -> Any:
        return answer if answer is None else str(answer).capitalize()

    @model_validator(mode="after")
    def _expects_something(self) -> Self:
        expected = (self.answer, self.choice, self.values, self.depends_on)
        if self.status is Status.OK and all(part is None for part in expected):
            raise ValueError("say what must come of it, with answer, values or status")
        return self

    @classmethod
    def expecting(cls, result: Result, **fields: Any) -> "Trial":
        values, depends_on = to_json(result.values) or None, list(result.depends_on) or None
        fields |= {"status": result.status, "answer": result.answer, "choice": result.choice}
        return cls(**fields, values=values, depends_on=depends_on)

    @property
    def expected(self) -> str:
        values = self.values
        parts = [
            self.status is not Status.OK and f"the status {self.status}",
            self.answer is not None and str(self.answer),
            self.choice and f"option {self.choice}",
            values is not None
            and (equations(values) if isinstance(values, dict) else spelled(values)),
            self.depends_on is not None and f"it to depend on {spelled(self.depends_on)}",
        ]
        return ", and ".join(part for part in parts if isinstance(part, str))

    def is_met_by(self, result: Result) -> bool:
        in_order = isinstance(self.values, list)
        values = list(result.values.values()) if in_order else result.values
        return (
            result.status is self.status
            and (self.answer is None or result.answer is self.answer)
            and self.choice in (None, result.choice)
            and (self.values is None or _matches(values, self.values))
            and (self.depends_on is None or set(self.depends_on) == set(result.depends_on))
        )


class TrialOutcome(NamedTuple):
    case: Trial
    result: Result | None
    """`None` if the record or the query does not fit the policy."""
    failure: str | None

    @property
    def passed(self) -> bool:
        return self.failure is None

    @classmethod
    def of(cls, case: Trial, result: Result) -> "TrialOutcome":
        needs = f", which depends on {spelled(result.depends_on)}" if result.depends_on else ""
        failure = f"Expected {case.expected}; got {headline(result)}{needs}"
        return cls(case, result, None if case.is_met_by(result) else failure)


def _matches(found: Any, expected: Any) -> bool:
    """Whether a value is the one that JSON or YAML spells."""
    if isinstance(found, Mapping):
        if not isinstance(expected, Mapping):
            return False
        own, other = ({spelled(k): v for k, v in each.items()} for each in (found, expected))
        return own.keys() == other.keys() and all(_matches(own[key], other[key]) for key in own)
    if isinstance(found, list):
        is_alike = isinstance(expected, list) and len(expected) == len(found)
        return is_alike and all(map(_matches, found, expected))
    with contextlib.suppress(ValueError, ZeroDivisionError):
        if isinstance(found, int | Decimal | Fraction) and not isinstance(found, bool):
            return Fraction(str(expected)) == Fraction(found)
        if isinstance(found, datetime):
            return datetime.fromisoformat(str(expected)) == found
    return spelled(found) == spelled(expected)
