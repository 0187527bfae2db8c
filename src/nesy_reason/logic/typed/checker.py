"""The type checker of expressions."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

from nesy_reason.logic.terms import Node, find
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.aggregates import AGGREGATES, among
from nesy_reason.logic.typed.code import Choice, Code, Constant, Junction, Lookup
from nesy_reason.logic.typed.functions import FUNCTIONS, on_one_clock
from nesy_reason.logic.typed.residue import Value
from nesy_reason.logic.typed.scope import Scope, Typed, arithmetic_type, common_type, operation
from nesy_reason.logic.typed.signature import Symbol, nearest
from nesy_reason.logic.typed.spelling import quoted
from nesy_reason.logic.typed.types import BOOL, INT, NUMBER, MistakeError, ValueType

BUILT_IN = frozenset({*AGGREGATES, *FUNCTIONS})
_COMPARISONS: dict[str, Callable[[Value, Value], Value]] = {
    "==": r.equal,
    "!=": r.unequal,
    "<": r.less,
    "<=": r.at_most,
    ">": lambda left, right: r.less(right, left),
    ">=": lambda left, right: r.at_most(right, left),
}
_DIVISIONS = {"/": r.quotient, "//": r.floor_quotient, "%": r.remainder}
_FROM_PYTHON = {"len": "count", "int": "floor", "pow": "x * x", "range": "1..5", "xor": "a != b"}


@dataclass(frozen=True)
class Checker(Scope):
    concluded: str | None = None
    """In a rule, the symbol of its head."""

    def check(self, form: Node, wanted: ValueType | None = None) -> Typed:
        match form:
            case n.Number():
                value = form.value
                return Typed(Constant(value), INT if isinstance(value, int) else NUMBER)
            case n.Name() | n.Text():
                return self.resolve(form, wanted)
            case n.Call():
                return self._call(form, wanted)
            case n.Not(operand):
                return Typed(operation(r.negation, self.condition(operand)), BOOL)
            case n.Minus(operand):
                code, kind = self.number(operand)
                return Typed(operation(r.minus, code), arithmetic_type([kind]))
            case n.Logic(operator, operands):
                return Typed(self._junction(operator == "or", operands), BOOL)
            case n.Comparison():
                return Typed(self._comparison(form), BOOL)
            case n.Arithmetic(_, operators):
                return self._sum(form) if operators[0] in "+-" else self._product(form)
            case n.Among():
                return among(self, form)
            case n.Conditional(then, condition, otherwise):
                first, second = self.alike((then, otherwise), wanted)
                code = Choice(self.condition(condition), first.code, second.code)
                return Typed(code, common_type([first.type, second.type]))
        fix = "It goes after `in` or `find`, or inside all, any, sum, count, min, max or distinct."
        raise MistakeError("type-mismatch", f"{quoted(form)} is a list, not one value. {fix}")

    def symbol(self, name: str, arguments: int) -> Symbol:
        """The declared symbol, if it takes that many arguments."""
        if not (symbol := self.signature.symbols.get(name)):
            near = nearest(name, [*self.signature.symbols, *sorted(BUILT_IN)])
            near = f" Use {_FROM_PYTHON[name]}." if name in _FROM_PYTHON else near
            fix = f"Declare it under Declarations, as in `{name}{'(T)' * bool(arguments)}: Bool`."
            raise MistakeError("unknown-name", f"{name} is not declared.{near} {fix}")
        if arguments != len(symbol.parameters):
            types = ", ".join(kind.name for kind in symbol.parameters)
            usage = f"{name}({types})" if types else f"{name}, with no arguments"
            hides = f" That hides the built-in {name}: rename yours." * (name in BUILT_IN)
            raise MistakeError("arity", f"{name} is declared as {usage}.{hides}")
        return symbol

    def _call(self, call: n.Call, wanted: ValueType | None) -> Typed:
        if call.name in self.signature.symbols or call.name not in BUILT_IN:
            symbol = self.symbol(call.name, len(call.args))
            args = tuple(map(self.fitted, call.args, symbol.parameters))
            return Typed(Lookup(symbol, args), symbol.result)
        if call.name in AGGREGATES:
            return AGGREGATES[call.name](self, call, wanted)
        function = FUNCTIONS[call.name]
        if len(call.args) not in function.arities:
            raise MistakeError("arity", f"In place of {quoted(call)}, write {function.usage}.")
        return function.check(self, call)

    def _junction(self, decisive: bool, operands: tuple[Node, ...]) -> Code:
        """A rule's own symbol is tried last: the rest often settle it, and spare the recursion."""

        def recurs(operand: Node) -> bool:
            return any(call.name == self.concluded for call in find(operand, n.Call))

        ordered = sorted(operands, key=recurs) if self.concluded else operands
        codes = tuple(map(self.condition, ordered))
        if len(codes) > 1:
            return Junction(decisive, codes)
        return codes[0] if codes else Constant(not decisive)

    def _comparison(self, form: n.Comparison) -> Code:
        pairs = itertools.pairwise(self.alike(form.operands))
        tests = []
        for operator, (left, right) in zip(form.operators, pairs, strict=True):
            if left.type is BOOL and operator not in ("==", "!="):
                fix = "For 'if a then b', write implies(a, b)."
                raise MistakeError("type-mismatch", f"{quoted(form)} orders Bools. {fix}")
            tests.append(on_one_clock(self, _COMPARISONS[operator], left, right, BOOL))
        return Junction(False, tuple(tests)) if tests[1:] else tests[0]

    def _sum(self, form: n.Arithmetic) -> Typed:
        operands = list(map(self.number, form.operands))
        signed = (
            operation(r.minus, operand.code) if sign == "-" else operand.code
            for sign, operand in zip(("+", *form.operators), operands, strict=True)
        )
        return Typed(operation(r.total, *signed), arithmetic_type([x.type for x in operands]))

    def _product(self, form: n.Arithmetic) -> Typed:
        code, kind = self.number(form.operands[0])
        for operator, operand in zip(form.operators, form.operands[1:], strict=True):
            right = self.number(operand)
            kind = {"/": NUMBER, "//": INT}.get(operator) or arithmetic_type([kind, right.type])
            if operator == "*":
                code = operation(r.product, code, right.code)
                continue
            mistake = MistakeError(
                "division-by-zero",
                f"This divides by {quoted(operand)}, which is zero. "
                "Correct that value, or say what holds then: `a / b if b != 0 else 0`.",
            )
            code = self.partial(_DIVISIONS[operator], (code, right.code), _divides, kind, mistake)
        return Typed(code, kind)


def _divides(dividend: Value, divisor: Value) -> Value:
    return r.unequal(divisor, 0)
