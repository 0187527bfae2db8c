from typing import Any

from nesy_reason.cli import shared
from nesy_reason.cli.options import with_settings


@with_settings("solver", "solver_timeout", "reading")
def run(
    file: shared.ProgramFile = "-",
    language: shared.ProgramLanguage = None,
    *,
    settings: dict[str, Any],
    as_json: shared.Json = False,
    verbose: shared.Verbose = False,
) -> None:
    """Decide a program, with no model."""
    from nesy_reason.api import run_program

    text, language = shared.read_program(file, language)
    shared.finish(run_program(text, language, **settings), as_json, verbose=verbose)
