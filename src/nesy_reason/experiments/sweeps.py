"""Every problem, with every model, under every scenario."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from nesy_reason import api
from nesy_reason.errors import UsageError
from nesy_reason.experiments import runner, store
from nesy_reason.experiments.data import Dataset, Place, Source, load, sample
from nesy_reason.experiments.items import Item
from nesy_reason.experiments.runner import Outcome, Plan
from nesy_reason.experiments.scenarios import Scenarios, resolve
from nesy_reason.experiments.trials import Trial
from nesy_reason.limits import LimitError
from nesy_reason.models import Model, ModelChoice, get_model
from nesy_reason.models.provider import ProviderModel, without_secrets

Models = ModelChoice | Sequence[ModelChoice] | Mapping[str, ModelChoice]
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
        data_source: A folder or an address that holds the benchmarks.
        scheduler: The address of a Dask scheduler.
        max_cost: Dollars, over all the calls that resume this run.
    """
    study = _Study.of(data, models, scenarios, model_options, limit, seed, data_source, cache)
    for arm in study.arms.values() if max_cost is not None else ():
        require_price(get_model(arm["model"], arm["model_options"]))
    return runner.run(
        study.plan(),
        Path(out),
        concurrency=concurrency if scheduler else fitting(concurrency, study.models),
        scheduler=scheduler,
        max_cost=max_cost,
        progress=progress,
    )


def require_price(model: Model) -> None:
    if isinstance(model, ProviderModel) and model.price(1, 1) is None:
        raise UsageError(
            f"No price is known for {model.name}, so a cost limit cannot hold. Give "
            "input_cost_per_token and output_cost_per_token as model options."
        )


def fitting(concurrency: int, models: Iterable[str]) -> int:
    """The embedded model answers one call at a time, and is slowed by changing prompts."""
    return min(concurrency, 1) if all(name.startswith("local:") for name in models) else concurrency


@dataclass(frozen=True)
class Estimate:
    """What is left to do, before repairs and cached replies. Tokens are told from characters."""

    rows: int
    calls: int
    prompt_tokens: int
    completion_tokens: int
    cost: float | None
    """`None` if a model has no known price."""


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
) -> Estimate:
    """What `sweep` would take. No model is called and nothing is written."""
    study = _Study.of(data, models, scenarios, model_options, limit, seed, data_source, True)
    is_begun = out is not None and store.require_same(Path(out), study.plan().settings)
    done = {row.key for row in store.read_rows(out)} if out and is_begun else set()
    rows = calls = 0
    read, written = dict.fromkeys(study.models, 0), dict.fromkeys(study.models, 0)
    for trial in (trial for trial in study.trials() if trial.key not in done):
        rows += 1
        with contextlib.suppress(LimitError):
            prompts = trial.prompts()
            calls += len(prompts)
            read[trial.model] += _tokens(sum(len(m["content"]) for p in prompts for m in p))
            written[trial.model] += _tokens(sum(map(_reply_length, prompts)))
    prices = [_price(m, model_options, read[n], written[n]) for n, m in study.models.items()]
    cost = None if None in prices else sum(filter(None, prices), 0.0)
    return Estimate(rows, calls, sum(read.values()), sum(written.values()), cost)


def _tokens(characters: float) -> int:
    return round(characters / _CHARACTERS_A_TOKEN)


def _reply_length(prompt: list[dict[str, str]]) -> float:
    """As much longer than its question as the exemplars' replies are than theirs."""
    shown = {
        role: sum(len(turn["content"]) for turn in prompt[:-1] if turn["role"] == role)
        for role in ("user", "assistant")
    }
    return len(prompt[-1]["content"]) * (shown["assistant"] / shown["user"] if shown["user"] else 2)


def _price(
    choice: ModelChoice, options: Mapping[str, Any] | None, read: int, written: int
) -> float | None:
    model = get_model(choice, options if _is_named(choice) else None)
    return model.price(read, written) if isinstance(model, ProviderModel) else 0.0


def _is_named(choice: ModelChoice) -> bool:
    return choice is None or isinstance(choice, str)


def _named_models(models: Models) -> dict[str, ModelChoice]:
    if isinstance(models, Mapping):
        named = dict(models)
    else:
        listed: Sequence[Any] = models if isinstance(models, list | tuple) else [models]
        found = [get_model(choice) for choice in dict.fromkeys(listed)]
        # A name is settled here, so that a cluster's workers do not use their own default.
        named = {
            model.name: model.name if _is_named(choice) else choice
            for model, choice in zip(found, dict.fromkeys(listed), strict=True)
        }
        if len(named) < len(found):
            raise UsageError("Two models have one name. Pass a dict that names each.")
    if not named:
        raise UsageError("The list of models is empty.")
    return named


@dataclass(frozen=True)
class _Study:
    datasets: list[Dataset]
    models: dict[str, ModelChoice]
    arms: dict[tuple[str, str], dict[str, Any]]
    """The settings of each model and scenario."""
    settings: dict[str, Any]

    @classmethod
    def of(
        cls,
        data: Source | Sequence[Source],
        models: Models,
        scenarios: Scenarios,
        options: Mapping[str, Any] | None,
        limit: int | None,
        seed: int | None,
        data_source: Place | None,
        cache: bool,
    ) -> "_Study":
        named, resolved, arms = _named_models(models), resolve(scenarios), {}
        for name, choice in named.items():
            for scenario, own in resolved.items():
                merged = {**(options or {}), **(own.get("model_options") or {})}
                arm = {"cache": cache, **own, "model": choice}
                arm["model_options"] = merged if _is_named(choice) else None
                api.build_pipeline({k: v for k, v in arm.items() if k != "method"})
                arms[name, scenario] = arm
        datasets = [
            replace(dataset, items=sample(dataset.items, limit, seed))
            for dataset in _datasets(data, data_source)
        ]
        settings = {
            "limit": limit,
            "seed": seed,
            "data": [dataset.describe() for dataset in datasets],
            "models": sorted(named),
            "model_options": without_secrets(options or {}),
            "scenarios": {name: without_secrets(own) for name, own in resolved.items()},
        }
        return cls(datasets, named, arms, settings)

    def trials(self) -> Iterator[Trial]:
        """Problem by problem, so that a run that is cut short still compares like with like."""
        for model in self.models:
            arms = {scenario: s for (name, scenario), s in self.arms.items() if name == model}
            for dataset in self.datasets:
                for item in dataset.items:
                    for scenario, settings in arms.items():
                        yield Trial(dataset.name, item, model, scenario, settings)

    def plan(self) -> Plan:
        problems = sum(len(dataset.items) for dataset in self.datasets)
        is_cached = all(arm["cache"] and _is_named(arm["model"]) for arm in self.arms.values())
        return Plan(self.settings, problems * len(self.arms), self.trials, is_cached)


def _datasets(data: Source | Sequence[Source], data_source: Place | None) -> list[Dataset]:
    is_several = isinstance(data, list | tuple) and data and not isinstance(data[0], Item | Mapping)
    sources: Any = data if is_several else [data]
    datasets = [load(source, data_source) for source in sources]
    names = [dataset.name for dataset in datasets]
    for place, source in enumerate(sources):
        if names.count(names[place]) > 1:  # such as a/dev.json and b/dev.json
            folder = Path(source).resolve().parent.name if isinstance(source, str | Path) else place
            datasets[place] = replace(datasets[place], name=f"{folder}/{names[place]}")
    if len({dataset.name for dataset in datasets}) < len(datasets):
        raise UsageError("Two data sets have one name. Give each once, or rename a file.")
    return datasets
