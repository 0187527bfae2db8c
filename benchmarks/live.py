"""Run a model on a seeded sample of a data set, and report accuracy, time and tokens.

    python benchmarks/live.py DATA [--n 50] [--skip 0] [--seed 4] [name=value ...]

DATA is a JSON or JSON Lines file; name=value pairs are settings of `solve`. The sample is the
first n of the seeded shuffle. Tuning uses only its end (--skip -20), so the two never meet.
Seconds are the model's own, from when each reply was first made.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from nesy_reason import Usage, solve


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("settings", nargs="*")
    parser.add_argument("--n", type=int, default=50)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--seed", type=int, default=4)
    parser.add_argument("--show", action="store_true", help="print every program")
    arguments = parser.parse_intermixed_args()
    pairs = (setting.split("=") for setting in arguments.settings)
    settings = {k: json.loads(v) if v in ("true", "false") or v.isdigit() else v for k, v in pairs}
    text = arguments.data.read_text(encoding="utf-8")
    rows = json.loads(text) if text.startswith("[") else list(map(json.loads, text.splitlines()))
    random.Random(arguments.seed).shuffle(rows)
    rows = rows[arguments.skip :][: arguments.n]
    tally, usage = Counter(), Usage()
    for row in rows:
        result = solve(row["context"], row["question"], options=row.get("options"), **settings)
        if row["answer"] in (result.choice, result.answer):
            outcome = "right"
        elif result.status != "ok":
            outcome = str(result.status)
        else:
            outcome = "wrong Unknown" if result.answer == "Unknown" else "WRONG"
        tally[outcome] += 1
        usage += result.usage
        print(row["id"], outcome, f"{result.usage.seconds:.0f}s", flush=True)
        if arguments.show:
            print(result.program, *result.diagnostics, sep="\n")
            print(
                *(f"  repair: {a.reply}" for a in result.attempts if a.purpose == "repair"),
                sep="\n",
                flush=True,
            )
    n, read = len(rows), usage.prompt_tokens - usage.reused_tokens
    print(f"{arguments.data.name} {settings}: n={n} {dict(tally)}")
    print(
        f"A problem: {usage.seconds / n:.1f} s, {read / n:.0f} tokens read, {usage.completion_tokens / n:.0f} written"
    )


if __name__ == "__main__":
    main()
