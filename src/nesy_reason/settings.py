"""Every setting, with its default, validation and help.

The command line's options and a sweep's axes come from here. To add a setting, add a field, and
its keyword to `solve`.
"""

import functools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Self

from nesy_reason.checks import CHECKS, Check
from nesy_reason.checks.assumed_line import AssumedLine
from nesy_reason.checks.mends import MENDS, Mend
from nesy_reason.errors import UsageError, require_choice, require_count
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.models import ModelChoice, get_model
from nesy_reason.solvers import SOLVERS, Solver
from nesy_reason.translation.constrained.grammars import DECODINGS
from nesy_reason.translation.exemplars import Exemplar
from nesy_reason.translation.prompts import CONTEXT_LEVELS
from nesy_reason.translation.strategies import STRATEGIES

Validator = Callable[[str, Any], object]
"""Takes a setting's name and value, and raises `UsageError` if the value cannot be used."""


@dataclass(frozen=True)
class Spec:
    help: str
    validate: Validator | None = None
    as_flag: Any = None
    """Its type on the command line, where that is not the field's own."""
    short_flag: str | None = None


def _setting(default: Any, help: str, validate: Validator | None = None, **more: Any) -> Any:
    is_secret = more.pop("is_secret", False)
    return field(default=default, repr=not is_secret, metadata={Spec: Spec(help, validate, **more)})


def _one_of(choices: Iterable[str]) -> Validator:
    return lambda name, value: require_choice(name, value, choices)


def _at_least(least: int) -> Validator:
    return lambda name, value: require_count(name, value, least)


