"""Programs as SMT-LIB text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from nesy_reason.logic.arithmetic import written
from nesy_reason.logic.constraints.grounding import BOOL, BUILT_IN, Grounding
from nesy_reason.logic.terms import Apply, Term, find

_OPERATORS = {
    **{"And": "and", "Or": "or", "Not": "not", "Implies": "=>", "Xor": "xor", "Iff": "="},
    **{"Sum": "+", "Abs": "abs", "Negate": "-", "==": "=", "!=": "distinct", "If": "ite"},
    "Distinct": "distinct",
}
_EMPTY = {"And": "true", "Or": "false", "Sum": "0", "Distinct": "true"}


@dataclass
class Script:
    """Every symbol is numbered and reduced to ASCII, so none can clash with Z3's or ours."""

    declarations: list[str] = field(default_factory=list)
    premises: dict[int, str] = field(default_factory=dict)
    symbols: dict[tuple[str, str, int], str] = field(default_factory=dict)
    """By (role, name, arity)."""
    sought: dict[Term, str] = field(default_factory=dict)
    """The terms whose values are asked for."""
    quantifies: bool = False
    """Whether a quantifier ranges over a declared sort, whose size the solver must find."""
    quantifies_numbers: bool = False

    def written(self, term: Term) -> str:
        """As the program's language has it."""
        return written(term)

    def small_domains(self) -> Iterable[str]:
        """Formulas that each bound the size of the declared sorts, smallest first."""
        return ()

    def symbol(self, role: str, name: str, arity: int, signature: str | None = None) -> str:
        if (role, name, arity) not in self.symbols:
            safe = f"{role}{len(self.symbols)}_{re.sub(r'[^A-Za-z0-9]', '_', name)}"
            self.symbols[role, name, arity] = safe
            if signature:
                self.declarations.append(f"(declare-fun {safe} {signature})")
        return self.symbols[role, name, arity]


def call(head: str, args: Iterable[str]) -> str:
    listed = " ".join(args)
    return f"({head} {listed})" if listed else head


def all_of(formulas: Iterable[str]) -> str:
    return _joined("and", "true", formulas)


def any_of(formulas: Iterable[str]) -> str:
    return _joined("or", "false", formulas)


def _joined(operator: str, neutral: str, formulas: Iterable[str]) -> str:
    parts = [formula for formula in formulas if formula != neutral] or [neutral]
    return call(operator, parts) if parts[1:] else parts[0]


def real(number: Fraction) -> str:
    size = f"{abs(number.numerator)}.0"
    size = size if number.denominator == 1 else f"(/ {size} {number.denominator}.0)"
    return size if number >= 0 else f"(- {size})"


class PuzzleScript(Script):
    """Members of sorts are numbered, and each use of a function is held to its range."""

    def __init__(self, ground: Grounding) -> None:
        super().__init__()
        self.ground = ground
        self.numbers = {member: place for place, member in enumerate(ground.members)}
        for name, function in ground.functions.items():
            sorts = [
                "Bool" if sort == BOOL else "Int"
                for sort in (*function.parameters, function.result)
            ]
            self.symbol("f", name, len(sorts) - 1, f"({' '.join(sorts[:-1])}) {sorts[-1]}")
        self.cells = [
            cell for function in ground.functions.values() for cell in ground.cells(function)
        ]
        self.applied = list(find((*ground.constraints.values(), *ground.tests), Apply))
        uses = (node for node in self.applied if node.name in ground.functions)
        for use in dict.fromkeys([*self.cells, *uses]):
            if values := ground.values(ground.functions[use.name]):
                among = Apply("Or", tuple(Apply("==", (use, value)) for value in values))
                self.declarations.append(f"(assert {self.spell(among)})")
        self.premises = {index: self.spell(term) for index, term in ground.constraints.items()}

    def spell(self, term: Term) -> str:
        if not isinstance(term, Apply):
            number = self.numbers[term] if isinstance(term, str) else int(str(term))
            return str(number) if number >= 0 else f"(- {-number})"
        name, args = term.name, [self.spell(arg) for arg in term.args]
        if name not in BUILT_IN:
            return call(self.symbol("f", name, len(args)), args)
        if name in _EMPTY and len(args) < 2:
            return args[0] if args and name != "Distinct" else _EMPTY[name]
        if name == "%":  # Python's remainder has the divisor's sign
            return (
                f"(let ((a {args[0]}) (b {args[1]})) (ite (< b 0) (- (mod (- a) (- b))) (mod a b)))"
            )
        return call(_OPERATORS.get(name, name), args)
