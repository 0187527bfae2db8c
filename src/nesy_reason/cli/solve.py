from pathlib import Path
from typing import Annotated, Any

import typer

from nesy_reason.cli import shared
from nesy_reason.cli.options import with_settings
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import counting_calls


@with_settings()
def solve(
    premises: shared.Premises = None,
    question: shared.Question = None,
    file: shared.TextFile = None,
    asked: shared.QuestionFlag = None,
    option: shared.Options = None,
    *,
    settings: dict[str, Any],
    show_program: Annotated[
        bool, typer.Option("--show-program", help="Print the program too.")
    ] = False,
    graph: Annotated[
        Path | None, typer.Option(help="Write the proof to this Graphviz file.")
    ] = None,
    as_json: shared.Json = False,
    verbose: shared.Verbose = False,
) -> None:
    """Answer a question about a text, with a proof."""
    from nesy_reason import api

    with counting_calls():
        result = api.solve(
            *shared.problem_text(premises, question, file, asked),
            options=option,
            **settings,
        )
    if graph:
        storage.write_text(graph, result.to_dot())
    shared.finish(result, as_json, show_program or result.status in ("invalid", "suspect"), verbose)
