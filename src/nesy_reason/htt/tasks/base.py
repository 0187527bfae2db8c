"""What a task tells the learner: how its rules and answers read, and how to work one."""

import os
import re
import string
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nesy_reason.errors import DataError, UsageError, require_choice, require_count
from nesy_reason.experiments import tables
from nesy_reason.htt.tasks import chains
from nesy_reason.htt.tasks.rules import Condition, Derived, Run, TaskRule

_MARKUP = re.compile(r"</?[\w-]+>|[*`$]|\\(?:boxed|text\w*)|_\{\d+\}|[₀-₉]+|\\[()\[\]]|[{}]")

_WORD = r"-?\w+(?:(?:-|(?<=\d)[.,](?=\d))\w+)*"
# A conclusion ends its clause. Otherwise "gold plus" would be learned as "gold".
_CLAUSE_END = r"(?=[ \t]*(?:[.,](?!\d)|[;:!?()<\n]|$)| (?:so|and|then|which|because)\b)"


@dataclass(frozen=True)
class Example:
    """`level` is what a report groups by, such as hops or digits."""

    question: str
    answer: str
    level: str | None = None


def plain(reply: str) -> str:
    """A reply without tags, Markdown or LaTeX."""
    return _MARKUP.sub("", reply.replace("’", "'"))


