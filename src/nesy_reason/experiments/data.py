"""Data sets: a file, a published benchmark by name, generated problems, or a list."""

import os
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from nesy_reason.errors import DataError, require_choice, require_count
from nesy_reason.experiments import catalogue, generator, items, tables
from nesy_reason.experiments.items import Item
from nesy_reason.experiments.scenarios import parse_pairs
from nesy_reason.runtime import storage

T = TypeVar("T")
Place = str | os.PathLike[str]
Source = Place | Sequence[Item | Mapping[str, Any]]


@dataclass(frozen=True)
class Dataset:
    name: str
    items: list[Item]

    def describe(self) -> dict[str, Any]:
        """Its entry in a manifest. The hash is of the problems, however the file was saved."""
        digest = storage.digest([storage.digest(asdict(item)) for item in self.items])
        return {"name": self.name, "problems": len(self.items), "sha256": digest}


def load_data(source: Source, *, data_source: Place | None = None) -> list[Item]:
    """The problems of a file, of a benchmark such as "ProntoQA", or of "generated:depth=3".

    `data_source` is a folder or an address that holds the benchmarks.
    """
    return load(source, data_source).items


def load(source: Source, data_source: Place | None = None) -> Dataset:
    if not isinstance(source, str | os.PathLike):
        return Dataset("data", _items(_given(source), "The list"))
    path, (kind, _, settings) = Path(source), str(source).partition(":")
    if kind == "generated" and not path.is_file():
        given = parse_pairs(settings)
        for name in given:
            require_choice("setting of the generator", name, ("n", "depth", "words", "seed"))
        return Dataset(str(source), generator.generate(**given))
    name = path.stem
    if not path.is_file() and (benchmark := catalogue.named(str(source))):
        name, path = benchmark, catalogue.fetch(benchmark, data_source)
    if not path.exists():
        known = ", ".join(catalogue.CHECKSUMS)
        raise DataError(f"There is no file {source}. Data by name: {known}, generated.")
    wanted = "the columns context, question and answer (or premises, conclusion and label)"
    return Dataset(name, _items(tables.read_records(path, items.is_header, wanted), str(path)))


def _given(source: Iterable[Item | Mapping[str, Any]]) -> Iterable[tables.Record]:
    for number, entry in enumerate(source, 1):
        values = asdict(entry) if isinstance(entry, Item) else entry
        if not isinstance(values, Mapping):
            raise DataError(f"Problem {number} must be an Item or a dict; got {entry!r}.")
        kept = {tables.plain_name(k): v for k, v in values.items() if v is not None}
        yield f"Problem {number}", kept


def _items(records: Iterable[tables.Record], name: str) -> list[Item]:
    found: dict[str, Item] = {}
    for number, (place, record) in enumerate(records, 1):
        item = items.item_of(place, record, number)
        if found.setdefault(item.id, item) is not item:
            raise DataError(f"{place}: the id {item.id!r} is taken by an earlier problem.")
    if not found:
        raise DataError(f"{name} holds no problems.")
    return list(found.values())


def sample(population: Sequence[T], limit: int | None, seed: int | None) -> list[T]:
    """The first `limit`, after a shuffle if there is a seed. A larger limit extends a sample."""
    chosen = list(population)
    if limit is not None:
        require_count("limit", limit, 1)
    if seed is not None:
        require_count("seed", seed, 0)
        random.Random(seed).shuffle(chosen)
    return chosen[:limit]
