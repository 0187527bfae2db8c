import json
from pathlib import Path
from typing import Annotated

import typer

from nesy_reason.cli import shared
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import say


def generate(
    n: Annotated[int, typer.Option("--n", "-n", help="How many problems.")] = 100,
    depth: Annotated[int, typer.Option(help="How many rules a proof takes.")] = 3,
    words: Annotated[str, typer.Option(help="real or made-up.")] = "real",
    seed: Annotated[int, typer.Option(help="The same seed gives the same problems.")] = 0,
    out: Annotated[Path | None, typer.Option(help="The file to write.")] = None,
    as_json: shared.Json = False,
) -> None:
    """Make rule problems of known depth, as JSON Lines, or with --json as one list."""
    from nesy_reason import experiments
    from nesy_reason.experiments.data import as_record

    records = [as_record(item) for item in experiments.generate(n, depth, words, seed)]
    text = json.dumps(records, indent=2) if as_json else "\n".join(map(json.dumps, records))
    if out:
        storage.write_text(out, text + "\n")
        say(f"Wrote {out}")
    else:
        print(text)
