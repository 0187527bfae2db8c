"""The kind of program that `typed` gives."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.english.saying.glossary import Glossary
from nesy_reason.logic.mentions import Mention
from nesy_reason.logic.program import Program, Speaker, Spelling
from nesy_reason.logic.quantities import Amount
from nesy_reason.logic.terms import Node, find, rewrite
from nesy_reason.logic.typed import claims
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.case import Case
from nesy_reason.logic.typed.checker import BUILT_IN
from nesy_reason.logic.typed.in_words import Declared
from nesy_reason.logic.typed.types import BUILT_IN_TYPES
from nesy_reason.logic.verdict import Verdict

_NOT_NAMES = frozenset({"True", "False", "true", "false", *BUILT_IN_TYPES})


@dataclass(frozen=True)
class TypedProgram(Program[Node, n.Query]):
    kind = "typed"

    @property
    def letters(self) -> list[str]:
        return [query.form.letter for query in self.queries if query.form.letter]

    @property
    def asks_for_values(self) -> bool:
        return any(query.form.verb and not query.form.letter for query in self.queries)

    def faults(self) -> list[Diagnostic]:
        return Case.of(self).faults

    @classmethod
    def symbols(cls, form: Any) -> list[str]:
        """Symbols, types and members. A form alone cannot tell if it hides a built-in."""
        left_out = {loop.variable for loop in find(form, n.For)} | _NOT_NAMES
        for rule in find(form, n.Rule):
            holders: tuple[n.Head | n.Call, ...] = (rule.head, *find(rule, n.Call))
            args = (arg.name for each in holders for arg in each.args if isinstance(arg, n.Name))
            left_out.update(filter(n.VARIABLE.fullmatch, args))
        is_call = {call.name for call in find(form, n.Call)}
        left_out |= (is_call & BUILT_IN) - {head.symbol for head in find(form, n.Head)}
        return [name for name in _names(form) if name not in left_out]

    @classmethod
    def is_declaration(cls, form: Any) -> bool:
        """A case's list of members only names them, too."""
        return isinstance(form, n.TypeDeclaration | n.SymbolDeclaration | n.Listing)

    @classmethod
    def negations(cls, form: Any) -> int:
        falsehoods = (name for name in find(form, n.Name) if name.name in ("False", "false"))
        return super().negations(form) + sum(1 for _ in falsehoods)

    @classmethod
    def mentions(cls, form: Any) -> list[Mention]:
        return list(claims.mentions(form))

    @classmethod
    def sides(cls, form: Any) -> tuple[Any, Any] | None:
        return (form.condition, form.head) if isinstance(form, n.Rule) and form.condition else None

    @classmethod
    def stated(cls, form: Any) -> list[Mention]:
        parts = n.conjuncts(form.condition) if isinstance(form, n.Fact) else []
        return cls.mentions(tuple(part for part in parts if not isinstance(part, n.Logic)))

    @classmethod
    def amounts(cls, form: Any) -> list[Amount]:
        return claims.amounts(form)

    @classmethod
    def comparisons(cls, form: Any) -> Iterable[tuple[Any, str, Any]]:
        chains = find(form, n.Comparison)
        links = (zip(c.operands, c.operators, c.operands[1:], strict=False) for c in chains)
        return [link for chain in links for link in chain]

    def concluded(self) -> set[str]:
        return {s.form.head.symbol for s in self.premises if isinstance(s.form, n.Rule)}

    def meanings(self) -> dict[str, str]:
        return {
            s.form.name: s.comment or ""
            for s in self.premises
            if isinstance(s.form, n.SymbolDeclaration)
        }

    def rests_on(self, verdict: Verdict) -> set[int]:
        """A rule that the proof does not cite could have been an exception, written otherwise."""
        if not verdict.is_proved:
            return super().rests_on(verdict)
        leading = self.leading_to_query() & self._declared()
        rivals = (s for s in self.premises if _subjects(s.form) & leading)
        return self.lines_of_proof(verdict) | {statement.line for statement in rivals}

    def leading_to_query(self) -> set[str]:
        """Through rules to what they read, and both ways through whatever a fact constrains."""
        forms, declared = [statement.form for statement in self.premises], self._declared()
        reads = _reads_of_rules([form for form in forms if isinstance(form, n.Rule)])
        stated = [form.condition for form in forms if isinstance(form, n.Fact | n.Requirement)]
        parts = [_names(part) for condition in stated for part in n.conjuncts(condition)]
        links: dict[str, set[str]] = defaultdict(set, {k: set(v) for k, v in reads.items()})
        for symbol in _reached((name for part in parts for name in part), reads):
            for read in reads.get(symbol, set()) & declared:
                links[read].add(symbol)
        for part in parts:
            symbols = [name for name in part if name in declared]
            for symbol in symbols:
                links[symbol].add(symbols[0])
                links[symbols[0]].update(part)
        return _reached(_names(tuple(query.form for query in self.queries)), links)

    def speaker(self, glossary: Glossary) -> Speaker:
        return Declared(self.premises, glossary).line

    def numbered(self, predicate: Spelling) -> Self:
        declarations = find(tuple(s.form for s in self.premises), n.SymbolDeclaration)
        numbers = {each.name: f"p{place}" for place, each in enumerate(declarations, 1)}

        def renumber(node: Node) -> Node:
            if isinstance(node, n.Name | n.Call | n.SymbolDeclaration):
                return replace(node, name=numbers.get(node.name, node.name))
            if isinstance(node, n.Head):
                return replace(node, symbol=numbers.get(node.symbol, node.symbol))
            return replace(node, written=()) if isinstance(node, n.Query) else node

        return self.with_forms(lambda form: rewrite(form, renumber))

    def _declared(self) -> set[str]:
        return {s.form.name for s in self.premises if isinstance(s.form, n.SymbolDeclaration)}


def _names(form: Any) -> list[str]:
    names: list[str] = []
    for node in find(form, Node):
        if isinstance(node, n.Name | n.Call | n.TypeDeclaration | n.Listing):
            names.append(node.name)
        elif isinstance(node, n.SymbolDeclaration):
            names += [node.name, *node.parameters, node.result]
        elif isinstance(node, n.Head):
            names.append(node.symbol)
    return list(dict.fromkeys(names))


def _subjects(form: Node) -> set[str]:
    """What a premise says something about."""
    if isinstance(form, n.Rule):
        return {form.head.symbol}
    return set() if TypedProgram.is_declaration(form) else set(_names(form))


def _reads_of_rules(rules: list[n.Rule]) -> dict[str, set[str]]:
    reads: dict[str, set[str]] = defaultdict(set)
    labelled = defaultdict(set)
    for rule in rules:
        reads[rule.head.symbol].update(_names(rule))
        labelled[rule.label].add(rule.head.symbol)
    for rule in rules:
        for symbol in {symbol for label in rule.overrides for symbol in labelled[label]}:
            reads[symbol].add(rule.head.symbol)
    return reads


def _reached(start: Iterable[str], links: dict[str, set[str]]) -> set[str]:
    found, waiting = set(), list(start)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            waiting += links.get(name, ())
    return found
