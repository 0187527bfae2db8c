"""The figures of one or more runs, in any format."""

import json
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nesy_reason.core.diagnostics import Status
from nesy_reason.errors import DataError, UsageError, require_choice
from nesy_reason.experiments import formats, page, store, trust
from nesy_reason.experiments.data import Place
from nesy_reason.experiments.formats import Table
from nesy_reason.experiments.metrics import Arm, Comparison, Majority, Tally
from nesy_reason.experiments.statistics import percent, wilson
from nesy_reason.runtime import storage

SUFFIXES = {
    ".txt": "text",
    ".md": "markdown",
    ".csv": "csv",
    ".tex": "latex",
    ".html": "html",
    ".json": "json",
}
_TABULAR = {"text": formats.as_text, "markdown": formats.as_markdown, "latex": formats.as_latex}


def report(*runs: Place, baseline: str | None = None) -> "Report":
    """The report on these runs. `baseline` is the scenario that the others are tested against."""
    if not runs:
        raise UsageError("Give the folder of at least one run.")
    if not all(isinstance(run, str | os.PathLike) for run in runs):
        raise UsageError("Give each run as an argument of its own: report(first, second).")
    paths = (Path(run) for run in runs)
    folders = {p.resolve(): p.parent if p.name == store.RESULTS else p for p in paths}
    tally = Tally.of(list(folders.values()))
    if not tally.arms:
        raise DataError(f"There are no rows yet in {', '.join(map(str, folders.values()))}.")
    return Report(tally, tally.comparisons(baseline))


@dataclass(frozen=True, repr=False)
class Report:
    _tally: Tally
    _comparisons: list[Comparison]

    def records(self) -> list[dict[str, Any]]:
        """One dict for each data set, model and scenario, fit for a data frame."""
        return [_record(arm) for arm in self._tally.arms]

    def render(self, format: str = "text") -> str:
        """As `text`, `markdown`, `csv`, `latex`, `html` or `json`."""
        require_choice("format", format, SUFFIXES.values())
        if format == "csv":
            return formats.as_csv(self.records())
        if format == "json":
            return json.dumps(self._as_json(), indent=2, ensure_ascii=False) + "\n"
        tables = {name: list(self._tables(name)) for name in sorted(self._tally.problems)}
        if format == "html":
            return page.render(self._tally, tables)
        return "\n".join(_TABULAR[format](table) for own in tables.values() for table in own)

    def save(self, path: Place, format: str | None = None) -> None:
        """Write it, in the format that the file's suffix names unless one is given."""
        target = Path(path).resolve()
        if target.name in (store.RESULTS, store.MANIFEST) and target.exists():
            raise UsageError(f"{path} is part of a run. Give the report another name.")
        if format is None:
            require_choice("suffix of a report", Path(path).suffix.lower(), SUFFIXES)
        storage.write_text(path, self.render(format or SUFFIXES[Path(path).suffix.lower()]))

    def __repr__(self) -> str:
        return self.render()

    def _repr_markdown_(self) -> str:
        return self.render("markdown")

    def _as_json(self) -> dict[str, Any]:
        comparisons = [
            {
                **_names(c.arm),
                "baseline_model": c.baseline.model,
                "baseline": c.baseline.scenario,
                "n": c.n,
                "only_this_right": c.only_arm,
                "only_baseline_right": c.only_baseline,
                "p": c.p,
                "p_holm": c.adjusted,
            }
            for c in self._comparisons
        ]
        levels = [
            {**_names(arm), "level": level, **{k.replace(" ", "_"): counts[k] for k in _OUTCOMES}}
            for arm in self._tally.arms
            for level, counts in _levels(arm)
        ]
        parts = {"scenarios": self.records(), "comparisons": comparisons, "levels": levels}
        checks = [{**_names(a), **check} for a in self._tally.arms for check in trust.by_check(a)]
        return {**parts, "withheld": checks, "missing_rows": self._tally.missing}

    def _tables(self, dataset: str) -> Iterator[Table]:
        arms = self._tally.on(dataset)
        names = page.arm_names(arms)
        models = {arm.model for arm in arms}
        note = "Percent, with 95% Wilson intervals. A failure is never guessed."
        majority = self._tally.majority(dataset)
        baseline = (page.majority_name(majority), majority.n, percent(majority.right, majority.n))
        if self._tally.missing:
            note += f" Incomplete: {self._tally.missing:,} rows are yet to run, and do not count."
        yield Table(
            f"Accuracy on {dataset}" + (f", {arms[0].model}" if len(models) == 1 else ""),
            ("Scenario", "n", "Overall-Acc", "Exec-Rate", "Exec-Acc"),
            [
                *(
                    (name, arm.n, *(percent(*pair) for pair in _rates(arm).values()))
                    for name, arm in zip(names, arms, strict=True)
                ),
                (*baseline, "", ""),
            ],
            note=note,
        )
        yield trust.answers_table(names, arms)
        if any(arm.withheld_by for arm in arms):
            yield trust.withheld_table(names, arms)
        yield _counts(names, arms)
        if any(len(arm.levels) > 1 for arm in arms):
            yield _by_level(names, arms)
        name_of = {id(arm): name for name, arm in zip(names, arms, strict=True)}
        if tests := [c for c in self._comparisons if c.arm.dataset == dataset]:
            yield Table(
                "Paired tests",
                ("Scenario", "Against", "n", "Only this right", "Only that right", "p", "Holm p"),
                [
                    (
                        *(name_of[id(c.arm)], name_of[id(c.baseline)]),
                        *(c.n, c.only_arm, c.only_baseline, f"{c.p:.3g}", f"{c.adjusted:.3g}"),
                    )
                    for c in tests
                ],
                labels=2,
                note="McNemar's exact test, on the problems that both ran.",
            )


