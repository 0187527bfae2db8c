"""Assume that other names differ from the one that a rule singles out.

"Every room but the kitchen has a carpet" says nothing of the study until the study is known not to
be the kitchen. A reader takes that for granted, and the small translator often forgets to say it.
"""

from collections.abc import Sequence
from typing import Any

from nesy_reason.logic.arithmetic import EQUALS, RELATIONS
from nesy_reason.logic.terms import Atom, find, variables


def distinctions(forms: Sequence[Any]) -> list[str]:
    """In `fol`. A name that the text or the question itself equates is left as it is."""
    atoms = list(find(tuple(forms), Atom))
    equations = [atom for atom in atoms if atom.predicate == EQUALS]
    singled_out = _names([atom for atom in equations if variables(atom.args)])
    equated = _names([atom for atom in equations if not variables(atom.args)])
    described = _names([atom for atom in atoms if atom.predicate not in RELATIONS])
    return [
        f"{other} != {name}"
        for name in sorted(singled_out - equated)
        for other in sorted(described - singled_out - equated)
    ]


def _names(atoms: Sequence[Atom]) -> set[str]:
    return {arg for atom in atoms for arg in atom.args if isinstance(arg, str)}
