"""Score replies that were recorded before, with no model."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nesy_reason.core.evidence import Usage
from nesy_reason.errors import DataError, UsageError
from nesy_reason.experiments import data, runner, store
from nesy_reason.experiments.items import Item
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
    progress: bool | None = None,
) -> Outcome:
    """Run recorded replies through `solve`, into the run `out`.

    `recorded` is an earlier run, or a data file with a `reply` or `raw_logic_programs` column.
    A run's rows know their language; a file needs `language`.
    """
    settings: dict[str, Any] = {
        "solver": solver,
        "reading": reading,
        "checks": checks,
        "mend": mend,
        "solver_timeout": solver_timeout,
        "max_repairs": 0,
    }
    Settings.of(**settings, language=language or "auto", model=str)
    path = Path(recorded)
    if path.is_dir() or path.name == store.RESULTS:
        plan = _of_run(path, language, settings)
    elif language is None:
        raise UsageError(f"Say which language the replies in {path} are in, with --language.")
    else:
        plan = _of_file(path, language, settings)
    return runner.run(plan, Path(out), concurrency=2, progress=progress)


def _replaying(reply: Reply, settings: dict[str, Any]) -> dict[str, Any]:
    return {**settings, "model": lambda _: reply, "model_options": None, "cache": False}


def _of_file(path: Path, language: str, settings: dict[str, Any]) -> Plan:
    dataset, settings = data.load(path), {**settings, "language": language}
    if all(item.reply is None for item in dataset.items):
        raise DataError(f"{path} has no replies: no column named reply or raw_logic_programs.")

    def trials() -> Iterator[Trial]:
        for item in dataset.items:
            replay = _replaying(Reply(item.reply or ""), settings)
            yield Trial(dataset.name, item, "recorded", language, replay)

    return Plan({"data": [dataset.describe()], **settings}, len(dataset.items), trials)


def _of_run(path: Path, language: str | None, settings: dict[str, Any]) -> Plan:
    digests = []
    for row in store.read_rows(path):
        if not row.offered:
            raise DataError(f"{path} is a run of rule learning, which has no programs to score.")
        digests.append(storage.digest([row.key, _reply_of(row).text])[:16])

    def trials() -> Iterator[Trial]:
        for row in store.read_rows(path):
            item = Item(row.id, row.context, row.question, row.offered, row.gold, row.level)
            own = {**settings, "language": language or row.language or "auto"}
            own = {"method": "cot"} if row.executed is None else own
            yield Trial(row.dataset, item, row.model, row.scenario, _replaying(_reply_of(row), own))

    described = {"replies": storage.digest(digests), "language": language, **settings}
    return Plan(described, len(digests), trials)


def _reply_of(row: Row) -> Reply:
    """The one reply; or, of a program made in several calls, the program that was run."""
    if len(row.attempts) == 1:
        (only,) = row.attempts
        return Reply(only.reply, only.usage + Usage(cached_calls=1), only.stop_reason)
    return Reply(row.program, row.usage, "length" if row.status == "truncated" else "stop")
