"""`nesy htt`: learn, show and apply rule libraries."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nesy_reason.cli import shared
from nesy_reason.errors import UsageError
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import say

if TYPE_CHECKING:
    from nesy_reason.htt import RuleLibrary

app = typer.Typer(help="Learn a rule library from examples, and apply it.", no_args_is_help=True)

_TASKS = "base-2 to base-36, kinship, kinship-fol or kinship-text."
TaskName = Annotated[str | None, typer.Option(help=f"{_TASKS} By default, the library's.")]
Data = Annotated[Path | None, typer.Option(help="A file or folder of examples; else generated.")]
MinCount = Annotated[int | None, typer.Option("--min-count", "-k", help="Times a rule was stated.")]
MinConfidence = Annotated[
    float | None, typer.Option("--min-confidence", "-p", help="Its share of right answers.")
]
Concurrency = Annotated[int, typer.Option(help="Calls at once.")]


@app.command()
def learn(
    task: Annotated[str, typer.Argument(help=_TASKS)],
    out: Annotated[Path, typer.Option(help="The library's file, such as rules.yaml.")],
    data: Data = None,
    draws: Annotated[int, typer.Option(help="How many replies to learn from.")] = 2000,
    model: shared.Model = None,
    api_base: shared.ApiBase = None,
    model_option: shared.ModelOptions = None,
    shots: Annotated[int | None, typer.Option(help="How many exemplars; else all.")] = None,
    min_count: MinCount = None,
    min_confidence: MinConfidence = None,
    validate_with: Annotated[
        str | None, typer.Option(help="The executor that scores k and p, if they are not given.")
    ] = None,
    run: Annotated[
        Path | None, typer.Option(help="The folder for the replies; else OUT with .run added.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Write the learning curve as HTML.")] = None,
    seed: Annotated[int, typer.Option(help="Another seed gives new draws.")] = 0,
    cache: shared.Cache = True,
    concurrency: Concurrency = 8,
    scheduler: shared.Scheduler = None,
    max_cost: shared.MaxCost = None,
    as_json: shared.Json = False,
) -> None:
    """Learn rules from examples. The same command resumes."""
    from nesy_reason import htt

    run = run or out.with_name(f"{out.name}.run")
    asking: dict[str, Any] = {"model": model}
    asking["model_options"] = shared.model_options(api_base, model_option)
    library = htt.learn_rules(
        task,
        data,
        draws=draws,
        shots=shots,
        min_count=min_count,
        min_confidence=min_confidence,
        validate_with=validate_with,
        out=run,
        seed=seed,
        cache=cache,
        concurrency=concurrency,
        scheduler=scheduler,
        max_cost=max_cost,
        progress=True,
        **asking,
    )
    library.save(out)
    say(f"Wrote {out}")
    if plot:
        tests = data if data and data.is_dir() else None  # a single file was all trained on
        k, p = library.min_count, library.min_confidence
        htt.learning_curve(run, tests, min_count=k, min_confidence=p, **asking).save(plot)
        say(f"Wrote {plot}")
    _describe(library, task, as_json, with_rules=False)


@app.command()
def show(
    libraries: Annotated[list[Path], typer.Argument(help="A library's file. Several are merged.")],
    task: TaskName = None,
    min_count: MinCount = None,
    min_confidence: MinConfidence = None,
    out: Annotated[Path | None, typer.Option(help="Save it, with these thresholds.")] = None,
    as_json: shared.Json = False,
) -> None:
    """List a library's rules and conflicts; for arithmetic, its precision and recall."""
    from nesy_reason.htt import RuleLibrary

    first, *others = map(RuleLibrary.load, libraries)
    library = first.merge(*others, RuleLibrary(task=task if first.task is None else None))
    library = library.filter(min_count=min_count, min_confidence=min_confidence)
    _describe(library, task, as_json, with_rules=True)
    if out:
        library.save(out)


