"""One line of `results.jsonl`."""

from nesy_reason.core.diagnostics import Status
from nesy_reason.core.result import Result

Key = tuple[str, str, str, str]
"""Data set, problem, model and scenario."""


class Row(Result):
    """A `Result` with its problem and its score."""

    id: str
    dataset: str
    model: str
    scenario: str
    gold: str
    correct: bool
    executed: bool | None
    """Whether the solver accepted the program; `None` where the method has no solver."""
    context: str = ""
    question: str | None = None
    offered: tuple[str, ...] = ()
    level: str | None = None
    counts: dict[str, int] = {}  # noqa: RUF012
    """Anything else that a report should add up."""
    rules: tuple[str, ...] = ()
    """In rule learning: the rules that the reply states."""
    explanation: str | None = None
    """In rule learning: the answer and the rules behind it, in words."""

    @property
    def key(self) -> Key:
        return self.dataset, self.id, self.model, self.scenario

    @property
    def paid(self) -> float:
        """Dollars, without the replies that came from the cache."""
        return sum(a.usage.cost for a in self.attempts if not a.usage.cached_calls)


def was_executed(result: Result) -> bool:
    if result.status in (Status.TIMEOUT, Status.TOO_LARGE):
        return result.solver is not None
    return result.status in (Status.OK, Status.INCONSISTENT, Status.UNDECIDED, Status.SUSPECT)
