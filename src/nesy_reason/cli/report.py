from pathlib import Path
from typing import Annotated

import typer

from nesy_reason.cli import shared
from nesy_reason.runtime.progress import say


def report(
    runs: Annotated[list[Path], typer.Argument(help="The folders of runs.")],
    format: Annotated[
        str | None,
        typer.Option(help="text, markdown, csv, latex or html. By default, told from --out."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="The file to write, such as report.html.")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(help="The scenario to test the others against; else the first.")
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Accuracy, intervals, paired tests, statuses and cost of runs."""
    from nesy_reason import experiments

    made, format = experiments.report(*runs, baseline=baseline), "json" if as_json else format
    if out:
        made.save(out, format)
        say(f"Wrote {out}")
    else:
        shared.print_report(made, format or "text")
