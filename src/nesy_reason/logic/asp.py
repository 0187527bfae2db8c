"""Answer set programs beyond plain rules, and their spelling for clingo."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.logic.rules import AtomProgram, Rule, open_queries, unbound
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, find, variables

ARITHMETIC = ("+", "-", "*", "/", "\\", "**", "|")
SMALLEST, LARGEST = -(2**31), 2**31 - 1


@dataclass(frozen=True)
class Naf(Node):
    """Negation as failure."""

    literal: Node

    @property
    def negates(self) -> bool:
        return True


@dataclass(frozen=True)
class Comparison(Node):
    """`terms[0] operators[0] terms[1] ...`"""

    terms: tuple[Term, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True)
class Element(Node):
    """`items : conditions`"""

    items: tuple[Term, ...]
    conditions: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Aggregate(Node):
    """`lower function { elements } upper`. A choice has no function; a bound is (sign, term)."""

    function: str
    elements: tuple[Element, ...]
    lower: tuple[str, Term] | None = None
    upper: tuple[str, Term] | None = None


@dataclass(frozen=True)
class Clause(Node):
    """A rule whose head is a disjunction, a choice, or empty."""

    head: tuple[Node, ...]
    body: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Const(Node):
    name: str
    value: Term


AspForm = Rule | Clause | Const


@dataclass(frozen=True)
class AspProgram(AtomProgram[AspForm, Atom]):
    kind = "asp"

    def faults(self) -> list[Diagnostic]:
        found = []
        for statement in self.premises:
            form = statement.form
            if not isinstance(form, Const):
                known = bound_variables(form.body)
                outer = [
                    p for p in (*form.head, *form.body) if isinstance(p, Atom | Comparison | Naf)
                ]
                outer = [part for part in outer if not any(find(part, Aggregate))]
                free = [v for v in variables(tuple(outer)) if v not in known and v.name != "_"]
                if free:
                    found.append(unbound(statement, free[0], is_fact=not form.body))  # type: ignore[arg-type]
        return found + open_queries(self.queries)

    def describe(self) -> str:
        for statement in self.statements:
            for construct in _constructs(statement.form):
                return f"{construct} (line {statement.line})"
        return "ASP beyond plain rules"


def bound_variables(body: tuple[Node, ...]) -> set[Var]:
    """The variables that a body can give a value to. Clingo has the last word."""
    return {
        variable
        for part in body
        if isinstance(part, Atom | Aggregate)
        or (
            isinstance(part, Comparison)
            and ("=" in part.operators or any(isinstance(t, int) for t in part.terms))
        )
        for variable in variables(part)
    }


def _constructs(form: Node) -> Iterator[str]:
    if isinstance(form, Clause) and len(form.head) != 1:
        yield "a disjunction" if form.head else "a constraint"
    for node in find(form, Node):
        match node:
            case Naf():
                yield "negation as failure, `not`"
            case Aggregate(function):
                yield f"the aggregate {function}" if function else "a choice"
            case Comparison():
                yield "a comparison"
            case Element():
                yield "a conditional literal"
            case Const():
                yield "#const"
            case Apply(name):
                yield "arithmetic" if name in (*ARITHMETIC, "..") else "a compound term"
            case Var("_"):
                yield "an anonymous variable"


def spell(node: Term, name: Callable[[str], str] = str) -> str:
    """Clingo's syntax for a node, with every symbol passed through `name`."""

    def join(parts: tuple[Term, ...], separator: str = ", ") -> str:
        return separator.join(spell(part, name) for part in parts)

    def operand(term: Term) -> str:
        nested = isinstance(term, Apply) and term.name in (*ARITHMETIC, "..")
        return f"({spell(term, name)})" if nested else spell(term, name)

    def conditions(body: tuple[Node, ...]) -> str:
        separator = "; " if any(isinstance(part, Element) for part in body) else ", "
        return f" :- {join(body, separator)}." if body else "."

    match node:
        case Atom(predicate, args, positive):
            return f"{'' if positive else '-'}{name(predicate)}" + (
                f"({join(args)})" if args else ""
            )
        case str() | Var():
            return name(node if isinstance(node, str) else node.name)
        case Rule(head, body):
            return " ".join(spell(atom, name) + conditions(body) for atom in head)
        case Clause(head, body):
            return (join(head, " ; ") + conditions(body)).lstrip()
        case Const(symbol, value):
            return f"#const {name(symbol)} = {spell(value, name)}."
        case Naf(literal):
            return f"not {spell(literal, name)}"
        case Comparison(terms, operators):
            rest = (f" {op} {spell(t, name)}" for op, t in zip(operators, terms[1:], strict=True))
            return spell(terms[0], name) + "".join(rest)
        case Element(items, given):
            return join(items) + (f" : {join(given)}" if given else "")
        case Aggregate(function, elements, lower, upper):
            left = f"{spell(lower[1], name)} {lower[0]} " if lower else ""
            right = f" {upper[0]} {spell(upper[1], name)}" if upper else ""
            return f"{left}{function}{{ {join(elements, '; ')} }}{right}"
        case Apply("|", (inner,)):
            return f"|{spell(inner, name)}|"
        case Apply("-", (inner,)):
            return f"-{operand(inner)}"
        case Apply(operator, (first, second)) if operator in (*ARITHMETIC, ".."):
            return f"{operand(first)} {operator} {operand(second)}"
        case Apply(";", rows):  # a pool of argument lists
            return "; ".join(join(row.args) for row in rows if isinstance(row, Apply))
        case Apply(function, args):
            return f"{name(function) if function else ''}({join(args)})"
    return str(node)
