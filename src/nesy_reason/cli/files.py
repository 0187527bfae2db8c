"""What every command does alike with files: `--encoding`, and outputs that spare the inputs.

`guard_commands` gives both to each command. A command's part is to read with `read_input` or
`storage.read_text`, and to give an option that writes one of the names in `OUTPUT_OPTIONS`.
"""

import contextlib
import functools
import inspect
import io
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from nesy_reason.errors import UsageError
from nesy_reason.runtime import overwriting, storage

Command = Callable[..., None]

OUTPUT_OPTIONS = ("out", "graph", "plot", "run")
_READ_NO_TEXT = ("generate", "mcp", "report")
_Encoding = Annotated[
    str | None,
    typer.Option(
        help="The encoding of input that is not Unicode, such as cp1251. By default, cp1252."
    ),
]


def guard_commands(app: typer.Typer) -> None:
    for entry in app.registered_commands:
        if entry.callback:
            entry.callback = _guarded(entry.callback)
    for group in app.registered_groups:
        if group.typer_instance:
            guard_commands(group.typer_instance)


def _guarded(command: Command) -> Command:
    @functools.wraps(command)
    def call(encoding: str | None = None, **given: Any) -> None:
        with overwriting.guarding(), storage.assuming_encoding(encoding):
            for name in OUTPUT_OPTIONS:
                if given.get(name):
                    overwriting.declare_output(Path(given[name]), f"--{name}")
            command(**given)

    parameters = list(inspect.signature(command).parameters.values())
    if command.__name__ not in _READ_NO_TEXT:
        parameters.append(keyword_option("encoding", _Encoding))
    return with_parameters(call, parameters)


def keyword_option(name: str, annotation: Any, default: Any = None) -> inspect.Parameter:
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation
    )


def with_parameters(command: Command, parameters: list[inspect.Parameter]) -> Command:
    """Typer makes a command's options from its signature."""
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def read_input(source: str | Path) -> str:
    """The text of a file or, for `-`, of stdin."""
    if str(source) != "-":
        return storage.read_text(source)
    if sys.stdin.isatty():
        raise UsageError("There is no input. Give it as an argument or a file, or pipe it in.")
    with contextlib.suppress(io.UnsupportedOperation):
        overwriting.note_input(sys.stdin.fileno())
    return storage.decode(sys.stdin.buffer.read(), "The input")


def piped_lines() -> Iterator[str]:
    """The lines of stdin. From a pipe each comes at once, as its sender may await the answer."""
    if sys.stdin.seekable():
        yield from read_input("-").splitlines()
        return
    for line in sys.stdin.buffer:
        yield from storage.decode(line, "The input").splitlines()


def is_saved(text: str) -> bool:
    """Whether this is a saved theory or policy, and not the text or program for one."""
    return any(line.startswith("format_version:") for line in text.splitlines())


def is_saved_back(target: Path, opened: Path) -> bool:
    """The one input that an output may replace: a saved theory or policy, by itself."""
    is_same = target.exists() and opened.exists() and target.samefile(opened)
    return is_same and is_saved(storage.read_text(opened))
