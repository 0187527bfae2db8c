"""One labelled problem, from a record with any of the usual column names and spellings."""

import ast
import contextlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Answer
from nesy_reason.core.problem import Option, parse_options, spelled_answer
from nesy_reason.english.sentences import tidy
from nesy_reason.errors import DataError, UsageError

# Within a group, names are equals. A later group is used only if no earlier one is present.
COLUMNS = {
    "id": ["id", "problem_id example_id question_id uid", "idx index"],
    "context": ["context premises premise", "theory passage story", "text problem facts"],
    "question": ["question conclusion hypothesis statement", "query claim"],
    "options": ["options choices", "answers"],
    "answer": ["answer label gold", "gold_label gold_answer correct_answer target expected"],
    "level": ["depth hops level"],
    "reply": ["raw_logic_programs reply", "response completion output program"],
}
THREE_WAY = ("A) True", "B) False", "C) Unknown")
_SHORT_LABELS = {
    Answer.TRUE: "t y 1 1.0 proved entails wahr vrai verdadero".split(),
    Answer.FALSE: "f n 0 0.0 disproved contradicts falsch faux falso".split(),
    Answer.UNKNOWN: "u unk undecided".split(),
}


@dataclass(frozen=True)
class Item:
    """`answer` is the letter of the right option. `level` is a depth, to report by."""

    id: str
    context: str
    question: str | None
    options: tuple[str, ...]
    answer: str
    level: str | None = None
    reply: str | None = None
    """A recorded translation, for `score`."""


def is_header(columns: Collection[str]) -> bool:
    def has(field: str) -> bool:
        return any(name in columns for name in " ".join(COLUMNS[field]).split())

    return has("context") and (has("answer") or has("question"))


def item_of(place: str, record: Mapping[str, Any], number: int) -> Item:
    try:
        context, question = _text(_value(record, "context")), _text(_value(record, "question"))
        for field, text in (("context", context), ("question", question)):
            if not text and (field == "context" or _columns(record, field)):
                raise UsageError(f"there is no {field} ({_names(field)}).")
        given = _options(record)
        options = given or parse_options(THREE_WAY)
        letter = _letter(_text(_value(record, "answer")), options, are_given=bool(given))
        reply = _value(record, "reply")
        reply = next(iter(reply), "") if isinstance(reply, list) else reply
        return Item(
            id=_text(_value(record, "id")) or str(number),
            context=context,
            question=question or None,
            options=tuple(map(str, options)),
            answer=letter,
            level=re.sub(r"(?<=\d)[.,]0+$", "", _text(_value(record, "level"))) or None,
            reply=reply if isinstance(reply, str) else None,
        )
    except UsageError as problem:
        raise DataError(f"{place}: {problem}") from None


def _names(field: str) -> str:
    return "a column named " + " or ".join(COLUMNS[field][0].split())


def _columns(record: Mapping[str, Any], field: str) -> list[str]:
    groups = ([name for name in group.split() if name in record] for group in COLUMNS[field])
    return next(filter(None, groups), [])


def _value(record: Mapping[str, Any], field: str) -> Any:
    filled = [name for name in _columns(record, field) if record[name] not in (None, "")]
    if any(record[name] != record[filled[0]] for name in filled):
        raise UsageError(f"{' and '.join(filled)} could each be the {field}. Rename one.")
    return record[filled[0]] if filled else None


def _as_list(value: Any) -> Any:
    """A list that was saved into a cell, in JSON's or Python's spelling."""
    if isinstance(value, str) and re.match(r"""\s*\[\s*["'\]]""", value):
        with contextlib.suppress(ValueError, SyntaxError, RecursionError):
            return ast.literal_eval(value.strip())
    return value


def _text(value: Any) -> str:
    value = _as_list(value)
    if isinstance(value, list | tuple):
        return "\n\n".join(map(_text, value))
    if isinstance(value, Mapping):
        raise UsageError(f"expected text, not the object {str(value)[:60]}.")
    text = "" if value is None else str(value).encode(errors="replace").decode()
    return tidy(text.replace("\r\n", "\n").replace("\xa0", " "))


def _options(record: Mapping[str, Any]) -> tuple[Option, ...]:
    value = _as_list(_value(record, "options"))
    if value is None:  # one column for each option
        columns = (re.fullmatch(r"(?:option_?|choice_?)?([a-h])", name) for name in record)
        value = {found[1]: record[found[0]] for found in columns if found}
        value = dict(sorted(value.items())) if {"a", "b"} <= set(value) else {}
    if isinstance(value, Mapping):
        value = [f"{letter}) {_text(text)}" for letter, text in value.items() if _text(text)]
    if isinstance(value, str):
        labelled = r"[\s,;|]+(?=\(?[A-Z]\) )" if re.match(r"\s*\(?A\) ", value) else None
        separator = labelled or next((re.escape(s) for s in "\n|;" if s in value), ",")
        value = [part for part in re.split(separator, value.strip()) if part.strip()]
    if not isinstance(value, list | tuple) or len(value) == 1:
        raise UsageError(f"cannot tell the options apart in {value!r}. Put | between them.")
    return parse_options([_text(option) for option in value])


def _letter(label: str, options: tuple[Option, ...], are_given: bool) -> str:
    if not label:
        raise UsageError(f"there is no answer ({_names('answer')}).")
    word = label.casefold().strip("(). ")
    by_letter = [o for o in options if are_given and word in (o.letter.lower(), str(o).casefold())]
    by_text = [o for o in options if word == o.text.casefold().strip("(). ")]
    short = next((answer for answer, ways in _SHORT_LABELS.items() if word in ways), None)
    meant = spelled_answer(word.replace("_", " "))
    if meant is None and not (are_given and word[:1].isdigit()):  # 1 could be an option's index
        meant = short
    by_meaning = [o for o in options if meant is not None and spelled_answer(o.text) is meant]
    if len(found := by_letter or by_text or by_meaning) == 1:
        return found[0].letter
    offered = ", ".join(map(str, options)) if are_given else "True, False or Unknown"
    raise UsageError(f"the answer {label!r} does not single out one of: {offered}.")
