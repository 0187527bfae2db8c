"""Which of a record's columns hold the parts of a problem: by the usual names, or as stated."""

import ast
import contextlib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.english.sentences import tidy
from nesy_reason.errors import UsageError, require_choice
from nesy_reason.experiments.tables import plain_name

# Within a group, names are equals. A later group is used only if no earlier one is present.
_USUAL = {
    "id": ["id", "problem_id example_id question_id uid", "idx index", "id_string qid"],
    "context": [
        "context premises premise",
        "theory passage story",
        "text problem facts",
        "body article narrative paragraph puzzle sentence1",
        "input inputs prompt",
    ],
    "question": [
        "question conclusion hypothesis statement",
        "query claim",
        "stem question_stem sentence2",
    ],
    "options": ["options choices", "answers", "answer_choices candidates endings target_scores"],
    "answer": [
        "answer label gold",
        "gold_label gold_answer correct_answer target expected",
        "answerkey answer_key final_answer correct_option correct ground_truth answer_choice",
        "answer_index answer_idx targets",
        "solution",
    ],
    "level": ["depth hops level", "qdep"],
    "reply": [
        "raw_logic_programs reply",
        "response completion output program",
        "responses completions outputs programs generations",
    ],
    "replies": ["replies"],
}
_ONLY_STATED = ("rows", "answer_from_0", "answer_from_1")

ColumnNames = Mapping[str, str | Sequence[str]] | str | None


@dataclass(frozen=True)
class Columns:
    stated: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a part, the columns that the user named. `a.b` is the key `b` of the object in `a`."""

    @classmethod
    def of(cls, given: ColumnNames) -> "Columns":
        """From a dict, or from text such as "context=facts+rules,answer=meta.label"."""
        if isinstance(given, str):
            pairs = (pair.partition("=") for pair in given.split(",") if pair.strip())
            given = {part.strip(): names for part, _, names in pairs}
        if not isinstance(given, Mapping | None):
            raise UsageError(f"columns must be a dict, such as {{'answer': 'y'}}; got {given!r}.")
        stated = {}
        for part, names in (given or {}).items():
            require_choice("part of a problem", part, [*_USUAL, *_ONLY_STATED])
            listed = names.split("+") if isinstance(names, str) else names
            if not isinstance(listed, list | tuple) or not all(map(_is_name, listed or [""])):
                raise UsageError(f"Name the column that holds the {part}, as in {part}=NAME.")
            stated[part] = listed
        for part in _ONLY_STATED[1:]:
            stated |= {"answer": stated[part]} if part in stated else {}
        return cls(stated)

    @property
    def first_option(self) -> int | None:
        """The number of the first option, where golds are stated to count the options."""
        return next((n for n in (0, 1) if f"answer_from_{n}" in self.stated), None)

    def is_header(self, names: Collection[str]) -> bool:
        row = dict.fromkeys(names)
        context, question, answer = (self.has(row, p) for p in ("context", "question", "answer"))
        return context + question + answer >= 2

    def has(self, record: Mapping[str, Any], part: str) -> bool:
        return bool(self.holding(record, part))

    def holding(self, record: Mapping[str, Any], part: str) -> list[str]:
        """The record's columns for a part. A column that is stated for one part is no other's."""
        if part in self.stated:
            return [name for name in self.stated[part] if _path(record, name)[0] in record]
        taken = {_path(record, name)[0] for names in self.stated.values() for name in names}
        groups = (group.split() for group in _USUAL[part])
        present = ([n for n in group if n in record and n not in taken] for group in groups)
        return next(filter(None, present), [])

    def value(self, record: Mapping[str, Any], part: str) -> Any:
        names = self.holding(record, part)
        if part in self.stated:
            found = [_follow(record, name) for name in names]
            return found if len(found) > 1 else next(iter(found), None)
        filled = [name for name in names if record[name] not in (None, "")]
        if any(record[name] != record[filled[0]] for name in filled):
            raise UsageError(
                f"{' and '.join(filled)} could each be the {part}. Rename one, or choose with "
                f"--columns {part}={filled[0]}."
            )
        return record[filled[0]] if filled else None

    def require_stated(self, record: Mapping[str, Any]) -> None:
        for part, names in self.stated.items():
            absent = [name for name in names if name not in self.holding(record, part)]
            if absent and part != "rows":
                raise UsageError(f"there is no column {absent[0]}. It has: {', '.join(record)}.")

    def missing(self, record: Mapping[str, Any], part: str) -> UsageError:
        if names := self.holding(record, part):
            return UsageError(f"there is no {part}: the column {names[0]} is empty.")
        usual = " or ".join(_USUAL[part][0].split())
        return UsageError(
            f"there is no {part} (a column named {usual}). It has: {', '.join(record)[:200]}. "
            f"Name the column with --columns {part}=NAME."
        )


def _is_name(name: object) -> bool:
    return isinstance(name, str) and bool(plain_name(name))


def _path(record: Mapping[str, Any], name: str) -> list[str]:
    whole = plain_name(name)
    return [whole] if whole in record else [plain_name(step) for step in name.split(".")]


def _follow(record: Mapping[str, Any], name: str) -> Any:
    value: Any = record
    for step in _path(record, name):
        if isinstance(value, list):
            value = dict(enumerate(value))
        pairs = value.items() if isinstance(value, Mapping) else ()
        value = next((inner for key, inner in pairs if plain_name(str(key)) == step), None)
    return value


def unpacked(value: Any) -> Any:
    """A list or an object that was saved into a cell, in JSON's or Python's spelling."""
    if isinstance(value, str) and re.match(r"""\s*[\[{]+\s*["'\]]""", value):
        with contextlib.suppress(ValueError, TypeError, SyntaxError, RecursionError):
            return ast.literal_eval(value.strip())
    return value


def text_of(value: Any) -> str:
    value = unpacked(value)
    if isinstance(value, list | tuple):
        return "\n\n".join(map(text_of, value))
    if isinstance(value, Mapping):
        raise UsageError(f"expected text, not the object {str(value)[:60]}.")
    text = "" if value is None else str(value).encode(errors="replace").decode()
    return tidy(text.replace("\r\n", "\n").replace("\xa0", " "))
