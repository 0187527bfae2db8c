from pathlib import Path
from typing import Annotated

import typer

from nesy_reason.cli import shared
from nesy_reason.runtime import storage


def score(
    file: Annotated[Path, typer.Argument(help="A file of recorded replies, or an earlier run.")],
    language: Annotated[
        str | None, typer.Option("--language", "-l", help="The replies' language. A run knows it.")
    ] = None,
    out: shared.KeptRun = None,
    solver: shared.SolverName = None,
    reading: shared.Reading = "tolerant",
    checks: shared.Checks = True,
    mend: shared.Mend = True,
    solver_timeout: shared.SolverTimeout = 10.0,
    as_json: shared.Json = False,
) -> None:
    """Score recorded replies again, with no model."""
    from nesy_reason import experiments

    with storage.folder_or_temporary(out) as folder:
        outcome = experiments.score(
            file,
            language,
            out=folder,
            solver=solver,
            reading=reading,
            checks=checks,
            mend=mend,
            solver_timeout=solver_timeout,
        )
        shared.finish_run(outcome, as_json)
