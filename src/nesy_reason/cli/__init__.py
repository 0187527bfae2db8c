"""The `nesy` command. Each command imports what it needs when it runs, so that help is quick."""

import io
import sys
import warnings
from typing import Annotated

import typer

from nesy_reason.cli import (
    ask,
    convert,
    files,
    generate,
    htt,
    mcp,
    policy_prose,
    report,
    run,
    score,
    solve,
    sweep,
    translate,
    validate,
)
from nesy_reason.cli.shared import EXIT_CODES, FAILED, MISUSED
from nesy_reason.errors import DataError, NesyError, UsageError
from nesy_reason.runtime import terminal
from nesy_reason.runtime.progress import say
from nesy_reason.runtime.version import __version__

app = typer.Typer(
    help="A language model translates; a solver decides. "
    "Every answer is proved, or refused with the cause.",
    epilog=EXIT_CODES,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for command in (
    *(solve.solve, ask.ask, run.run, validate.validate, translate.translate, convert.convert),
    *(sweep.sweep, report.report, score.score, generate.generate, mcp.mcp),
):
    app.command()(command)
app.add_typer(policy_prose.app, name="policy")
app.add_typer(htt.app, name="htt")
files.guard_commands(app)  # last, so that it reaches every command


def _show_version(asked: bool) -> None:
    if asked:
        print(f"nesy {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    say(f"nesy: {message}")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # logic symbols must survive a pipe on Windows
            stream.reconfigure(encoding="utf-8", errors="replace")
    with terminal.filtering(), warnings.catch_warnings():
        warnings.showwarning = _show_warning
        try:
            app(prog_name="nesy")
        except NesyError as problem:
            print(f"nesy: {problem}", file=sys.stderr)
            sys.exit(MISUSED if isinstance(problem, UsageError | DataError) else FAILED)
