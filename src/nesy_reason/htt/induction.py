"""Learn rules: have the model work examples, and credit the rules that it states."""

import itertools
import random
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Status
from nesy_reason.errors import ModelError, UsageError, require_count
from nesy_reason.experiments import runner, store
from nesy_reason.experiments.data import Place, sample
from nesy_reason.experiments.fingerprints import fingerprints
from nesy_reason.experiments.rows import Key, Row
from nesy_reason.htt import reasoning
from nesy_reason.htt.evaluation import Examples, deducer_for, examples_of, row_of
from nesy_reason.htt.library import RuleLibrary
from nesy_reason.htt.prompts import Prompting, Prompts
from nesy_reason.htt.results import Deduction
from nesy_reason.htt.tasks import Example, Task, get_task
from nesy_reason.models import Model, ModelChoice, get_model
from nesy_reason.models.redaction import without_secrets
from nesy_reason.models.transcript import Transcript, TruncatedError
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import progress_bar

GRID = tuple(itertools.product((2, 3), (0.3, 0.5, 0.7)))
"""The paper's values of k and p."""
_MOST_HELD_OUT = 100


def learn_rules(
    task: Task | str,
    examples: Examples = None,
    *,
    model: ModelChoice = None,
    model_options: Mapping[str, Any] | None = None,
    draws: int = 2000,
    shots: int | None = None,
    min_count: int | None = None,
    min_confidence: float | None = None,
    validation: Examples = None,
    validate_with: str | None = None,
    out: Place | None = None,
    seed: int = 0,
    cache: bool = True,
    concurrency: int = 8,
    scheduler: str | None = None,
    max_cost: float | None = None,
    progress: bool | None = None,
) -> RuleLibrary:
    """Learn a library from (question, answer) pairs, a file or a folder; `None` generates them.

    Args:
        draws: How many replies to learn from, at temperature 1. Examples are used again, each
            time as a new draw, if there are fewer.
        min_count, min_confidence: The thresholds. Those not given are searched on `validation`.
        validation: By default, a tenth of the examples, up to 100, is held out.
        validate_with: The method that the search scores: `solver` where it can, else `cot`.
        out: A folder that keeps the replies, so that the same call resumes. Without it, the
            reply cache serves those that were already made.
        seed: Another seed gives another order, and new draws.
    """
    task, chosen = get_task(task), get_model(model, model_options)
    require_count("draws", draws, 1)
    grid = sorted(
        {
            (k if min_count is None else min_count, p if min_confidence is None else min_confidence)
            for k, p in GRID
        }
    )
    RuleLibrary(min_count=grid[0][0], min_confidence=grid[0][1])
    method = validate_with or ("solver" if task.has_solver else "cot")
    deducer_for(method.partition(":")[0], None, task, chosen, cache)
    training = sample(examples_of(task, examples, "train"), None, seed)
    held_out = [] if validation is None else examples_of(task, validation, "test")
    if grid[1:] and not held_out:
        size = min(len(training) // 10, _MOST_HELD_OUT)
        held_out, training = training[:size] or training, training[size:]
    plan = _plan(task, training, chosen, model_options, draws, shots, seed, cache)
    with storage.folder_or_temporary(out) as folder:
        outcome = runner.run(
            plan,
            folder,
            concurrency=concurrency,
            scheduler=scheduler,
            max_cost=max_cost,
            progress=progress,
        )
        if outcome.stopped:
            done = f"{outcome.rows:,} of {draws:,} draws are done. Run it again to go on."
            raise (ModelError if outcome.failed else UsageError)(f"{outcome.stopped} {done}")
        library = count_rules(store.read_rows(folder), task)
    if not library:
        message = f"No reply stated a rule that reads {task.rule_pattern!r}, so none was learned."
        warnings.warn(message, stacklevel=2)
    candidates = [library.filter(min_count=k, min_confidence=p) for k, p in grid]
    return _best(candidates, held_out, task, method, chosen, cache, progress)


def count_rules(rows: Iterable[Row], task: Task) -> RuleLibrary:
    """Every occurrence counts, and scores if its reply ended in the right answer."""
    stated: Counter[str] = Counter()
    scores: Counter[str] = Counter()
    for row in rows:
        stated.update(row.rules)
        scores.update(row.rules if row.correct else ())
    return RuleLibrary({rule: (n, scores[rule]) for rule, n in stated.items()}, task=task.name)


def _best(
    candidates: list[RuleLibrary],
    held_out: Sequence[Example],
    task: Task,
    method: str,
    model: Model,
    cache: bool,
    progress: bool | None,
) -> RuleLibrary:
    """Most right answers, then fewest wrong, then the more confident rules, then more of them."""
    if len(candidates) == 1:
        return candidates[0]
    with progress_bar("Searching k and p", len(candidates) * len(held_out), show=progress) as bar:

        def merit(library: RuleLibrary) -> tuple[float, ...]:
            deducer, right, answered = deducer_for(method, library, task, model, cache), 0, 0
            for example in held_out:
                answer = deducer(example.question).answer
                right += task.is_right(answer, example)
                answered += answer is not None
                bar.update()
            return right, -answered, library.min_confidence, len(library)

        return max(candidates, key=merit)


def _plan(
    task: Task,
    training: Sequence[Example],
    model: Model,
    options: Mapping[str, Any] | None,
    draws: int,
    shots: int | None,
    seed: int,
    cache: bool,
) -> runner.Plan:
    prompts = Prompts(task, (), Prompting(shots=shots))
    asked = [task.ask(example.question) for example in training]
    first_draw = random.Random(seed).randrange(2**30) if seed else 0

    def tasks() -> Iterator[_Draw]:
        times: Counter[str] = Counter()  # by prompt: two examples may ask the same
        for number in range(draws):
            place = number % len(training)
            key = task.name, str(number + 1), model.name, "induction"
            yield _Draw(
                key, training[place], first_draw + times[asked[place]], prompts, model, cache
            )
            times[asked[place]] += 1

    settings = {
        "task": task.name,
        "data": storage.digest(training),
        "prompt": storage.digest([prompts.reasoning(training[0].question), task.rule_pattern]),
        "models": [model.name],
        "callables": fingerprints({model.name: model}),
        "model_options": without_secrets(options or {}),
        "draws": draws,
        "seed": seed,
    }
    return runner.Plan(settings, draws, tasks, [model])


@dataclass(frozen=True)
class _Draw:
    key: Key
    example: Example
    draw: int
    prompts: Prompts
    model: Model
    cache: bool

    def __call__(self) -> Row:
        task, transcript = self.prompts.task, Transcript(self.model, self.cache)
        messages, status = self.prompts.reasoning(self.example.question), Status.UNPROVED
        try:
            reply = reasoning.ask(
                transcript, "induce", messages, len(messages) - 1, temperature=1.0, draw=self.draw
            )
        except TruncatedError:  # it has no answer, so nothing can be said for or against its rules
            reply, status = "", Status.TRUNCATED
        found = Deduction(
            status=status,
            answer=task.answer_in(reply, self.example.question),
            executor="cot",
            reasoning=reply,
            attempts=tuple(transcript.attempts),
            usage=transcript.usage,
        )
        rules = tuple(task.spell(*rule) for rule in task.rules_in(reply))
        row = row_of(self.key, task, self.example, found, {"rules stated": len(rules)})
        return row.model_copy(update={"rules": rules})
