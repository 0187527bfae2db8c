"""Run scenarios over data sets, resume them, and report on them."""

from nesy_reason.experiments.data import load_data
from nesy_reason.experiments.generator import generate
from nesy_reason.experiments.golds import grade
from nesy_reason.experiments.items import Item
from nesy_reason.experiments.reports import Report, report
from nesy_reason.experiments.rows import Row
from nesy_reason.experiments.runner import Outcome
from nesy_reason.experiments.scoring import score
from nesy_reason.experiments.store import read_rows
from nesy_reason.experiments.sweeps import Estimate, estimate, sweep

__all__ = [
    "Estimate",
    "Item",
    "Outcome",
    "Report",
    "Row",
    "estimate",
    "generate",
    "grade",
    "load_data",
    "read_rows",
    "report",
    "score",
    "sweep",
]
