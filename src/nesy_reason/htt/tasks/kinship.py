"""Kinship: reduce a chain of relations, or a story, to one relation."""

import ast
import itertools
import random
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from nesy_reason.errors import DataError, UsageError
from nesy_reason.htt.tasks import families
from nesy_reason.htt.tasks.base import Example, Task, read_table

PLAIN_RULE = "{first}'s {second} is {result}"
FIRST_ORDER_RULE = "If Y is X's {first} and Z is Y's {second}, Z is X's {result}"
KIN = "father mother son daughter brother sister husband wife uncle aunt nephew niece".split()
"""Words by which an answer is spotted. Nothing here says how they compose."""
_ANSWER = re.compile(
    rf"(?<![\w-])(?:(?:great|grand|step|half)-?)*(?:{'|'.join(KIN)}|cousin)(?:-in-law)?(?![\w-])"
)
_QUESTIONS = (
    r"how is (?P<who>[\w' .-]+?) related to (?P<of>[\w' .-]+?)\?",
    r"(?:who|what) is (?P<who>[\w' .-]+?) to (?P<of>[\w' .-]+?)\?",
    r"(?P<who>[\w-]+) is (?P<of>[\w-]+)'s what\?",
)
# Each is a chain, what it has come to after each step, and a story with its people in order.
_WORKED = (
    ("mother father", "grandfather", "Ola Berit Nils",
     "Berit drove her father, Nils, to the coast. Ola baked a pie for his mother Berit."),
    ("brother daughter sister", "niece niece", "Tariq Idris Salma Lina",
     "Salma and her sister Lina share a room. Idris is proud of his daughter Salma. "
     "Tariq plays chess with his brother, Idris."),
    ("wife son wife", "son daughter-in-law", "Piet Anouk Joost Femke",
     "Joost married Femke in May. Anouk and her husband Piet gave a party. "
     "Anouk's son Joost made a speech."),
    ("daughter brother son sister", "son grandson granddaughter", "Yuki Emi Ren Sota Aoi",
     "Yuki walks her daughter Emi to work. Sota teases his sister Aoi. Emi phoned her "
     "brother Ren. Ren took his son Sota fishing."),
    ("father sister", "aunt", "Luz Mateo Pilar",
     "Mateo reads to his daughter Luz. Pilar lent a ladder to her brother Mateo."),
)  # fmt: skip
_TELLINGS = (
    "{b}, who is {a}'s {r}, went to the market.",
    "{b} is the {r} of {a}.",
    "{a} has a {r} called {b}.",
    "{a}'s {r} {b} came to dinner.",
)


def _worked(chain: str, stages: str, pattern: str) -> str:
    relations = chain.split()
    lines, so_far = [f"The chain is {', '.join(relations)}."], relations[0]
    for place, result in enumerate(stages.split(), 1):
        rule = pattern.format(first=so_far, second=relations[place], result=result)
        lines.append(f"{rule}. That leaves {', '.join([result, *relations[place + 1 :]])}.")
        so_far = result
    return "\n".join([*lines, f"So the answer is {so_far}."])


class Kinship(Task):
    """A question is a chain: "sister, daughter" asks who one's sister's daughter is."""

    def __init__(self, name: str = "kinship", pattern: str = PLAIN_RULE) -> None:
        exemplars = [self._exemplar(*worked, pattern) for worked in _WORKED]
        super().__init__(
            name, exemplars, pattern, associative=True, instructions="Work out a family relation."
        )

    def _exemplar(
        self, chain: str, stages: str, people: str, story: str, pattern: str
    ) -> tuple[str, str]:
        return ", ".join(chain.split()), _worked(chain, stages, pattern)

    def ask(self, question: str) -> str:
        return "Who is my {}?".format("'s ".join(self.chain(question)))

    def answers_in(self, sentence: str, question: str) -> list[str]:
        """A reply may repeat the question, "your father's sister is ...", before its answer."""
        asked = "'s ".join(question.split(", ")) if "," in question else "\0"
        return _ANSWER.findall(sentence.lower().replace(asked, ""))

    def generate(self, n: int, split: str, seed: str) -> list[Example]:
        rng = random.Random(seed)
        return [
            Example(self._question(path, rng), path.answer, str(len(path.relations)))
            for path in families.paths(n, split, seed)
        ]

    def _question(self, path: families.Path, rng: random.Random) -> str:
        return ", ".join(path.relations)

    def read(self, path: Path, split: str) -> Iterator[Example]:
        """CLUTRR's CSV files, or a folder of them."""
        root = path / "clutrr" if (path / "clutrr").is_dir() else path
        files = sorted(root.glob(f"*_{split}.csv"), key=lambda f: (len(f.name), f.name))
        for file in files if path.is_dir() else [path]:
            try:
                yield from list(super().read(file, split))
            except DataError as problem:
                if "no header row" not in str(problem):
                    raise
                yield from read_table(file, {"story", "query", "target", "edge_types"}, self._row)

    def _row(self, row: dict[str, Any]) -> Example:
        chain = ast.literal_eval(row["edge_types"])
        return Example(", ".join(chain), row["target"].strip(), str(len(chain)))


class Stories(Kinship):
    """A question is a story that ends "How is Nils related to Ola?"."""

    def __init__(self) -> None:
        super().__init__("kinship-text")

    def _exemplar(
        self, chain: str, stages: str, people: str, story: str, pattern: str
    ) -> tuple[str, str]:
        names = people.split()
        steps = (f"{r} {name}" for r, name in zip(chain.split(), names[1:], strict=True))
        path = f"From {names[0]} the path goes to {', then '.join(steps)}."
        return _asking(story, names), f"{path}\n{_worked(chain, stages, pattern)}"

    def ask(self, question: str) -> str:
        story, of, who = self.parts(question)
        return _asking(story, [of, who])

    def parts(self, question: str) -> tuple[str, str, str]:
        """The story, whose relative is asked for, and who that is."""
        text = re.sub(r"[\[\]]", "", question.replace("’", "'")).strip()
        for pattern in _QUESTIONS:
            if found := re.fullmatch(rf"(?is)(?P<story>.+\s){pattern}", text):
                return found["story"].strip(), found["of"], found["who"]
        raise UsageError("A story must end with a question such as 'How is Nils related to Ola?'.")

    def _question(self, path: families.Path, rng: random.Random) -> str:
        told = [
            re.sub(r" a (?=[aeiou])", " an ", rng.choice(_TELLINGS).format(a=a, b=b, r=relation))
            for (a, b), relation in zip(itertools.pairwise(path.names), path.relations, strict=True)
        ]
        return _asking(" ".join(rng.sample(told, len(told))), path.names)

    def _row(self, row: dict[str, Any]) -> Example:
        chain = super()._row(row)
        story = re.sub(r"[\[\]]", "", row["story"])
        return Example(_asking(story, ast.literal_eval(row["query"])), chain.answer, chain.level)


def _asking(story: str, names: Sequence[str]) -> str:
    return f"{story}\nHow is {names[-1]} related to {names[0]}?"


TASKS: dict[str, Callable[[], Task]] = {
    "kinship": Kinship,
    "kinship-fol": lambda: Kinship("kinship-fol", FIRST_ORDER_RULE),
    "kinship-text": Stories,
}
