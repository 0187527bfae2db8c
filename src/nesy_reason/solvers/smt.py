"""Programs as SMT-LIB text, and a Z3 session in which each premise can be switched on or off."""

import re
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.logic.formulas import Connective, FormulaProgram, Not, Quantified
from nesy_reason.logic.grounding import BOOL, BUILT_IN, Grounding
from nesy_reason.logic.terms import Apply, Atom, Term, Var, find
from nesy_reason.solvers.base import Deadline, OutOfTimeError, minimise

_OPERATORS = {
    **{"∧": "and", "∨": "or", "⊕": "xor", "→": "=>", "↔": "=", "∀": "forall", "∃": "exists"},
    **{"And": "and", "Or": "or", "Not": "not", "Implies": "=>", "Xor": "xor", "Iff": "="},
    **{"Sum": "+", "Abs": "abs", "Negate": "-", "==": "=", "!=": "distinct", "If": "ite"},
    "Distinct": "distinct",
}
_EMPTY = {"And": "true", "Or": "false", "Sum": "0", "Distinct": "true"}
_local = threading.local()


def context() -> Any:
    """This thread's Z3 context: the default one crashes under threads, and a new one is slow."""
    import z3

    if not hasattr(_local, "context"):
        _local.context = z3.Context()
    return _local.context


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


class Session:
    def __init__(self, script: Script, timeout: float) -> None:
        import z3

        self.z3, self.script, self.deadline = z3, script, Deadline(timeout)
        self.solver = z3.SimpleSolver(ctx=context())
        self.everything = list(script.premises)
        self.switches: dict[str, Any] = {}
        self.declared = 0
        self.premise_switches = dict(
            zip(self.everything, self.switches_for(script.premises.values()), strict=True)
        )
        self.model: Any = None

    def switches_for(self, formulas: Iterable[str]) -> list[Any]:
        """A literal for each formula, which turns it on when it is assumed."""
        formulas = list(formulas)
        lines = self.script.declarations[self.declared :]
        self.declared = len(self.script.declarations)
        for formula in formulas:
            if formula not in self.switches:
                name = f"on{len(self.switches)}"
                self.switches[formula] = self.z3.Bool(name, context())
                lines.append(f"(declare-const {name} Bool)(assert (=> {name} {formula}))")
        if lines:
            self.solver.from_string("\n".join(lines))
        return [self.switches[formula] for formula in formulas]

    def satisfiable(self, *formulas: str, premises: list[int] | None = None) -> bool:
        """Whether the premises and `formulas` have a model; if so it is kept in `model`."""
        chosen = self.everything if premises is None else premises
        assumed = [
            *(self.premise_switches[index] for index in chosen),
            *self.switches_for(formulas),
        ]
        if not self.deadline.left:
            raise OutOfTimeError
        self.solver.set(timeout=min(int(self.deadline.left * 1000) + 1, 2**31))
        outcome = self.solver.check(assumed)
        if outcome == self.z3.unknown:
            if "memory" in self.solver.reason_unknown():
                raise MemoryError
            raise OutOfTimeError
        if outcome == self.z3.sat:
            self.model = self.solver.model()
        return bool(outcome == self.z3.sat)

    def core(self, *formulas: str) -> list[int]:
        """Right after an unsatisfiable check: a minimal set of premises that makes it so."""
        blamed = {switch.get_id() for switch in self.solver.unsat_core()}
        rough = [
            index for index, switch in self.premise_switches.items() if switch.get_id() in blamed
        ]
        whole, self.deadline = self.deadline, Deadline(self.deadline.left / 3)
        try:
            return minimise(rough, lambda kept: not self.satisfiable(*formulas, premises=kept))
        finally:
            self.deadline = whole
