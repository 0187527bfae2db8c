"""A record's parts as its file has them, before its gold is understood."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.problem import parse_options, spelled_answer
from nesy_reason.english import tasks
from nesy_reason.english.sentences import split_sentences
from nesy_reason.experiments.columns import Columns, text_of, unpacked
from nesy_reason.experiments.golds import gold_text
from nesy_reason.experiments.matching import table_in
from nesy_reason.experiments.options import Choices, choices_of

_ENDS_IN_STATEMENT = {*"context premises premise theory passage story text problem facts".split()}
"""A text in these columns goes to `solve` whole, if its gold is a verdict or a listed option."""


@dataclass(frozen=True)
class Entry:
    id: str
    context: str
    question: str | None
    choices: Choices
    has_options_column: bool
    label: str
    level: str | None
    replies: tuple[str, ...]

    @functools.cached_property
    def asks_for_value(self) -> bool:
        return tasks.asks_for_value(self.question or "")


def entry_of(record: Mapping[str, Any], columns: Columns) -> Entry:
    columns.require_stated(record)
    choices = choices_of(record, columns)
    context, question = _texts(record, columns)
    label = choices.marked or _label(columns.value(record, "answer"))
    if not label:
        raise columns.missing(record, "answer")
    has_options_column = bool(choices.options) and not choices.marked
    if not choices.options:
        rest, choices = _options_within(question or context, label)
        context, question = (context, rest) if question else (rest, "")
    context_columns = _context_columns(record, columns)
    is_verdict = not choices.options and spelled_answer(label) is not None
    stays_whole = _ENDS_IN_STATEMENT & context_columns and (has_options_column or is_verdict)
    if not question and not stays_whole:
        context, question = _split(context, choices, label)
    is_bare_claim = is_verdict and not context_columns and not split_sentences(context)[1:]
    if not context or (is_bare_claim and question in ("", context)):
        raise columns.missing(record, "context")
    return Entry(
        id=text_of(columns.value(record, "id")),
        context=context,
        question=question or None,
        choices=choices,
        has_options_column=has_options_column,
        label=label,
        level=_level(text_of(columns.value(record, "level"))),
        replies=_replies(columns.value(record, "replies") or columns.value(record, "reply")),
    )


def _level(text: str) -> str | None:
    """A number has one spelling, however a spreadsheet wrote it: 2, 2.0, 2,0 or 2E+00."""
    try:
        return f"{float(text.replace(',', '.')):g}"
    except ValueError:
        return text or None


def _context_columns(record: Mapping[str, Any], columns: Columns) -> set[str]:
    """An empty context is a fault, but a null one says that the question holds it all."""
    return {name for name in columns.holding(record, "context") if record.get(name, "") is not None}


def _split(text: str, choices: Choices, label: str) -> tuple[str, str]:
    facts, question = tasks.split_question(text)
    if question:
        return facts, question
    if choices.options:
        return tasks.question_for_options(facts)
    return facts, tasks.WHOLE_TABLE if table_in(label) else ""


def _texts(record: Mapping[str, Any], columns: Columns) -> tuple[str, str]:
    """The context and the question. Where there is one text, it is the context."""
    context, question = (text_of(columns.value(record, p)) for p in ("context", "question"))
    if not question and columns.has(record, "question"):
        raise columns.missing(record, "question")
    if columns.holding(record, "context") == ["facts"] and "context" not in columns.stated:
        context = text_of([context, record.get("rules")]).strip()
    if _context_columns(record, columns):
        if not context:
            raise columns.missing(record, "context")
        return context, question
    if not question:
        raise columns.missing(record, "context")
    has_query_too = "query" in record and "query" not in columns.holding(record, "question")
    return question, text_of(record["query"]) if has_query_too else ""


def _options_within(text: str, label: str) -> tuple[str, Choices]:
    """Lettered lines with no heading could be clues, so they count only if the gold names one."""
    rest, texts, is_headed = tasks.split_options(text)
    options = parse_options(texts)
    names = {name.casefold() for option in options for name in (option.letter, option.text)}
    if is_headed or label.casefold().strip("(). ") in names:
        return rest, Choices(options)
    return text, Choices()


def _label(value: Any) -> str:
    """The gold, without the working that leads up to it."""
    if value is None:
        return ""
    if not isinstance(unpacked(value), str):
        return gold_text(unpacked(value))
    label = text_of(value)
    if "####" in label:
        return label.rpartition("####")[2].strip()
    boxed = re.findall(r"\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}", label)
    label = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", boxed[-1] if boxed else label)
    return re.sub(r"\\(?=[$%])", "", label)


def _replies(value: Any) -> tuple[str, ...]:
    listed = unpacked(value)
    if isinstance(listed, list | tuple):
        if not all(isinstance(reply, str | None) for reply in listed):
            return ()
        return tuple(reply or "" for reply in listed) or ("",)
    return (value,) if isinstance(value, str) else ()
