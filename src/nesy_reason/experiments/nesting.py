"""One flat record for each question, however a file nests them."""

from collections.abc import Iterator, Mapping
from typing import Any

from nesy_reason.errors import DataError
from nesy_reason.experiments.columns import Columns
from nesy_reason.experiments.tables import Record, named, plain_name

_PLURALS = {
    "question": ("questions", "statements", "conclusions", "hypotheses", "queries"),
    "answer": ("answers", "labels", "targets"),
}
_DEEPEST = 8


def flatten(place: str, record: Mapping[str, Any], columns: Columns) -> Iterator[Record]:
    """Rows under a key, or several questions to a context, each with what stands above it."""
    return _flatten(place, record, columns, above={}, key=None)


def _flatten(
    place: str, given: Mapping[str, Any], columns: Columns, above: dict[str, Any], key: str | None
) -> Iterator[Record]:
    _, own = named(place, list(_with_lists(given).items()))
    record = _with_inherited(_unwrapped(own, columns), above, key, columns)
    children = _side_by_side(own, columns) or _nested(place, given, columns)
    if not children:
        yield place, record
    for number, (child_key, child) in enumerate(children.items(), 1):
        child_place = f"{place}, {'question' if columns.has(record, 'context') else 'record'}"
        yield from _flatten(f"{child_place} {number}", child, columns, record, child_key)


def _with_lists(record: Mapping[str, Any]) -> Mapping[str, Any]:
    """A data frame is saved with each column as an object, keyed by the row's number."""
    keys = [list(value) if isinstance(value, Mapping) else [] for value in record.values()]
    if len(keys) > 1 and all(own and own == keys[0] and str(own[0]).isdigit() for own in keys):
        return {name: list(column.values()) for name, column in record.items()}
    return record


def _unwrapped(record: dict[str, Any], columns: Columns) -> dict[str, Any]:
    """A question that is an object holds its own text, and often its options."""
    question = record.get("question")
    if "question" in columns.stated or not isinstance(question, Mapping):
        return record
    inner = {plain_name(name): value for name, value in question.items()}
    outer = {name: value for name, value in record.items() if name != "question"}
    return outer | {"question" if name == "text" else name: v for name, v in inner.items()}


def _with_inherited(
    own: dict[str, Any], above: dict[str, Any], key: str | None, columns: Columns
) -> dict[str, Any]:
    record = dict(own)
    shares_context = columns.has(above, "context")
    if shares_context and "text" in own and not columns.has(own, "question"):
        record["question"] = record.pop("text")
    for part in ("context", "question", "options", "level"):
        if not columns.has(record, part):
            record |= {name: above[name] for name in _top_columns(above, part, columns)}
    if "rules" in above and "facts" in record:
        record.setdefault("rules", above["rules"])
    if key is not None and "id" not in columns.stated:
        record["id"] = _id(own, above, key, columns)
    elif not columns.has(record, "id"):
        record |= {name: above[name] for name in _top_columns(above, "id", columns)}
    return record


def _top_columns(record: Mapping[str, Any], part: str, columns: Columns) -> list[str]:
    names = (plain_name(name.partition(".")[0]) for name in columns.holding(record, part))
    return [name for name in names if name in record]


def _id(own: Mapping[str, Any], above: Mapping[str, Any], key: str, columns: Columns) -> str | None:
    """Questions are often numbered within their context, so its id comes first."""
    inner, outer = (_stated_id(record, columns) for record in (own, above))
    is_position = key.startswith("#")
    if not outer or not (columns.has(above, "context") or not is_position):
        return inner or (None if is_position else key)
    inner = inner or key.removeprefix("#")
    return inner if inner.startswith(outer) and not inner.isdigit() else f"{outer}-{inner}"


def _stated_id(record: Mapping[str, Any], columns: Columns) -> str:
    values = (record[name] for name in columns.holding(record, "id"))
    return next((str(value) for value in values if isinstance(value, str | int | float)), "")


def _nested(place: str, record: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    """The records within, by key. A position in a list is the key `#n`."""
    wanted = [plain_name(name) for name in columns.stated.get("rows", ())]
    chosen = {key: value for key, value in record.items() if plain_name(key) in wanted}
    if not chosen and _is_problem(record, columns):
        return {}
    holding = {k: v for k, v in (chosen or record).items() if _holds_problems(v, columns, 0)}
    if not holding:  # then the rows of a plain wrapper get the message about what they lack
        holding = {k: v for k, v in record.items() if isinstance(v, list) and _members(v)}
        holding = {} if len(holding) > 1 or columns.has(record, "context") else holding
    if len(holding) == 1:
        (value,) = holding.values()
        is_row = isinstance(value, Mapping) and len(_members(value)) < len(value)
        return {"#1": value} if is_row else _members(value)
    if not all(isinstance(value, Mapping) for value in holding.values()):
        first = next(iter(holding))
        raise DataError(
            f"{place} has problems under {' and '.join(holding)}. "
            f"Choose, as with --columns rows={first}."
        )
    return holding


def _members(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        value = {f"#{number}": member for number, member in enumerate(value, 1)}
    pairs = value.items() if isinstance(value, Mapping) else ()
    return {key: member for key, member in pairs if isinstance(member, Mapping)}


def _holds_problems(value: Any, columns: Columns, depth: int) -> bool:
    if isinstance(value, Mapping) and _is_problem(value, columns):
        return True
    inner = value.values() if isinstance(value, Mapping) else value
    if depth > _DEEPEST or not isinstance(value, Mapping | list):
        return False
    return any(_holds_problems(member, columns, depth + 1) for member in inner)


def _is_problem(record: Mapping[str, Any], columns: Columns) -> bool:
    """Whether it has something to ask and something to score it by."""
    names = {plain_name(name): value for name, value in record.items()}
    has_text = columns.has(names, "context") or columns.has(names, "question")
    has_gold = columns.has(names, "answer") or "target_scores" in names
    return (has_text and has_gold) or bool(_side_by_side(names, columns))


def _side_by_side(record: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    """A list of questions beside a list of answers; or a table that is saved column by column."""
    questions, answers = (_listed(record, part, columns) for part in _PLURALS)
    if questions is None or answers is None or len(record[questions]) != len(record[answers]):
        return {}
    count = len(record[questions])
    spread = {_singular(name): record[name] for name in (questions, answers)}
    is_table = questions in spread
    for name, value in record.items():
        is_parallel = isinstance(value, list) and len(value) == count
        is_options = is_parallel and name in columns.holding(record, "options")
        if name not in (questions, answers) and (
            (is_options and isinstance(value[0], list)) or (is_parallel and is_table)
        ):
            spread[name] = value
    return {f"#{n + 1}": {name: cells[n] for name, cells in spread.items()} for n in range(count)}


def _listed(record: Mapping[str, Any], part: str, columns: Columns) -> str | None:
    for name in (*columns.holding(record, part), *_PLURALS[part]):
        value = record.get(name)
        if isinstance(value, list) and value and not isinstance(value[0], Mapping):
            return name
    return None


def _singular(name: str) -> str:
    return next((part for part, plurals in _PLURALS.items() if name in plurals), name)
