"""`nesy policy`: decide cases on a policy, audit it and test it."""

import contextlib
import functools
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer

from nesy_reason.cli import files, shared
from nesy_reason.cli.options import with_settings
from nesy_reason.errors import DataError, UsageError, require_choice
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import say

if TYPE_CHECKING:
    from nesy_reason.theory.policy import Policy

app = typer.Typer(help="Decide cases on a policy, audit it and test it.", no_args_is_help=True)

PolicyFile = Annotated[
    Path, typer.Argument(metavar="POLICY", help="A saved policy, or a .typed program.")
]
_FORMATS = ("csv", "jsonl", "full", "text")
_SUFFIXES = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".txt": "text"}


def open_policy(path: Path, **settings: Any) -> "Policy":
    """Raises `DataError` if its program cannot be read."""
    from nesy_reason.theory.policy import Policy

    policy = Policy.load(path, **settings)
    if errors := [str(found) for found in policy.diagnostics if found.severity == "error"]:
        raise DataError("\n".join([f"The program in {path} is not valid typed.", *errors]))
    return policy


def _lines(source: str) -> Iterator[str]:
    if source.lstrip().startswith("{"):
        return iter(source.splitlines())
    if source == "-" and sys.stdin.isatty():
        raise UsageError("There are no cases. Give a file or a JSON record, or pipe them in.")
    return files.piped_lines() if source == "-" else storage.read_lines(source)


def _name(source: str) -> str:
    return "The input" if source == "-" or source.lstrip().startswith("{") else source


def _output(out: Path | None) -> contextlib.AbstractContextManager[TextIO]:
    return storage.writing(out) if out else contextlib.nullcontext(sys.stdout)


@app.command()
@with_settings("solver", "solver_timeout")
def decide(
    policy: PolicyFile,
    cases: Annotated[
        str, typer.Argument(help="A CSV, JSON lines or JSON file, one JSON record, or - for stdin.")
    ] = "-",
    query: Annotated[
        str | None,
        typer.Option("--query", "-q", help='Code, such as "find total". Else each row\'s `query`.'),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write the results to this file.")] = None,
    format: Annotated[
        str | None,
        typer.Option(help="csv, jsonl, full (JSON with proofs) or text. By default, as the input."),
    ] = None,
    as_json: shared.Json = False,
    keep: Annotated[
        list[str] | None,
        typer.Option(help="A column that is no input, to carry through; repeat it."),
    ] = None,
    dates: Annotated[str | None, typer.Option(help="dmy or mdy, for 01/02/2026.")] = None,
    decimal: Annotated[str | None, typer.Option(help="The decimal mark, . or , for 1,234.")] = None,
    *,
    settings: dict[str, Any],
) -> None:
    """Decide each case, with no model. A bad row is reported in its place, and the rest go on."""
    from nesy_reason.theory.policy import batch as batches
    from nesy_reason.theory.policy.cells import Conventions

    format = format or ("jsonl" if as_json else _SUFFIXES.get(out.suffix.lower()) if out else None)
    require_choice("format", format or "csv", _FORMATS)
    conventions = Conventions(decimal, dates)
    batch = batches.Batch(open_policy(policy, **settings), query, conventions, keep or ())
    is_awaited = cases == "-" and not sys.stdin.seekable()  # its sender may wait for each answer
    rows = batch.open(_lines(cases), _name(cases), may_read_ahead=not is_awaited)
    statuses = Counter[str]()
    if others := [column for column in batch.carried if column not in ("id", "query", *batch.keep)]:
        say(
            f"nesy: These columns are no inputs, and are only carried through: {', '.join(others)}."
        )
    writers: dict[str, Callable[..., batches.Writer]] = {
        "csv": batches.csv_writer,
        "jsonl": batches.json_writer,
        "full": functools.partial(batches.json_writer, is_full=True),
        "text": batches.text_writer,
    }
    with _output(out) as stream:
        write = writers[format or ("csv" if batch.is_table else "jsonl")](stream, batch)
        for decided in rows:
            write(decided)
            statuses[decided.result.status] += 1
    if not statuses:
        say(f"nesy: {_name(cases)} has no cases.")
    if refused := statuses.total() - statuses["ok"]:
        say(f"nesy: {refused:,} of {statuses.total():,} cases got no answer. Each row says why.")
        raise typer.Exit(shared.REFUSED)


@app.command()
@with_settings("solver")
def audit(
    policy: PolicyFile,
    timeout: Annotated[float, typer.Option(help="Seconds for the whole audit.")] = 60.0,
    as_json: shared.Json = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Find clashes, gaps and dead rules, each with a case. Exit 1 for a clash or other error."""
    found = open_policy(policy, **settings).audit(timeout=timeout)
    if as_json:
        shared.print_json([finding.model_dump(mode="json") for finding in found])
    else:
        print("\n".join(map(str, found)) or "No clash, gap or dead rule was found.")
    raise typer.Exit(shared.REFUSED if any(each.severity == "error" for each in found) else 0)


@app.command()
def schema(policy: PolicyFile) -> None:
    """Print the JSON Schema of a record."""
    shared.print_json(open_policy(policy).schema())


@app.command()
@with_settings("solver", "solver_timeout")
def test(
    policy: PolicyFile,
    cases: Annotated[
        str | None, typer.Argument(help="JSON lines of test cases, in place of the policy's own.")
    ] = None,
    as_json: shared.Json = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Run a policy's test cases. Exit 1 if one fails."""
    outcomes = open_policy(policy, **settings).test(_test_cases(cases) if cases else None)
    if not outcomes:
        raise UsageError(f"{policy} has no test cases. Add some under `cases:`, or give a file.")
    named = [(each.case.id or f"case {number}", each) for number, each in enumerate(outcomes, 1)]
    passed = sum(each.passed for each in outcomes)
    if as_json:
        shared.print_json([{"id": k, "passed": v.passed, "failure": v.failure} for k, v in named])
    else:
        failures = [f"{name}: {each.failure}" for name, each in named if not each.passed]
        print("\n".join([*failures, f"{passed:,} of {len(outcomes):,} cases pass."]))
    raise typer.Exit(0 if passed == len(outcomes) else shared.REFUSED)


def _test_cases(source: str) -> Iterator[dict[str, Any]]:
    from nesy_reason.theory.policy.sheets import read_sheet

    sheet = read_sheet(_lines(source), _name(source), is_wanted=bool)
    if sheet.delimiter:
        raise DataError(f"{source} is not JSON lines, each with a record, a query and its result.")
    for row in sheet.rows:
        if row.fault:
            raise DataError(f"{source}, line {row.line}: {row.fault}")
        yield row.values
