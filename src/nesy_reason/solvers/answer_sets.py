"""Decide ASP beyond plain rules: what is in every answer set, and which lines support it."""

import functools
import operator
import re
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nesy_reason.core.diagnostics import Answer, Status, error, note
from nesy_reason.logic import asp
from nesy_reason.logic.asp import Aggregate, AspProgram, Comparison, Const, Element
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Apply, Atom, N, Node, Var, find, rewrite, variables
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.solvers.base import Deadline, OutOfTimeError, minimise, timed_out
from nesy_reason.solvers.derivation import contradiction

_GOAL = "holds''0''"


class _RejectedError(Exception):
    def __init__(self, code: str, message: str, premise: int | None = None) -> None:
        self.code, self.message, self.premise = code, message, premise


def ascii_name(name: str) -> str:
    """Clingo reads only ASCII names. No name that it reads has two primes and a hex code."""
    if name.isascii() or name.startswith('"'):
        return name
    lead = "" if name[0].isascii() else "U''" if name[0].isupper() else "u''"
    return lead + re.sub(r"[^\x00-\x7f]", lambda found: f"''{ord(found[0]):x}'", name)


def _original(name: str) -> str:
    return re.sub(
        r"''([0-9a-f]+)'", lambda f: chr(int(f[1], 16)), re.sub(r"^[uU]''(?='')", "", name)
    )


def _term(symbol: Any) -> str | int:
    return int(symbol.number) if symbol.type.name == "Number" else _original(str(symbol))


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


_OPERATIONS: dict[str, tuple[str, Callable[[int, int], int]]] = {
    "+": ("@add", operator.add),
    "-": ("@subtract", operator.sub),
    "*": ("@multiply", operator.mul),
    "/": ("@divide", _quotient),
    "\\": ("@remainder", lambda a, b: a - b * _quotient(a, b)),
    "**": (
        "@power",
        lambda a, b: a ** min(b, 64 + b % 2) if b >= 0 else _quotient(1, a ** min(-b, 64 + b % 2)),
    ),
}


class _Arithmetic:
    """Clingo wraps at 32 bits, drops a rule on 1/0 and dies on -2**31/-1, so we do the sums."""

    def __init__(self) -> None:
        for sign, (name, function) in _OPERATIONS.items():
            setattr(self, name[1:], functools.partial(self._apply, sign, function))
        self._weighed: set[tuple[Any, ...]] = set()
        self._totals: Counter[int] = Counter()

    def weigh(self, premise: Any, weight: Any, *rest: Any) -> Any:
        """A term of a #sum. Clingo adds these itself, so all of a line's together must fit."""
        if weight.type.name == "Number" and (premise, weight, *rest) not in self._weighed:
            self._weighed.add((premise, weight, *rest))
            self._totals[premise.number] += abs(weight.number)
            if self._totals[premise.number] > asp.LARGEST:
                message = "This #sum could pass clingo's 32-bit integers. Use smaller units."
                raise _RejectedError("integer-range", message, premise.number)
        return weight

    @staticmethod
    def _apply(sign: str, function: Callable[[int, int], int], premise: Any, a: Any, b: Any) -> Any:
        import clingo

        try:
            value = function(a.number, b.number)
        except (RuntimeError, ZeroDivisionError):
            raise _RejectedError(
                "undefined-operation", f"{a} {sign} {b} has no value.", premise.number
            ) from None
        if not asp.SMALLEST <= value <= asp.LARGEST:
            message = f"{a} {sign} {b} does not fit clingo's 32-bit integers. Use smaller units."
            raise _RejectedError("integer-range", message, premise.number)
        return clingo.Number(value)


def _checked(form: N, premise: int) -> N:
    """Route arithmetic through `_Arithmetic`, except where clingo must solve it for a variable."""
    known: set[Var] = set()
    for atom in find(getattr(form, "body", ()), Atom):
        known |= {arg for arg in atom.args if isinstance(arg, Var)}
    for aggregate in find(form, Aggregate):
        known |= set(variables(aggregate))
    equations = [c.terms for c in find(form, Comparison) if c.operators == ("=",)]
    for _ in equations:
        for left, right in (pair for terms in equations for pair in (terms, terms[::-1])):
            if isinstance(left, Var) and set(variables(right)) <= known:
                known.add(left)

    def weighed(element: Element) -> Element:
        if not element.items:
            return element
        weight = Apply("@weigh", (premise, *element.items))
        return replace(element, items=(weight, *element.items[1:]))

    def change(node: Node) -> Node:
        if isinstance(node, Aggregate) and node.function.startswith("#sum"):
            return replace(node, elements=tuple(map(weighed, node.elements)))
        if not isinstance(node, Apply) or node.name not in _OPERATIONS or len(node.args) != 2:
            return node
        solvable = node.name in "+-*" and not set(variables(node)) <= known
        return node if solvable else Apply(_OPERATIONS[node.name][0], (premise, *node.args))

    return rewrite(form, change)


