"""The names that a program has used so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.terms import Atom, constants, find


@dataclass
class Vocabulary:
    """Symbols with their roles. A predicate keeps the arity that it was first given."""

    predicates: dict[str, int] = field(default_factory=dict)
    individuals: dict[str, None] = field(default_factory=dict)

    @classmethod
    def of(cls, forms: Iterable[Any]) -> "Vocabulary":
        vocabulary = cls()
        for form in forms:
            for atom in find(form, Atom):
                vocabulary.predicates.setdefault(atom.predicate, len(atom.args))
            vocabulary.individuals |= dict.fromkeys(map(str, constants(form)))
        return vocabulary


@dataclass(frozen=True)
class Uses:
    """The statements in which each name stands, once for each time that it does."""

    predicates: dict[str, list[Statement[Any]]]
    individuals: dict[str, list[Statement[Any]]]
    arities: dict[str, dict[int, Statement[Any]]]
    """For each predicate, the first statement to give it each number of arguments."""

    @classmethod
    def of(cls, program: AnyProgram) -> "Uses":
        uses = cls({}, {}, {})
        for statement in program.statements:
            for atom in find(statement.form, Atom):
                uses.predicates.setdefault(atom.predicate, []).append(statement)
                uses.arities.setdefault(atom.predicate, {}).setdefault(len(atom.args), statement)
            for name in constants(statement.form):
                uses.individuals.setdefault(str(name), []).append(statement)
        return uses
