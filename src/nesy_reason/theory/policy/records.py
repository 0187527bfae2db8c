"""A record as facts, and the JSON Schema of one."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any, NamedTuple

from pydantic import BaseModel

from nesy_reason.core.limits import LimitError
from nesy_reason.core.values import spelled
from nesy_reason.errors import UsageError
from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.case import Plain
from nesy_reason.logic.typed.residue import Known
from nesy_reason.logic.typed.rulebook import Rulebook
from nesy_reason.logic.typed.signature import Symbol, nearest
from nesy_reason.logic.typed.spelling import member
from nesy_reason.logic.typed.types import BOOL, Finite, ValueType, named_type
from nesy_reason.logic.typed.unknowns import Cell
from nesy_reason.theory.policy import cells
from nesy_reason.theory.policy.cells import Conventions, UnreadableError, is_missing

Record = Any
"""A mapping, a pydantic model or a dataclass."""
APPLIED = re.compile(r"\s*(\w+)\s*\((.*)\)\s*")
"""A key such as `weight(lamp)`, which is how `depends_on` names an input."""
_UNFIT_NAME = re.compile(r"""[\x00-\x1f\x7f-\x9f\u2028\u2029]|".*'|'.*\"""")


class Entry(NamedTuple):
    """A line of the Facts section, and the value that it gives."""

    form: Node
    plain: Plain | None = None