def _boolean(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise UsageError(f"{name} must be True or False; got {value!r}.")


def _seconds(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < math.inf:
        raise UsageError(f"{name} must be a positive number of seconds; got {value!r}.")


def _language(name: str, value: object) -> None:
    if isinstance(value, str) and value not in ("auto", *LANGUAGES.built_in):
        require_choice(name, value, ["auto", *LANGUAGES.names()])
    if value != "auto":
        LANGUAGES.get(value)


def _languages(name: str, value: object) -> None:
    listed = value if isinstance(value, list | tuple) else [value]
    if not listed:
        raise UsageError("The list of languages is empty.")
    for language in listed:
        _language(name, language)


def _exemplars(name: str, value: object) -> None:
    if isinstance(value, int):
        require_count(name, value, 0)
    elif not (isinstance(value, list | tuple) and all(isinstance(e, Exemplar) for e in value)):
        raise UsageError("exemplars must be a list of Exemplar, or how many built-in ones to use.")


def _checks(name: str, value: object) -> None:
    if isinstance(value, bool):
        return
    if not isinstance(value, list | tuple):
        raise UsageError(f"{name} must be True or False, or a list of checks; got {value!r}.")
    for given in value:
        if not isinstance(given, Check | Mend):
            raise UsageError(f"{name} takes instances of Check or Mend; got {given!r}.")
        if not getattr(given, "code", None):
            raise UsageError(f"{type(given).__name__} needs a code, such as 'my-check'.")


@dataclass(frozen=True, kw_only=True)
class TranslationSettings:
    """The settings that need no solver."""

    model: ModelChoice = _setting(
        None,
        "A litellm name, local, local:small or local:<repo or .gguf>. Default: $NESY_MODEL, "
        "else an embedded model: local:small for one statement or value, and local for the rest.",
        as_flag=str | None,
        short_flag="-m",
    )
    model_options: Mapping[str, Any] | None = _setting(
        None, "Passed on to the model: api_base, temperature, ...", is_secret=True
    )
    language: Any = _setting(
        "auto",
        f"auto, {', '.join(LANGUAGES.built_in)}, or a plug-in's.",
        _language,
        as_flag=str,
        short_flag="-l",
    )
    context_level: str = _setting(
        "comment",
        "How exemplars are shown: no-context, text, prog or comment.",
        _one_of(CONTEXT_LEVELS),
    )
    strategy: str | None = _setting(
        None, "whole, or sentences, which is the default for local.", _one_of(STRATEGIES)
    )
    exemplars: Sequence[Exemplar] | int | None = _setting(
        None, "Your own exemplars, or how many of the built-in ones to show.", _exemplars
    )
    reading: str = _setting(
        "tolerant",
        "tolerant reads chat replies; strict takes the grammar alone.",
        _one_of(("tolerant", "strict")),
    )
    decoding: str = _setting(
        "source", "For models that take a grammar: source, grammar or free.", _one_of(DECODINGS)
    )
    checks: bool | Sequence[Check | Mend] = _setting(
        True,
        "Compare the program with the sentences, and withhold a doubtful answer.",
        _checks,
        as_flag=bool,
    )
    mend: bool = _setting(True, "Correct what the sentences leave only one reading of.", _boolean)
    assume: bool = _setting(
        True, "Let the model add bridging premises, which are listed beside the answer.", _boolean
    )
    cross_check: bool = _setting(
        False,
        "Put the lines that the answer rests on back into words, and ask the model if they say "
        "what their sentences do. One more call.",
        _boolean,
    )
    max_repairs: int = _setting(2, "How many times faults go back to the model.", _at_least(0))
    cache: bool = _setting(True, "Keep replies on disk. A callable is never cached.", _boolean)

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, validate = (
                getattr(self, setting.name),
                setting.metadata.get(Spec, Spec("")).validate,
            )
            if validate and value is not setting.default:
                validate(setting.name, value)
        if self.cross_check and self.context_level == "no-context":
            raise UsageError("cross_check needs names, which no-context replaces with numbers.")
        get_model(self.model, self.model_options)

    @classmethod
    def of(cls, **settings: Any) -> Self:
        """As the constructor, with an error that names the nearest setting for an unknown one."""
        for name in settings:
            require_choice("setting", name, [setting.name for setting in fields(cls)])
        return cls(**settings)


@dataclass(frozen=True, kw_only=True)
class Settings(TranslationSettings):
    language: Any = _setting(
        "auto",
        f"auto, {', '.join(LANGUAGES.built_in)}, or a plug-in's. Several vote.",
        _languages,
        as_flag=list[str] | None,
        short_flag="-l",
    )
    solver: str | Solver | None = _setting(
        None,
        f"{', '.join(SOLVERS.built_in)}, or a plug-in's. Default: the language's own.",
        lambda _, value: SOLVERS.get(value),
        as_flag=str | None,
    )
    samples: int = _setting(1, "How many translations vote.", _at_least(1))
    agreement: str = _setting(
        "proofs",
        "What wins a vote: proofs, which Unknown cannot outvote; majority; or unanimous.",
        _one_of(("proofs", "majority", "unanimous")),
    )
    fallback: str | None = _setting(
        None,
        "cot asks the model itself when no program runs; the status is unproved.",
        _one_of(["cot"]),
    )
    solver_timeout: float = _setting(10.0, "Seconds.", _seconds)

    def __post_init__(self) -> None:
        super().__post_init__()
        for choice in self.languages:
            if self.solver is not None and choice != "auto":
                solver, language = SOLVERS.get(self.solver), LANGUAGES.get(choice)
                if language.kind not in solver.accepts:
                    raise UsageError(
                        f"The solver {solver.name} cannot run {language.name}. "
                        f"Use solver={language.solver!r}."
                    )

    @property
    def languages(self) -> list[str | Language]:
        return list(self.language) if isinstance(self.language, list | tuple) else [self.language]

    def solver_for(self, language: Language) -> Solver:
        return SOLVERS.get(language.solver if self.solver is None else self.solver)

    @property
    def is_checked(self) -> bool:
        return self.checks is not False

    @functools.cached_property
    def all_checks(self) -> list[Check]:
        """The registered checks and the user's own, which take the place of any with their code."""
        own = [given for given in self._own if isinstance(given, Check)]
        by_code = {check.code: check for check in (*CHECKS.all(), *own)}
        chosen = list(by_code.values()) if self.is_checked else []
        return chosen if self.assume else [*chosen, AssumedLine()]

    @functools.cached_property
    def all_mends(self) -> list[Mend]:
        own = [given for given in self._own if isinstance(given, Mend)]
        by_code = {mend.code: mend for mend in (*MENDS.all(), *own)}
        return sorted(by_code.values(), key=lambda mend: mend.order) if self.mend else []

    @property
    def _own(self) -> Sequence[Check | Mend]:
        return () if isinstance(self.checks, bool) else self.checks


SPECS: dict[str, Spec] = {setting.name: setting.metadata[Spec] for setting in fields(Settings)}


def require_valid(**settings: Any) -> None:
    """Check some settings by themselves, where no model is involved."""
    for name, value in settings.items():
        if (check := SPECS[name].validate) and value is not getattr(Settings, name):
            check(name, value)


def translation_part(settings: TranslationSettings) -> dict[str, Any]:
    return {
        setting.name: getattr(settings, setting.name) for setting in fields(TranslationSettings)
    }
