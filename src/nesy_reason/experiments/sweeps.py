"""Every problem, with every model, under every scenario."""

import contextlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nesy_reason.checks.base import Inspection
from nesy_reason.core.limits import LimitError
from nesy_reason.errors import UsageError
from nesy_reason.experiments import runner, store
from nesy_reason.experiments.columns import ColumnNames
from nesy_reason.experiments.data import Dataset, Place, Reading, Source, load, sample
from nesy_reason.experiments.earlier_prompts import check_prompts
from nesy_reason.experiments.fingerprints import fingerprints
from nesy_reason.experiments.items import Item
from nesy_reason.experiments.runner import Outcome, Plan
from nesy_reason.experiments.scenarios import Scenarios, resolve
from nesy_reason.experiments.trials import Trial
from nesy_reason.models import Model, ModelChoice, get_model
from nesy_reason.models.provider import ProviderModel
from nesy_reason.models.redaction import without_secrets
from nesy_reason.settings import Settings

Models = ModelChoice | Sequence[ModelChoice] | Mapping[str, ModelChoice]
_Arm = tuple[str, str]
"""The names of a model and a scenario."""
_CHARACTERS_A_TOKEN = 3.5


def sweep(
    data: Source | Sequence[Source],
    *,
    out: Place,
    models: Models = None,
    scenarios: Scenarios = "default",
    model_options: Mapping[str, Any] | None = None,
    limit: int | None = None,
    seed: int | None = None,
    data_source: Place | None = None,
    columns: ColumnNames = None,
    no_means: str | None = None,
    cache: bool = True,
    concurrency: int = 8,
    scheduler: str | None = None,
    max_cost: float | None = None,
    progress: bool | None = None,
) -> Outcome:
    """Write one row for each problem, model and scenario to `out`. Call it again to resume.

    Args:
        data: Files, benchmark names, "generated:...", or a list of `Item`s or dicts.
        models: One or several of what `solve` takes, or a dict that names them.
        scenarios: Names ("paper", "asp-comment"), or `{name: settings of solve}`, where a list
            of values is an axis.
        limit: How many problems of each data set: the first, or with `seed`, a random sample.
        data_source, columns, no_means: As for `load_data`.
        scheduler: The address of a Dask scheduler.
        max_cost: Dollars, over all the calls that resume this run.
    """
    reading = Reading(data_source, columns, no_means)
    study = _Study.of(data, models, scenarios, model_options, limit, seed, reading, cache)
    check_prompts(Path(out), study.trials(), len(study.settings["scenarios"]))
    return runner.run(
        study.plan(),
        Path(out),
        concurrency=concurrency,
        scheduler=scheduler,
        max_cost=max_cost,
        progress=progress,
    )


@dataclass(frozen=True)
class Estimate:
    """What is left to do, before repairs and cached replies. Tokens are told from characters."""

    rows: int
    calls: int
    prompt_tokens: int
    completion_tokens: int
    cost: float | None
    """`None` if a model has no known price."""
    first_problems: dict[str, Item] = field(default_factory=dict)
    """How the first problem of each data set was understood."""


def estimate(
    data: Source | Sequence[Source],
    *,
    out: Place | None = None,
    models: Models = None,
    scenarios: Scenarios = "default",
    model_options: Mapping[str, Any] | None = None,
    limit: int | None = None,
    seed: int | None = None,
    data_source: Place | None = None,
    columns: ColumnNames = None,
    no_means: str | None = None,
) -> Estimate:
    """What `sweep` would take. No model is called and nothing is written."""
    reading = Reading(data_source, columns, no_means)
    study = _Study.of(data, models, scenarios, model_options, limit, seed, reading, True)
    is_begun = out is not None and store.require_same(Path(out), study.plan().settings)
    done = {row.key for row in store.read_rows(out)} if out and is_begun else set()
    rows, calls = 0, list[_Call]()
    for trial in (trial for trial in study.trials() if trial.key not in done):
        rows += 1
        with contextlib.suppress(LimitError):
            calls += [_Call.of(trial, prompt) for prompt in trial.prompts()]
    read, written = sum(call.read for call in calls), sum(call.written for call in calls)
    first = {dataset.name: dataset.items[0] for dataset in study.datasets}
    return Estimate(rows, len(calls), read, written, _cost(calls, study.models()), first)


@dataclass(frozen=True)
class _Call:
    arm: _Arm
    read: int
    written: int

    @classmethod
    def of(cls, trial: Trial, prompt: list[dict[str, str]]) -> "_Call":
        read = _tokens(sum(len(message["content"]) for message in prompt))
        return cls((trial.model, trial.scenario), read, _tokens(_reply_length(prompt)))


def _cost(calls: list[_Call], models: Mapping[_Arm, Model]) -> float | None:
    """Each call is priced by itself, as a token of a very long prompt can cost more."""
    cost = 0.0
    for call, times in Counter(calls).items():
        if isinstance(model := models[call.arm], ProviderModel):
            if (price := model.price(call.read, call.written)) is None:
                return None
            cost += times * price
    return cost


