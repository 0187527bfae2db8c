"""Add up the rows of runs, one row at a time."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from nesy_reason.core.diagnostics import Answer, Status
from nesy_reason.core.evidence import Usage
from nesy_reason.core.problem import spelled_answer
from nesy_reason.errors import require_choice
from nesy_reason.experiments import golds, statistics, store
from nesy_reason.experiments.rows import Row


class Mark(IntEnum):
    RIGHT = 0
    REASONING_ERROR = 1
    SYNTAX_ERROR = 2
    NO_ANSWER = 3
    """A program ran, but its answer was withheld or there was no single one."""

    @classmethod
    def of(cls, row: Row) -> "Mark":
        if row.correct:
            return cls.RIGHT
        if row.executed is False:
            return cls.SYNTAX_ERROR
        return cls.REASONING_ERROR if golds.is_answered(row) else cls.NO_ANSWER


class Majority(NamedTuple):
    """The baseline that always gives the most common gold."""

    gold: str
    right: int
    n: int

    @classmethod
    def of(cls, labels: Counter[str]) -> "Majority":
        gold = min(labels, key=lambda label: (-labels[label], label))
        return cls(gold, labels[gold], labels.total())


@dataclass
class Arm:
    """One model under one scenario on one data set."""

    dataset: str
    model: str
    scenario: str
    right: int = 0
    answered: int = 0
    wrong_unknown: int = 0
    withheld: Counter[str] = field(default_factory=Counter)
    """How many withheld answers were "right" and "wrong"."""
    withheld_by: defaultdict[str, Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    """The same, for each check."""
    labels: Counter[str] = field(default_factory=Counter)
    executed: int | None = None
    executed_right: int = 0
    statuses: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    levels: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    usage: Usage = field(default_factory=Usage)
    marks: dict[int, tuple[Mark, int]] = field(default_factory=dict)
    """By the problem's number: how it went, and the row's number among all the rows read."""

    @property
    def n(self) -> int:
        return len(self.marks)

    def add(self, row: Row, problem: int, number: int) -> None:
        self.marks[problem] = Mark.of(row), number
        self.labels[_label(row)] += 1
        self.right += row.correct
        if row.executed is not None:
            self.executed = (self.executed or 0) + row.executed
            self.executed_right += row.executed and row.correct
        self.statuses[row.status.value] += 1
        self.counts.update(row.counts)
        self.usage += row.usage
        answered = golds.is_answered(row)
        outcome = "right" if row.correct else "wrong" if answered else "no answer"
        self.levels[row.level or ""][outcome] += 1
        self.answered += answered
        self.wrong_unknown += outcome == "wrong" and golds.verdict_of(row) is Answer.UNKNOWN
        if row.status is Status.SUSPECT:
            self._add_withheld(row)

    def _add_withheld(self, row: Row) -> None:
        outcome = "right" if golds.says(row, row.gold, row.offered) else "wrong"
        self.withheld[outcome] += 1
        for code in {found.code for found in row.diagnostics if found.severity == "error"}:
            self.withheld_by[code][outcome] += 1


def _label(row: Row) -> str:
    """The gold as a class: a verdict whatever its letter, or else the letter or the value."""
    prefix = f"{row.gold}) "
    text = next((o.removeprefix(prefix) for o in row.offered if o.startswith(prefix)), row.gold)
    is_verdict = spelled_answer(text) is not None or row.offered == golds.FOLLOWS_OR_NOT
    return text if is_verdict else row.gold


@dataclass(frozen=True)
class Comparison:
    arm: Arm
    baseline: Arm
    n: int
    only_arm: int
    only_baseline: int
    p: float
    adjusted: float


@dataclass
class Tally:
    folders: Sequence[Path]
    arms: list[Arm] = field(default_factory=list)
    problems: dict[str, dict[tuple[str, int], int]] = field(default_factory=dict)
    """For each data set, the number of each problem, which is known by its id and its text."""
    labels: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """For each data set, how many problems have each gold."""
    missing: int = 0

    @classmethod
    def of(cls, folders: Sequence[Path]) -> "Tally":
        tally, number = cls(folders), 0
        for folder in folders:
            manifest, before = store.read_manifest(folder), number
            arms: dict[tuple[str, str, str], Arm] = {}
            for row in store.read_rows(folder):
                known = tally.problems.setdefault(row.dataset, {})
                identity = row.id, zlib.crc32(f"{row.context}{row.question}".encode())
                if identity not in known:
                    tally.labels[row.dataset][_label(row)] += 1
                problem, name = known.setdefault(identity, len(known)), (row.dataset, *row.key[2:])
                arm = arms.get(name) or arms.setdefault(name, Arm(*name))
                if problem not in arm.marks:
                    arm.add(row, problem, number)
                number += 1
            tally.missing += max(0, manifest["rows"] - (number - before))
            tally._take(
                list(arms.values()), folder, list(manifest["settings"].get("scenarios", ()))
            )
        tally.arms.sort(key=lambda arm: arm.dataset)
        return tally

    def _take(self, arms: list[Arm], folder: Path, order: list[str]) -> None:
        """Rows arrive in any order, so the manifest's is used. Two runs are never merged."""
        places = {scenario: place for place, scenario in enumerate(order)}
        taken = {(arm.dataset, arm.model, arm.scenario) for arm in self.arms}
        for arm in sorted(arms, key=lambda a: (a.model, places.get(a.scenario, 0), a.scenario)):
            if (arm.dataset, arm.model, arm.scenario) in taken:
                arm.scenario += f" ({folder})"
            self.arms.append(arm)

    def on(self, dataset: str) -> list[Arm]:
        return [arm for arm in self.arms if arm.dataset == dataset]

    def majority(self, dataset: str) -> Majority:
        return Majority.of(self.labels[dataset])

    def comparisons(self, baseline: str | None) -> list[Comparison]:
        """Each arm against the baseline scenario, or else the first, on the problems they share."""
        if baseline is not None:
            require_choice("baseline", baseline, dict.fromkeys(arm.scenario for arm in self.arms))
        found = []
        for dataset in sorted(self.problems):
            arms = self.on(dataset)
            bases = [arm for arm in arms if arm.scenario == (baseline or arms[0].scenario)]
            pairs = []
            for arm in arms if bases else ():
                own = next((base for base in bases if base.model == arm.model), bases[0])
                if (base := bases[0] if own is arm else own) is not arm:
                    pairs.append((arm, base, *_disagreements(arm, base)))
            values = [statistics.mcnemar(*pair[3:]) for pair in pairs]
            for pair, p, adjusted in zip(pairs, values, statistics.holm(values), strict=True):
                found.append(Comparison(*pair, p, adjusted))
        return found


def _disagreements(first: Arm, second: Arm) -> tuple[int, int, int]:
    both = Counter(
        (mark is Mark.RIGHT, second.marks[problem][0] is Mark.RIGHT)
        for problem, (mark, _) in first.marks.items()
        if problem in second.marks
    )
    return both.total(), both[True, False], both[False, True]
