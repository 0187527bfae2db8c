"""How a value came about, and the proof that shows it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nesy_reason.core.values import spelled
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.questions import shown
from nesy_reason.logic.typed.residue import Term, Value
from nesy_reason.logic.typed.rulebook import CheckedRule
from nesy_reason.logic.typed.signature import Signature
from nesy_reason.logic.typed.types import ValueType
from nesy_reason.logic.typed.unknowns import Cell
from nesy_reason.logic.verdict import Inference


class Use(NamedTuple):
    """A premise's part in a value."""

    premise: int
    applies: Value = True
    value: Value | None = None
    """What a rule gives where it applies."""
    overrode: tuple[int, ...] = ()
    is_assumed: bool = False


class Instance(NamedTuple):
    """One rule, tried on one cell."""

    rule: CheckedRule
    holds: Value
    applies: Value
    value: Value | None
    """`None` where it does not apply."""
    reads: "list[Working]"


@dataclass(eq=False, slots=True)
class Working:
    value: Value
    reads: "list[Working]" = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    cell: Cell | None = None
    is_settled: Value = True
    """Whether a plain fact gives the value, or a rule applies."""
    by_rules: "Working | None" = None
    """Where a fact gives the value: what the rules make of it, which must agree."""
    tried: Sequence[Instance] = ()


def cell_name(cell: Cell, signature: Signature) -> str:
    symbol = cell.symbol
    if not cell.args:
        return symbol.name
    return f"{symbol.name}({', '.join(argument_names(cell, signature))})"


def argument_names(cell: Cell, signature: Signature) -> list[str]:
    return [
        _text(arg, kind, signature)
        for arg, kind in zip(cell.args, cell.symbol.parameters, strict=True)
    ]


def _text(value: Value, kind: ValueType, signature: Signature) -> str:
    if isinstance(value, Term):
        return f"any {kind.name}"
    if type(value) is int and kind.is_numeric:
        return str(value)
    given = shown(value, kind, signature)
    return str(given) if isinstance(given, str | bool) else spelled(given)


def equation(cell: Cell, known: Value, signature: Signature) -> str:
    return f"{cell_name(cell, signature)} = {_text(known, cell.symbol.result, signature)}"


def reads_first(
    roots: Iterable[Working], is_needed: Callable[[Working], bool] = lambda _: True
) -> Iterator[Working]:
    """The roots and all that they rest on, each after what it reads. No recursion."""
    seen: set[Working] = set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        working, is_ready = stack.pop()
        if is_ready:
            yield working
        elif working not in seen and not r.is_circular(working.value) and is_needed(working):
            seen.add(working)
            stack.append((working, True))
            stack += [(read, False) for read in reversed(working.reads) if read not in seen]


class _Step(NamedTuple):
    use: Use
    earlier: set[int]
    gave: list[str]

    def inference(self, place: int) -> Inference:
        use, earlier = self.use, tuple(sorted(self.earlier - {place}))
        gave = ", ".join(self.gave) or None
        return Inference(use.premise, None, earlier, gave, use.overrode, use.is_assumed)


class Proof:
    """Workings as steps. `fixed` gives a value as a known one, where the facts make it so."""

    def __init__(self, signature: Signature, fixed: Callable[[Value], Value] = lambda v: v) -> None:
        self._signature, self._fixed = signature, fixed
        self._steps: list[_Step] = []
        self._steps_of: dict[Working, list[int]] = {}
        self._step_of_line: dict[int, int] = {}
        self._inputs: dict[Working, None] = {}
        self._looked_through: set[Working] = set()
        self._next_condition: dict[int, int] = {}

    def of(self, workings: Iterable[Working]) -> tuple[Inference, ...]:
        """The workings must come in the order of `reads_first`."""
        for working in workings:
            earlier = self._earlier(working)
            uses = [use for use in working.uses if self._fixed(use.applies) is not False]
            self._steps_of[working] = [self._step(working, use, earlier) for use in uses]
            if working.cell is None and uses:
                self._credit(working)
        self._show_inputs()
        return tuple(step.inference(place) for place, step in enumerate(self._steps))

    def _earlier(self, working: Working) -> set[int]:
        """The steps of what it reads, looking through workings that have none."""
        found: set[int] = set()
        seen = set(working.reads if working.uses else ())
        waiting = list(seen)
        while waiting:
            read = waiting.pop()
            if steps := self._steps_of.get(read):
                found.update(steps)
            elif steps is not None:
                waiting += (new := set(read.reads) - seen)
                seen |= new
        return found

    def _step(self, working: Working, use: Use, earlier: set[int]) -> int:
        """The parts of one fact share a step, unless one rests on a later step."""
        is_rule = use.value is not None
        place = None if is_rule else self._step_of_line.get(use.premise)
        if place is None or max(earlier, default=0) > place:
            place = self._step_of_line[use.premise] = len(self._steps)
            self._steps.append(_Step(use, set(), []))
        self._steps[place].earlier.update(earlier)
        self._say(place, working.cell, working.value if use.value is None else use.value)
        return place

    def _say(self, place: int, cell: Cell | None, value: Value) -> None:
        if cell and not isinstance(known := self._fixed(value), Term):
            self._steps[place].gave.append(equation(cell, known, self._signature))

    def _credit(self, condition: Working) -> None:
        """Unknown inputs are fixed by their conditions together, so each leads to the next."""
        (step,), waiting = self._steps_of[condition], list(condition.reads)
        while waiting:
            read = waiting.pop()
            if read not in self._steps_of or not isinstance(read.value, Term):
                continue
            if not read.uses and read.cell:
                if (last := self._last_condition(read)) is not None and last < step:
                    self._next_condition[last] = step
                self._steps_of[read] = [step]
                self._inputs[read] = None
            elif read not in self._looked_through:
                self._looked_through.add(read)
                waiting += read.reads

    def _last_condition(self, unknown_input: Working) -> int | None:
        step = next(iter(self._steps_of[unknown_input]), None)
        while step in self._next_condition:
            step = self._next_condition[step]
        return step

    def _show_inputs(self) -> None:
        """An input that the conditions fix gets its value at the last of them."""
        for working in self._inputs:
            step = self._last_condition(working)
            assert step is not None
            self._say(step, working.cell, working.value)
        for earlier, later in self._next_condition.items():
            self._steps[later].earlier.add(earlier)
