"""Options, input and output that several commands share."""

import contextlib
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nesy_reason.cli.files import read_input
from nesy_reason.errors import UsageError
from nesy_reason.runtime.terminal import printable_json
from nesy_reason.settings import SPECS

if TYPE_CHECKING:
    from nesy_reason.core.result import Result
    from nesy_reason.experiments import Outcome, Report

REFUSED, MISUSED, FAILED = 1, 2, 3
EXIT_CODES = (
    "Exit codes: 0 answered (True, False, Unknown or an option); 1 no answer, and the output says "
    "why; 2 a bad argument or file; 3 the model could not be used; 130 interrupted."
)
_SUFFIXES = {".lp": "asp", ".asp": "asp", ".krb": "pyke"}

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Verbose = Annotated[
    bool, typer.Option("--verbose", "-v", help="Show the notes that changed nothing, too.")
]
Premises = Annotated[
    str | None,
    typer.Argument(help="The text, a file that holds it, or - for stdin.", show_default=False),
]
Question = Annotated[
    str | None,
    typer.Argument(
        help="The statement to decide, unless the text ends with it.", show_default=False
    ),
]
TextFile = Annotated[
    Path | None, typer.Option("--file", "-f", help="Read the text from this file.")
]
QuestionFlag = Annotated[
    str | None, typer.Option("--question", "-q", help="The statement to decide.")
]
Options = Annotated[
    list[str] | None, typer.Option("--option", "-o", help="An option to choose from; repeat it.")
]
ProgramFile = Annotated[
    str, typer.Argument(metavar="[FILE]", help="The program's file, or - for stdin.")
]
ProgramLanguage = Annotated[
    str | None,
    typer.Option(
        "--language",
        "-l",
        help="asp, pyke, logic-lm, fol, csp, sat or a plug-in's. By default, told from the file.",
    ),
]
Model = Annotated[
    str | None,
    typer.Option(
        "--model",
        "-m",
        help=SPECS["model"].help,
    ),
]
ApiBase = Annotated[str | None, typer.Option(help="The address of the model's server.")]
ModelOptions = Annotated[
    list[str] | None,
    typer.Option("--model-option", metavar="NAME=VALUE", help="Passed on to the model; repeat it."),
]
Cache = Annotated[bool, typer.Option(help=SPECS["cache"].help)]
Limit = Annotated[int | None, typer.Option(help="How many problems of each data set.")]
Seed = Annotated[int | None, typer.Option(help="Make --limit a random sample.")]
Scheduler = Annotated[str | None, typer.Option(help="The address of a Dask scheduler.")]
MaxCost = Annotated[float | None, typer.Option(help="Stop before this many dollars are spent.")]
KeptRun = Annotated[Path | None, typer.Option(help="Keep the rows in this folder, for report.")]


def problem_text(
    premises: str | None, question: str | None, file: Path | None, asked: str | None
) -> tuple[str, str | None]:
    questions = [q for q in (premises if file else None, question, asked) if q is not None]
    if questions[1:]:
        raise UsageError("Give the text once and the question once. Put quotes around each.")
    source = str(file) if file else premises or "-"
    is_file = bool(file) or source == "-"
    with contextlib.suppress(OSError, ValueError):  # a long text is no valid path
        is_path_like = " " not in source and ("/" in source or Path(source).suffix[1:].isalpha())
        is_file = is_file or is_path_like or Path(source).is_file()
    return read_input(source) if is_file else source, next(iter(questions), None)


def language_of(file: str | Path) -> str | None:
    """The language that a file's suffix names."""
    from nesy_reason.languages import LANGUAGES

    suffix = Path(file).suffix.lower()
    return _SUFFIXES.get(suffix) or (suffix[1:] if suffix[1:] in LANGUAGES.names() else None)


def read_program(file: str, language: str | None) -> tuple[str, str]:
    from nesy_reason.languages import LANGUAGES
    from nesy_reason.languages.recognition import recognise

    text, language = read_input(file), language or language_of(file)
    if language is None and (reading := recognise(text)):
        language = reading.language.name
    if language is None:
        raise UsageError(
            f"Say which language this is, with --language: {', '.join(LANGUAGES.names())}."
        )
    return text, language


def named_values(pairs: list[str] | None) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for pair in pairs or []:
        name, equals, values[name] = pair.partition("=")
        if not equals:
            raise UsageError("An option is written NAME=VALUE.")
        with contextlib.suppress(ValueError):
            values[name] = json.loads(values[name])
    return values


def model_options(api_base: str | None, pairs: list[str] | None) -> dict[str, Any] | None:
    return named_values(pairs) | ({"api_base": api_base} if api_base else {}) or None


def print_json(value: object, indent: int | None = 2) -> None:
    print_json_text(json.dumps(value, indent=indent, ensure_ascii=False))


def print_json_text(document: str) -> None:
    """Control characters are escaped here, so that the terminal's filter takes nothing out."""
    print(printable_json(document), flush=True)


def print_report(report: "Report", format: str) -> None:
    if format == "json":
        print_json_text(report.render(format).rstrip())
    else:
        print(report.render(format), end="")


def finish_run(outcome: "Outcome", as_json: bool) -> None:
    from nesy_reason.experiments import report

    if outcome.rows:
        print_report(report(outcome), "json" if as_json else "text")
    if outcome.stopped:
        done = f"{outcome.rows:,} of {outcome.planned:,} rows are done"
        print(f"nesy: {outcome.stopped}\n{done}. Run it again to go on.", file=sys.stderr)
        raise typer.Exit(FAILED if outcome.failed else REFUSED)


def finish(
    result: "Result", as_json: bool, show_program: bool = False, verbose: bool = False
) -> None:
    if as_json:
        print_json_text(result.model_dump_json(indent=2))
    else:
        print(result.explain(verbose=verbose))
        if show_program and result.program:
            lines = enumerate(result.program.rstrip().split("\n"), 1)
            print(f"\nProgram ({result.language}):")
            print("\n".join(f"{number:4}  {line}" for number, line in lines))
    raise typer.Exit(0 if result.status == "ok" else REFUSED)
