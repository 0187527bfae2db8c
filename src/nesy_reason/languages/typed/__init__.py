"""Amounts, dates, defaults with exceptions, and questions that ask for a value."""

from nesy_reason.languages.typed.language import Typed

LANGUAGE = Typed()
