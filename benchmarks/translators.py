"""Score a translator on a set of problems, beside the baseline that always answers Unknown.

    python benchmarks/translators.py picker ProofWriter --seed 12 --limit 50 --language logic-lm
    python benchmarks/translators.py local:small benchmarks/prose_dev.jsonl --show

The translator is `picker`, which needs no model, or anything that `solve` takes as `model`; or,
with --relay, a folder (see relay.py).
"""

import argparse
import json
import math
import statistics
import time
from collections import Counter
from pathlib import Path

from picker import Picker
from relay import Relay, UnansweredError

from nesy_reason import solve
from nesy_reason.experiments.data import load_data, sample

PUBLIC = Path(__file__).resolve().parents[2] / "shared" / "data" / "benchmarks"
VERDICTS = {"A": "True", "B": "False", "C": "Unknown"}
OUTCOMES = ("right", "wrong True, False or value", "wrong Unknown", "refused")


def problems(data):
    """Each problem's text, question and answer: True, False, Unknown or a number."""
    if Path(data).is_file():
        records = map(json.loads, Path(data).read_text(encoding="utf-8").splitlines())
        return [(record["context"], record["question"], record["answer"]) for record in records]
    if not PUBLIC.is_dir():
        raise SystemExit(f"Skipped: {data} is not in {PUBLIC}.")
    items = load_data(data, data_source=PUBLIC)
    return [(item.context, item.question, VERDICTS[item.answer]) for item in items]


def outcome(result, expected):
    if result.status != "ok":
        return "refused"
    if result.values and not isinstance(expected, str):
        is_right = math.isclose(float(result.value), expected, abs_tol=0.005)
    else:
        is_right = result.answer == expected
    if is_right:
        return "right"
    return "wrong Unknown" if result.answer == "Unknown" else "wrong True, False or value"


def show(result, expected, verdict):
    print(f"\n--- {verdict}: {result.candidate or result.answer}, expected {expected}")
    print(result.program, *(d for d in result.diagnostics if d.severity == "error"), sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("translator")
    parser.add_argument("data", help="a JSON Lines file, ProntoQA or ProofWriter")
    parser.add_argument("--relay", action="store_true")
    parser.add_argument("--language", default="auto")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--limit", type=int)
    parser.add_argument("--threads", type=int, help="for a local model")
    parser.add_argument("--no-cache", action="store_true")
    parser.add_argument("--show", action="store_true", help="print each problem that is missed")
    options = parser.parse_args()
    settings = {"model": options.translator, "language": options.language}
    settings["cache"] = not options.no_cache
    if options.threads:
        settings["model_options"] = {"threads": options.threads}
    if options.translator == "picker":  # it would take a repair's wording for the sentence
        settings |= {"model": Picker(), "max_repairs": 0}
    if options.relay:
        settings["model"] = Relay(options.translator)
    chosen = sample(problems(options.data), options.limit, options.seed)
    counts, seconds = Counter(), []
    for text, question, expected in chosen:
        start = time.perf_counter()
        try:
            result = solve(text, question, **settings)
        except UnansweredError:
            continue
        seconds.append(max(time.perf_counter() - start, result.usage.seconds))  # as if not cached
        verdict = outcome(result, expected)
        counts[verdict] += 1
        if options.show and verdict != "right":
            show(result, expected, verdict)
    if options.relay and (waiting := settings["model"].flush()):
        raise SystemExit(f"{waiting} prompts wait in {options.translator}. So far: {dict(counts)}")
    print(f"n={len(chosen)}:", ", ".join(f"{counts[name]} {name}" for name in OUTCOMES))
    print(f"Median: {statistics.median(seconds):.1f} seconds a problem")
    print(f"Always Unknown: {sum(expected == 'Unknown' for *_, expected in chosen)} right")


if __name__ == "__main__":
    main()