def _tokens(characters: float) -> int:
    return round(characters / _CHARACTERS_A_TOKEN)


def _reply_length(prompt: list[dict[str, str]]) -> float:
    """As much longer than its question as the exemplars' replies are than theirs."""
    shown = {
        role: sum(len(turn["content"]) for turn in prompt[:-1] if turn["role"] == role)
        for role in ("user", "assistant")
    }
    return len(prompt[-1]["content"]) * (shown["assistant"] / shown["user"] if shown["user"] else 2)


def _is_named(choice: ModelChoice) -> bool:
    return choice is None or isinstance(choice, str)


def _named_models(models: Models) -> dict[str, ModelChoice]:
    if isinstance(models, Mapping):
        named = dict(models)
    else:
        listed: Sequence[Any] = models if isinstance(models, list | tuple) else [models]
        found = [(get_model(c).name, c) for n, c in enumerate(listed) if c not in listed[:n]]
        # A name is settled here, so that a cluster's workers do not use their own default.
        named = {name: name if _is_named(choice) else choice for name, choice in found}
        if len(named) < len(found):
            raise UsageError("Two models have one name. Pass a dict that names each.")
    if not named:
        raise UsageError("The list of models is empty.")
    return named


@dataclass(frozen=True)
class _Study:
    datasets: list[Dataset]
    arms: dict[str, dict[str, dict[str, Any]]]
    """The settings of `solve`, by model and then by scenario: the order in which they run."""
    settings: dict[str, Any]
    is_cached: bool

    @classmethod
    def of(
        cls,
        data: Source | Sequence[Source],
        models: Models,
        scenarios: Scenarios,
        options: Mapping[str, Any] | None,
        limit: int | None,
        seed: int | None,
        reading: Reading,
        cache: bool,
    ) -> "_Study":
        named, resolved = _named_models(models), resolve(scenarios)
        arms: dict[str, dict[str, dict[str, Any]]] = {name: {} for name in named}
        for name, choice in named.items():
            for scenario, own in resolved.items():
                merged = {**(options or {}), **(own.get("model_options") or {})}
                arm = {"cache": cache, **own, "model": choice}
                arm["model_options"] = merged if _is_named(choice) else None
                Settings.of(**{k: v for k, v in arm.items() if k != "method"})
                arms[name][scenario] = arm
        datasets = [
            replace(dataset, items=sample(dataset.items, limit, seed))
            for dataset in _datasets(data, reading)
        ]
        settings = {
            "limit": limit,
            "seed": seed,
            "data": [dataset.describe() for dataset in datasets],
            "models": sorted(named),
            "callables": {} if isinstance(models, Mapping) else fingerprints(named),
            "model_options": without_secrets(options or {}),
            "scenarios": {name: _recorded(own) for name, own in resolved.items()},
        }
        uses_cache = all(own.get("cache", cache) for own in resolved.values())
        return cls(datasets, arms, settings, uses_cache and all(map(_is_named, named.values())))

    def models(self) -> dict[_Arm, Model]:
        """A scenario can bring its own model options, prices among them."""
        return {
            (name, scenario): get_model(arm["model"], arm["model_options"])
            for name, arms in self.arms.items()
            for scenario, arm in arms.items()
        }

    def trials(self) -> Iterator[Trial]:
        """Problem by problem, so that a run that is cut short still compares like with like."""
        for model, arms in self.arms.items():
            for dataset in self.datasets:
                for item in dataset.items:
                    for scenario, settings in arms.items():
                        yield Trial(dataset.name, item, model, scenario, settings)

    def plan(self) -> Plan:
        problems = sum(len(dataset.items) for dataset in self.datasets)
        models = list(self.models().values())
        return Plan(self.settings, problems * len(models), self.trials, models, self.is_cached)


def _recorded(scenario: Mapping[str, Any]) -> dict[str, Any]:
    """A scenario in the manifest. A check is known by its class and code, not by its state."""
    recorded = without_secrets(scenario)
    if isinstance(checks := recorded.get("checks"), list | tuple):
        recorded["checks"] = [Inspection.__repr__(check) for check in checks]
    return recorded


def _datasets(data: Source | Sequence[Source], reading: Reading) -> list[Dataset]:
    is_several = isinstance(data, list | tuple) and data and not isinstance(data[0], Item | Mapping)
    sources: Any = data if is_several else [data]
    datasets = [load(source, reading) for source in sources]
    names = [dataset.name for dataset in datasets]
    for place, source in enumerate(sources):
        if names.count(names[place]) > 1:  # such as a/dev.json and b/dev.json
            folder = Path(source).resolve().parent.name if isinstance(source, str | Path) else place
            datasets[place] = replace(datasets[place], name=f"{folder}/{names[place]}")
    if len({dataset.name for dataset in datasets}) < len(datasets):
        raise UsageError("Two data sets have one name. Give each once, or rename a file.")
    return datasets
