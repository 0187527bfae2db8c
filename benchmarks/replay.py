"""Replay recorded model replies through `solve`, and count right and wrong answers.

    python benchmarks/replay.py [FOLDER] [--only TEXT]

FOLDER holds Logic-LM's output files. No model is called.
"""

import argparse
import json
from collections import Counter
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT)
    parser.add_argument("--only", default="", help="only files whose name has this text")
    arguments = parser.parse_args()
    paths = sorted(p for p in arguments.folder.glob("*.json") if arguments.only in p.name)
    if not paths:
        raise SystemExit(f"Skipped: no recorded replies in {arguments.folder}.")
    hits, totals = Counter(), Counter()
    print("| Replies | n | Right / wrong | Mending off | No answer |\n|---|---|---|---|---|")
    for path in paths:
        pairs = list(replay(path))
        others = Counter(str(result.status) for _, result in pairs if not result.choice)
        rest = ", ".join(f"{n} {s.replace('ok', 'Unknown')}" for s, n in others.most_common())
        unmended = counts(replay(path, mend=False))
        name = path.stem.replace("_dev_", ", ")
        print(f"| {name} | {len(pairs)} | {counts(pairs)} | {unmended} | {rest} |", flush=True)
        kind = {"fol": "fol", "csp": "puzzles", "sat": "puzzles"}.get(language_of(path), "rules")
        for record, result in pairs:
            if result.status in ("ok", "suspect"):
                said = result.candidate or result.choice or str(result.answer)
                gold = next(o for o in record["options"] if o.startswith(record["answer"]))
                right = said in (record["answer"], gold[3:].replace("Uncertain", "Unknown"))
                totals[kind, right] += 1
                for code in {d.code for d in result.diagnostics if d.severity != "info"}:
                    withheld = any(
                        d.code == code and d.severity == "error" for d in result.diagnostics
                    )
                    hits[kind, code, right] += 1
                    hits[kind, code, right, "withheld"] += withheld
    print("\n| Programs | Check | On wrong (withheld) | On right (withheld) |\n|---|---|---|---|")
    for kind, code in sorted({key[:2] for key in hits}):
        cells = (
            f"{hits[kind, code, right]} of {totals[kind, right]} "
            f"({hits[kind, code, right, 'withheld']})"
            for right in (False, True)
        )
        print(f"| {kind} | `{code}` | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
