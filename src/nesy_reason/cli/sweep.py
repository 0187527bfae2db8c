import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nesy_reason.cli import shared
from nesy_reason.errors import UsageError

if TYPE_CHECKING:
    from nesy_reason.experiments import Item

Columns = Annotated[
    list[str] | None,
    typer.Option(
        metavar="PART=NAME,...",
        help="Columns with unusual names: context, question, options, answer, id, level, reply.",
    ),
]
NoMeans = Annotated[
    str | None,
    typer.Option(help="What a gold of No means, where none is Unknown: false, or does-not-follow."),
]


def sweep(
    data: Annotated[
        list[str] | None,
        typer.Argument(
            help="Files, benchmark names, generated:depth=3, or a .toml file of these settings.",
            show_default=False,
        ),
    ] = None,
    model: Annotated[
        list[str] | None, typer.Option("--model", "-m", help="As for solve; repeat it.")
    ] = None,
    scenario: Annotated[
        list[str] | None,
        typer.Option(
            "--scenario",
            "-s",
            help="default, paper, one of the paper's 11, or NAME:setting=a|b,...; repeat it.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The run's folder. Use it again to resume.")
    ] = None,
    config: Annotated[Path | None, typer.Option(help="A TOML file; flags override it.")] = None,
    api_base: shared.ApiBase = None,
    model_option: shared.ModelOptions = None,
    concurrency: Annotated[int | None, typer.Option(help="Calls at once.  [default: 8]")] = None,
    limit: shared.Limit = None,
    seed: shared.Seed = None,
    data_source: Annotated[
        str | None, typer.Option(help="A folder or an address that holds the benchmarks.")
    ] = None,
    columns: Columns = None,
    no_means: NoMeans = None,
    cache: Annotated[bool | None, typer.Option(help="Keep model replies on disk.")] = None,
    scheduler: shared.Scheduler = None,
    max_cost: shared.MaxCost = None,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Show the first problem, count calls and tokens, and stop."),
    ] = False,
    as_json: shared.Json = False,
) -> None:
    """Run every problem with every model under every scenario."""
    from nesy_reason import experiments
    from nesy_reason.experiments.config import read_config

    if config is None and data and data[0].endswith(".toml"):
        config, data = Path(data[0]), data[1:]
    arguments = read_config(config) if config else {}
    options = {
        **arguments.get("model_options", {}),
        **(shared.model_options(api_base, model_option) or {}),
    }
    given: dict[str, Any] = {
        "data": data or None,
        "models": model or None,
        "scenarios": scenario or None,
        "model_options": options or None,
        "out": out,
        "concurrency": concurrency,
        "limit": limit,
        "seed": seed,
        "data_source": data_source,
        "columns": ",".join(columns or ()) or None,
        "no_means": no_means,
        "cache": cache,
        "scheduler": scheduler,
        "max_cost": max_cost,
    }
    arguments |= {name: value for name, value in given.items() if value is not None}
    if not arguments.get("data"):
        raise UsageError("Give the data: a file, a benchmark's name, or 'generated'.")
    if dry_run:
        idle = ("cache", "concurrency", "scheduler", "max_cost")
        plan = experiments.estimate(**{k: v for k, v in arguments.items() if k not in idle})
        cost = "no known price" if plan.cost is None else f"about ${plan.cost:.2f}"
        if as_json:
            shared.print_json(asdict(plan))
        else:
            for name, item in plan.first_problems.items():
                print(f"The first problem of {name}:\n{_as_understood(item)}\n")
            print(
                f"{plan.rows:,} rows to do: {plan.calls:,} calls before any repair, about "
                f"{plan.prompt_tokens:,} tokens in and {plan.completion_tokens:,} out, {cost}."
            )
    elif "out" not in arguments:
        raise UsageError("Give a folder for the run, with --out.")
    else:
        shared.finish_run(experiments.sweep(**arguments, progress=True), as_json)


def _as_understood(item: "Item") -> str:
    right_option = (option for option in item.options if option.startswith(f"{item.answer})"))
    parts = {
        "id": item.id,
        "context": item.context,
        "question": item.question or "(the last sentence of the context)",
        "options": "\n".join(item.options) or "(none: the answer is a value)",
        "answer": next(right_option, item.answer),
        "level": item.level,
    }
    margin = " " * len("  question  ")
    return "\n".join(
        f"  {part:10}{textwrap.indent(text, margin).lstrip()}"
        for part, text in parts.items()
        if text
    )
