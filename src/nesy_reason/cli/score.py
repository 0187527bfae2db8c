from pathlib import Path
from typing import Annotated, Any

import typer

from nesy_reason.cli import shared
from nesy_reason.cli.options import with_settings
from nesy_reason.cli.sweep import Columns, NoMeans
from nesy_reason.runtime import storage


@with_settings("solver", "reading", "checks", "mend", "solver_timeout", "agreement")
def score(
    file: Annotated[Path, typer.Argument(help="A file of recorded replies, or an earlier run.")],
    language: Annotated[
        str | None, typer.Option("--language", "-l", help="The replies' language. A run knows it.")
    ] = None,
    out: shared.KeptRun = None,
    columns: Columns = None,
    no_means: NoMeans = None,
    *,
    settings: dict[str, Any],
    as_json: shared.Json = False,
) -> None:
    """Score recorded replies again, with no model. Several replies to a problem vote."""
    from nesy_reason import experiments

    named = ",".join(columns or ())
    with storage.folder_or_temporary(out) as folder:
        outcome = experiments.score(
            file, language, out=folder, columns=named, no_means=no_means, **settings
        )
        shared.finish_run(outcome, as_json)
