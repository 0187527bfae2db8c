"""What names mean at one place in a statement, and the means to hold expressions to types."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from nesy_reason.core.diagnostics import error
from nesy_reason.logic.terms import Node, find
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.code import (
    Binary,
    Code,
    Constant,
    Lookup,
    Operation,
    Partial,
    Variable,
)
from nesy_reason.logic.typed.residue import Term, Value
from nesy_reason.logic.typed.signature import Signature, nearest
from nesy_reason.logic.typed.spelling import quoted
from nesy_reason.logic.typed.types import BOOL, DATE, INT, NUMBER, TIME, Finite, MistakeError
from nesy_reason.logic.typed.types import ValueType as Type

_TRUTHS = {"True": True, "true": True, "False": False, "false": False}
_FIXES = {
    ("Time", "Date"): "Take the time's day with date(t).",
    ("Date", "Time"): 'Write a time as time("2026-03-01 14:30"), or compare days with date(t).',
    ("Date", "number"): "Use days(from, to), add_days(d, n) or year(d).",
    ("Time", "number"): "Use hours(from, to), days(from, to) or add_hours(t, n).",
    ("number", "Date"): 'Write a date as date("2026-03-01").',
    ("number", "Time"): 'Write a time as time("14:30"), or take hour(t).',
    ("number", "Bool"): "Compare it with something, as in `n > 0`.",
    ("Bool", "number"): "Write `1 if condition else 0`, or use count.",
}


class Typed(NamedTuple):
    code: Code
    type: Type


def operation(function: Callable[..., Value], *operands: Code) -> Code:
    """Worked out at once if the operands are constants."""
    known = [operand.known for operand in operands if isinstance(operand, Constant)]
    if len(known) == len(operands) and not isinstance(value := function(*known), Term):
        return Constant(value)
    return Binary(function, *operands) if len(operands) == 2 else Operation(function, operands)


def common_type(types: Sequence[Type]) -> Type:
    """Of types in one family."""
    if all(each is types[0] for each in types) or not types[0].is_numeric:
        return types[0]
    return arithmetic_type(types)


def arithmetic_type(types: Sequence[Type]) -> Type:
    return INT if all(each.sort == "Int" for each in types) else NUMBER


@dataclass(frozen=True)
class Scope(ABC):
    signature: Signature
    line: int
    variables: Mapping[str, Type] = field(default_factory=dict)

    @abstractmethod
    def check(self, form: Node, wanted: Type | None = None) -> Typed:
        """Raises `MistakeError`. `wanted` only chooses among the meanings of a name."""

    def binding(self, variable: str, kind: Type) -> Self:
        return replace(self, variables={**self.variables, variable: kind})

    def meanings(self, form: n.Name | n.Text) -> list[Typed]:
        """A variable comes before a symbol, and that before a member."""
        found = []
        name = form.name if isinstance(form, n.Name) else ""
        if name in self.variables:
            found.append(Typed(Variable(name), self.variables[name]))
        if (symbol := self.signature.symbols.get(name)) and not symbol.parameters:
            found.append(Typed(Lookup(symbol, ()), symbol.result))
        members = self.signature.members.get(form, ())
        found += [Typed(Constant(value), kind) for kind, value in members]
        if name in _TRUTHS:
            found.append(Typed(Constant(_TRUTHS[name]), BOOL))
        return found

    def resolve(self, form: n.Name | n.Text, wanted: Type | None) -> Typed:
        if not (found := self.meanings(form)):
            raise MistakeError("unknown-name", self._about_unknown(form, wanted))
        return next((m for m in found if wanted and m.type.family == wanted.family), found[0])

    def _about_unknown(self, form: n.Name | n.Text, wanted: Type | None) -> str:
        signature = self.signature
        name = form.name if isinstance(form, n.Name) else form.text
        if symbol := signature.symbols.get(name):
            types = ", ".join(kind.name for kind in symbol.parameters)
            return f"{name} needs its arguments: {name}({types})."
        if name in signature.meanings:
            return f"{name} is a type, not a value. Go through its members with `for x in {name}`."
        if isinstance(wanted, Finite) and not wanted.is_numeric:
            return self.about_stranger(name, wanted)
        if isinstance(form, n.Text):
            literal = "time" if wanted is TIME or ":" in name else "date"
            return f"Text is not a value. Write {literal}({quoted(form)[1:-1]}), or use a member."
        members = [member.name for member in signature.members if isinstance(member, n.Name)]
        near = nearest(name, [*self.variables, *signature.symbols, *members])
        return f"{name} is not declared.{near} Declare it, as in `{name}: Number`, or correct it."

    def about_stranger(self, name: str, kind: Finite) -> str:
        """The message for a name that stands where a member of `kind` must."""
        kind = self.signature.finite(kind.name)
        fix = "A variable is one small letter, bound by a rule's head or by `for x in T`."
        if kind.values is None:
            fix = f"List its members under Facts: `{kind.name} = {name} | ...`. {fix}"
        near = nearest(name, kind.schema.get("enum", ()) if not kind.is_numeric else ())
        return f"{name} is not {kind.described}.{near} {fix}"

    def of_family(self, form: Node, wanted: Type) -> Typed:
        found = self.check(form, wanted)
        if found.type.family != wanted.family:
            needed = wanted.described if isinstance(wanted, Finite) else _kind(wanted)
            message = f"{quoted(form)} is {_kind(found.type)}, but here it must be {needed}."
            fix = _FIXES.get((found.type.family, wanted.family), "")
            raise MistakeError("type-mismatch", f"{message} {fix}".strip())
        return found

    def condition(self, form: Node) -> Code:
        return self.of_family(form, BOOL).code

    def number(self, form: Node) -> Typed:
        return self.of_family(form, NUMBER)

    def moment(self, form: Node) -> Typed:
        found = self.check(form, DATE)
        return found if found.type is TIME else self.of_family(form, DATE)

    def fitted(self, form: Node, wanted: Type) -> Code:
        """Code for a value that must be of that very type: whole, say, or one of its members."""
        code, kind = self.of_family(form, wanted)
        if (
            not kind.is_numeric
            or wanted in (kind, NUMBER)
            or (wanted is INT and kind.sort == "Int")
        ):
            return code
        if wanted is INT:
            fix = "Declare a Number, or use round, floor, ceil or //."
            mistake = MistakeError("fraction-for-int", f"{quoted(form)} is not whole. {fix}")
        else:
            fix = "Correct it, widen the type, or add a condition that keeps it inside."
            message = f"{quoted(form)} is not {wanted.described}. {fix}"
            mistake = MistakeError("outside-type", message)
        convert = r.floor if wanted.sort == "Int" else r.total
        return self.partial(convert, (code,), wanted.holds, wanted, mistake)

    def partial(
        self,
        function: Callable[..., Value],
        operands: tuple[Code, ...],
        is_defined: Callable[..., Value],
        result: Type,
        mistake: MistakeError,
    ) -> Code:
        """An operation that is a mistake wherever its operands fail `is_defined`."""
        test = operation(is_defined, *operands)
        if not isinstance(test, Constant):
            finding = error(mistake.code, mistake.message, self.line)
            return Partial(function, operands, is_defined, result.sort, finding)
        if not test.known:
            raise mistake
        return operation(function, *operands)

    def alike(self, forms: Sequence[Node], wanted: Type | None = None) -> list[Typed]:
        """Expressions of one family. Those with one meaning decide what the others mean."""
        plain = next((place for place, form in enumerate(forms) if not self._is_vague(form)), None)
        if plain is None:
            plain, wanted = 0, self._shared_type(forms, wanted)
        first = self.check(forms[plain], wanted)
        found = [first if at == plain else self.check(f, first.type) for at, f in enumerate(forms)]
        for form, other in zip(forms, found, strict=True):
            if other.type.family != first.type.family:
                raise _across_types(forms[plain], first.type, form, other.type)
        return found

    def _is_vague(self, form: Node) -> bool:
        if isinstance(form, n.Conditional):
            return self._is_vague(form.then) and self._is_vague(form.otherwise)
        return isinstance(form, n.Name | n.Text) and len(self.meanings(form)) != 1

    def _shared_type(self, forms: Sequence[Node], wanted: Type | None) -> Type | None:
        meanings = [self.meanings(form) for form in forms if isinstance(form, n.Name | n.Text)]
        candidates = [wanted, *(meaning.type for each in meanings[:1] for meaning in each)]
        for kind in filter(None, candidates):
            if all(any(m.type.family == kind.family for m in each) for each in meanings):
                return kind
        return wanted

    def implied_type(self, variable: str, forms: tuple[Node, ...]) -> Finite | None:
        """The type of a variable, from its place as an argument or else in a comparison."""
        name, symbols = n.Name(variable), self.signature.symbols
        places: list[Type] = []
        for call in find(forms, n.Call):
            parameters = symbols[call.name].parameters if call.name in symbols else ()
            places += [
                kind for arg, kind in zip(call.args, parameters, strict=False) if arg == name
            ]
        for comparison in find(forms, n.Comparison):
            if name in comparison.operands:
                names = [x.name for x in comparison.operands if isinstance(x, n.Name | n.Call)]
                places += [symbols[other].result for other in names if other in symbols]
        return next((kind for kind in places if isinstance(kind, Finite)), None)


def _kind(kind: Type) -> str:
    if kind.is_numeric:
        return "a number"
    return f"a member of {kind.name}" if isinstance(kind, Finite) else f"a {kind.name}"


def _across_types(left: Node, left_type: Type, right: Node, right_type: Type) -> MistakeError:
    fix = _FIXES.get((right_type.family, left_type.family), "Both must be of one type.")
    if isinstance(left_type, Finite) and not left_type.is_numeric:
        fix = f"Use {left_type.described}."
    message = f"{quoted(left)} is {_kind(left_type)}, but {quoted(right)} is {_kind(right_type)}."
    return MistakeError("type-mismatch", f"{message} {fix}")
