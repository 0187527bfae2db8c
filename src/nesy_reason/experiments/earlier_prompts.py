"""Notice when a run that is resumed was begun with other prompts, as after an upgrade."""

import contextlib
import warnings
from collections.abc import Iterable
from pathlib import Path

from nesy_reason.core.limits import LimitError
from nesy_reason.errors import UsageError
from nesy_reason.experiments import store
from nesy_reason.experiments.rows import Row
from nesy_reason.experiments.trials import Trial


def check_prompts(folder: Path, trials: Iterable[Trial], scenarios: int) -> None:
    """Refuse where the prompt is what a scenario measures. Elsewhere, warn."""
    rows = {row.key: row for row in _one_row_each(folder, scenarios)}
    for trial in trials if rows else ():
        if trial.key not in rows or _has_same_prompt(rows[trial.key], trial):
            continue
        change = f"its rows of {trial.scenario} were made with other prompts than today's"
        if _measures_prompt(trial):
            raise UsageError(
                f"{folder} holds a run with other settings: {change}. It still opens in a "
                "report. To run the scenario, use another folder."
            )
        warnings.warn(f"{folder} is resumed, but {change}.", stacklevel=3)


def _one_row_each(folder: Path, scenarios: int) -> Iterable[Row]:
    """For each scenario, the first row that called the model."""
    found: dict[str, Row] = {}
    for row in store.read_rows(folder) if (folder / store.RESULTS).is_file() else ():
        if row.attempts:
            found.setdefault(row.scenario, row)
        if len(found) == scenarios:
            break
    return found.values()


def _has_same_prompt(row: Row, trial: Trial) -> bool:
    """Whether some call began with the instructions and exemplars that the trial would send."""
    if (row.context, row.question) != (trial.item.context, trial.item.question):
        return True  # other data, which the manifest tells
    with contextlib.suppress(LimitError):
        prefix = tuple(trial.prompts()[0][:-1])
        return any(attempt.messages[: len(prefix)] == prefix for attempt in row.attempts)
    return True


def _measures_prompt(trial: Trial) -> bool:
    """The paper's scenarios do, and so does any with a stated context level."""
    return "method" in trial.settings or "context_level" in trial.settings
