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
_QUICK_LOOK = ["--warn=none", "--solve-limit=100"]
"""Few searches meet 100 conflicts. Only those that do get a thread, which can be stopped."""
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
        self._is_hard = False
        log = self._messages.append
        self._control = clingo.Control(_QUICK_LOOK, logger=lambda _, message: log(message))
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
        costs: list[int] = []
        if not self._is_satisfiable(costs=costs):
            return False
        if costs:
            with self._solving() as search:
                least = search.last().cost
            self._settings.opt_mode = ",".join(["enum", *map(str, least)])
            self._settings.models = 1
        return True

    def always_holds(self, proposition: str) -> bool:
        import clingo

        atom = self._control.symbolic_atoms[clingo.Function(proposition)]
        if atom is None or not atom.literal:
            return False
        if atom.is_fact:
            return True
        return not self._is_satisfiable(-atom.literal)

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

    def _is_satisfiable(self, *assumptions: int, costs: list[int] | None = None) -> bool:
        """`costs` is given those of the answer set that is found, one for each priority."""

        def stop_at(model: Any) -> bool:
            if costs is not None:
                costs[:] = model.cost
            return False

        if not self._is_hard:
            with _rejecting():
                result = self._control.solve(assumptions, on_model=stop_at)
            if not result.unknown:
                return bool(result.satisfiable)
        with self._solving(*assumptions, on_model=stop_at) as search:
            return bool(search.get().satisfiable)

    @contextlib.contextmanager
    def _solving(self, *assumptions: int, on_model: Any = None) -> Iterator[Any]:
        """A search that has ended, with no limit but the deadline."""
        self._settings.solve_limit, self._is_hard = "umax", True
        with _rejecting(), self._control.solve(assumptions, on_model, async_=True) as search:
            if not search.wait(self._deadline.left):
                search.cancel()
                raise OutOfTimeError
            yield search


@contextlib.contextmanager
def _rejecting() -> Iterator[None]:
    try:
        yield
    except RuntimeError as problem:
        raise RejectedError(str(problem)) from None


def _external(name: str, question: Question) -> str:
    values = tuple(Var(f"Value''{place}''") for place in range(len(question.terms)))
    assignments = [
        nodes.Comparison.of(pair, ["="]) for pair in zip(values, question.terms, strict=True)
    ]
    rule = source_of(nodes.Clause((Atom(name, values),), (*question.literals, *assignments)))
    return "#external " + rule.replace(" :- ", " : ", 1)
