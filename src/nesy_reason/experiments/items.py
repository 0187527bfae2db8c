"""Labelled problems, from records with any of the usual shapes, column names and spellings."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from nesy_reason.errors import DataError, UsageError
from nesy_reason.experiments import nesting
from nesy_reason.experiments.columns import Columns
from nesy_reason.experiments.entries import Entry, entry_of
from nesy_reason.experiments.labels import Conventions
from nesy_reason.experiments.tables import Record


@dataclass(frozen=True)
class Item:
    """`answer` is the letter of the right option, or with no options, the right value as text."""

    id: str
    context: str
    question: str | None
    options: tuple[str, ...]
    answer: str
    level: str | None = None
    """A depth, to report by."""
    reply: str | None = None
    """A recorded translation, for `score`."""
    replies: tuple[str, ...] = ()
    """All the recorded translations, where there are several."""


def items_of(records: Iterable[Record], columns: Columns, no_means: str | None) -> list[Item]:
    entries = []
    for outer in records:
        for place, record in nesting.flatten(*outer, columns):
            with _located(place):
                entries.append((place, entry_of(record, columns)))
    conventions = Conventions.of([entry for _, entry in entries], no_means, columns.first_option)
    found: dict[str, Item] = {}
    for number, (place, entry) in enumerate(_told_apart(entries), 1):
        with _located(place):
            item = _item(entry, conventions, number)
            found[item.id] = _joined(found[item.id], item) if item.id in found else item
    return list(found.values())


def _told_apart(entries: list[tuple[str, Entry]]) -> list[tuple[str, Entry]]:
    """Where ids start again in each group of a file, the group's number goes before them."""
    groups = [place.rpartition(", ")[0] for place, _ in entries]
    ids = {(group, entry.id) for group, (_, entry) in zip(groups, entries, strict=True) if entry.id}
    if len(ids) == len({name for _, name in ids}):
        return entries
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups), 1)}
    return [
        (place, replace(entry, id=entry.id and f"{numbers[group]}-{entry.id}"))
        for group, (place, entry) in zip(groups, entries, strict=True)
    ]


@contextlib.contextmanager
def _located(place: str) -> Iterator[None]:
    try:
        yield
    except UsageError as problem:
        raise DataError(f"{place}: {problem}") from None


def _item(entry: Entry, conventions: Conventions, number: int) -> Item:
    options, answer = conventions.gold(entry)
    return Item(
        id=entry.id or str(number),
        context=entry.context,
        question=entry.question,
        options=options,
        answer=answer,
        level=entry.level,
        reply=next(iter(entry.replies), None),
        replies=entry.replies if len(entry.replies) > 1 else (),
    )


def recorded_replies(item: Item) -> tuple[str, ...]:
    return item.replies or (item.reply or "",)


def _joined(first: Item, again: Item) -> Item:
    """A problem may stand once for each of its recorded replies."""
    is_same = replace(again, reply=first.reply, replies=first.replies) == first
    if not is_same or (first.reply is None and again.reply is None):
        raise UsageError(f"the id {again.id!r} is taken by an earlier problem.")
    return replace(first, replies=(*recorded_replies(first), *recorded_replies(again)))
