"""Corrections that need no model. A module that defines `MEND` is one."""

from nesy_reason.checks.mends.base import Mend
from nesy_reason.runtime.registry import Registry

__all__ = ["MENDS", "Mend"]

MENDS: Registry[Mend] = Registry("mend", Mend, __name__, "MEND")  # type: ignore[type-abstract]
