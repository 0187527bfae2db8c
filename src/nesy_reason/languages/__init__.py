"""Languages: text to typed programs and back. A module that defines `LANGUAGE` is one."""

from nesy_reason.languages.base import Language
from nesy_reason.runtime.registry import Registry

__all__ = ["LANGUAGES", "Language"]

LANGUAGES: Registry[Language] = Registry("language", Language, __name__, "LANGUAGE")  # type: ignore[type-abstract]
