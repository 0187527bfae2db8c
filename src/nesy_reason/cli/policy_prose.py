"""`nesy policy`, where prose comes in: build from a document, review, ask and verify."""

import contextlib
import functools
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nesy_reason.cli import files, shared
from nesy_reason.cli.options import with_settings
from nesy_reason.cli.policy import PolicyFile, app, open_policy
from nesy_reason.errors import DataError, UsageError
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import counting_calls, say

if TYPE_CHECKING:
    from nesy_reason.theory.policy import Policy, Response

__all__ = ["app"]

_MODEL = ("model", "model_options", "cache", "checks", "max_repairs")
_Facts = Annotated[
    str | None, typer.Option(help="What is on record of the case: a JSON object, or its file.")
]


@app.command()
@with_settings(*_MODEL)
def build(
    document: Annotated[Path, typer.Argument(help="The policy's text: Markdown or plain.")],
    save: Annotated[
        Path | None,
        typer.Option(
            "--save",
            "--out",
            help="The policy's file, by default beside the document. One that exists is updated.",
        ),
    ] = None,
    as_json: shared.Json = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Turn a document into rules. Run again, it translates only what changed, and keeps edits."""
    from nesy_reason.theory.policy import Policy

    text, target = storage.read_text(document), save or document.with_suffix(".yaml")
    if files.is_saved(text):
        raise UsageError(f"{document} is a saved policy. Give the document that it was built from.")
    if target.suffix == ".typed":
        raise UsageError(f"{target} could hold only the program. Give a .yaml file.")
    if target.exists() and not files.is_saved(storage.read_text(target)):
        raise UsageError(f"{target} exists, and is not a saved policy. Give another file.")
    previous = open_policy(target) if target.exists() else None
    policy = Policy.from_text(text, previous=previous, progress=True, **settings)
    policy.save(target)
    counts = _counts(policy)
    if as_json:
        findings = [finding.model_dump(exclude_none=True) for finding in policy.diagnostics]
        usage = policy.usage.model_dump()
        shared.print_json({"file": str(target), **counts, "findings": findings, "usage": usage})
    else:
        for finding in policy.diagnostics:
            print(finding)
        print(
            "{translated} of {passages} passages have rules, {left_out} were left out, "
            "and {failed} failed.".format(**counts),
            f"Calls to the model: {policy.usage.calls}.",
        )
        print(f"Saved {target}. Review it before use: nesy policy review {target}")
    raise typer.Exit(shared.REFUSED if counts["failed"] or policy.status != "ok" else 0)


def _counts(policy: "Policy") -> dict[str, int]:
    passages = policy.source.passages if policy.source else []
    return {
        "passages": len(passages),
        "translated": sum(bool(each.rules) for each in passages),
        "left_out": sum(not each.rules and not each.failed for each in passages),
        "failed": sum(each.failed for each in passages),
    }


@app.command()
def review(
    policy: PolicyFile,
    out: Annotated[Path, typer.Option(help="The page to write.")] = Path("review.html"),
    accept: Annotated[
        bool, typer.Option("--accept", help="Clear the build's doubts in the policy's file first.")
    ] = False,
) -> None:
    """Write a page with each passage beside its rules, what was left out, and the findings."""
    opened = open_policy(policy)
    if accept and opened.source:
        opened.accept().save(policy)
    opened.review(out)
    print(f"Wrote {out}.")


@app.command()
@with_settings(*_MODEL, "samples", "solver_timeout")
def ask(
    policy: PolicyFile,
    question: Annotated[
        str | None, typer.Argument(help="With none, questions are read from stdin, one a line.")
    ] = None,
    facts: _Facts = None,
    interactive: Annotated[
        bool | None,
        typer.Option(help="Ask the follow-up questions of an Unknown. Default: on a terminal."),
    ] = None,
    as_json: shared.Json = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Answer a customer's question. The model only extracts the facts and the query."""
    samples = settings.pop("samples")
    opened = open_policy(policy, **settings)
    answer = functools.partial(opened.ask, facts=_record(facts), samples=samples)
    is_talking = sys.stdin.isatty() and not as_json if interactive is None else interactive
    read_line, is_refused = _line_reader(), False
    for message in [question] if question is not None else _questions(read_line):
        response = _converse(message, answer, read_line if is_talking else lambda _: None)
        if as_json:
            shared.print_json(response.model_dump(mode="json"), indent=2 if question else None)
        else:
            print(response.explain(), flush=True)
        is_refused |= response.status != "ok"
    raise typer.Exit(shared.REFUSED if is_refused else 0)


_LineReader = Callable[[str], str | None]
"""Shows a prompt, and gives the next line of input, or `None` at its end."""


def _line_reader() -> _LineReader:
    piped = None if sys.stdin.isatty() else files.piped_lines()

    def read_line(prompt: str) -> str | None:
        if prompt:
            say(prompt)
        with contextlib.suppress(EOFError):
            return next(piped, None) if piped else input("> ")
        return None

    return read_line


def _questions(read_line: _LineReader) -> Iterator[str]:
    prompt = "\nType a question, or :quit." if sys.stdin.isatty() else ""
    while (line := read_line(prompt)) is not None and line.strip() not in (":quit", ":q"):
        if any(map(str.isalnum, line)):
            yield line


def _converse(
    message: str, answer: Callable[[str], "Response"], read_line: _LineReader
) -> "Response":
    """One follow-up at a time, since a reply may make the others needless. Blank skips one."""
    asked: set[str] = set()
    while True:
        with counting_calls():
            response = answer(message)
        for follow_up in (each for each in response.follow_ups if each.input not in asked):
            asked.add(follow_up.input)
            if (reply := read_line(follow_up.question)) is None:
                return response
            if reply.strip():
                message += f"\n\n{follow_up.answered(reply)}"
                break
        else:
            return response


@app.command()
@with_settings(*_MODEL, "samples", "solver_timeout")
def verify(
    policy: PolicyFile,
    answer: Annotated[
        str, typer.Argument(help="The answer, a file that holds it, or - for stdin.")
    ] = "-",
    question: Annotated[
        str | None, typer.Option("--question", "-q", help="What the customer wrote.")
    ] = None,
    facts: _Facts = None,
    as_json: shared.Json = False,
    *,
    settings: dict[str, Any],
) -> None:
    """Test each claim of a chatbot's answer. Exit 1 unless all are supported."""
    samples = settings.pop("samples")
    opened, (text, _) = (
        open_policy(policy, **settings),
        shared.problem_text(answer, None, None, None),
    )
    with counting_calls():
        found = opened.verify(text, question, facts=_record(facts), samples=samples)
    if as_json:
        shared.print_json_text(found.model_dump_json(indent=2))
    else:
        print(found.explain())
        if found.feedback:
            print(f"\nFeedback:\n{found.feedback}")
    raise typer.Exit(0 if found.verdict == "supported" else shared.REFUSED)


def _record(given: str | None) -> dict[str, Any] | None:
    if given is None:
        return None
    text = given if given.lstrip().startswith(("{", "[")) else storage.read_structured(given)
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as problem:
        raise DataError(f"--facts is not JSON. {problem}") from None
    if not isinstance(record, dict):
        raise DataError('--facts must be one JSON object, such as {"tier": "gold"}.')
    return record
