"""Replay recorded model replies through `solve`, and count right and wrong answers.

    python benchmarks/replay.py [FOLDER] [--only TEXT]

FOLDER holds Logic-LM's output files. No model is called.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from nesy_reason import solve

LANGUAGES = {
    "ProntoQA": "logic-lm",
    "ProofWriter": "logic-lm",
    "FOLIO": "fol",
    "LogicalDeduction": "csp",
    "AR-LSAT": "sat",
}
DEFAULT = Path(__file__).resolve().parents[2] / "shared" / "data" / "recorded"


def language_of(path):
    return "asp" if path.stem.endswith("_asp") else LANGUAGES[path.name.split("_")[0]]


def replay(path, **settings):
    """Each record of a file, with its result."""
    for record in json.loads(path.read_text(encoding="utf-8")):
        reply = record["raw_logic_programs"][0]
        yield (
            record,
            solve(
                record["context"],
                record["question"],
                options=record["options"],
                language=language_of(path),
                model=lambda _, reply=reply: reply,
                max_repairs=0,
                **settings,
            ),
        )


def counts(pairs):
    chosen = [result.choice == record["answer"] for record, result in pairs if result.choice]
    return f"{sum(chosen)} / {len(chosen) - sum(chosen)}"


def measure(path):
    """The file's row of the first table, and its tallies for the second."""
    pairs, hits = list(replay(path)), Counter()
    others = Counter(str(result.status) for _, result in pairs if not result.choice)
    rest = ", ".join(f"{n} {s.replace('ok', 'Unknown')}" for s, n in others.most_common())
    kind = {"fol": "fol", "csp": "puzzles", "sat": "puzzles"}.get(language_of(path), "rules")
    unmended = counts(pairs if kind == "puzzles" else replay(path, mend=False))  # no mends there
    for record, result in pairs:
        if result.status in ("ok", "suspect"):
            said = result.candidate or result.choice or str(result.answer)
            gold = next(o for o in record["options"] if o.startswith(record["answer"]))
            right = said in (record["answer"], gold[3:].replace("Uncertain", "Unknown"))
            hits[kind, right] += 1
            for code in {
                d.code for d in result.diagnostics if not d.code.startswith(("mend-", "classical"))
            }:
                withheld = any(d.code == code and d.severity == "error" for d in result.diagnostics)
                hits[kind, code, right] += 1
                hits[kind, code, right, "withheld"] += withheld
    name = path.stem.replace("_dev_", ", ")
    return f"| {name} | {len(pairs)} | {counts(pairs)} | {unmended} | {rest} |", hits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT)
    parser.add_argument("--only", default="", help="only files whose name has this text")
    arguments = parser.parse_args()
    paths = sorted(p for p in arguments.folder.glob("*_dev_*.json") if arguments.only in p.name)
    if not paths:
        raise SystemExit(f"Skipped: no recorded replies in {arguments.folder}.")
    hits = Counter()
    print("| Replies | n | Right / wrong | Mending off | No answer |\n|---|---|---|---|---|")
    with ProcessPoolExecutor() as processes:
        for row, own in processes.map(measure, paths):
            print(row, flush=True)
            hits.update(own)
    print("\n| Programs | Check | On wrong (withheld) | On right (withheld) |\n|---|---|---|---|")
    for kind, code in sorted({key[:2] for key in hits if len(key) == 3}):
        cells = (
            f"{hits[kind, code, right]} of {hits[kind, right]} "
            f"({hits[kind, code, right, 'withheld']})"
            for right in (False, True)
        )
        print(f"| {kind} | `{code}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
