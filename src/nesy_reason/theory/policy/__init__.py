"""A theory in `typed`, with no facts of its own, that decides one record after another."""

from nesy_reason.theory.policy.core import Policy

__all__ = ["Policy"]
