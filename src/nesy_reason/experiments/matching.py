"""Whether a program's value is what a gold answer spells in text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

from nesy_reason.core.equality import bare_name
from nesy_reason.core.problem import spelled_answer
from nesy_reason.core.values import spelled
from nesy_reason.english import literals

Table = list[list[str]]
_Numeric = int | Decimal | Fraction
_FLOAT_ERROR = 1e-14


def is_value(value: Any, text: str) -> bool:
    """2.5 is "$2.50", and `pinot_noir` is "Pinot noir"."""
    if isinstance(value, bool):
        return spelled_answer(text) == str(value)
    if isinstance(value, _Numeric):
        return _is_number(Fraction(value), text)
    if isinstance(value, date):
        return _is_same_time(spelled(value), text)
    if not isinstance(value, str):
        return False
    if _name(value) == _name(text) or _is_same_time(value, text):
        return True
    said, wanted = literals.number_of(value), literals.number_of(text)
    if said is None or wanted is None:
        return False
    if len(said.readings) > 1 and len(wanted.readings) > 1:  # 2 million is not 2 billion
        return said.readings[-1] == wanted.readings[-1]
    return any(_is_number(reading, text) for reading in said.readings)


def _name(text: str) -> str:
    return bare_name(literals.without_article(text))


def _is_number(value: Fraction, text: str) -> bool:
    """A number whose digits never end may be rounded in the gold, as 33.33 is."""
    wanted = literals.number_of(text)
    if wanted is None:
        return False
    if value in wanted.readings:
        return True
    written, never_ends = wanted.readings[0], "/" in spelled(value)
    if never_ends and wanted.places and round(value, wanted.places) == written:
        return True
    return wanted.places > 0 and abs(value - written) <= abs(written) * Fraction(_FLOAT_ERROR)


def _is_same_time(said: str, wanted: str) -> bool:
    """As far as the gold goes: it may leave out the year of a date, or the day of a time."""
    moment = literals.moment_of(said)
    if (wanted_moment := literals.moment_of(wanted)) is not None:
        return moment == wanted_moment
    if (clock := literals.time_of(wanted)) is not None:
        return clock == (moment.time() if moment else literals.time_of(said))
    day = literals.day_of(moment.date().isoformat() if moment else said)
    wanted_day = literals.day_of(wanted)
    if day is None or wanted_day is None:
        return False
    return day == wanted_day._replace(year=wanted_day.year or day.year)


def is_list(values: Sequence[Any], texts: Sequence[str], is_ordered: bool) -> bool:
    if len(values) != len(texts):
        return False
    if is_ordered:
        return all(map(is_value, values, texts))
    left = list(texts)
    for value in values:
        text = next((text for text in left if is_value(value, text)), None)
        if text is None:
            return False
        left.remove(text)
    return True


def table_in(text: str) -> Table:
    """The rows of a text whose cells have `|` between them. Under a Markdown rule, the body."""
    rows: Table = []
    for line in text.splitlines():
        if re.fullmatch(r"[\s|:]*-{3,}[\s|:-]*", line):
            rows.clear()
        elif "|" in line:
            rows.append([cell.strip(" *") for cell in line.strip().strip("|").split("|")])
    return rows


def fills_table(values: Mapping[str, Any], table: Table) -> bool:
    """Whether the values put together the cells of each row, and no cells of different rows.

    So the rows and columns may come in any order, and any column may be the key.
    """
    cells = {cell for row in table for cell in row}
    links = [[_cells_for(value, cells) for value in link] for link in _links(values)]
    links = [link for link in links if any(link)]  # not a header
    links = [link if link[0] else link[1:] for link in links]  # the program's own row numbers
    is_consistent = all(any(_lies_in(link, row) for row in table) for link in links)
    return is_consistent and all(_is_joined(row, links) for row in table)


def _links(values: Mapping[str, Any]) -> Iterator[list[Any]]:
    """The groups of values that belong together. The first of a group is its key."""
    by_key: dict[Any, list[Any]] = {}
    for item, value in values.items():
        if isinstance(value, list | tuple):
            yield from (list(row) for row in value if isinstance(row, list | tuple))
        elif isinstance(value, Mapping):
            for key, entry in value.items():
                by_key.setdefault(key, [key]).append(entry)
        else:
            argument = re.fullmatch(r"\w+\((.+)\)", item)
            key = argument[1] if argument else item
            by_key.setdefault(key, [key]).append(value)
    yield from by_key.values()


def _lies_in(link: list[set[str]], row: list[str]) -> bool:
    return all(cells.intersection(row) for cells in link)


def _is_joined(row: list[str], links: list[list[set[str]]]) -> bool:
    groups = [set[str]().union(*link).intersection(row) for link in links if _lies_in(link, row)]
    reached = {row[0]}
    for _ in row:
        reached = reached.union(*(group for group in groups if group & reached))
    return reached == set(row)


def _cells_for(value: Any, cells: set[str]) -> set[str]:
    """The cells that spell a value. Failing any, the one cell that it can stand for."""
    if exact := {cell for cell in cells if is_value(value, cell)}:
        return exact
    coded = {cell for cell in cells if _stands_for(spelled(value), cell)}
    return coded if len(coded) == 1 else set()


def _stands_for(code: str, cell: str) -> bool:
    """As a program writes a member: 3 for March, 690 for 11:30, `y1984`, or a name's first word."""
    if code in _numeric_codes(cell):
        return True
    if digits := _digits(code):
        return digits == _digits(cell)
    name, whole = _name(code), _name(cell)
    return min(len(name), len(whole)) > 2 and (name in whole or whole in name)


def _numeric_codes(cell: str) -> list[str]:
    if month := literals.month_of(cell):
        return [str(month)]
    if (clock := literals.time_of(cell)) is None:
        return []
    hours = clock.hour + Fraction(clock.minute, 60)
    return [spelled(hours), spelled(hours * 60), str(clock.hour * 100 + clock.minute)]


def _digits(text: str) -> str:
    return "".join(re.findall(r"\d", re.sub(r"(?<=\d)[:._]00(?!\d)", "", text)))
