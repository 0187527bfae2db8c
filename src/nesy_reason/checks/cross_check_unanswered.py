"""A reply to the cross-check that is neither yes nor no. It is never a pass."""

from nesy_reason.checks.base import Repair
from nesy_reason.checks.cross_check import CrossCheck


class CrossCheckUnanswered(CrossCheck):
    code = "cross-check-unanswered"
    doubt = "the model did not confirm its translation of {it}"
    remedy = "try again, or use a stronger model"
    repair = Repair.NEVER  # nothing is known to be wrong with the program


CHECK = CrossCheckUnanswered()
