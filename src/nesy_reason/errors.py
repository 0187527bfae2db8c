"""Mistakes of the caller's. A bad translation is not one of them: it is a `Status`."""

from collections.abc import Iterable
from difflib import get_close_matches


class NesyError(Exception):
    """The root of every error that this library raises."""


class UsageError(NesyError, ValueError):
    """An argument that cannot be used."""


class DataError(NesyError):
    """A file that cannot be read or written."""


class ConversionError(NesyError):
    """A program that cannot be written in another language with the same meaning."""


class ModelError(NesyError):
    """The model could not be reached, or gave no reply."""


class ModelSetupError(ModelError):
    """No call to this model can work until its key, name or address is corrected."""


class PromptTooLongError(ModelError):
    """The prompt does not fit the model's context. `solve` reports it as `too_large`."""


def unknown_choice(what: str, given: object, choices: Iterable[str]) -> UsageError:
    """The error for a value that is not on offer, with the nearest one that is."""
    names = list(choices)
    near = get_close_matches(str(given).lower(), names, n=1)
    hint = f" Did you mean {near[0]!r}?" if near else ""
    return UsageError(f"Unknown {what} {given!r}.{hint} Choose from: {', '.join(names)}.")


def require_choice(what: str, given: object, choices: Iterable[str]) -> None:
    names = list(choices)
    if given not in names:
        raise unknown_choice(what, given, names)


def require_count(what: str, given: object, least: int) -> None:
    if isinstance(given, bool) or not isinstance(given, int) or given < least:
        raise UsageError(f"{what} must be a whole number, {least} or more; got {given!r}.")