class Inputs:
    """What a record of one policy can give."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.signature = signature = rulebook.signature
        self.symbols = {k: s for k, s in signature.symbols.items() if rulebook.is_input(s)}
        self.lists = signature.unlisted
        """The types whose members come with the record."""
        self.attributes: dict[str, dict[str, Symbol]] = {name: {} for name in self.lists}
        """By type, the inputs whose one argument is a member of it."""
        for symbol in self.symbols.values():
            if len(symbol.parameters) == 1:
                self.attributes.setdefault(symbol.parameters[0].name, {})[symbol.name] = symbol

    @property
    def keys(self) -> list[str]:
        return [*self.symbols, *self.lists]

    def facts(self, record: Record, conventions: Conventions) -> list[Entry]:
        """Raises `UsageError`."""
        return _Reader(self, conventions).read(_as_mapping(record, "A record"))

    def schema(self) -> dict[str, Any]:
        in_lists = {name for kind in self.lists for name in self.attributes[kind]}
        properties = {k: _of_symbol(s, 0) for k, s in self.symbols.items() if k not in in_lists}
        for kind in self.lists:
            own = {name: _of_symbol(symbol, 1) for name, symbol in self.attributes[kind].items()}
            item = _object({"name": {"type": "string"}, **own})
            listed = {"type": ["array", "null"], "items": item}
            properties[kind] = _described(listed, self.signature.meanings[kind])
        return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_object(properties)}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _described(schema: dict[str, Any], meaning: str | None) -> dict[str, Any]:
    return {**schema, "description": meaning} if meaning else schema


def _of_symbol(symbol: Symbol, arguments_given: int) -> dict[str, Any]:
    """Any input may be null, which means that it is missing."""
    schema = {**symbol.result.schema, "type": [symbol.result.schema["type"], "null"]}
    if "enum" in schema:
        schema["enum"] = [*schema["enum"], None]
    for kind in reversed(symbol.parameters[arguments_given:]):
        schema = {"type": ["object", "null"], "additionalProperties": schema}
        if "enum" in kind.schema:
            schema["propertyNames"] = {"enum": list(map(str, kind.schema["enum"]))}
    return _described(schema, symbol.meaning)


def _as_mapping(given: Any, what: str) -> Mapping[Any, Any]:
    if isinstance(given, BaseModel):
        return given.model_dump(by_alias=True)
    if dataclasses.is_dataclass(given) and not isinstance(given, type):
        return dataclasses.asdict(given)
    if not isinstance(given, Mapping):
        raise UsageError(f"{what} must be a dict or a pydantic model, not {cells.quoted(given)}.")
    return given


class _Reader:
    def __init__(self, inputs: Inputs, conventions: Conventions) -> None:
        self.inputs, self.conventions = inputs, conventions
        self.types: dict[str, ValueType] = dict(inputs.signature.types)

    def read(self, record: Mapping[Any, Any]) -> list[Entry]:
        """Lists come first, since other values may name their members."""
        listed = {k: self._items(k, v) for k, v in record.items() if k in self.inputs.attributes}
        given_lists = {kind: items for kind, items in listed.items() if items is not None}
        forms: list[Entry] = [
            self._listing(kind, [name for name, _ in items])
            for kind, items in given_lists.items()
            if kind in self.inputs.lists
        ]
        for key, given in record.items():
            if key not in listed:
                forms += self._of_key(str(key), given)
        for kind, items in given_lists.items():
            forms += (fact for name, item in items for fact in self._of_item(kind, name, item))
        return forms

    def _items(self, kind: str, given: Any) -> list[tuple[str, Mapping[Any, Any]]] | None:
        if is_missing(given):
            return None
        if not isinstance(given, list | tuple):
            example = '[{"name": "first", ...}]'
            raise UsageError(
                f"{kind} must be a list, such as {example}, not {cells.quoted(given)}."
            )
        items = []
        for number, each in enumerate(given, 1):
            item = {"name": each} if isinstance(each, str) else _as_mapping(each, f"Each {kind}")
            name = item.get("name")
            items.append(
                (f"{kind.lower()}{number}" if is_missing(name) else str(name).strip(), item)
            )
        return items

    def _listing(self, kind: str, names: list[str]) -> Entry:
        if len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise UsageError(f"Two of {kind} are named {twice!r}. Give each a name of its own.")
        if unfit := next(filter(_UNFIT_NAME.search, names), None):
            raise UsageError(f"{unfit!r} cannot name a {kind}. Use one line of plain text.")
        self.types[kind] = named_type(kind, names)
        return Entry(n.Listing(kind, tuple(map(self._member, names))))

    def _of_item(self, kind: str, name: str, item: Mapping[Any, Any]) -> Iterator[Entry]:
        own = self.inputs.attributes[kind]
        for key, given in item.items():
            if key in own:
                yield from self._of_symbol(own[key], (name,), given)
            elif key != "name":
                raise self._unknown(str(key), ["name", *own], f"an input of a {kind}")

    def _of_key(self, key: str, given: Any) -> Iterator[Entry]:
        applied = APPLIED.fullmatch(key)
        name, args = (applied[1], applied[2].split(",")) if applied else (key, [])
        if not (symbol := self.inputs.symbols.get(name)):
            raise self._unknown(name, self.inputs.keys, "an input of this policy")
        if applied and len(symbol.parameters) == 1:
            args = [applied[2]]  # a name may have a comma in it
        if applied and len(args) != len(symbol.parameters):
            raise UsageError(f"{key}: {name} takes {len(symbol.parameters)} arguments.")
        return self._of_symbol(symbol, tuple(args), given)

    def _of_symbol(self, symbol: Symbol, args: tuple[Any, ...], given: Any) -> Iterator[Entry]:
        if is_missing(given):
            return
        where = f"{symbol.name}({', '.join(map(str, args))})" if args else symbol.name
        if len(args) < len(symbol.parameters):
            if not isinstance(given, Mapping):
                kind = symbol.parameters[len(args)].name
                raise UsageError(f"{where} has a value for each {kind}. Give each with its name.")
            for key, inner in given.items():
                yield from self._of_symbol(symbol, (*args, key), inner)
            return
        places = tuple(
            [self._known(a, k, where) for a, k in zip(args, symbol.parameters, strict=True)]
        )
        members = tuple(map(self._form, places, symbol.parameters))
        subject = n.Call(symbol.name, members) if members else n.Name(symbol.name)
        value = self._known(given, symbol.result, where)
        if symbol.result is BOOL:
            stated: Node = subject if value else n.Not(subject)
        else:
            stated = n.Comparison((subject, self._form(value, symbol.result)), ("==",))
        yield Entry(n.Fact(stated), Plain(Cell(symbol, places), value))

    def _own(self, kind: ValueType) -> ValueType:
        return self.types[kind.name] if kind.name in self.inputs.lists else kind

    def _known(self, given: Any, kind: ValueType, where: str) -> Known:
        kind = self._own(kind)
        if isinstance(kind, Finite) and kind.values is None:
            raise UsageError(f"{where} names a {kind.name}, so the record must list {kind.name}.")
        try:
            return cells.read_value(given, kind, self.conventions)
        except UnreadableError as reason:
            raise UsageError(f"{where}: {cells.quoted(given)} {reason}") from None
        except LimitError as passed:
            raise UsageError(f"{where}: {passed}") from None

    def _form(self, known: Known, kind: ValueType) -> Node:
        if kind.is_numeric and isinstance(known, int):
            return n.Number(str(known))
        value = self._own(kind).shown(known)
        if isinstance(value, str):
            return self._member(value)
        if isinstance(value, date):
            return n.Call(kind.name.lower(), (n.Text(spelled(value)),))
        return n.Number(spelled(value))

    def _member(self, name: str) -> n.Member:
        return n.Text(name) if name in self.inputs.signature.symbols else member(name)

    def _unknown(self, key: str, keys: list[str], what: str) -> UsageError:
        if key in self.inputs.signature.symbols and key not in self.inputs.symbols:
            return UsageError(f"{key} is concluded by the rules, so a record cannot give it.")
        listed = ", ".join(keys[:40]) + ", ..." * bool(keys[40:])
        return UsageError(f"{key!r} is not {what}.{nearest(key, keys)} The keys are: {listed}.")
