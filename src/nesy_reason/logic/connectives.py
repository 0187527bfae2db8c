"""What joins atoms into formulas. Negation is always a `Not`: every `Atom` here is positive."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from nesy_reason.logic.terms import Atom, Node, Var, variables


@dataclass(frozen=True)
class Not(Node):
    body: "Formula"

    @property
    def negates(self) -> bool:
        return True


@dataclass(frozen=True)
class Connective(Node):
    """∧ and ∨ join any number of parts; ⊕, → and ↔ join two."""

    operator: str
    parts: tuple["Formula", ...]

    def directed_parts(self) -> Iterator[tuple[object, bool | None]]:
        if self.operator == "→":
            return zip(self.parts, (True, False), strict=True)
        return ((part, None if self.operator in "↔⊕" else False) for part in self.parts)


@dataclass(frozen=True)
class Quantified(Node):
    quantifier: str
    variable: Var
    body: "Formula"


Formula: TypeAlias = Atom | Not | Connective | Quantified


def free_variables(formula: Formula) -> list[Var]:
    match formula:
        case Not(body):
            return free_variables(body)
        case Connective(_, parts):
            return list(dict.fromkeys(free for part in parts for free in free_variables(part)))
        case Quantified(_, variable, body):
            return [free for free in free_variables(body) if free != variable]
    return variables(formula)
