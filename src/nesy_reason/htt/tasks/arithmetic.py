"""Addition in any base. A rule adds one column: `E + D + 1 = 1C`.

Real sums are worked out only for exemplars, for the answers of examples, and to measure a
library. `derive` knows where digits go, and no sum.
"""

import itertools
import random
import re
import string
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nesy_reason.errors import DataError, UsageError
from nesy_reason.htt.tasks.base import Example, Task
from nesy_reason.htt.tasks.rules import Condition, Derived, Run, TaskRule
from nesy_reason.logic.terms import Atom
from nesy_reason.runtime import storage

_DIGITS = string.digits + string.ascii_uppercase
_CARRY = {False: "no_carry", True: "carry"}
_SUM = re.compile(r"(\w+)\s*\+\s*(\w+)")
_PROGRAM = """
adds(I, C, A, B, S) :- column(I, A, B), enters(I, C), rule(C, A, B, S).
enters(J, C) :- adds(I, D, A, B, S), passes(S, C), next(I, J).
"""
_FOLDERS = ("0shot", "0shot_3digits", "0shot_4digits")


class Arithmetic(Task):
    def __init__(self, base: int) -> None:
        if not 2 <= base <= len(_DIGITS):
            raise UsageError(f"A base must be from 2 to {len(_DIGITS)}; got {base}.")
        self.base, self.digits = base, _DIGITS[:base]
        # Two and three digits, so that the model sees a carry both arrive and leave.
        rng = random.Random(f"exemplars-{base}")
        shown = [f"{self._number(rng, n)} + {self._number(rng, n)}" for n in (3, 2, 2, 3, 2)]
        super().__init__(
            f"base-{base}",
            [(question, self._worked(question)) for question in shown],
            "{carry} {a} {b} {sum}",
            instructions=f"Add two numbers in base {base}, whose digits are {self.digits}.",
        )

    def _regex(self) -> re.Pattern[str]:
        digit = "([0-9A-Z])"
        return re.compile(
            rf"(?<![\w+])(?<!\+ ){digit} ?\+ ?{digit}( ?\+ ?1)? ?= ?([0-9A-Z]+)(?!\w| ?\+)"
        )

    def rule_of(self, found: re.Match[str]) -> TaskRule:
        return TaskRule((_CARRY[bool(found[3])], found[1], found[2]), found[4])

    def spell(self, condition: Condition, conclusion: str = "?") -> str:
        carry, a, b = condition
        return f"{a} + {b}{' + 1' * (carry == 'carry')} = {conclusion}" + "." * (conclusion != "?")

    def ask(self, question: str) -> str:
        return "In base {}, what is {} + {}?".format(self.base, *self._operands(question))

    def answers_in(self, sentence: str, question: str) -> list[str]:
        sentence = _SUM.sub("", re.sub(r"(?i)\bbase[- ]?\d+|_\d+", "", sentence))
        found = re.findall(rf"\b[{_DIGITS[: max(self.base, 10)]}]+\b", sentence)
        others = [number for number in found if number not in self._operands(question)]
        return [number.lstrip("0") or "0" for number in others or found]

    def derive(self, question: str, rules: dict[TaskRule, float], run: Run) -> Derived:
        columns = self._columns(question)
        facts = [Atom("enters", (0, "no_carry"))]
        for place, pair in enumerate(columns):
            facts += [Atom("column", (place, *pair)), Atom("next", (place, place + 1))]
        usable = [r for r in rules if re.fullmatch(f"[01]?[{self.digits}]", r.conclusion)]
        facts += [Atom("rule", (*rule.condition, rule.conclusion)) for rule in usable]
        for total in sorted({rule.conclusion for rule in usable}):
            facts.append(Atom("passes", (total, _CARRY[total[:-1] == "1"])))
        derived = run(_PROGRAM, facts)
        steps: list[Any] = sorted(atom.args for atom in derived if atom.predicate == "adds")
        used = [TaskRule(step[1:4], step[4]) for step in steps]
        carries = Atom("enters", (len(used), "carry")) in derived
        if len(used) < len(columns):
            return Derived(None, used, [(_CARRY[carries], *columns[len(used)])])
        digits = "1" * carries + "".join(rule.conclusion[-1] for rule in reversed(used))
        return Derived(digits.lstrip("0") or "0", used)

    def _operands(self, question: str) -> tuple[str, str]:
        found = _SUM.search(question.upper())
        if not found or question.count("+") != 1 or re.search(r"(?<!\w)-\w|\w[.,]\w", question):
            raise UsageError(
                f"Expected a sum of two whole numbers, as in 12 + 34; got {question!r}."
            )
        if odd := set(found[1] + found[2]) - set(self.digits):
            raise UsageError(f"{min(odd)} is no digit in base {self.base}: {question!r}.")
        if (said := re.search(r"(?i)base[- ]?(\d+)", question)) and int(said[1]) != self.base:
            raise UsageError(f"The task is base-{self.base}, and the question is in {said[0]}.")
        return found[1], found[2]

    def _columns(self, question: str) -> list[tuple[str, str]]:
        first, second = self._operands(question)
        return list(itertools.zip_longest(first[::-1], second[::-1], fillvalue="0"))

    # From here on, real sums.

    def _sum(self, *numbers: str) -> str:
        total, digits = sum(int(number, self.base) for number in numbers), ""
        while total:
            total, last = divmod(total, self.base)
            digits = self.digits[last] + digits
        return digits or "0"

    def _true_rule(self, carry: bool, a: str, b: str) -> TaskRule:
        return TaskRule((_CARRY[carry], a, b), self._sum(a, b, str(int(carry))))

    def true_rules(self) -> set[TaskRule]:
        cells = itertools.product(_CARRY, self.digits, self.digits)
        return {self._true_rule(*cell) for cell in cells}

    def _worked(self, question: str) -> str:
        columns, carry, written = self._columns(question), False, ""
        lines = [f"Columns from the right: {', '.join(f'{a} and {b}' for a, b in columns)}."]
        for a, b in columns:
            rule = self._true_rule(carry, a, b)
            carry, written = len(rule.conclusion) > 1, rule.conclusion[-1] + written
            then = "carry 1" if carry else "no carry"
            lines.append(f"{self.spell(*rule)} Write {written[0]}, {then}. Digits: {written}.")
        lines += ["Write the last carry."] * carry
        return "\n".join([*lines, f"So the answer is {'1' * carry}{written}."])

    def _number(self, rng: random.Random, length: int) -> str:
        return rng.choice(self.digits[1:]) + "".join(rng.choices(self.digits, k=length - 1))

    def _example(self, question: str) -> Example:
        a, b = self._operands(question)
        return Example(f"{a} + {b}", self._sum(a, b), str(max(len(a), len(b))))

    def generate(self, n: int, split: str, seed: str) -> list[Example]:
        """Two digits to train on; two to four to test on."""
        rng = random.Random(seed)
        lengths = itertools.islice(itertools.cycle((2,) if split == "train" else (2, 3, 4)), n)
        return [self._example(f"{self._number(rng, k)}+{self._number(rng, k)}") for k in lengths]

    def read(self, path: Path, split: str) -> Iterator[Example]:
        """One sum a line. In Wu et al.'s folder: the first 900 of two digits, or each last 100."""
        if not path.is_dir():
            yield from (
                self._lines(path) if path.suffix.lower() == ".txt" else super().read(path, split)
            )
            return
        root = path / "arithmetic" if (path / "arithmetic").is_dir() else path
        for folder in _FOLDERS[:1] if split == "train" else _FOLDERS:
            examples = list(self._lines(root / folder / f"base{self.base}.txt"))
            yield from examples[:-100] if split == "train" else examples[-100:]

    def _lines(self, path: Path) -> Iterator[Example]:
        for number, line in enumerate(storage.read_text(path).splitlines(), 1):
            try:
                yield from [self._example(line)] if line.strip() else []
            except UsageError as problem:
                raise DataError(f"{path}, line {number}: {problem}") from None
