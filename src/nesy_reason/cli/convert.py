import sys
from pathlib import Path
from typing import Annotated

import typer

from nesy_reason.cli import shared
from nesy_reason.errors import ConversionError, require_choice
from nesy_reason.runtime import overwriting, storage
from nesy_reason.runtime.progress import say


def convert(
    to: Annotated[
        str,
        typer.Option(
            "--to",
            "-t",
            help="A language, or a solver's own format: lp, krb (with its kfb) or smt2.",
        ),
    ],
    file: shared.ProgramFile = "-",
    language: Annotated[
        str | None,
        typer.Option(
            "--language",
            "--from",
            "-l",
            help="The program's language. By default, told from the file.",
        ),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The file to write; for krb, a folder.")] = None,
    as_json: shared.Json = False,
) -> None:
    """Rewrite a program in another language, or as a solver's own files."""
    from nesy_reason import api
    from nesy_reason.languages import LANGUAGES

    require_choice("target", to, [*LANGUAGES.names(), *api.EXPORT_FORMATS])
    text, language = shared.read_program(file, language)
    try:
        files = (
            api.export(text, language, to)
            if to in api.EXPORT_FORMATS
            else {f"program.{to}": api.convert(text, language, to)}
        )
    except ConversionError as refusal:
        print(f"nesy: {refusal}", file=sys.stderr)
        raise typer.Exit(shared.REFUSED) from None
    if out:
        _write(files, out)
    if as_json:
        shared.print_json(files)
    elif not out:
        for name, content in files.items():
            print(f"# ---- {name}\n{content}" if len(files) > 1 else content, end="")


def _write(files: dict[str, str], out: Path) -> None:
    is_folder = len(files) > 1 or out.is_dir()
    contents = {out / name if is_folder else out: content for name, content in files.items()}
    for path in contents:
        overwriting.declare_output(path, "--out")
    for path, content in contents.items():
        storage.write_text(path, content)
        say(f"Wrote {path}")
