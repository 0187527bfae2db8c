"""Command-line options for settings, made from `settings.py`."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import Field, fields
from pathlib import Path
from typing import Annotated, Any

import typer

from nesy_reason.cli import shared
from nesy_reason.cli.files import Command, keyword_option, with_parameters
from nesy_reason.runtime import storage
from nesy_reason.settings import Settings, Spec, TranslationSettings
from nesy_reason.translation.exemplars import parse_exemplars

_ExemplarFile = Annotated[Path | None, typer.Option(help="A TOML file of your own exemplars.")]


def with_settings(
    *names: str, of: type[TranslationSettings] = Settings
) -> Callable[[Command], Command]:
    """Give a command an option for each of these settings, or with no names, for all of them.

    Their values arrive together, as its parameter `settings`.
    """
    by_name = {setting.name: setting for setting in fields(of)}
    options = [option for name in names or by_name for option in _options(by_name[name])]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(**given: Any) -> None:
            values = {option.name: given.pop(option.name) for option in options}
            command(**given, settings=_settings(values))

        parameters = []
        for own in inspect.signature(command).parameters.values():
            keyword = own.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            parameters += options if own.name == "settings" else [keyword]
        return with_parameters(call, parameters)

    return decorate


def _options(setting: Field[Any]) -> list[inspect.Parameter]:
    if setting.name == "model_options":
        return [
            keyword_option("api_base", shared.ApiBase),
            keyword_option("model_option", shared.ModelOptions),
        ]
    if setting.name == "exemplars":
        return [keyword_option("exemplars", _ExemplarFile)]
    spec: Spec = setting.metadata[Spec]
    flags = [f"--{setting.name}", spec.short_flag] if spec.short_flag else []
    value_type = spec.as_flag or setting.type
    is_word = isinstance(setting.default, str)  # left out, so that the same word counts as given
    shown: str | bool = str(setting.default) if is_word else True
    option = typer.Option(*flags, help=spec.help, show_default=shown)
    annotation = Annotated[value_type, option]  # type: ignore[valid-type]
    return [keyword_option(setting.name, annotation, None if is_word else setting.default)]


def _settings(values: dict[str, Any]) -> dict[str, Any]:
    """What is left out takes its default."""
    if "api_base" in values:
        api_base, pairs = values.pop("api_base"), values.pop("model_option")
        values["model_options"] = shared.model_options(api_base, pairs)
    if values.get("exemplars"):
        values["exemplars"] = parse_exemplars(storage.read_structured(values["exemplars"]))
    return {name: value for name, value in values.items() if value not in (None, [])}
