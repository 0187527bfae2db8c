"""Sweep `typed`, `smtlib` and `fol` over 20 everyday problems with quantities.

    python benchmarks/languages.py gpt-4o --out RUN
    python benchmarks/languages.py --relay FOLDER --out RUN

With a relay folder (see relay.py), run it again after each round of replies.
"""

import argparse
import contextlib
from pathlib import Path

from relay import Relay, UnansweredError

from nesy_reason import solve
from nesy_reason.experiments import load_data, sweep

LANGUAGES = ("typed", "smtlib", "fol")
PROBLEMS = Path(__file__).with_name("quantities_test.jsonl")


def waiting_prompts(relay, items):
    for language in LANGUAGES:
        for item in items:
            with contextlib.suppress(UnansweredError):
                options = item.options or None
                solve(item.context, item.question, options=options, language=language, model=relay)
    return relay.flush()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="anything that solve takes, or with --relay a folder")
    parser.add_argument("--relay", action="store_true")
    parser.add_argument("--out", required=True)
    arguments = parser.parse_args()
    items = list(load_data(PROBLEMS))[20:]
    model = Relay(arguments.model) if arguments.relay else arguments.model
    if arguments.relay and (waiting := waiting_prompts(model, items)):
        raise SystemExit(f"{waiting} prompts wait in {model.folder / 'prompts.md'}.")
    scenarios = [f"language={language}" for language in LANGUAGES]
    print(sweep(items, out=arguments.out, models=model, scenarios=scenarios, cache=False))


if __name__ == "__main__":
    main()