class _Search:
    def __init__(self, program: AspProgram, deadline: Deadline) -> None:
        self.deadline = deadline
        forms = [_checked(s.form, index) for index, s in enumerate(program.premises)]
        self.lines = [asp.spell(form, ascii_name) for form in forms]
        self.fixed = [index for index, form in enumerate(forms) if isinstance(form, Const)]
        goal = _checked(program.query, -1)
        self.goals = " ".join(
            f"{_GOAL}({number}) :- {asp.spell(atom, ascii_name)}."
            for number, atom in enumerate((goal, goal.opposite))
        )

    def run(self, premises: list[int]) -> Answer | None:
        """The answer from these premises alone, or `None` if they have no answer set."""
        import clingo

        control = self._ground(sorted({*premises, *self.fixed}))
        if not self._satisfiable(control, []):
            return None
        for number, answer in enumerate((Answer.TRUE, Answer.FALSE)):
            goal = clingo.Function(_GOAL, [clingo.Number(number)])
            atom = control.symbolic_atoms[goal]
            if (
                atom is not None
                and atom.literal
                and not self._satisfiable(control, [(goal, False)])
            ):
                return answer
        return Answer.UNKNOWN

    def cautious(self) -> tuple[Atom, ...]:
        """What is in every answer set: in this mode, the last model."""
        control = self._ground(list(range(len(self.lines))))
        control.configuration.solve.enum_mode = "cautious"
        control.configuration.solve.models = 0
        with control.solve(yield_=True) as models:
            last = deque((model.symbols(shown=True) for model in models), maxlen=1)
        return tuple(
            Atom(_original(symbol.name), tuple(map(_term, symbol.arguments)), symbol.positive)
            for symbol in sorted(last[0])
            if symbol.name != _GOAL
        )

    def _ground(self, premises: list[int]) -> Any:
        import clingo

        if not self.deadline.left:
            raise OutOfTimeError
        messages: list[str] = []
        ignored = ["-Wno-atom-undefined", "-Wno-global-variable"]
        control = clingo.Control(ignored, logger=lambda _, message: messages.append(message))
        try:
            control.add("base", [], "\n".join([*(self.lines[i] for i in premises), self.goals]))
            control.ground([("base", [])], context=_Arithmetic())
        except RuntimeError as problem:
            messages.append(str(problem))
        if messages:  # even a mere remark means that clingo dropped part of a rule
            place = re.match(r"<block>:(\d+):", messages[0])
            premise = [*premises, -1][int(place[1]) - 1] if place else None
            said = " ".join(
                re.sub(
                    r"<block>[\d:-]+ ?(?:error|info|note)?:?|\[#inc_base\];?", "", messages[0]
                ).split()
            )
            code = "unbound-variable" if "unsafe" in said else "solver-error"
            raise _RejectedError(code, f"Clingo rejects this: {said}", premise)
        return control

    def _satisfiable(self, control: Any, assumptions: list[Any]) -> bool:
        try:
            with control.solve(assumptions=assumptions, async_=True) as handle:
                if not handle.wait(self.deadline.left):
                    handle.cancel()
                    raise OutOfTimeError
                return bool(handle.get().satisfiable)
        except RuntimeError as problem:
            raise _RejectedError("solver-error", f"Clingo rejects this: {problem}") from None


def consequences(program: AspProgram, timeout: float) -> tuple[Atom, ...] | Verdict:
    asking = AspProgram(program.premises, (Statement(Atom(_GOAL)),))
    verdict = decide(asking, timeout)
    return _Search(asking, Deadline(timeout)).cautious() if verdict.answer is not None else verdict


def decide(program: AspProgram, timeout: float) -> Verdict:
    search = _Search(program, Deadline(timeout))
    everything = list(range(len(program.premises)))
    try:
        answer = search.run(everything)
    except OutOfTimeError:
        return timed_out(timeout)
    except _RejectedError as rejected:
        line = None if rejected.premise is None else program.statements[rejected.premise].line
        return Verdict(Status.INVALID, diagnostics=(error(rejected.code, rejected.message, line),))
    if answer is Answer.UNKNOWN:
        said = note(
            "not-in-every-answer-set", "Neither the query nor its opposite is in every answer set."
        )
        return Verdict(answer=answer, diagnostics=(said,))

    def suffices(premises: list[int]) -> bool:
        try:
            return search.run(premises) is answer
        except _RejectedError:
            return False

    search.deadline = Deadline(search.deadline.left / 2)
    support = sorted({*minimise(everything, suffices), *search.fixed})
    proof = tuple(map(Inference, support))
    return contradiction(program, proof) if answer is None else Verdict(answer=answer, proof=proof)
