"""What a result is made of: frozen values that round-trip through JSON."""

from typing import Any, Literal

from pydantic import computed_field, field_serializer, model_validator

from nesy_reason.core import values as exact
from nesy_reason.core.diagnostics import Answer, Diagnostic, Status, Value


class Step(Value):
    """One use of a program line."""

    line: int
    text: str
    sentence: str | None = None
    statement: str = ""
    """The statement alone, in the language's own spelling; it may span several lines."""
    derived: str | None = None
    conclusion: str | None = None
    """What it derives from earlier steps, in plain words: "So Tom is a mammal." """
    uses: tuple[int, ...] = ()
    """The earlier steps that this one rests on, as indices into the proof."""
    overrode: tuple["Step", ...] = ()
    """For an exception: the rules that would have applied without it."""
    in_words: str | None = None
    """For a bridging premise, which has no sentence: what its code says, in plain words."""
    assumed: bool = False
    """Whether the user did not state it: a bridging premise, or the default of an input."""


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


class Sample(Value):
    """One of several translations that were put to a vote."""

    status: Status
    vote: str | None = None
    """Its key in `votes`, if it counted."""
    language: str | None = None
    program: str = ""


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

    format_version: Literal[1, 2] = 2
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
    samples: tuple[Sample, ...] = ()
    """If there was a vote: each translation, in the order they were made."""
    values: dict[str, Any] = {}  # noqa: RUF012
    """For a query that asks for values: each item as written, with its exact value."""
    depends_on: tuple[str, ...] = ()
    """For Unknown: the missing inputs that can change the result."""
    phrases: dict[str, str] = {}  # noqa: RUF012
    """Those inputs in the user's words, such as "whether the lamp is fragile"."""
    assumptions: tuple[Step, ...] = ()
    """The proof's steps that the user did not state."""

    @property
    def value(self) -> Any:
        """The only one of `values`, else `None`."""
        return next(iter(self.values.values())) if len(self.values) == 1 else None

    @computed_field(repr=False)  # type: ignore[prop-decorator]
    @property
    def value_types(self) -> dict[str, Any]:
        """What brings `values` back from JSON exactly."""
        return {item: exact.types_of(value) for item, value in self.values.items()}

    @field_serializer("values", when_used="json")
    def _plain_values(self, values: dict[str, Any]) -> dict[str, Any]:
        return {item: exact.to_json(value) for item, value in values.items()}

    @model_validator(mode="before")
    @classmethod
    def _exact_values(cls, fields: Any) -> Any:
        if not isinstance(fields, dict) or not fields.get("value_types"):
            return fields
        types, plain = fields["value_types"], fields.get("values", {})
        try:
            values = {item: exact.from_json(plain[item], types[item]) for item in plain}
        except (LookupError, TypeError, AttributeError, ArithmeticError) as mismatch:
            raise ValueError("values do not fit value_types") from mismatch
        return {**fields, "values": values}
