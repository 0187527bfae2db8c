"""Accuracy and rule count against the number of training draws."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nesy_reason.errors import DataError
from nesy_reason.experiments import charts, formats, page, store
from nesy_reason.experiments.data import Place
from nesy_reason.htt.evaluation import Examples, deducer_for, examples_of
from nesy_reason.htt.induction import count_rules
from nesy_reason.htt.tasks import Task, get_task
from nesy_reason.models import ModelChoice, get_model
from nesy_reason.runtime import storage

_SIZES = tuple(step * 10**power for power in range(1, 7) for step in (1, 2, 5))


@dataclass(frozen=True, repr=False)
class Curve:
    title: str
    points: Sequence[dict[str, Any]]
    """For each size: draws, rules, n, accuracy, and where known, precision and recall."""

    def save(self, path: Place) -> None:
        """Write the plots and the table as one HTML page."""
        draws = [point["draws"] for point in self.points]
        percents = {
            name: [None if point[name] is None else 100 * point[name] for point in self.points]
            for name in self._rates()
        }
        rules = {"rules kept": [point["rules"] for point in self.points]}
        parts = [
            charts.lines("Quality, %", "Training draws", draws, percents),
            charts.lines("Rules", "Training draws", draws, rules),
            formats.as_html(self._table()),
        ]
        storage.write_text(Path(path), page.document(self.title, "\n".join(parts)))

    def _rates(self) -> list[str]:
        names = ("accuracy", "precision", "recall")
        return [name for name in names if any(point[name] is not None for point in self.points)]

    def _table(self) -> formats.Table:
        rows = [
            (
                *(point[name] for name in ("draws", "rules", "n")),
                *("" if point[name] is None else f"{point[name]:.1%}" for name in self._rates()),
            )
            for point in self.points
        ]
        header = ("Draws", "Rules", "Test examples", *map(str.title, self._rates()))
        return formats.Table(self.title, header, rows, labels=0)

    def __repr__(self) -> str:
        return formats.as_text(self._table())


def learning_curve(
    run: Place,
    examples: Examples = None,
    *,
    task: Task | str | None = None,
    min_count: int = 2,
    min_confidence: float = 0.5,
    sizes: Sequence[int] | None = None,
    method: str = "solver",
    model: ModelChoice = None,
    model_options: Mapping[str, Any] | None = None,
) -> Curve:
    """Test the libraries that the first draws of a `learn_rules` run would have given."""
    settings = store.read_manifest(Path(run))["settings"]
    if "draws" not in settings:
        raise DataError(f"{run} is not a run of learn_rules.")
    task, chosen = get_task(task or settings["task"]), get_model(model, model_options)
    cases, points = examples_of(task, examples, "test"), []
    for size in sizes or [*(s for s in _SIZES if s < settings["draws"]), settings["draws"]]:
        library = count_rules((r for r in store.read_rows(run) if int(r.id) <= size), task)
        library = library.filter(min_count=min_count, min_confidence=min_confidence)
        deducer = deducer_for(method, library, task, chosen, cache=True)
        right = sum(task.is_right(deducer(case.question).answer, case) for case in cases)
        precision, recall = library.precision_and_recall(task) or (None, None)
        point = {"draws": size, "rules": len(library), "n": len(cases)}
        points.append(
            {**point, "accuracy": right / len(cases), "precision": precision, "recall": recall}
        )
    return Curve(f"Learning {task.name}: {method}, k={min_count}, p={min_confidence:g}", points)
