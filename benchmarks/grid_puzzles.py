"""Run GPT-4's ASP programs for grid puzzles, and compare the solutions with stock clingo's.

    python benchmarks/grid_puzzles.py

It reads the recorded programs in ../shared/data. No model is called.
"""

import json
from pathlib import Path

import clingo

from nesy_reason import run_program

PROGRAMS = Path(__file__).resolve().parents[2] / "shared/data/recorded/grid_puzzles_gpt-4_asp.json"


def programs():
    return json.loads(PROGRAMS.read_text(encoding="utf-8"))


def solved_uniquely(texts):
    """Each program that has exactly one answer set, with the atoms that it chose."""
    for text in texts:
        control = clingo.Control(["2", "--warn=none"])
        control.add(text)
        control.ground([("base", [])])
        chosen = {atom.symbol for atom in control.symbolic_atoms if not atom.is_fact}
        with control.solve(yield_=True) as models:
            found = [chosen.intersection(model.symbols(atoms=True)) for model in models]
        if len(found) == 1:
            yield text, found[0]


def agrees(text, solution):
    """Whether a query with variables gives back the whole table, for each chosen predicate."""
    for name, arity in {(atom.name, len(atom.arguments)) for atom in solution}:
        query = f"{name}({', '.join(f'V{place}' for place in range(arity))})"
        rows = [
            [json.loads(str(value)) for value in atom.arguments]
            for atom in sorted(solution)
            if atom.match(name, arity)
        ]
        if run_program(f"{text}\nQuery:\n{query}", "asp").value != rows:
            return False
    return bool(solution)


if __name__ == "__main__":
    if not PROGRAMS.exists():
        raise SystemExit(f"Skipped: there is no {PROGRAMS}.")
    puzzles = list(solved_uniquely(programs()))
    agreed = sum(agrees(*puzzle) for puzzle in puzzles)
    print(f"Stock clingo solves {len(puzzles)} of {len(programs())} uniquely; we agree on {agreed}")
