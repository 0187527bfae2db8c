"""Rules with their counts, and the file that holds them."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from nesy_reason.errors import DataError, UsageError, require_count
from nesy_reason.htt.tasks import Task, get_task
from nesy_reason.runtime import storage

FORMAT_VERSION = 1


@dataclass(frozen=True)
class LearnedRule:
    text: str
    count: int
    """How often it was stated."""
    score: float
    """How often that was on the way to a right answer."""

    @property
    def confidence(self) -> float:
        return self.score / self.count

    @property
    def rank(self) -> tuple[float, int, str]:
        """Lower wins a conflict: the more confident, then the more often seen."""
        return -self.confidence, -self.count, self.text


class RuleLibrary:
    """It keeps every count. Its length and iteration show the rules that pass its thresholds."""

    def __init__(
        self,
        counts: Mapping[str, Sequence[float]] | None = None,
        *,
        task: str | None = None,
        min_count: int = 1,
        min_confidence: float = 0.0,
    ) -> None:
        """`counts` gives each rule's (times stated, times in a right answer)."""
        require_count("min_count", min_count, 0)
        if not _is_number(min_confidence) or not 0 <= min_confidence <= 1:
            raise UsageError(f"min_confidence must be from 0 to 1; got {min_confidence!r}.")
        self.task, self.min_count, self.min_confidence = task, min_count, min_confidence
        self._all = sorted((_rule(*pair) for pair in (counts or {}).items()), key=lambda r: r.text)
        self._kept = {
            rule.text: rule
            for rule in self._all
            if rule.count >= min_count and rule.confidence >= min_confidence
        }

    @property
    def counts(self) -> dict[str, tuple[int, float]]:
        """Every rule, whether or not it passes."""
        return {rule.text: (rule.count, rule.score) for rule in self._all}

    def filter(
        self, *, min_count: int | None = None, min_confidence: float | None = None
    ) -> "RuleLibrary":
        """The same counts under other thresholds. Both are inclusive."""
        return RuleLibrary(
            self.counts,
            task=self.task,
            min_count=self.min_count if min_count is None else min_count,
            min_confidence=self.min_confidence if min_confidence is None else min_confidence,
        )

    def merge(self, *others: "RuleLibrary") -> "RuleLibrary":
        """The counts of all, added up, under this library's thresholds."""
        tasks = sorted({library.task for library in (self, *others) if library.task})
        if tasks[1:]:
            raise UsageError(f"These libraries are for different tasks: {', '.join(tasks)}.")
        counts = self.counts
        for rule in (rule for other in others for rule in other._all):
            count, score = counts.get(rule.text, (0, 0))
            counts[rule.text] = count + rule.count, score + rule.score
        task = next(iter(tasks), None)
        return RuleLibrary(
            counts, task=task, min_count=self.min_count, min_confidence=self.min_confidence
        )

    def conflicts(self, task: Task | str | None = None) -> list[tuple[LearnedRule, ...]]:
        """Each group of rules with one condition and different conclusions, its winner first.

        With no task, a rule's conclusion is taken to be its last word.
        """
        groups: defaultdict[object, list[LearnedRule]] = defaultdict(list)
        reader = None if task is None else get_task(task)
        for rule in self:
            parsed = reader.parse(rule.text) if reader else None
            groups[parsed.condition if parsed else rule.text.rsplit(" ", 1)[0]].append(rule)
        return [tuple(sorted(g, key=lambda r: r.rank)) for g in groups.values() if len(g) > 1]

    def precision_and_recall(self, task: Task | str | None = None) -> tuple[float, float] | None:
        """Against all the true rules of a task that knows them, as arithmetic does."""
        reader = get_task(task or self.task or "")
        if not self or not (truth := reader.true_rules()):
            return None
        right = len({reader.parse(rule.text) for rule in self} & truth)
        return right / len(self), right / len(truth)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write YAML, or JSON if the name ends in .json: sorted, one rule a line."""
        head = {"format_version": FORMAT_VERSION, **self._settings()}
        fields = [(name, json.dumps(value)) for name, value in head.items()]
        rules = [f"  {_quoted(r.text)}: {json.dumps([r.count, r.score])}" for r in self._all]
        if Path(path).suffix.lower() == ".json":
            lines = [
                "{",
                *(f'"{k}": {v},' for k, v in fields),
                '"rules": {',
                ",\n".join(rules),
                "}}",
            ]
        else:
            legend = "# rule: [times stated, times in a right answer]"
            lines = [*(f"{k}: {v}" for k, v in fields), legend, "rules:", *rules]
        storage.write_text(path, "\n".join(lines) + "\n")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "RuleLibrary":
        """Read a saved library, or the paper's flat YAML of `rule: [count, score]`."""
        try:
            stored = yaml.load(storage.read_structured(path), _Loader)
            if not isinstance(stored, dict):
                raise UsageError("It should map each rule to [count, score].")
            if "format_version" not in stored:
                return cls(stored)
            if str(version := stored.pop("format_version")) != str(FORMAT_VERSION):
                raise UsageError(f"It has format version {version}: upgrade nesy-reason.")
            if odd := set(stored) - {"task", "min_count", "min_confidence", "rules"}:
                raise UsageError(f"It has the unknown key {odd.pop()!r}.")
            if "rules" not in stored or not isinstance(stored["rules"] or {}, dict):
                raise UsageError("It has no table of rules.")
            if isinstance(least := stored.get("min_confidence"), str):  # YAML reads 1e-05 as text
                stored["min_confidence"] = float(least)
            return cls(stored.pop("rules"), **stored)
        except (yaml.YAMLError, ValueError) as problem:
            cause = " ".join(str(problem).replace('in "<unicode string>", ', "at ").split())
            raise DataError(f"{path} is not a rule library. {cause}") from None

    def _settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("task", "min_count", "min_confidence")}

    def __len__(self) -> int:
        return len(self._kept)

    def __iter__(self) -> Iterator[LearnedRule]:
        return iter(self._kept.values())

    def __contains__(self, rule: object) -> bool:
        return getattr(rule, "text", rule) in self._kept

    def __getitem__(self, text: str) -> LearnedRule:
        return self._kept[text]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, RuleLibrary):
            return NotImplemented
        return (self._all, self._settings()) == (other._all, other._settings())

    def __repr__(self) -> str:
        thresholds = f"count >= {self.min_count}, confidence >= {self.min_confidence:g}"
        return f"<RuleLibrary: {len(self)} of {len(self._all)} rules, {thresholds}>"


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def _rule(text: object, pair: Any) -> LearnedRule:
    is_pair = isinstance(pair, list | tuple) and len(pair) == 2 and all(map(_is_number, pair))
    if not (isinstance(text, str) and is_pair and pair[0] % 1 == 0 and 0 <= pair[1] <= pair[0] > 0):
        raise UsageError(
            f"The rule {text!r} needs [count, score], with a whole count above 0 and a score "
            f"from 0 to the count; got {pair!r}."
        )
    return LearnedRule(text, int(pair[0]), pair[1] if pair[1] % 1 else int(pair[1]))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


class _Loader(yaml.SafeLoader):
    """Refuses a key that stands twice, of which YAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise UsageError(f"Line {key.start_mark.line + 1} repeats {key.value!r}.")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)
