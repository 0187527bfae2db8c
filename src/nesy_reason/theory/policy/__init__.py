"""A theory in `typed`, with no facts of its own, that decides one record after another."""

from nesy_reason.theory.policy.answering.asking import FollowUp, Response
from nesy_reason.theory.policy.answering.verification import Claim, ClaimVerdict, Verification
from nesy_reason.theory.policy.core import Policy

__all__ = ["Claim", "ClaimVerdict", "FollowUp", "Policy", "Response", "Verification"]
