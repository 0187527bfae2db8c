"""Checks of a translation that need no gold answer. A module that defines `CHECK` is one."""

from nesy_reason.checks.base import Check
from nesy_reason.runtime.registry import Registry

__all__ = ["CHECKS", "Check"]

CHECKS: Registry[Check] = Registry("check", Check, __name__, "CHECK")  # type: ignore[type-abstract]
