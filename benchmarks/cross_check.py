"""How many wrong answers `cross_check=True` withholds, and how many right ones it costs.

    python benchmarks/cross_check.py RELAY_FOLDER [--each 20] [--seed 0]

The programs are recorded LogicalDeduction replies that are answered without the cross-check. Its
questions go to a model through `relay.py`. Nothing is repaired.
"""

import argparse
import json
import random
from collections import Counter
from pathlib import Path

from relay import Relay, UnansweredError
from replay import DEFAULT

from nesy_reason import Model, Reply, solve


class Recorded(Model):
    """Gives the recorded program, and passes any later request on to the judge."""

    def __init__(self, program, judge):
        self.waiting, self.judge = [program], judge

    def generate(self, request):
        return Reply(self.waiting.pop()) if self.waiting else self.judge.generate(request)


def solved(record, judge=None):
    return solve(
        record["context"],
        record["question"],
        options=record["options"],
        language="csp",
        model=Recorded(record["raw_logic_programs"][0], judge),
        max_repairs=0,
        cache=False,
        cross_check=judge is not None,
    )


def sample(paths, each, seed):
    """`each` wrongly and `each` rightly answered records, by how they were answered."""
    records = [record for path in paths for record in json.loads(path.read_text("utf-8"))]
    random.Random(seed).shuffle(records)
    chosen = {"wrong": [], "right": []}
    for record in records:
        if choice := solved(record).choice:
            chosen["right" if choice == record["answer"] else "wrong"].append(record)
        if all(len(found) >= each for found in chosen.values()):
            break
    return {outcome: found[:each] for outcome, found in chosen.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--recorded", type=Path, default=DEFAULT)
    parser.add_argument("--each", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", action="store_true", help="print each finding")
    arguments = parser.parse_args()
    paths = sorted(arguments.recorded.glob("LogicalDeduction_dev_*.json"))
    if not paths:
        raise SystemExit(f"Skipped: no recorded replies in {arguments.recorded}.")
    judge, counts = Relay(arguments.folder), Counter()
    chosen = sample(paths, arguments.each, arguments.seed)
    cases = [(outcome, record) for outcome, records in chosen.items() for record in records]
    random.Random(arguments.seed).shuffle(cases)  # so that their order tells the judge nothing
    for outcome, record in cases:
        try:
            result = solved(record, judge)
        except UnansweredError:
            continue
        counts[outcome, "kept" if result.choice else "withheld"] += 1
        if arguments.show:
            faults = (found for found in result.diagnostics if found.severity == "error")
            print(outcome, record["id"], *(f"{d.sentence} {d}" for d in faults), sep="\n  ")
    if waiting := judge.flush():
        raise SystemExit(f"{waiting} prompts wait in {arguments.folder / 'prompts.md'}.")
    print("| Without the cross-check | n | Withheld with it | Still answered |\n|---|---|---|---|")
    for outcome, records in chosen.items():
        withheld, kept = counts[outcome, "withheld"], counts[outcome, "kept"]
        print(f"| {outcome} | {len(records)} | {withheld} | {kept} |")


if __name__ == "__main__":
    main()