@app.command()
def apply(
    library: Annotated[Path, typer.Argument(help="The library's file.")],
    question: Annotated[
        str | None, typer.Argument(help="One question. Without it, test examples are scored.")
    ] = None,
    task: TaskName = None,
    executor: Annotated[
        list[str] | None,
        typer.Option(
            "--executor",
            "-e",
            help="solver (the default), hybrid, cot or ltm, with any settings: "
            "cot:library=false,shots=0. Repeat it to compare.",
        ),
    ] = None,
    data: Data = None,
    min_count: MinCount = None,
    min_confidence: MinConfidence = None,
    model: shared.Model = None,
    api_base: shared.ApiBase = None,
    model_option: shared.ModelOptions = None,
    out: shared.KeptRun = None,
    limit: shared.Limit = None,
    seed: shared.Seed = None,
    cache: shared.Cache = True,
    concurrency: Concurrency = 8,
    scheduler: shared.Scheduler = None,
    max_cost: shared.MaxCost = None,
    as_json: shared.Json = False,
) -> None:
    """Answer one question with a library, or score it on test examples."""
    from nesy_reason import htt
    from nesy_reason.htt.deduction import task_for
    from nesy_reason.htt.evaluation import deducer_for
    from nesy_reason.models import get_model

    rules = htt.RuleLibrary.load(library).filter(min_count=min_count, min_confidence=min_confidence)
    if not (task or rules.task):
        raise UsageError(f"Say which task this is, with --task: {_TASKS}")
    methods, options = executor or ["solver"], shared.model_options(api_base, model_option)
    if question is not None:
        if methods[1:] or data or out:
            raise UsageError("One question takes one executor, and no --data or --out.")
        chosen = get_model(model, options)
        found = deducer_for(methods[0], rules, task_for(rules, task), chosen, cache)(question)
        if as_json:
            shared.print_json_text(found.model_dump_json(indent=2))
        else:
            print(found.explain())
        raise typer.Exit(shared.REFUSED if found.answer is None else 0)
    with storage.folder_or_temporary(out) as folder:
        outcome = htt.evaluate(
            rules,
            data,
            out=folder,
            task=task,
            methods=methods,
            model=model,
            model_options=options,
            limit=limit,
            seed=seed,
            cache=cache,
            concurrency=concurrency,
            scheduler=scheduler,
            max_cost=max_cost,
        )
        shared.finish_run(outcome, as_json)


def _describe(library: "RuleLibrary", task: str | None, as_json: bool, with_rules: bool) -> None:
    from nesy_reason.experiments.formats import Table, as_text

    task = task or library.task
    is_arithmetic = task is not None and task.startswith("base-")
    quality = library.precision_and_recall(task) if is_arithmetic else None
    conflicts = [[rule.text for rule in group] for group in library.conflicts()]
    if as_json:
        figures = dict(zip(("precision", "recall"), quality or (None, None), strict=True))
        thresholds = {"min_count": library.min_count, "min_confidence": library.min_confidence}
        rules = [{**vars(rule), "confidence": rule.confidence} for rule in library]
        shared.print_json(
            {"task": task, **thresholds, **figures, "rules": rules, "conflicts": conflicts}
        )
        return
    if with_rules:
        rows = [(rule.text, rule.count, f"{rule.confidence:.2f}") for rule in library]
        print(as_text(Table("", ("Rule", "Count", "Confidence"), rows)))
    if with_rules and conflicts:
        pairs = [(winner, " ".join(others)) for winner, *others in conflicts]
        print(as_text(Table("Conflicts", ("Wins", "Over"), pairs, labels=2)))
    print(
        f"{len(library)} of {len(library.counts)} rules have count >= {library.min_count} and "
        f"confidence >= {library.min_confidence:g}. Conflicts: {len(conflicts)}."
    )
    if quality:
        print(f"Precision {quality[0]:.1%}, recall {quality[1]:.1%}, against all true rules.")
