"""One program, grounded by clingo, and the questions that can be put to it."""

import contextlib
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from nesy_reason.logic.asp import nodes, spell
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, rewrite
from nesy_reason.solvers.answer_sets import arithmetic
from nesy_reason.solvers.answer_sets.symbols import Value, ascii_name, original_names, value_of
from nesy_reason.solvers.base import Deadline, OutOfTimeError

_DIVISIONS = {"/": "@quotient", "\\": "@remainder"}
_PLACE = re.compile(r"<block>:(\d+):")
_NOISE = re.compile(r"<block>[\d:-]+ ?(?:error|info|note)?:?|\[#inc_base\];?")


class RejectedError(Exception):
    """Clingo refuses the program. `place` is the index of the line at fault, if it names one."""

    def __init__(self, said: str, place: int | None = None) -> None:
        super().__init__(f"Clingo rejects this: {said}")
        self.code = "unbound-variable" if "unsafe" in said else "solver-error"
        self.place = place


class RunawayError(Exception):
    """Grounding went on for longer than it was allowed."""


class Question(NamedTuple):
    """Which values can these terms have where these literals can hold?"""

    terms: tuple[Term, ...]
    literals: tuple[Node, ...]


def source_of(form: Node) -> str:
    """A statement as clingo gets it. -2**31 / -1 would kill it, so we do such divisions."""

    def guarded(node: Node) -> Node:
        if not isinstance(node, Apply) or node.name not in _DIVISIONS:
            return node
        divisor = node.args[1]
        may_be_minus_one = divisor == -1 or isinstance(divisor, Node)
        return Apply(_DIVISIONS[node.name], node.args) if may_be_minus_one else node

    text = spell(form, ascii_name)
    divides = not isinstance(form, Rule) and any(sign in text for sign in _DIVISIONS)
    return spell(rewrite(form, guarded), ascii_name) if divides else text


class _Divisions:
    """What `@quotient` and `@remainder` call. With no value, they drop the rule as clingo does."""

    def quotient(self, a: Any, b: Any) -> list[Any]:
        return self._divided(arithmetic.quotient, value_of(a), value_of(b))

    def remainder(self, a: Any, b: Any) -> list[Any]:
        return self._divided(arithmetic.remainder, value_of(a), value_of(b))

    @staticmethod
    def _divided(divide: Callable[[int, int], int], a: Value, b: Value) -> list[Any]:
        import clingo

        if isinstance(a, str) or isinstance(b, str) or b == 0:
            return []
        result = divide(a, b)
        return [clingo.Number(result)] if result <= nodes.LARGEST else []


class _Brake:
    """Observes the rules as they are grounded: raising here is the only way to stop clingo."""

    def __init__(self, cpu_seconds: float) -> None:
        self.end = time.process_time() + cpu_seconds

    def rule(self, *_: Any) -> None:
        if time.process_time() > self.end:
            raise RunawayError


class Grounding:
    def __init__(
        self, lines: Sequence[str], deadline: Deadline, cpu_seconds: float | None = None
    ) -> None:
        import clingo

        if not deadline.left:
            raise OutOfTimeError
        self.text, self._deadline = "\n".join(lines), deadline
        self._messages: list[str] = []
        self._parts = 0
        log = self._messages.append
        self._control = clingo.Control(["--warn=none"], logger=lambda _, message: log(message))
        if cpu_seconds is not None:
            self._control.register_observer(_Brake(cpu_seconds))  # type: ignore[arg-type]
        self._ground("base", self.text)

    def values(self, questions: Iterable[Question]) -> dict[Question, list[tuple[Value, ...]]]:
        """Ask before solving. The questions become external atoms, which change no answer set."""
        self._parts += 1
        part = f"asked''{self._parts}''"
        names = {question: f"{part}{n}" for n, question in enumerate(dict.fromkeys(questions))}
        if names:
            self._ground(part, "\n".join(_external(name, asked) for asked, name in names.items()))
        atoms = self._control.symbolic_atoms
        return {
            question: [
                tuple(map(value_of, atom.symbol.arguments))
                for atom in atoms.by_signature(name, len(question.terms))
            ]
            for question, name in names.items()
        }

    def keep_optimal(self) -> bool:
        """From now on only the optimal answer sets count. False if there is none at all."""
        with self._solving() as search:
            if not search.get().satisfiable:
                return False
            costs = search.last().cost
        if costs:
            self._settings.opt_mode = ",".join(["enum", *map(str, costs)])
            self._settings.models = 1
        return True

    def always_holds(self, proposition: str) -> bool:
        import clingo

        atom = self._control.symbolic_atoms[clingo.Function(proposition)]
        if atom is None or not atom.literal:
            return False
        if atom.is_fact:
            return True
        with self._solving(-atom.literal) as search:
            return not search.get().satisfiable

    def cautious(self) -> list[Any]:
        """The shown symbols that are in every answer set: in this mode, the last model."""
        self._settings.enum_mode = "cautious"
        self._settings.models = 0
        with self._solving() as search:
            return sorted(search.last().symbols(shown=True))

    @property
    def _settings(self) -> Any:
        return self._control.configuration.solve

    def _ground(self, part: str, text: str) -> None:
        try:
            self._control.add(part, [], text)
            self._control.ground([(part, [])], context=_Divisions())
        except RuntimeError as problem:
            message = self._messages[0] if self._messages else str(problem)
            place = _PLACE.match(message) if part == "base" else None
            said = original_names(" ".join(_NOISE.sub("", message).split()))
            raise RejectedError(said, int(place[1]) - 1 if place else None) from None

    @contextlib.contextmanager
    def _solving(self, *assumptions: int) -> Iterator[Any]:
        """A search that has ended."""
        try:
            with self._control.solve(assumptions=assumptions, async_=True) as search:
                if not search.wait(self._deadline.left):
                    search.cancel()
                    raise OutOfTimeError
                yield search
        except RuntimeError as problem:
            raise RejectedError(str(problem)) from None


def _external(name: str, question: Question) -> str:
    values = tuple(Var(f"Value''{place}''") for place in range(len(question.terms)))
    assignments = [
        nodes.Comparison(pair, ("=",)) for pair in zip(values, question.terms, strict=True)
    ]
    rule = source_of(nodes.Clause((Atom(name, values),), (*question.literals, *assignments)))
    return "#external " + rule.replace(" :- ", " : ", 1)