_OUTCOMES = ("right", "no answer", "wrong")


def _names(arm: Arm) -> dict[str, Any]:
    return {"dataset": arm.dataset, "model": arm.model, "scenario": arm.scenario}


def _rates(arm: Arm) -> dict[str, tuple[int, int]]:
    """With no solver there is no Exec-Rate, and Exec-Acc is Overall-Acc, as in the paper."""
    overall = arm.right, arm.n
    return {
        "overall_acc": overall,
        "exec_rate": (0, 0) if arm.executed is None else (arm.executed, arm.n),
        "exec_acc": overall if arm.executed is None else (arm.executed_right, arm.executed),
    }


def _record(arm: Arm) -> dict[str, Any]:
    record = {**_names(arm), "n": arm.n, "correct": arm.right, "executed": arm.executed}
    for name, (count, n) in (_rates(arm) | trust.rates(arm)).items():
        values = (count / n, *wilson(count, n)) if n else (None, None, None)
        record |= dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))
    majority = Majority.of(arm.labels)
    record |= trust.counts(arm) | {"majority_acc": majority.right / majority.n}
    record |= {f"withheld_{outcome}": arm.withheld[outcome] for outcome in ("right", "wrong")}
    statuses = {status.value: arm.statuses[status.value] for status in Status}
    return record | statuses | arm.usage.model_dump() | dict(arm.counts)


def _counts(names: list[str], arms: list[Arm]) -> Table:
    statuses = [status.value for status in Status if any(arm.statuses[status] for arm in arms)]
    others = sorted({name for arm in arms for name in arm.counts})
    rows = [
        (
            name,
            *(arm.statuses[status] for status in statuses),
            *(arm.counts.get(other, "") for other in others),
            *(f"{n:,}" for n in (arm.usage.prompt_tokens, arm.usage.completion_tokens)),
            f"${arm.usage.cost:.4f}" if arm.usage.cost else "none known",
            f"{arm.usage.seconds:,.0f}",
        )
        for name, arm in zip(names, arms, strict=True)
    ]
    header = ("Scenario", *statuses, *others, "Tokens in", "Tokens out", "Cost", "Model seconds")
    return Table("Statuses, tokens and cost", header, rows)


def _levels(arm: Arm) -> list[tuple[str, Counter[str]]]:
    return sorted(
        ((level, counts) for level, counts in arm.levels.items() if level),
        key=lambda pair: (len(pair[0]), pair[0]),
    )


def _by_level(names: list[str], arms: list[Arm]) -> Table:
    rows = [
        (name, level, *(counts[k] for k in _OUTCOMES), percent(counts["right"], counts.total()))
        for name, arm in zip(names, arms, strict=True)
        for level, counts in _levels(arm)
    ]
    header = ("Scenario", "Level", "Right", "No answer", "Wrong", "Accuracy")
    return Table("By level", header, rows, labels=2)
