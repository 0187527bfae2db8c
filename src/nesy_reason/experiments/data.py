"""Data sets: a file, a published benchmark by name, generated problems, or a list."""

import os
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

from nesy_reason.errors import DataError, require_choice, require_count
from nesy_reason.experiments import catalogue, generator, tables
from nesy_reason.experiments.columns import ColumnNames, Columns
from nesy_reason.experiments.items import Item, items_of
from nesy_reason.experiments.labels import NO_MEANS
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
        digest = storage.digest([storage.digest(as_record(item)) for item in self.items])
        return {"name": self.name, "problems": len(self.items), "sha256": digest}


def as_record(item: Item) -> dict[str, Any]:
    """The problem, with its first reply at most."""
    return {name: value for name, value in asdict(item).items() if name != "replies"}


@dataclass(frozen=True)
class Reading:
    """What a user can say about where data is, and how to understand it."""

    data_source: Place | None = None
    columns: ColumnNames = None
    no_means: str | None = None

    def __post_init__(self) -> None:
        Columns.of(self.columns)
        if self.no_means is not None:
            require_choice("no_means", self.no_means, NO_MEANS)


def load_data(
    source: Source,
    *,
    data_source: Place | None = None,
    columns: ColumnNames = None,
    no_means: str | None = None,
) -> list[Item]:
    """The problems of a file, of a benchmark such as "ProntoQA", or of "generated:depth=3".

    Args:
        data_source: A folder or an address that holds the benchmarks.
        columns: The columns that have unusual names, such as `{"context": "facts+rules"}`.
        no_means: For golds that are only Yes and No: "false", or "does-not-follow".
    """
    return load(source, Reading(data_source, columns, no_means)).items


def load(source: Source, reading: Reading) -> Dataset:
    if not isinstance(source, str | os.PathLike):
        return Dataset("data", _items(_given(source), "The list", reading))
    path, (kind, _, settings) = Path(source), str(source).partition(":")
    if kind == "generated" and not path.is_file():
        given = parse_pairs(settings)
        for name in given:
            require_choice("setting of the generator", name, ("n", "depth", "words", "seed"))
        return Dataset(str(source), generator.generate(**given))
    name = path.stem
    if not path.is_file() and (benchmark := catalogue.named(str(source))):
        name, path = benchmark, catalogue.fetch(benchmark, reading.data_source)
    if not path.exists():
        known = ", ".join(catalogue.CHECKSUMS)
        raise DataError(f"There is no file {source}. Data by name: {known}, generated.")
    wanted = "the columns context, question and answer (or those that --columns names)"
    records = tables.read_objects(path, Columns.of(reading.columns).is_header, wanted)
    return Dataset(name, _items(records, str(path), reading))


def _given(source: Iterable[Item | Mapping[str, Any]]) -> Iterable[tables.Record]:
    for number, entry in enumerate(source, 1):
        values = asdict(entry) if isinstance(entry, Item) else entry
        if not isinstance(values, Mapping):
            raise DataError(f"Problem {number} must be an Item or a dict; got {entry!r}.")
        kept = {str(k): v for k, v in values.items() if v is not None}
        yield f"Problem {number}", kept


def _items(records: Iterable[tables.Record], name: str, reading: Reading) -> list[Item]:
    found = items_of(records, Columns.of(reading.columns), reading.no_means)
    if not found:
        raise DataError(f"{name} holds no problems.")
    return found


def sample(population: Sequence[T], limit: int | None, seed: int | None) -> list[T]:
    """The first `limit`, after a shuffle if there is a seed. A larger limit extends a sample."""
    chosen = list(population)
    if limit is not None:
        require_count("limit", limit, 1)
    if seed is not None:
        require_count("seed", seed, 0)
        random.Random(seed).shuffle(chosen)
    return chosen[:limit]
