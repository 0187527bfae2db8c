"""A line of a typed program in plain words, with each symbol as its declaration describes it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from nesy_reason.english.inputs import subject
from nesy_reason.english.saying import templates
from nesy_reason.english.saying.glossary import Glossary, Ranging, letter, named
from nesy_reason.english.saying.meanings import Meaning
from nesy_reason.english.saying.phrases import ALWAYS, Phrase, all_of, any_of, enumeration, quoted
from nesy_reason.english.saying.templates import compared, say
from nesy_reason.logic.program import InexpressibleError, Statement
from nesy_reason.logic.terms import Node, find
from nesy_reason.logic.typed import nodes as n

_TRUTHS = {"True": ALWAYS, "true": ALWAYS, "False": ALWAYS.negated, "false": ALWAYS.negated}
_GIVE_BOOL = ("all", "any", "distinct", "implies", "known")
_DIVISIONS = {"//": "floor quotient", "%": "remainder"}


class Declared:
    """What the whole program says of its names."""

    def __init__(self, premises: Sequence[Statement[Any]], glossary: Glossary) -> None:
        self.glossary = glossary
        declarations = [s for s in premises if isinstance(s.form, n.SymbolDeclaration)]
        self.symbols: dict[str, n.SymbolDeclaration] = {s.form.name: s.form for s in declarations}
        meanings = {s.form.name: Meaning.of(s.comment) for s in declarations if not s.is_assumed}
        uses = Counter(meaning.description for meaning in meanings.values())
        self.meanings = {  # two symbols with one description could not be told apart
            name: meaning if uses[meaning.description] == 1 else Meaning(unit=meaning.unit)
            for name, meaning in meanings.items()
        }
        self.members: dict[str, set[str]] = {}
        forms = tuple(statement.form for statement in premises)
        for form in forms:
            if isinstance(form, n.TypeDeclaration | n.Listing):
                listed = {member.name for member in find(form.members, n.Name)}
                self.members.setdefault(form.name, set()).update(listed)
        self.overridden = {label for rule in find(forms, n.Rule) for label in rule.overrides}

    def typed_variables(self, form: Node) -> dict[str, str]:
        """The variables of a rule that no `for` binds, with the types that their places imply."""
        bound = {loop.variable for loop in find(form, n.For)} | self.symbols.keys()
        found: dict[str, str] = {}
        subjects = tuple(head.subject for head in find(form, n.Head))
        for call in find((subjects, form), n.Call):
            parameters = self.symbols[call.name].parameters if call.name in self.symbols else ()
            for arg, kind in zip(call.args, parameters, strict=False):
                name = arg.name if isinstance(arg, n.Name) else ""
                is_free = name not in bound or call in subjects
                if n.VARIABLE.fullmatch(name) and is_free and name not in self.members[kind]:
                    found.setdefault(name, kind)
        return found

    def type_of(self, form: Node) -> str | None:
        """Enough of a type to choose words by: Bool, Date, or that of a declared symbol."""
        match form:
            case n.Name(name) | n.Call(name) if name in self.symbols:
                return self.symbols[name].result
            case n.Not() | n.Logic() | n.Comparison() | n.Among():
                return "Bool"
            case n.Name(name) | n.Call(name) if name in _TRUTHS or name in _GIVE_BOOL:
                return "Bool"
            case n.Call(name) if name in ("date", "time") or name.startswith("add_"):
                return "Date"
            case n.Call("min" | "max", (item, *_)) | n.Conditional(item) | n.Comprehension(item):
                return self.type_of(item)
        return None

    def line(self, form: Node) -> Phrase:
        loops = [(loop.variable, loop.source) for loop in find(form, n.For)]
        free = self.typed_variables(form) if isinstance(form, n.Rule) else {}
        types = [
            (variable, source.name) for variable, source in loops if isinstance(source, n.Name)
        ]
        return _Speaker(self, Ranging([*types, *free.items()])).line(form, free)


@dataclass(frozen=True)
class _Speaker:
    declared: Declared
    ranging: Ranging
    variables: dict[str, Phrase] = field(default_factory=dict)

    def line(self, form: Node, free: dict[str, str]) -> Phrase:
        match form:
            case n.TypeDeclaration(name, None):
                return say("open type", Phrase(name))
            case n.TypeDeclaration(name, ()) | n.Listing(name, ()):
                return say("no members", Phrase(name))
            case n.TypeDeclaration(name, members) | n.Listing(name, members):
                listed = members if isinstance(members, Node) else n.Items(members or ())
                return say("members", Phrase(name), self.term(listed))
            case n.SymbolDeclaration():
                return self._declaration(form)
            case n.Rule():
                return self._rule(form, free)
            case n.Requirement(condition):
                return say("require", self.clause(condition))
            case n.Fact(condition) | n.Query("", (condition,)):
                return self.clause(condition)
            case n.Query("must" | "could" | "cannot" as verb, (claim,)):
                return say(verb, self.clause(claim))
            case n.Query(verb, items):
                return say(verb, enumeration([self._sought(item) for item in items]))
        raise InexpressibleError(repr(form))

    def clause(self, form: Node) -> Phrase:
        match form:
            case n.Name(name) if name in self.variables:
                return compared(self.variables[name], "=", Phrase(str(True)))
            case n.Name(name) | n.Call(name) if name in self.declared.symbols:
                return self._use(name, getattr(form, "args", ()))
            case n.Name(name) if name in _TRUTHS:
                return _TRUTHS[name]
            case n.Not(operand):
                return self.clause(operand).negated
            case n.Logic(operator, operands):
                join = all_of if operator == "and" else any_of
                return join([self.clause(operand) for operand in operands])
            case n.Comparison(operands, operators):
                return all_of(list(map(self._compared, operands, operators, operands[1:])))
            case n.Among(item, items, is_negated):
                clause = templates.among(self.term(item), self.term(items))
                return clause.negated if is_negated else clause
            case n.Conditional(then, condition, otherwise):
                return say("conditional", *map(self.clause, (condition, then, otherwise)))
            case n.Call("implies", args):
                return say("implies", *map(self.clause, args))
            case n.Call("known", (asked,)):
                return say("known", self._sought(asked))
            case n.Call("all" | "any" | "distinct"):
                return self._aggregate(form)
        raise InexpressibleError(repr(form))

    def term(self, form: Node, kind: str = "") -> Phrase:
        """`kind` is the type of the place where it stands as an argument."""
        match form:
            case n.Name(name) if name in self.variables:
                return self.variables[name]
            case n.Name(name) if name in self.declared.members.get(kind, ()):
                return Phrase(subject(name, kind))
            case _ if self.declared.type_of(form) == "Bool" and not isinstance(
                form, n.Comprehension
            ):
                return say("one if", self.clause(form))
            case n.Name(name) | n.Call(name) if name in self.declared.symbols:
                return self._use(name, getattr(form, "args", ()))
            case n.Name(name):
                return Phrase(named(name))
            case n.Text(text):
                return Phrase(quoted(text))
            case n.Number(text) | n.Call("date" | "time", (n.Text(text),)):
                return Phrase(text)
            case n.Call("date", (n.Number(year), n.Number(month), n.Number(day))):
                return Phrase(f"{year}-{month:0>2}-{day:0>2}")
            case n.Minus(operand):
                return say("negative", self.term(operand))
            case n.Arithmetic():
                return self._arithmetic(form)
            case n.Conditional(then, condition, otherwise):
                return say(
                    "conditional", self.clause(condition), *map(self.term, (then, otherwise))
                )
            case n.Items(items):
                return enumeration([self._sought(item) for item in items])
            case n.Range(first, last):
                return say("range", self.term(first), self.term(last))
            case n.Comprehension(n.Name(name), (n.For(variable),) as loops) if name == variable:
                return say("every one", self._over(loops)[1])
            case n.Comprehension(item, loops):
                inside, over = self._over(loops)
                return say("each", inside._sought(item), over)
            case n.Call("sum" | "count" | "min" | "max"):
                return self._aggregate(form)
            case n.Call("abs", (n.Arithmetic(operands, ("-",)),)):
                return say("distance", *map(self.term, operands))
            case n.Call("round", (_, _) as args):
                return say("round to", *map(self.term, args))
            case n.Call(name, args) if templates.can_say(name):
                return say(name, *map(self.term, args))
        raise InexpressibleError(repr(form))

    def _rule(self, rule: n.Rule, free: dict[str, str]) -> Phrase:
        inside, head = self._binding(free), rule.head
        if head.value is None:
            said = inside.clause(n.Not(head.subject) if head.is_negated else head.subject)
        else:
            said = inside._compared(head.subject, "==", head.value)
        if rule.condition:
            said = say("implies", inside.clause(rule.condition), said)
        if free:
            said = say("every", self._introduced(free), said)
        if rule.label in self.declared.overridden:
            said = say("has exception", said)
        if rule.overrides:
            said = say("exception", enumeration([Phrase(named(o)) for o in rule.overrides]), said)
        if rule.label:
            said = say("labelled", Phrase(named(rule.label)), said)
        return say("default", said) if rule.is_default else said

    def _declaration(self, symbol: n.SymbolDeclaration) -> Phrase:
        is_built_in = symbol.result not in self.declared.members
        result = say(symbol.result) if is_built_in else say("member", Phrase(symbol.result))
        free = {f"x{place}": kind for place, kind in enumerate(symbol.parameters, 1)}
        inside = replace(self, ranging=Ranging(list(free.items())))._binding(free)
        use = inside._sought(n.Call(symbol.name, tuple(map(n.Name, free))))
        said = say("declared", use, result)
        return say("every", inside._introduced(free), said) if free else said

    def _use(self, name: str, args: tuple[Node, ...]) -> Phrase:
        symbol = self.declared.symbols[name]
        if symbol.parameters and not args:  # its whole table
            return say("each value", self.declared.glossary.quantity(name))
        owners = [
            (self.term(a, kind), kind) for a, kind in zip(args, symbol.parameters, strict=True)
        ]
        meaning = self.declared.meanings.get(name, Meaning())
        describe = meaning.claim if symbol.result == "Bool" else meaning.value
        return describe(name, owners, self.declared.glossary)

    def _sought(self, form: Node) -> Phrase:
        is_claim = self.declared.type_of(form) == "Bool" and not isinstance(form, n.Comprehension)
        return say("whether", self.clause(form)) if is_claim else self.term(form)

    def _compared(self, left: Node, operator: str, right: Node) -> Phrase:
        types = {self.declared.type_of(left), self.declared.type_of(right)}
        if types != {"Bool"} or operator not in ("==", "!="):
            of_dates = not types.isdisjoint(("Date", "Time"))
            return compared(self.term(left), operator, self.term(right), of_dates=of_dates)
        if isinstance(right, n.Name) and right.name in _TRUTHS:
            is_affirmed = (_TRUTHS[right.name] is ALWAYS) == (operator == "==")
            return self.clause(left if is_affirmed else n.Not(left))
        return say("iff" if operator == "==" else "xor", self.clause(left), self.clause(right))

    def _arithmetic(self, form: n.Arithmetic) -> Phrase:
        *others, last = form.operands
        if _DIVISIONS.keys().isdisjoint(form.operators):
            return templates.calculation([*map(self.term, form.operands)], form.operators)
        left = n.Arithmetic(tuple(others), form.operators[:-1]) if others[1:] else others[0]
        parts, operator = [self.term(left), self.term(last)], form.operators[-1]
        if operator in _DIVISIONS:
            return say(_DIVISIONS[operator], *parts)
        return templates.calculation(parts, [operator])

    def _aggregate(self, call: n.Call) -> Phrase:
        match call.args:
            case (n.Comprehension(item, loops),):
                return self._aggregate_over(call.name, item, loops)
            case (n.Name(kind),) if kind in self.declared.members:
                return say("count items" if call.name == "count" else call.name, Phrase(kind))
            case (n.Items(items),) | items:
                pass
        are_claims = all(self.declared.type_of(item) == "Bool" for item in items)
        if call.name in ("all", "any"):
            return (all_of if call.name == "all" else any_of)([*map(self.clause, items)])
        if call.name in ("count", "sum") and are_claims:
            return say("count", enumeration([*map(self.clause, items)]))
        name = "count items" if call.name == "count" else call.name
        return say(name, enumeration([*map(self.term, items)]))

    def _aggregate_over(self, name: str, item: Node, loops: tuple[n.For, ...]) -> Phrase:
        is_claim = self.declared.type_of(item) == "Bool"
        if name == "count" or (name == "sum" and is_claim):
            last = replace(loops[-1], conditions=(*loops[-1].conditions, *[item] * is_claim))
            return say("count over", self._over((*loops[:-1], last), is_plural=True)[1])
        inside, over = self._over(loops)
        if name in ("all", "any"):
            return say("every" if name == "all" else "some", over, inside.clause(item))
        return say(f"{name} over", over, inside._sought(item))

    def _over(self, loops: tuple[n.For, ...], is_plural: bool = False) -> tuple[Self, Phrase]:
        """A speaker for what stands inside the loops, and "bag such that ..."."""
        inside, ranges = self, []
        for loop in loops:
            if isinstance(loop.source, n.Name):
                kind = loop.source.name
                ranges.append(self.ranging.introduced(loop.variable, kind, is_plural=is_plural))
                inside = inside._binding({loop.variable: kind})
            else:
                ranges.append(say("among", letter(loop.variable), inside.term(loop.source)))
                own = {loop.variable: letter(loop.variable)}
                inside = replace(inside, variables=inside.variables | own)
        conditions = [inside.clause(each) for loop in loops for each in loop.conditions]
        over = enumeration(ranges)
        return inside, say("such that", over, all_of(conditions)) if conditions else over

    def _binding(self, types: dict[str, str]) -> Self:
        own = {name: self.ranging.referred_to(name, kind) for name, kind in types.items()}
        return replace(self, variables=self.variables | own)

    def _introduced(self, types: dict[str, str]) -> Phrase:
        return enumeration([self.ranging.introduced(name, kind) for name, kind in types.items()])
