"""Find languages, solvers and checks by name: the modules of a package, then entry points."""

import functools
import importlib
import pkgutil
import sys
from importlib.metadata import entry_points
from typing import Generic, TypeVar

from nesy_reason.errors import UsageError, unknown_choice

T = TypeVar("T")


class Registry(Generic[T]):
    """A built-in is a module of `package` that defines `attribute`; a plug-in is an entry point
    in the group named like the package. Either gives an instance of `base`, or its class."""

    def __init__(self, what: str, base: type[T], package: str, attribute: str) -> None:
        self.what, self.base, self.package, self.attribute = what, base, package, attribute
        self._plugins: dict[str, T] = {}

    @functools.cached_property
    def built_in(self) -> dict[str, T]:
        found = {}
        for module in pkgutil.iter_modules(importlib.import_module(self.package).__path__):
            loaded = importlib.import_module(f"{self.package}.{module.name}")
            if (item := getattr(loaded, self.attribute, None)) is not None:
                found[item.name] = item
        return found

    def names(self) -> list[str]:
        return sorted({*self.built_in, *entry_points(group=self.package).names})

    def all(self) -> list[T]:
        """The built-ins and every installed plug-in."""
        return [self.get(name) for name in self._names_on(tuple(sys.path))]

    @functools.lru_cache(maxsize=16)  # noqa: B019  (a registry lives as long as the process)
    def _names_on(self, path: tuple[str, ...]) -> list[str]:
        """Looking for entry points reads every installed package, so it is done once a path."""
        return self.names()

    def get(self, choice: object) -> T:
        if isinstance(choice, type) and issubclass(choice, self.base):
            choice = choice()
        if isinstance(choice, self.base):
            return choice
        if not isinstance(choice, str):
            raise unknown_choice(self.what, choice, self.names())
        return self.built_in.get(choice) or self._plugins.get(choice) or self._load(choice)

    def _load(self, name: str) -> T:
        for entry in entry_points(group=self.package, name=name):
            try:
                self._plugins[name] = self.get(entry.load())
            except Exception as problem:
                raise UsageError(
                    f"The {self.what} plug-in {name!r} ({entry.value}) failed to load: {problem}"
                ) from problem
            return self._plugins[name]
        raise unknown_choice(self.what, name, self.names())
