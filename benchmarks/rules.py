"""Apply GPT-4's published rule libraries with the solver. No model is called.

    python benchmarks/rules.py [FOLDER]

FOLDER holds libraries/, arithmetic/ and clutrr/.
"""

import json
import sys
import tempfile
from pathlib import Path

from nesy_reason.experiments import report
from nesy_reason.htt import RuleLibrary, evaluate

DEFAULT = Path(__file__).resolve().parents[2] / "shared" / "data" / "htt"
LEAST_CONFIDENCE = {"base-16": 0.5, "base-11": 0.3, "base-9": 0.3, "kinship": 0.7}

if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else DEFAULT
    for task, p in LEAST_CONFIDENCE.items():
        library = RuleLibrary.load(folder / "libraries" / f"{task}_gpt-4.yaml")
        library = library.filter(min_count=2, min_confidence=p)
        with tempfile.TemporaryDirectory() as out:
            run = evaluate(library, folder, task=task, out=out, concurrency=2)
            levels = json.loads(report(run).render("json"))["levels"]
        print(task, library, "precision and recall:", library.precision_and_recall(task))
        for row in levels:
            print(f"  {row['level']}: {row['right']} / {row['no_answer']} / {row['wrong']}")
    print("Digits or hops: right / abstained / wrong.")