class Task:
    """A kind of problem that is worked by stating rules.

    Args:
        name: Kept in the libraries that are learned for it.
        exemplars: (question, worked answer) pairs. Each answer states its rules, and ends
            "... the answer is X."
        rule_pattern: How a rule reads, with a {slot} for each part. The last is its conclusion.
        tags: The slots that the library is grouped by in a prompt. By default, all but the last.
        word: A regular expression for what fills a slot. By default, one word or number.
        associative: Whether the solver may bracket a list in any way, not only left to right.
        instructions: What the model is told about the task.

    If the pattern has three slots and a question is a list such as "a, b, c", the solver can
    apply the library. For anything else, define `derive`, or let the model apply it.
    """

    def __init__(
        self,
        name: str,
        exemplars: Sequence[tuple[str, str]],
        rule_pattern: str,
        tags: Sequence[str] | None = None,
        *,
        word: str = _WORD,
        associative: bool = False,
        instructions: str = "",
    ) -> None:
        self.name, self.exemplars, self.instructions = name, tuple(exemplars), instructions
        self.rule_pattern, self.word = rule_pattern.strip().removesuffix("."), word
        self.associative = associative
        if not all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in self.exemplars):
            raise UsageError("exemplars must be a list of (question, worked answer) pairs.")
        parts = list(string.Formatter().parse(self.rule_pattern))
        self.slots = [slot for _, slot, _, _ in parts if slot is not None]
        if len(set(self.slots)) != len(self.slots) or not self.slots[1:] or "" in self.slots:
            raise UsageError("rule_pattern needs two or more named slots: '{a} gives {b}'.")
        self.tags = tuple(self.slots[:-1] if tags is None else tags)
        for tag in self.tags:
            require_choice("tag", tag, self.slots[:-1])
        self.regex = self._regex()
        for question, worked in self.exemplars:
            if not self.rules_in(worked) or self.answer_in(worked, question) is None:
                raise UsageError(
                    f"The exemplar {question!r} must state a rule that reads {rule_pattern!r}, "
                    "and end with a sentence such as 'So the answer is X.'"
                )

    # Rules

    def _regex(self) -> re.Pattern[str]:
        pieces = (
            r"\s+".join(map(re.escape, text.split(" ")))
            + (f"(?P<{slot}>{self.word})" if slot else "")
            for text, slot, _, _ in string.Formatter().parse(self.rule_pattern)
        )
        return re.compile(rf"(?<![\w-]){''.join(pieces)}{_CLAUSE_END}", re.IGNORECASE)

    def rule_of(self, found: re.Match[str]) -> TaskRule:
        *condition, conclusion = (" ".join(found[slot].lower().split()) for slot in self.slots)
        return TaskRule(tuple(condition), conclusion)

    def spell(self, condition: Condition, conclusion: str = "?") -> str:
        values = dict(zip(self.slots, (*condition, conclusion), strict=True))
        return self.rule_pattern.format(**values) + "." * (conclusion != "?")

    def parse(self, text: str) -> TaskRule | None:
        found = self.regex.fullmatch(text.replace("’", "'").strip().removesuffix("."))
        return self.rule_of(found) if found else None

    def rules_in(self, reply: str) -> list[TaskRule]:
        """Every occurrence, in order."""
        return [self.rule_of(found) for found in self.regex.finditer(plain(reply))]

    def tags_of(self, condition: Condition) -> tuple[str, ...]:
        return tuple(condition[self.slots.index(tag)].replace(" ", "_") for tag in self.tags)

    def true_rules(self) -> set[TaskRule] | None:
        """For measuring a library, where the truth is known. Never used to answer."""
        return None

    # Questions and answers

    def ask(self, question: str) -> str:
        """The question as the model sees it."""
        return question

    def answers_in(self, sentence: str, question: str) -> list[str]:
        said = re.split(r"(?i)\banswer(?: is\b:?|:)", sentence)[1:]
        ways = re.split(r" or |/", said[-1]) if said else []
        return [way.strip(" .!\"'").lower() for way in ways]

    def answer_in(self, reply: str, question: str) -> str | None:
        """The one answer in the last sentence. With several there is none."""
        sentences = re.split(r"(?<=[.!?])\s+|(?<![:\s])\s*\n", plain(reply).strip())
        found = set(self.answers_in(sentences[-1], question)) - {""}
        return found.pop() if len(found) == 1 else None

    def is_right(self, answer: str | None, example: Example) -> bool:
        return answer is not None and answer.casefold() == example.answer.strip().casefold()

    # The solver

    @property
    def has_solver(self) -> bool:
        return len(self.slots) == 3 or type(self).derive is not Task.derive

    def chain(self, question: str) -> list[str]:
        parts = question.strip(" .?\n").split(
            ", " if re.search(r"\d,\d.*, |, .*\d,\d", question) else ","
        )
        items = [" ".join(item.lower().split()) for item in parts]
        if not all(re.fullmatch(self.word, item, re.IGNORECASE) for item in items):
            raise UsageError(
                f"Expected a list such as 'a, b, c' for {self.name}; got {question!r}."
            )
        return items

    def derive(self, question: str, rules: dict[TaskRule, float], run: Run) -> Derived:
        """Apply rules, each with its confidence. `run` gives all that follows from a program."""
        if not self.has_solver:
            raise UsageError(f"The solver cannot apply rules of {self.name}. Use executor='cot'.")
        return chains.reduce(self.chain(question), rules, run, self.associative)

    # Data

    def examples(
        self,
        source: str | os.PathLike[str] | None = None,
        split: str = "test",
        *,
        n: int | None = None,
        seed: int = 0,
    ) -> list[Example]:
        """The `train` or `test` examples in a file or folder; with no source, `n` generated."""
        require_choice("split", split, ("train", "test"))
        if source is None:
            require_count("n", n := (900 if split == "train" else 100) if n is None else n, 1)
            return self.generate(n, split, f"{split}-{seed}")
        if not (found := list(self.read(Path(source), split))):
            raise DataError(f"{source} holds no {split} examples of {self.name}.")
        return found[:n]

    def generate(self, n: int, split: str, seed: str) -> list[Example]:
        raise UsageError(f"The task {self.name} has no generator. Give it examples.")

    def read(self, path: Path, split: str) -> Iterator[Example]:
        """A table with the columns question and answer."""
        yield from read_table(path, {"question", "answer"}, example_of)

    def __repr__(self) -> str:
        return f"<Task {self.name}>"


def example_of(row: dict[str, Any]) -> Example:
    level = str(row.get("level") or "").strip()
    return Example(str(row["question"]).strip(), str(row["answer"]).strip(), level or None)


def read_table(
    path: Path, columns: set[str], make: Callable[[dict[str, Any]], Example]
) -> Iterator[Example]:
    wanted = f"the columns {', '.join(sorted(columns))}"
    for place, row in tables.read_records(path, columns.issubset, wanted):
        if absent := sorted(name for name in columns if row.get(name) in (None, "")):
            raise DataError(f"{place}: there is no {absent[0]}.")
        try:
            yield make(row)
        except (ValueError, SyntaxError, TypeError) as problem:
            raise DataError(f"{place}: {problem}") from None
