"""Answer set programs beyond plain rules."""

from nesy_reason.logic.asp.nodes import LARGEST
from nesy_reason.logic.asp.program import AspProgram
from nesy_reason.logic.asp.spelling import spell

__all__ = ["LARGEST", "AspProgram", "spell"]
