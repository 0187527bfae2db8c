"""The kind of program that `csp` and `sat` give."""

import itertools
import string
from dataclasses import dataclass, replace
from typing import Any, Self

from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.english.saying.glossary import Glossary
from nesy_reason.logic.constraints.grounding import BUILT_IN, Grounding
from nesy_reason.logic.constraints.in_words import Puzzle
from nesy_reason.logic.constraints.nodes import Binder, Choice, Function, Sort
from nesy_reason.logic.program import Program, Speaker, Spelling
from nesy_reason.logic.terms import Apply, Node, Term, find, rename, rewrite


@dataclass(frozen=True)
class ConstraintProgram(Program[Term, Choice]):
    kind = "constraints"

    @property
    def letters(self) -> list[str]:
        places = zip(self.queries, itertools.cycle(string.ascii_uppercase))
        return [query.form.letter or place for query, place in places]

    def faults(self) -> list[Diagnostic]:
        found = Grounding(self, expand=False).faults
        if len(set(self.letters)) < len(self.letters):
            found.append(
                error("repeated-option", "Two options have one letter.", self.queries[-1].line)
            )
        return found

    def describe(self) -> str:
        return "a constraint puzzle"

    @classmethod
    def symbols(cls, form: Any) -> list[str]:
        return [name for name in super().symbols(form) if name not in BUILT_IN]

    @classmethod
    def is_declaration(cls, form: Any) -> bool:
        return isinstance(form, Sort | Function)

    def speaker(self, glossary: Glossary) -> Speaker:
        return Puzzle(self.premises, glossary).line

    def numbered(self, predicate: Spelling) -> Self:
        declared = find(tuple(statement.form for statement in self.premises), Function)
        numbers = {function.name: f"p{n}" for n, function in enumerate(declared, 1)}

        def number(name: str) -> str:
            return numbers.get(name, name)

        def renumber(node: Node) -> Node:
            if isinstance(node, Binder) and isinstance(node.body, str):
                return replace(node, body=number(node.body))
            if isinstance(node, Function | Apply):
                return replace(node, name=number(node.name))
            return node

        return self.with_forms(lambda form: rewrite(rename(form, constant=number), renumber))
