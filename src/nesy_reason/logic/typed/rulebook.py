"""A program's rules, type-checked once and indexed by what they conclude."""

import graphlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.logic.terms import Node, depth, find
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.aggregates import fold
from nesy_reason.logic.typed.checker import Checker
from nesy_reason.logic.typed.code import Bindings, Code, Constant, Loop
from nesy_reason.logic.typed.residue import Known, Value
from nesy_reason.logic.typed.signature import Premise, Signature, Symbol, nearest, noting
from nesy_reason.logic.typed.spelling import quoted, spell
from nesy_reason.logic.typed.types import BOOL, Finite, MistakeError


class Group(NamedTuple):
    """The rules for one symbol that share a label."""

    label: str
    symbol: Symbol


@dataclass(frozen=True, eq=False)
class CheckedRule:
    premise: int
    line: int
    form: n.Rule
    symbol: Symbol
    pattern: tuple[str | Known, ...]
    """For each argument, its variable or its member."""
    loops: tuple[Loop, ...]
    """Over the variables that the value has and the head lacks."""
    condition: Code
    value: Code

    @property
    def group(self) -> Group | None:
        return Group(self.form.label, self.symbol) if self.form.label else None

    def bindings(self, args: tuple[Value, ...]) -> Bindings | None:
        """`None` if its head is not about these arguments."""
        bound: dict[str, Value] = {}
        for part, arg in zip(self.pattern, args, strict=True):
            if (bound.setdefault(part, arg) if isinstance(part, str) else part) != arg:
                return None
        return bound


class RuleIndex:
    """Finds the rules about some arguments without a look at those about other members."""

    def __init__(self) -> None:
        self._rules: dict[tuple[int, ...], dict[tuple[object, ...], list[CheckedRule]]] = {}

    def add(self, rule: CheckedRule) -> None:
        fixed = {at: part for at, part in enumerate(rule.pattern) if not isinstance(part, str)}
        by_members = self._rules.setdefault(tuple(fixed), {})
        by_members.setdefault(tuple(fixed.values()), []).append(rule)

    def about(self, args: tuple[Value, ...]) -> Iterator[tuple[CheckedRule, Bindings]]:
        for places, by_members in self._rules.items():
            for rule in by_members.get(tuple([args[at] for at in places]), ()):
                if (bound := rule.bindings(args)) is not None:
                    yield rule, bound


@dataclass
class Rulebook:
    signature: Signature
    rules: list[CheckedRule] = field(default_factory=list)
    strict: dict[Symbol, RuleIndex] = field(default_factory=dict)
    defaults: dict[Symbol, RuleIndex] = field(default_factory=dict)
    overriders: dict[Group, RuleIndex] = field(default_factory=dict)
    """For each group, the rules that name it after `overrides`."""
    groups_above: dict[Group, dict[Group, None]] = field(default_factory=dict)
    """For each group, the groups of those rules."""
    overridden_from_outside: set[Symbol] = field(default_factory=set)
    """The symbols with a rule that one for another symbol overrides."""
    height: int = 1
    """How deeply the deepest statement nests."""

    @classmethod
    def of(
        cls, signature: Signature, premises: list[Premise], faults: list[Diagnostic]
    ) -> "Rulebook":
        book = cls(signature)
        stated = [(place, s) for place, s in premises if isinstance(s.form, n.Rule)]
        for place, statement in stated:
            with noting(faults, statement.line):
                book._add(_checked(signature, place, statement.line, statement.form))
                faults += _captured(signature, statement.form, statement.line)
        labels = {s.form.label: s.line for _, s in stated if s.form.label}
        book._link_overrides(labels, faults)
        book.height = max((depth(statement.form) for _, statement in premises), default=1)
        return book

    def is_input(self, symbol: Symbol) -> bool:
        return symbol not in self.strict

    def _add(self, rule: CheckedRule) -> None:
        self.rules.append(rule)
        indexes = self.defaults if rule.form.is_default else self.strict
        indexes.setdefault(rule.symbol, RuleIndex()).add(rule)

    def _override(self, group: Group, exception: CheckedRule) -> None:
        self.overriders.setdefault(group, RuleIndex()).add(exception)
        above = self.groups_above.setdefault(group, {})
        if exception.group:
            above[exception.group] = None
        if exception.symbol is not group.symbol:
            self.overridden_from_outside.add(group.symbol)

    def _link_overrides(self, labels: dict[str, int], faults: list[Diagnostic]) -> None:
        labelled: dict[str, dict[Symbol, Group]] = defaultdict(dict)
        below: dict[str, list[str]] = defaultdict(list)
        for rule in self.rules:
            if group := rule.group:
                labelled[group.label][group.symbol] = group
                below[group.label] += rule.form.overrides
        for rule in self.rules:
            with noting(faults, rule.line):
                for label in rule.form.overrides:
                    if label not in labels:
                        raise _unknown_label(label, labels)
                    for group in _overridden(rule, labelled[label]):
                        self._override(group, rule)
        try:
            graphlib.TopologicalSorter(below).prepare()
        except graphlib.CycleError as cycle:
            ring = cycle.args[1][::-1]
            message = f"{' overrides '.join(ring[:12])}. Keep only the exception's `overrides`."
            faults.append(error("circular-overrides", message, labels[ring[0]]))


