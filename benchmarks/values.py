"""Score a model on problems with amounts, dates, exceptions and value questions.

    python benchmarks/values.py gpt-4o test
    python benchmarks/values.py --relay FOLDER dev --show

With a relay folder (see relay.py), run it again after each round of replies.
"""

import argparse
from collections import Counter
from pathlib import Path

from relay import Relay, UnansweredError

from nesy_reason import solve
from nesy_reason.experiments import grade, load_data

HERE = Path(__file__).resolve().parent
PUBLISHED = HERE.parents[1] / "shared" / "data" / "published"
SPLITS = {
    "dev": {
        HERE / "quantities_dev.jsonl": slice(None),
        PUBLISHED / "gsm8k.jsonl": slice(40, 50),
        PUBLISHED / "gridpuzzle.csv": slice(-4, None),
    },
    "test": {
        HERE / "quantities_test.jsonl": slice(None),
        PUBLISHED / "gsm8k.jsonl": slice(20),
        PUBLISHED / "gridpuzzle.csv": slice(10),
    },
}
OUTCOMES = ("right", "wrong", "refused")


def score(items, settings, show):
    """How many are right, wrong and refused, and how many the most common answer gets right."""
    counts = Counter(n=len(items), baseline=max(Counter(i.answer for i in items).values()))
    for item in items:
        try:
            result = solve(item.context, item.question, options=item.options or None, **settings)
        except UnansweredError:
            counts["waiting"] += 1
            continue
        outcome = grade(result, item.answer, item.options)
        counts[outcome] += 1
        counts["repaired"] += len(result.attempts) > 1
        if show and outcome != "right":
            print(f"\n--- {item.id}: {outcome}, expected {item.answer}")
            print(item.context, item.question, result.program, result.explain(), sep="\n")
    return counts


def report(name, counts):
    outcomes = ", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES)
    waiting = f", {counts['waiting']} waiting" if counts["waiting"] else ""
    print(
        f"{name}, n={counts['n']}: {outcomes}{waiting}; {counts['repaired']} sent back for repair. "
        f"Always the most common answer: {counts['baseline']} right."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="anything that solve takes, or with --relay a folder")
    parser.add_argument("split", choices=SPLITS)
    parser.add_argument("--relay", action="store_true")
    parser.add_argument("--language", default="auto")
    parser.add_argument("--max-repairs", type=int, default=2)
    parser.add_argument("--show", action="store_true", help="print each problem that is missed")
    options = parser.parse_args()
    model = Relay(options.model) if options.relay else options.model
    settings = {"model": model, "language": options.language, "max_repairs": options.max_repairs}
    pooled = Counter()
    for path, rows in SPLITS[options.split].items():
        if not path.is_file():
            print(f"Skipped: there is no {path}.")
            continue
        counts = score(list(load_data(path))[rows], settings, options.show)
        report(path.name, counts)
        pooled += counts
    report("Pooled", pooled)
    if options.relay and (waiting := model.flush()):
        print(f"{waiting} prompts wait in {model.folder / 'prompts.md'}.")


if __name__ == "__main__":
    main()
