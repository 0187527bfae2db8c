"""Run tasks a few at a time, here or on a cluster, and write each row as it arrives."""

import contextlib
import math
import queue
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from nesy_reason.errors import ModelError, ModelSetupError, UsageError, require_count
from nesy_reason.experiments import cluster, store
from nesy_reason.experiments.rows import Key, Row
from nesy_reason.models import Model
from nesy_reason.models.gate import Gate
from nesy_reason.models.local.embedded import EmbeddedModel
from nesy_reason.models.provider import ProviderModel
from nesy_reason.runtime import cancellation, interruption
from nesy_reason.runtime.progress import progress_bar, say

_FAILURES_IN_A_ROW = 20
_SECONDS_TO_NOTICE_CTRL_C = 0.1


class Task(Protocol):
    @property
    def key(self) -> Key: ...

    def __call__(self) -> Row: ...


@dataclass(frozen=True)
class Plan:
    settings: Mapping[str, Any]
    """All that changes a row. A folder is resumed only with the same."""
    size: int
    tasks: Callable[[], Iterable[Task]]
    models: Sequence[Model] = ()
    """Those that the tasks call."""
    is_cached: bool = False
    """Whether replies go to the cache, so that a row that a kill loses costs nothing."""


@dataclass(frozen=True)
class Outcome:
    """How far a run got. Running it again does the rows that are missing."""

    folder: Path
    rows: int
    planned: int
    failed: int = 0
    """Provider failures, which are not rows."""
    cost: float = 0.0
    stopped: str | None = None
    """Why rows are missing."""

    def __fspath__(self) -> str:
        return str(self.folder)


def run(
    plan: Plan,
    folder: Path,
    *,
    concurrency: int,
    scheduler: str | None = None,
    max_cost: float | None = None,
    progress: bool | None = None,
) -> Outcome:
    require_count("concurrency", concurrency, 1)
    if max_cost is not None:
        _require_budget(max_cost, plan.models)
    if plan.models and not scheduler and all(isinstance(m, EmbeddedModel) for m in plan.models):
        concurrency = 1  # it answers one call at a time, and is slowed by changing prompts
    here = contextlib.nullcontext(cancellation.start_thread)
    # Spare rows keep the model busy while others are being read and solved.
    gate, spare = Gate(concurrency), concurrency // 2 if plan.is_cached and not scheduler else 0
    with (
        gate.installed(),
        cluster.submitting(scheduler) if scheduler else here as submit,
        store.writing(folder, plan.settings, plan.size) as writer,
        progress_bar("Rows", plan.size, show=progress, done=len(writer.done)) as bar,
        interruption.deferred() as stop_if_asked,  # in mid-step, Ctrl-C would lose a paid row
    ):
        budget = math.inf if max_cost is None else max_cost
        loop = _Loop(writer, bar, concurrency + spare, budget, stop_if_asked)
        try:
            loop.feed(_pending(plan, writer), submit)
            loop.drain()
        except KeyboardInterrupt:
            gate.is_shut = plan.is_cached
            say("Waiting for the calls that are paid for. Ctrl-C again to quit.")
            loop.drain()
            raise
    stopped = loop.stopped if len(writer.done) < plan.size else None
    return Outcome(folder, len(writer.done), plan.size, loop.failed, writer.paid, stopped)


def _require_budget(max_cost: object, models: Iterable[Model]) -> None:
    if not (isinstance(max_cost, int | float) and max_cost >= 0):
        raise UsageError(f"max_cost must be a number of dollars, 0 or more; got {max_cost!r}.")
    for model in models:
        if isinstance(model, ProviderModel) and model.price(1, 1) is None:
            raise UsageError(
                f"No price is known for {model.name}, so a cost limit cannot hold. Give "
                "input_cost_per_token and output_cost_per_token as model options."
            )


def _pending(plan: Plan, writer: store.Writer) -> Iterator[Task]:
    """What failed last time goes last, so that a bad stretch cannot block the rest."""
    for is_retry in (False, True) if writer.failed_before else (False,):
        for task in plan.tasks():
            if task.key not in writer.done and (task.key in writer.failed_before) == is_retry:
                yield task


class _Loop:
    def __init__(
        self,
        writer: store.Writer,
        bar: Any,
        concurrency: int,
        budget: float,
        stop_if_asked: Callable[[], None],
    ) -> None:
        self.writer, self.bar, self.concurrency, self.budget = writer, bar, concurrency, budget
        self.stop_if_asked = stop_if_asked
        self.running: dict[Future[Row], Key] = {}
        self.finished: queue.SimpleQueue[Future[Row]] = queue.SimpleQueue()
        self.failed = self.failed_in_a_row = 0
        self.stopped: str | None = None

    def feed(self, tasks: Iterator[Task], submit: Callable[[Task], "Future[Row]"]) -> None:
        for task in tasks:
            while self.running and not self._has_room():
                self._collect()
            if self.writer.paid + self.writer.dearest >= self.budget:
                self.stopped = f"The cost limit of ${self.budget:g} was reached."
                return
            if self.failed_in_a_row >= max(_FAILURES_IN_A_ROW, 2 * self.concurrency):
                return
            self.stop_if_asked()
            future = submit(task)
            self.running[future] = task.key
            future.add_done_callback(self.finished.put)

    def drain(self) -> None:
        while self.running:
            self._collect()

    def _has_room(self) -> bool:
        """Under a budget, each running row counts as the dearest yet, so the first runs alone."""
        each = self.writer.dearest or self.budget
        committed = self.writer.paid + (len(self.running) + 1) * each
        return len(self.running) < self.concurrency and (
            self.budget == math.inf or committed < self.budget
        )

    def _collect(self) -> None:
        self.stop_if_asked()
        try:
            future = self.finished.get(timeout=_SECONDS_TO_NOTICE_CTRL_C)
        except queue.Empty:
            return
        key = self.running.pop(future)
        try:
            row = future.result()
        except cancellation.Cancelled:
            return
        except ModelSetupError:
            raise
        except ModelError as failure:
            self.failed, self.failed_in_a_row = self.failed + 1, self.failed_in_a_row + 1
            self.stopped = f"The model failed on {self.failed} rows. The last cause: {failure}"
            self.writer.add_failure(key, str(failure))
        else:
            self.writer.add(row)
            self.failed_in_a_row = 0
            self.bar.update()
        done = max(len(self.writer.done), 1)
        failures = f", {self.failed} failed" if self.failed else ""
        summary = f"{self.writer.correct / done:.1%} right, ${self.writer.paid:.2f}{failures}"
        self.bar.set_postfix_str(summary, refresh=False)
