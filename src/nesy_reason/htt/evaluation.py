"""Score ways of applying a library, into a run that `report` reads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path
from typing import Any

from nesy_reason.core.diagnostics import Status
from nesy_reason.errors import UsageError, require_choice
from nesy_reason.experiments import runner
from nesy_reason.experiments.data import Place, sample
from nesy_reason.experiments.fingerprints import fingerprints
from nesy_reason.experiments.rows import Key, Row
from nesy_reason.experiments.runner import Outcome, Plan
from nesy_reason.experiments.scenarios import parse_pairs
from nesy_reason.htt.deduction import Deducer, task_for
from nesy_reason.htt.knowledge import Knowledge
from nesy_reason.htt.library import RuleLibrary
from nesy_reason.htt.prompts import Prompting
from nesy_reason.htt.reasoning import summarise
from nesy_reason.htt.results import Deduction
from nesy_reason.htt.tasks import Example, Task
from nesy_reason.models import Model, ModelChoice, get_model
from nesy_reason.models.redaction import without_secrets
from nesy_reason.runtime import storage

Examples = Place | Sequence[Example | tuple[str, str]] | None


def examples_of(task: Task, given: Examples, split: str) -> list[Example]:
    if not isinstance(given, Sequence) or isinstance(given, str):
        return task.examples(given, split)
    found = []
    for entry in given:
        parts: Any = astuple(entry)[:2] if isinstance(entry, Example) else entry
        if not isinstance(parts, tuple | list) or [type(part) for part in parts] != [str, str]:
            raise UsageError(f"An example is a question and its answer, as text; got {entry!r}.")
        found.append(entry if isinstance(entry, Example) else Example(*parts))
    if not found:
        raise UsageError("The list of examples is empty.")
    return found


def evaluate(
    library: RuleLibrary | None,
    examples: Examples = None,
    *,
    out: Place,
    task: Task | str | None = None,
    methods: str | Sequence[str] = "solver",
    model: ModelChoice = None,
    model_options: Mapping[str, Any] | None = None,
    limit: int | None = None,
    seed: int | None = None,
    cache: bool = True,
    concurrency: int = 8,
    scheduler: str | None = None,
    max_cost: float | None = None,
    progress: bool | None = None,
) -> Outcome:
    """Write one row for each example and method to `out`. Call it again to resume.

    `examples` is a list, a file or a folder; `None` generates them. A method is an executor, with
    any settings of `deduce`: "cot:shots=0", "cot:library=false", "ltm:tags=1", "cot:summary=true".
    """
    task, chosen = task_for(library, task), get_model(model, model_options)
    cases = sample(list(enumerate(examples_of(task, examples, "test"), 1)), limit, seed)
    named = [methods] if isinstance(methods, str) else methods
    deducers = {method: deducer_for(method, library, task, chosen, cache) for method in named}
    uses_model = any(deducer.uses_model for deducer in deducers.values())
    name = chosen.name if uses_model else "no model"
    settings = {
        "task": task.name,
        "data": storage.digest(cases),
        "library": storage.digest(list(library or ())),
        "models": [name],
        "callables": fingerprints({name: chosen} if uses_model else {}),
        "model_options": without_secrets(model_options or {}),
        "scenarios": list(deducers),
    }

    def trials() -> Iterator[_Trial]:
        for number, example in cases:
            for method, deducer in deducers.items():
                yield _Trial((task.name, str(number), name, method), example, deducer)

    return runner.run(
        Plan(settings, len(cases) * len(deducers), trials, [chosen] if uses_model else []),
        Path(out),
        concurrency=concurrency,
        scheduler=scheduler,
        max_cost=max_cost,
        progress=progress,
    )


def deducer_for(
    method: str, library: RuleLibrary | None, task: Task, model: Model, cache: bool
) -> Deducer:
    executor, _, pairs = method.partition(":")
    given = parse_pairs(pairs)
    for name in given:
        require_choice(
            "setting of a method", name, ["library", *(f.name for f in fields(Prompting))]
        )
    shown = library if given.pop("library", True) else None
    if given.pop("summary", False):
        summary = summarise(
            shown or RuleLibrary(), task, model=model, draw=given.get("seed", 0), cache=cache
        )
        given["summary"] = summary
    return Deducer(Knowledge.of(shown, task), executor, model, Prompting(**given), cache=cache)


@dataclass(frozen=True)
class _Trial:
    key: Key
    example: Example
    deducer: Deducer

    def __call__(self) -> Row:
        found = self.deducer(self.example.question)
        counts = {"rules retrieved": len(found.proof) - len(found.invented)}
        counts["rules invented"] = len(found.invented)
        return row_of(self.key, self.deducer.knowledge.task, self.example, found, counts)


def row_of(key: Key, task: Task, example: Example, found: Deduction, counts: dict[str, int]) -> Row:
    by_solver = found.executor in ("solver", "hybrid")
    return Row(
        **dict(zip(("dataset", "id", "model", "scenario"), key, strict=True)),  # type: ignore[arg-type]
        status=found.status,
        choice=found.answer,
        gold=example.answer,
        correct=task.is_right(found.answer, example),
        executed=found.status in (Status.OK, Status.UNPROVED, Status.UNDECIDED)
        if by_solver
        else None,
        question=example.question,
        level=example.level,
        explanation="\n\n".join(filter(None, [found.explain(), found.reasoning])),
        counts=counts,
        diagnostics=found.diagnostics,
        attempts=found.attempts,
        usage=found.usage,
    )
