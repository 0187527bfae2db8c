"""All that a plug-in needs to import. See docs/extending.md."""

from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.reading.syntax import Builder, ParseError
from nesy_reason.logic.formulas import Connective, FormulaProgram, Not, Quantified
from nesy_reason.logic.program import Program, Statement
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.terms import Atom, Var
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.solvers.base import RuleSolver, Solver
from nesy_reason.solvers.derivation import Firing, Numbered

__all__ = [
    "Atom",
    "Builder",
    "Connective",
    "Firing",
    "FormulaProgram",
    "Inference",
    "Language",
    "Not",
    "Numbered",
    "ParseError",
    "Program",
    "Quantified",
    "Rule",
    "RuleProgram",
    "RuleSolver",
    "Section",
    "Solver",
    "Statement",
    "Var",
    "Verdict",
]
