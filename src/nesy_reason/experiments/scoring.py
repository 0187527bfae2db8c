"""Score replies that were recorded before, with no model."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from nesy_reason.core.evidence import Sample, Usage
from nesy_reason.errors import DataError, UsageError
from nesy_reason.experiments import data, runner, store
from nesy_reason.experiments.columns import ColumnNames
from nesy_reason.experiments.items import Item, recorded_replies
from nesy_reason.experiments.rows import Row
from nesy_reason.experiments.runner import Outcome, Plan
from nesy_reason.experiments.trials import Trial
from nesy_reason.models import Reply
from nesy_reason.runtime import storage
from nesy_reason.settings import Settings


def score(
    recorded: data.Place,
    language: str | None = None,
    *,
    out: data.Place,
    solver: str | None = None,
    reading: str = "tolerant",
    checks: bool = True,
    mend: bool = True,
    solver_timeout: float = 10.0,
    agreement: str = Settings.agreement,
    columns: ColumnNames = None,
    no_means: str | None = None,
    progress: bool | None = None,
) -> Outcome:
    """Run recorded replies through `solve`, into the run `out`.

    `recorded` is an earlier run, or a data file with a `reply` or `raw_logic_programs` column.
    A run's rows know their language; a file needs `language`. Several replies to a problem vote.
    """
    settings: dict[str, Any] = {
        "solver": solver,
        "reading": reading,
        "checks": checks,
        "mend": mend,
        "solver_timeout": solver_timeout,
        "max_repairs": 0,
    }
    if agreement != Settings.agreement:  # so that runs from before this setting resume
        settings["agreement"] = agreement
    Settings.of(**settings, language=language or "auto", model=str)
    path = Path(recorded)
    if path.is_dir() or path.name == store.RESULTS:
        plan = _of_run(path, language, settings)
    elif language is None:
        raise UsageError(f"Say which language the replies in {path} are in, with --language.")
    else:
        plan = _of_file(
            path, data.Reading(None, columns, no_means), {**settings, "language": language}
        )
    return runner.run(plan, Path(out), concurrency=2, progress=progress)


def _replaying(replies: Sequence[Reply], settings: dict[str, Any]) -> dict[str, Any]:
    """With no repairs, each sample makes one call, and gets the next reply."""
    in_turn = itertools.cycle(replies)
    return {**settings, "model": lambda _: next(in_turn), "model_options": None, "cache": False}


def _of_file(path: Path, reading: data.Reading, settings: dict[str, Any]) -> Plan:
    dataset = data.load(path, reading)
    if all(item.reply is None for item in dataset.items):
        raise DataError(
            f"{path} has no replies: no column named reply or raw_logic_programs. "
            "Name another with --columns reply=NAME."
        )

    def trials() -> Iterator[Trial]:
        for item in dataset.items:
            replies = [Reply(text) for text in recorded_replies(item)]
            replay = _replaying(replies, {**settings, "samples": len(replies)})
            yield Trial(dataset.name, item, "recorded", settings["language"], replay)

    described = {"data": [dataset.describe()], **settings}
    if several := [item.replies for item in dataset.items if item.replies]:
        described["replies"] = storage.digest(several)
    return Plan(described, len(dataset.items), trials)


def _of_run(path: Path, language: str | None, settings: dict[str, Any]) -> Plan:
    digests = []
    for row in store.read_rows(path):
        if not row.context:
            raise DataError(f"{path} is a run of rule learning, which has no programs to score.")
        digests.append(storage.digest([row.key, *(reply.text for reply in _replies_of(row))])[:16])

    def trials() -> Iterator[Trial]:
        for row in store.read_rows(path):
            item = Item(row.id, row.context, row.question, row.offered, row.gold, row.level)
            languages = [language or each.language or "auto" for each in _samples(row)]
            own = {"method": "cot"} if row.executed is None else {**settings, "language": languages}
            replay = _replaying(_replies_of(row), own)
            yield Trial(row.dataset, item, row.model, row.scenario, replay)

    described = {"replies": storage.digest(digests), "language": language, **settings}
    return Plan(described, len(digests), trials)


def _samples(row: Row) -> Sequence[Sample | Row]:
    return row.samples or [row]


def _replies_of(row: Row) -> list[Reply]:
    """Each sample's one reply; or, where programs took several calls, the programs that ran."""
    samples = _samples(row)
    if len(row.attempts) == len(samples):
        paid_before = Usage(cached_calls=1)
        return [Reply(a.reply, a.usage + paid_before, a.stop_reason) for a in row.attempts]
    usages = itertools.chain([row.usage], itertools.repeat(Usage()))
    return [
        Reply(sample.program, usage, "length" if sample.status == "truncated" else "stop")
        for sample, usage in zip(samples, usages, strict=False)
    ]
