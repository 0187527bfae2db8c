"""Programs as SMT-LIB text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from nesy_reason.logic.constraints.grounding import BOOL, BUILT_IN, Grounding
from nesy_reason.logic.formulas import Connective, FormulaProgram, Not, Quantified
from nesy_reason.logic.terms import Apply, Atom, Term, Var, find

_OPERATORS = {
    **{"∧": "and", "∨": "or", "⊕": "xor", "→": "=>", "↔": "=", "∀": "forall", "∃": "exists"},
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

    def symbol(self, role: str, name: str, arity: int, signature: str | None = None) -> str:
        if (role, name, arity) not in self.symbols:
            safe = f"{role}{len(self.symbols)}_{re.sub(r'[^A-Za-z0-9]', '_', name)}"
            self.symbols[role, name, arity] = safe
            if signature:
                self.declarations.append(f"(declare-fun {safe} {signature})")
        return self.symbols[role, name, arity]


def _call(head: str, args: Iterable[str]) -> str:
    listed = " ".join(args)
    return f"({head} {listed})" if listed else head


class FormulaScript(Script):
    def __init__(self, program: FormulaProgram) -> None:
        super().__init__(["(declare-sort Thing 0)"])
        self.premises = {index: self.spell(s.form) for index, s in enumerate(program.premises)}
        self.goals = [self.spell(query.form) for query in program.queries]

    def spell(self, node: Term) -> str:
        match node:
            case Not(body):
                return f"(not {self.spell(body)})"
            case Connective(operator, parts):
                return _call(_OPERATORS[operator], map(self.spell, parts))
            case Quantified(quantifier, variable, body):
                binder = f"{_OPERATORS[quantifier]} (({self.spell(variable)} Thing))"
                return f"({binder} {self.spell(body)})"
            case Var(name):
                return self.symbol("v", name, 0)
            case Atom("=", args):
                return _call("=", map(self.spell, args))
            case Atom(name, args) | Apply(name, args):
                role, gives = ("p", "Bool") if isinstance(node, Atom) else ("f", "Thing")
                signature = f"({' '.join(['Thing'] * len(args))}) {gives}"
                return _call(self.symbol(role, name, len(args), signature), map(self.spell, args))
        return self.symbol("c", str(node), 0, "() Thing")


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
            return _call(self.symbol("f", name, len(args)), args)
        if name in _EMPTY and len(args) < 2:
            return args[0] if args and name != "Distinct" else _EMPTY[name]
        if name == "%":  # Python's remainder has the divisor's sign
            return (
                f"(let ((a {args[0]}) (b {args[1]})) (ite (< b 0) (- (mod (- a) (- b))) (mod a b)))"
            )
        return _call(_OPERATORS.get(name, name), args)
