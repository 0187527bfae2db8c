"""Build policies from two real documents with a model, edit nothing, and score them.

    python benchmarks/policy.py openai/gpt-5 support test
    python benchmarks/policy.py openai/gpt-5 baggage
    python benchmarks/policy.py --relay FOLDER support dev --show

The documents are in ../shared/data. With a relay folder (see relay.py), run it again after each
round of replies.
"""

import argparse
import contextlib
import json
from collections import Counter
from pathlib import Path

from baggage_records import record_for
from relay import Relay, UnansweredError

from nesy_reason import Policy
from nesy_reason.experiments import grade

HERE = Path(__file__).resolve().parent
DOCUMENTS = HERE.parents[1] / "shared" / "data" / "policies"


def rows_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def build(name, model, show):
    policy = Policy.from_text((DOCUMENTS / f"{name}.md").read_text("utf-8"), model=model)
    passages = policy.source.passages
    print(
        f"{name}.md: {policy.usage.calls} calls, {len(policy.source.rules)} rules. "
        f"Of {len(passages)} passages, {sum(bool(each.rules) for each in passages)} have rules "
        f"and {sum(each.failed for each in passages)} failed. "
        f"Open doubts: {len(policy.diagnostics)}."
    )
    if show:
        print(*policy.diagnostics, sep="\n")
    return policy


def questions(policy, rows, show):
    grades = Counter()
    for row in rows:
        with contextlib.suppress(UnansweredError):
            response = policy.ask(row["question"])
            grades[mark := grade(response, row["answer"])] += 1
            if show and mark != "right":
                print(
                    f"\n{row['id']} is {mark}, not {row['answer']}: {row['question']}\n{response}"
                )
    usual, count = Counter(str(row["answer"]) for row in rows).most_common(1)[0]
    print(f"Questions ({len(rows)}): {dict(grades)}. Always {usual}: {count} right.")


def answers(policy, rows, show):
    verdicts = {True: Counter(), False: Counter()}
    for row in rows:
        with contextlib.suppress(UnansweredError):
            found = policy.verify(row["answer"], question=row["question"])
            verdicts[row["right"]][str(found.verdict)] += 1
            if show and found.verdict != ("supported" if row["right"] else "contradicted"):
                print(f"\n{row['id']}, right={row['right']}: {row['question']}\n{found}")
    print(f"Right answers: {dict(verdicts[True])}. Wrong answers: {dict(verdicts[False])}.")


def totals(policy, rows, show):
    for is_cheapest in (True, False):
        grades = Counter()
        for row in rows:
            record = record_for(policy, row["record"], is_cheapest=is_cheapest)
            result = policy.decide(record, "find total_bag_fees")
            fees = row["values"]["total"] - row["record"]["price"]
            grades[mark := grade(result, fees)] += 1
            if show and is_cheapest and mark != "right":
                trip = [record[name] for name in ("cabin", "origin", "destination")]
                print(row["id"], *trip, f"{mark}, not {fees}:", result.explain().partition("\n")[0])
        order = "cheapest" if is_cheapest else "listed"
        print(f"Totals ({len(rows)}), with the bags in their {order} order: {dict(grades)}.")
    _, count = Counter(r["values"]["total"] - r["record"]["price"] for r in rows).most_common(1)[0]
    print(f"Always the commonest sum of fees: {count} right.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="anything that solve takes, or with --relay a folder")
    parser.add_argument("document", choices=("support", "baggage"))
    parser.add_argument("split", nargs="?", choices=("dev", "test"), default="dev")
    parser.add_argument("--relay", action="store_true")
    parser.add_argument("--accept", action="store_true", help="clear the build's doubts unread")
    parser.add_argument("--show", action="store_true", help="print each case that is missed")
    options = parser.parse_args()
    if not DOCUMENTS.is_dir():
        raise SystemExit(f"Skipped: there is no {DOCUMENTS}.")
    model = Relay(options.model) if options.relay else options.model
    suffix = "_dev" if options.split == "dev" else ""
    with contextlib.suppress(UnansweredError):
        policy = build(options.document, model, options.show)
        if options.accept:
            policy.accept()
        if options.document == "support":
            questions(policy, rows_of(HERE / f"support_questions{suffix}.jsonl"), options.show)
            answers(policy, rows_of(HERE / f"support_answers{suffix}.jsonl"), options.show)
        else:
            totals(policy, rows_of(DOCUMENTS / "baggage_cases.jsonl"), options.show)
    if options.relay and (waiting := model.flush()):
        print(f"{waiting} prompts wait in {model.folder / 'prompts.md'}.")


if __name__ == "__main__":
    main()
