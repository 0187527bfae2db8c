from pathlib import Path
from typing import Annotated, Any

import typer

from nesy_reason.cli import shared
from nesy_reason.cli.options import with_settings
from nesy_reason.runtime import storage


@with_settings("solver", "reading", "checks", "mend", "solver_timeout")
def score(
    file: Annotated[Path, typer.Argument(help="A file of recorded replies, or an earlier run.")],
    language: Annotated[
        str | None, typer.Option("--language", "-l", help="The replies' language. A run knows it.")
    ] = None,
    out: shared.KeptRun = None,
    *,
    settings: dict[str, Any],
    as_json: shared.Json = False,
) -> None:
    """Score recorded replies again, with no model."""
    from nesy_reason import experiments

    with storage.folder_or_temporary(out) as folder:
        outcome = experiments.score(file, language, out=folder, **settings)
        shared.finish_run(outcome, as_json)
