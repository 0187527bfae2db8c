"""Hypotheses-to-Theories: learn a rule library from examples, then apply it."""

from nesy_reason.htt.curves import Curve, learning_curve
from nesy_reason.htt.deduction import deduce
from nesy_reason.htt.evaluation import evaluate
from nesy_reason.htt.induction import learn_rules
from nesy_reason.htt.library import LearnedRule, RuleLibrary
from nesy_reason.htt.reasoning import summarise
from nesy_reason.htt.results import Deduction, RuleUse
from nesy_reason.htt.tasks import Example, Task, get_task

__all__ = [
    "Curve",
    "Deduction",
    "Example",
    "LearnedRule",
    "RuleLibrary",
    "RuleUse",
    "Task",
    "deduce",
    "evaluate",
    "get_task",
    "learn_rules",
    "learning_curve",
    "summarise",
]
