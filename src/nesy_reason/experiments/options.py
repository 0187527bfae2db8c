"""A record's options, in any of the shapes in which data sets keep them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from nesy_reason.core.problem import Option, parse_options
from nesy_reason.errors import UsageError
from nesy_reason.experiments.columns import Columns, text_of, unpacked

_OWN_COLUMN = re.compile(r"(?:option|choice|ending)_?([a-h]|\d)|([a-h])")


class Choices(NamedTuple):
    options: tuple[Option, ...] = ()
    keys: tuple[str, ...] = ()
    """The file's own name for each, such as `choice_3`, by which a gold may pick it."""
    marked: str | None = None
    """The right one, where the options themselves say so."""


def choices_of(record: Mapping[str, Any], columns: Columns) -> Choices:
    value = unpacked(columns.value(record, "options"))
    if value is None:
        value = _own_columns(record)
    if isinstance(value, list | tuple) and value and all(isinstance(v, Mapping) for v in value):
        value = {key: [each.get(key) for each in value] for key in value[0]}
    if isinstance(value, Mapping):
        return _of_mapping(value)
    if isinstance(value, str):
        labelled = r"[\s,;|]+(?=\(?[A-Z]\) )" if re.match(r"\s*\(?A\) ", value) else None
        separator = labelled or next((re.escape(s) for s in "\n|;" if s in value), ",")
        value = [part for part in re.split(separator, value.strip()) if part.strip()]
    if not isinstance(value, list | tuple) or len(value) == 1:
        raise UsageError(f"cannot tell the options apart in {value!r}. Put | between them.")
    return Choices(parse_options([text_of(option) for option in value]))


def _own_columns(record: Mapping[str, Any]) -> dict[str, Any]:
    """One column for each option: `A`, `option_a`, `choice1`."""
    found = filter(None, map(_OWN_COLUMN.fullmatch, record))
    by_mark = dict(sorted((each[1] or each[2], each[0]) for each in found))
    if {"a", "b"} <= set(by_mark):
        return {mark: record[name] for mark, name in by_mark.items() if mark.isalpha()}
    numbered = {name: record[name] for mark, name in by_mark.items() if mark.isdigit()}
    return numbered if len(numbered) > 1 else {}


def _of_mapping(value: Mapping[Any, Any]) -> Choices:
    if isinstance(texts := value.get("text"), list):
        labels = value.get("label") or range(len(texts))
        choices = _of_mapping(dict(zip(labels, texts, strict=False)))
        return choices if value.get("label") else choices._replace(keys=())
    if _are_scores(value):
        options = parse_options([text_of(text) for text in value])
        best = [o.letter for o, score in zip(options, value.values(), strict=True) if score]
        return Choices(options, marked=" and ".join(best))
    filled = {str(key): text_of(text) for key, text in value.items() if text_of(text)}
    if all(re.fullmatch("[A-Za-z]", key) for key in filled):
        return Choices(parse_options([f"{letter}) {text}" for letter, text in filled.items()]))
    return Choices(parse_options(list(filled.values())), tuple(filled))


def _are_scores(value: Mapping[Any, Any]) -> bool:
    """Each option's text, with 1 for the right one and 0 for the others."""
    is_keyed_by_letter = list(value)[:2] in (["A", "B"], ["a", "b"])
    are_marks = all(not isinstance(mark, str) and mark in (0, 1) for mark in value.values())
    return len(value) > 1 and are_marks and not is_keyed_by_letter
