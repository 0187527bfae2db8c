"""All that a plug-in needs to import. See docs/extending.md."""

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding, Repair, Stakes
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.checks.passage import Passage
from nesy_reason.core.problem import Problem
from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.reading.syntax import Builder, ParseError
from nesy_reason.logic.formulas import Connective, FormulaProgram, Not, Quantified
from nesy_reason.logic.program import InexpressibleError, Program, Statement
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.terms import Apply, Atom, Node, Var, find
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.solvers.base import RuleSolver, Solver
from nesy_reason.solvers.derivation import Firing, Numbered

__all__ = [
    "EVERY_KIND",
    "Alignment",
    "Apply",
    "Atom",
    "Builder",
    "Check",
    "Connective",
    "Edit",
    "Finding",
    "Firing",
    "FormulaProgram",
    "InexpressibleError",
    "Inference",
    "Language",
    "Mend",
    "Node",
    "Not",
    "Numbered",
    "ParseError",
    "Passage",
    "Problem",
    "Program",
    "Quantified",
    "Repair",
    "Rule",
    "RuleProgram",
    "RuleSolver",
    "Section",
    "Solver",
    "Stakes",
    "Statement",
    "Var",
    "Verdict",
    "find",
]
