"""What a kind of program says about itself, so that other code need not ask which it has."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeAlias, TypeVar

from nesy_reason.core.diagnostics import Diagnostic, Status
from nesy_reason.english.saying.glossary import Glossary
from nesy_reason.english.saying.phrases import Phrase
from nesy_reason.logic.mentions import Mention, mentions_in
from nesy_reason.logic.quantities import Amount, Bound, Operand, bounds_of
from nesy_reason.logic.terms import Apply, Atom, Node, constants, find, variables
from nesy_reason.logic.verdict import Verdict

P = TypeVar("P")
Q = TypeVar("Q")
Spelling = Callable[[str], str]
Speaker = Callable[[Any], Phrase]
"""Says a form. Raises `InexpressibleError` for one that it has no exact words for."""
_ASSUMED = re.compile(r"\W*assumed\s*(?:$|[^\w\s])", re.IGNORECASE)


class InexpressibleError(Exception):
    """Its argument names the construct that another kind or language has no way to say."""


class Span(NamedTuple):
    """Where a statement stands in the text. Lines count from 1 and columns from 0."""

    line: int = 0
    column: int = 0
    end_line: int = 0
    end_column: int = 0


@dataclass(frozen=True)
class Statement(Generic[P]):
    form: P
    span: Span = field(default=Span(), compare=False)
    comment: str | None = field(default=None, compare=False)

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def is_assumed(self) -> bool:
        """Whether it is marked as a bridging premise, which no sentence states."""
        return bool(_ASSUMED.match(self.comment or ""))


@dataclass(frozen=True)
class Program(Generic[P, Q]):
    """A subclass is a kind of program. It needs only `kind`; the rest have cautious defaults."""

    kind: ClassVar[str]
    """What a solver must accept to run it."""
    is_relational: ClassVar[bool] = False
    """Whether its forms are built of predicates and individuals."""
    is_monotonic: ClassVar[bool] = False
    """Whether a proof stands whatever premises are added."""
    premises: tuple[Statement[P], ...]
    queries: tuple[Statement[Q], ...]
    """One statement to decide, or one for each option."""

    @property
    def query(self) -> Q:
        return self.queries[0].form

    @property
    def statements(self) -> tuple[Statement[Any], ...]:
        return (*self.premises, *self.queries)

    @property
    def letters(self) -> list[str]:
        """The letter of each query, if the queries are options."""
        return []

    @property
    def asks_for_values(self) -> bool:
        """Whether its answer is a value, and not a verdict or an option."""
        return False

    def faults(self) -> list[Diagnostic]:
        """What is wrong with the program beyond its syntax."""
        return []

    def describe(self) -> str:
        """What it needs of a solver, for the message of one that refuses it."""
        return f"a {self.kind} program"

    @classmethod
    def symbols(cls, form: Any) -> list[str]:
        """The names in a form, or a tuple of forms, without operators or variables."""
        names = [atom.predicate for atom in find(form, Atom)]
        names += [call.name for call in find(form, Apply)]
        names += map(str, constants(form))
        return [name for name in dict.fromkeys(names) if any(map(str.isalnum, name))]

    @classmethod
    def negations(cls, form: Any) -> int:
        """How many negation signs a form, or a tuple of forms, holds."""
        return sum(node.negates for node in find(form, Node))

    @classmethod
    def individuals(cls, form: Any) -> list[str]:
        """Those of its `symbols` that name one thing."""
        return [name for name in dict.fromkeys(constants(form)) if isinstance(name, str)]

    @classmethod
    def mentions(cls, form: Any) -> list[Mention]:
        """Each use of a symbol that can be true or false."""
        return list(mentions_in(form))

    @classmethod
    def sides(cls, form: Any) -> tuple[Any, Any] | None:
        """The condition and the conclusion of a rule; `None` for any other form."""
        return None

    @classmethod
    def stated(cls, form: Any) -> list[Mention]:
        """What a premise says outright, with no condition or alternative."""
        return []

    @classmethod
    def amounts(cls, form: Any) -> list[Amount]:
        """The numbers, dates and times that a form holds."""
        fields = (value for node in find((form,), Node) for value in vars(node).values())
        parts = (
            part
            for value in (form, *fields)
            for part in (value if isinstance(value, tuple) else (value,))
        )
        return [Fraction(part) for part in parts if type(part) is int]

    @classmethod
    def comparisons(cls, form: Any) -> Iterable[tuple[Any, str, Any]]:
        """Each left side, sign and right side."""
        return ()

    @classmethod
    def bounds(cls, form: Any) -> list[Bound]:
        def operand(term: Any) -> Operand:
            names = [name for name in cls.symbols(term) if not name.lstrip("-").isdigit()]
            is_constant = not (names or variables(term) or isinstance(term, str))
            return Operand(tuple(cls.amounts(term)), is_constant)

        return [
            bound
            for left, sign, right in cls.comparisons(form)
            for bound in bounds_of(operand(left), sign, operand(right))
        ]

    def concluded(self) -> set[str]:
        """The declared symbols that rules give a value, and so that an exception could change."""
        return set()

    def meanings(self) -> dict[str, str]:
        """What the comment of each declared symbol says that it stands for."""
        return {}

    @classmethod
    def is_declaration(cls, form: Any) -> bool:
        """Whether a premise only introduces names, and so needs no sentence."""
        return False

    @classmethod
    def literal_form(cls, atom: Atom) -> Any:
        """An atom with its sign, as it stands in a query or inside a premise."""
        return atom

    @classmethod
    def rule_form(cls, rule: Any) -> Any:
        """A `Rule` as a premise of this kind, which must be relational."""
        return rule

    def speaker(self, glossary: Glossary) -> Speaker | None:
        """What puts its forms into plain words; `None` if they are best shown as code."""
        return None

    def rests_on(self, verdict: Verdict) -> set[int]:
        """The lines that could have changed this verdict, had they been written otherwise."""
        if self.is_monotonic and verdict.is_proved:
            return self.lines_of_proof(verdict)
        leading = self.leading_to_query() if verdict.status is Status.OK else None
        return {s.line for s in self.queries} | {
            s.line
            for s in self.premises
            if leading is None or not leading.isdisjoint(self.symbols(s.form))
        }

    def lines_of_proof(self, verdict: Verdict) -> set[int]:
        used = {self.premises[step.premise].line for step in verdict.proof}
        return used | {query.line for query in self.queries}

    def leading_to_query(self) -> set[str] | None:
        """The symbols that the query could depend on; `None` if any of them could matter."""
        return None

    def linked_to_query(self) -> set[str]:
        """The symbols, other than individuals, that a chain of statements ties to the query."""
        groups = [
            set(self.symbols(s.form)) - set(self.individuals(s.form)) for s in self.statements
        ]
        groups = [{name for name in group if not name[0].isdigit()} for group in groups]
        by_name = defaultdict(list)
        for group in groups:
            for name in group:
                by_name[name].append(group)
        reached = set().union(*groups[len(self.premises) :])
        waiting = list(reached)
        while waiting:
            for group in by_name.pop(waiting.pop(), ()):
                waiting += group - reached
                reached |= group
        return reached

    @property
    def is_weaker_than_classical(self) -> bool:
        """Whether classical logic could decide a query that this program leaves Unknown."""
        return False

    def converted(self, kind: "type[AnyProgram]", *, exactly: bool) -> "AnyProgram":
        """The program as one of another kind. Raises `InexpressibleError`.

        As with `+`, either kind may know the way, so a new one needs no edit to the old ones.
        With `exactly`, every query must keep its answer.
        """
        if kind.kind == self.kind:
            return self
        found = self.converted_to(kind, exactly) or kind.converted_from(self, exactly)
        if found is None:
            raise InexpressibleError(self.describe())
        return found

    def converted_to(self, kind: "type[AnyProgram]", exactly: bool) -> "AnyProgram | None":
        return None

    @classmethod
    def converted_from(cls, program: "AnyProgram", exactly: bool) -> "AnyProgram | None":
        return None

    def renamed(self, predicate: Spelling, constant: Spelling, variable: Spelling) -> Self:
        """With its names spelled for another language of its kind."""
        return self

    def numbered(self, predicate: Spelling) -> Self:
        """With p1, p2, ... for the names that carry meaning, as `no-context` shows exemplars."""
        return self

    def without(self, statements: Iterable[Statement[Any]]) -> Self:
        dropped = set(map(id, statements))
        return replace(self, premises=tuple(s for s in self.premises if id(s) not in dropped))

    def with_rules(self, rules: Iterable[Any]) -> Self:
        added = (Statement(self.rule_form(rule)) for rule in rules)
        return replace(self, premises=(*self.premises, *added))

    def with_form(self, statement: Statement[Any], form: Any) -> Self:
        """With another form in one statement."""

        def changed(statements: tuple[Statement[Any], ...]) -> tuple[Statement[Any], ...]:
            return tuple(replace(s, form=form) if s is statement else s for s in statements)

        return replace(self, premises=changed(self.premises), queries=changed(self.queries))

    def with_forms(self, change: Callable[[Any], Any]) -> Self:
        """With `change` applied to the form of every statement."""
        return replace(
            self,
            premises=tuple(replace(s, form=change(s.form)) for s in self.premises),
            queries=tuple(replace(s, form=change(s.form)) for s in self.queries),
        )


AnyProgram: TypeAlias = Program[Any, Any]
