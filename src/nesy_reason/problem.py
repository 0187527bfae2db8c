"""Where programs import the `Problem` that `Translator.attempt` and `language_for` take."""

from nesy_reason.core.problem import Option, Problem

__all__ = ["Option", "Problem"]
