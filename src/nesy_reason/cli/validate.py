from typing import Any

import typer

from nesy_reason.cli import shared
from nesy_reason.cli.options import with_settings


@with_settings("reading")
def validate(
    file: shared.ProgramFile = "-",
    language: shared.ProgramLanguage = None,
    *,
    settings: dict[str, Any],
    as_json: shared.Json = False,
) -> None:
    """Say what is wrong with a program, without running it."""
    from nesy_reason import api

    text, language = shared.read_program(file, language)
    found = api.validate(text, language, **settings)
    is_valid = all(diagnostic.severity != "error" for diagnostic in found)
    if as_json:
        shared.print_json([diagnostic.model_dump() for diagnostic in found])
    else:
        print(*found, f"{'Valid' if is_valid else 'Not valid'} {language}.", sep="\n")
    raise typer.Exit(0 if is_valid else shared.REFUSED)