def _unknown_label(label: str, labels: dict[str, int]) -> MistakeError:
    fix = f"Put `{label}:` before the rule that gives way. A default needs no `overrides`."
    message = f"No rule has the label {label}.{nearest(label, labels)} {fix}"
    return MistakeError("unknown-label", message)


def _overridden(rule: CheckedRule, groups: dict[Symbol, Group]) -> list[Group]:
    """A label's rules for the same symbol; failing those, any with the same kind of arguments."""
    if rule.symbol in groups:
        return [groups[rule.symbol]]
    found = [
        group for group in groups.values() if group.symbol.parameters == rule.symbol.parameters
    ]
    if groups and not found:
        label, other = next(iter(groups.values()))
        message = (
            f"{label} concludes {other.name}, whose arguments are not those of {rule.symbol.name}. "
            f"Write the exception as a rule for {other.name}."
        )
        raise MistakeError("overrides-other-symbol", message)
    return found


def _captured(signature: Signature, rule: n.Rule, line: int) -> Iterator[Diagnostic]:
    """A case can list a member with the name of a rule's variable, and so change the rule."""
    for arg, kind in zip(
        rule.head.args, signature.symbols[rule.head.symbol].parameters, strict=True
    ):
        is_letter = isinstance(arg, n.Name) and n.VARIABLE.fullmatch(arg.name)
        if is_letter and kind.name in signature.listed_by:
            assert isinstance(arg, n.Name)
            if signature.member_of(arg, kind) is not None:
                message = f"{arg.name} is a member of {kind.name}, so this rule is about it alone."
                yield warning("member-not-variable", message, line)


def _checked(signature: Signature, premise: int, line: int, rule: n.Rule) -> CheckedRule:
    head, scope = rule.head, Checker(signature, line, concluded=rule.head.symbol)
    if head.symbol in signature.types and head.symbol not in signature.symbols:
        message = f"{head.symbol} is a type. Declare symbols under Declarations, and list a case's "
        raise MistakeError("unknown-name", f"{message}members under Facts.")
    symbol = scope.symbol(head.symbol, len(head.args))
    pattern = tuple(
        map(lambda arg, kind: _argument(scope, arg, kind), head.args, symbol.parameters)
    )
    for part, kind in zip(pattern, symbol.parameters, strict=True):
        if isinstance(part, str):
            if scope.variables.get(part, kind) is not kind:
                raise MistakeError("type-mismatch", f"{part} has two types. Use two variables.")
            scope = scope.binding(part, kind)
    condition = rule.condition or n.Logic("and", ())
    scope, loops = with_free_variables(scope, condition)
    in_value = {name.name for name in find(head.value, n.Name)}
    hidden = tuple(loop for loop in loops if loop.variable not in in_value)
    holds = fold("any", hidden, scope.condition(condition), "Bool", spell(rule) if hidden else "")
    shown = tuple(loop for loop in loops if loop.variable in in_value)
    return CheckedRule(
        premise, line, rule, symbol, pattern, shown, holds, _value(scope, head, symbol)
    )


def _value(scope: Checker, head: n.Head, symbol: Symbol) -> Code:
    if head.value is not None:
        return scope.fitted(head.value, symbol.result)
    if symbol.result is not BOOL:
        fix = f"Give it a value: `{spell(head.subject)} = ...`."
        raise MistakeError("type-mismatch", f"{quoted(head.subject)} is not a Bool. {fix}")
    return Constant(not head.is_negated)


def _argument(scope: Checker, arg: n.Member, kind: Finite) -> str | Known:
    if isinstance(arg, n.Number):
        member = scope.fitted(arg, kind)
        assert isinstance(member, Constant)
        return member.known
    if (place := scope.signature.member_of(arg, kind)) is not None:
        return place
    if isinstance(arg, n.Name) and n.VARIABLE.fullmatch(arg.name):
        return arg.name
    raise MistakeError("unknown-member", scope.about_stranger(spell(arg), kind))


def with_free_variables(scope: Checker, condition: Node) -> tuple[Checker, tuple[Loop, ...]]:
    """Bind each variable that only the condition has to the type that its place implies."""
    loops = []
    for name in _free_names(condition):
        if name in scope.variables or not n.VARIABLE.fullmatch(name):
            continue
        kind = scope.implied_type(name, (condition,))
        meanings = scope.meanings(n.Name(name))
        if kind and not any(meaning.type.family == kind.family for meaning in meanings):
            is_argument = any(n.Name(name) in call.args for call in find(condition, n.Call))
            if not meanings or (is_argument and isinstance(meanings[0].code, Constant)):
                scope = scope.binding(name, kind)
                loops.append(Loop(name, kind.name))
    return scope, tuple(loops)


def _free_names(form: Node) -> list[str]:
    """The names that stand somewhere outside any loop over them."""
    uses: dict[int, n.Name] = {id(name): name for name in find(form, n.Name)}
    for comprehension in find(form, n.Comprehension):
        variables = {loop.variable for loop in comprehension.loops}
        for name in find(comprehension, n.Name):
            if name.name in variables:
                uses.pop(id(name), None)
    return list(dict.fromkeys(name.name for name in uses.values()))
