"""Check training stories with the solver: `python training/validate.py [FILE...]`."""

import sys
from collections.abc import Iterator
from pathlib import Path

from stories import ASSUMED, DATA, Story, read_stories

from nesy_reason import run_program
from nesy_reason.translation.tuned import notation

_CENT = 0.005  # an answer may be rounded


def faults(story: Story) -> Iterator[str]:
    """Each formula must survive the model's notation and be read, and the answer must follow."""
    for pair in story.pairs:
        if notation.read(notation.completion(pair.formula)) != (pair.formula, []):
            yield f"the model's notation cannot hold {pair.formula}"
    if story.question.sentence == ASSUMED:
        yield "the last line must be the question"
    premises = [pair.formula for pair in story.pairs[:-1] if pair.formula != notation.NOTHING]
    program = "\n".join(["Premises:", *premises, "Conclusion:", story.question.formula])
    result = run_program(program, language="fol")
    if result.status != "ok":
        yield f"{result.status}: {' '.join(d.message for d in result.diagnostics)}"
    elif story.answer and result.values and story.answer[-1].isdigit():
        if abs(float(result.value) - float(story.answer)) > _CENT:
            yield f"the solver gives {result.value}, not {story.answer}"
    elif story.answer and result.answer != story.answer:
        given = result.value if result.values else result.answer
        yield f"the solver gives {given}, not {story.answer}"


if __name__ == "__main__":
    stories = list(read_stories(map(Path, sys.argv[1:] or sorted(DATA.glob("*.txt")))))
    found = [f"{story.place}: {fault}" for story in stories for fault in faults(story)]
    print(*found, f"{len(stories)} stories, {len(found)} faults", sep="\n")
    sys.exit(bool(found))
