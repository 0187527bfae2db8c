from pathlib import Path
from typing import Annotated

import typer

from nesy_reason.cli import shared
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import counting_calls


def solve(
    premises: shared.Premises = None,
    question: shared.Question = None,
    file: shared.TextFile = None,
    asked: shared.QuestionFlag = None,
    option: shared.Options = None,
    language: Annotated[
        list[str] | None,
        typer.Option(
            "--language",
            "-l",
            help="auto (the default), asp, pyke, logic-lm, fol, csp or sat. Several vote.",
        ),
    ] = None,
    model: shared.Model = None,
    api_base: shared.ApiBase = None,
    model_option: shared.ModelOptions = None,
    context_level: shared.ContextLevel = "comment",
    solver: shared.SolverName = None,
    strategy: shared.Strategy = None,
    exemplars: shared.Exemplars = None,
    reading: shared.Reading = "tolerant",
    decoding: shared.Decoding = "source",
    checks: shared.Checks = True,
    mend: shared.Mend = True,
    max_repairs: shared.MaxRepairs = 2,
    samples: Annotated[int, typer.Option(help="How many translations vote.")] = 1,
    fallback: Annotated[
        str | None, typer.Option(help="cot: ask the model itself if no program runs.")
    ] = None,
    solver_timeout: shared.SolverTimeout = 10.0,
    cache: shared.Cache = True,
    show_program: Annotated[
        bool, typer.Option("--show-program", help="Print the program too.")
    ] = False,
    graph: Annotated[
        Path | None, typer.Option(help="Write the proof to this Graphviz file.")
    ] = None,
    as_json: shared.Json = False,
) -> None:
    """Answer a question about a text, with a proof."""
    settings = shared.translator_settings(locals())
    from nesy_reason import api

    with counting_calls():
        result = api.solve(
            *shared.problem_text(premises, question, file, asked),
            options=option,
            language=language or "auto",
            solver=solver,
            samples=samples,
            fallback=fallback,
            solver_timeout=solver_timeout,
            **settings,
        )
    if graph:
        storage.write_text(graph, result.to_dot())
    shared.finish(result, as_json, show_program or result.status in ("invalid", "suspect"))
