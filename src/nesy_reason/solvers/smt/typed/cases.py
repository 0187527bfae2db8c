"""The cases that fit a typed program's facts, as a solver finds them."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.reduction import Reduction
from nesy_reason.logic.typed.residue import Known, Substitution, Term, Value
from nesy_reason.logic.typed.types import PER_DAY
from nesy_reason.logic.typed.unknowns import Cause, Unknown, unknowns_in
from nesy_reason.logic.typed.working import Proof, Working, equation, reads_first
from nesy_reason.logic.verdict import Inference, Witness
from nesy_reason.solvers.base import OutOfTimeError
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.typed.months import CalendarSession
from nesy_reason.solvers.smt.typed.script import ResidueScript, premises_of

_MOST_DETACHED = 200
"""With more unknown values of rules than this, a proof cites them all, and does not try each."""
_MOST_SHOWN = 200
_USUAL_DAYS = 101 * 365
"""From the epoch, either way."""


class IrrationalError(Exception):
    """The solver's case has a number, such as a square root, that no fraction equals."""


class Pin(NamedTuple):
    """The one value that some of the facts leave an unknown."""

    value: Value
    facts: list[int]


class Cases:
    def __init__(
        self, reduction: Reduction, timeout: float, engine: type[Engine], pins: Mapping[Value, Pin]
    ) -> None:
        self.pins = pins
        self.reduction, self.signature = reduction, reduction.case.signature
        self.stated = premises_of(reduction)
        self.residue = [*self.stated, *(part for each in reduction.asked for part in each.parts)]
        self._script = script = ResidueScript(
            self.signature, {u: pin.value for u, pin in pins.items()}
        )
        aliases = [term for term in r.operands_first(self.residue) if term.operator == r.ALIAS]
        detached = aliases if len(aliases) <= _MOST_DETACHED else []
        premises = [*self.stated, *[script.detach(alias) for alias in detached]]
        self._definitions = dict(enumerate(detached, len(self.stated)))
        """The premises that only say what the rules make of a cell."""
        script.premises = dict(enumerate(map(script.spell, premises)))
        self.mention([*self.residue, *(each.when for each in unknowns_in(self.residue))])
        self._session = CalendarSession(script, timeout, engine)

    def mention(self, values: Iterable[Value]) -> None:
        """Have later cases give these values too."""
        for value in values:
            self._script.spell(value)

    def allow(self, *conditions: Value, facts: Iterable[int] | None = None) -> bool:
        """Whether a case has these conditions, and fits all of `stated` or those at `facts`."""
        premises = None if facts is None else [*facts, *self._definitions]
        return self._session.satisfiable(*map(self._script.spell, conditions), premises=premises)

    def latest(self) -> Substitution:
        """Right after `allow`: the case that it found."""
        unknowns = self._script.unknowns
        found = dict(zip(unknowns, self._session.values(list(unknowns.values())), strict=True))

        def known(unknown: Unknown) -> Known:
            if isinstance(value := found[unknown], str):
                raise IrrationalError
            return value if isinstance(value, bool) else r.exact(value)

        return Substitution(known)

    def find(self, *conditions: Value, facts: Iterable[int] | None = None) -> Substitution | None:
        """Such a case; with dates of our own times, if there is one."""
        if not self.allow(*conditions, facts=facts):
            return None
        found, usual = self.latest(), r.all_of(*map(_is_usual, self._script.unknowns))
        return (
            self.latest()
            if not found(usual) and self.allow(*conditions, usual, facts=facts)
            else found
        )

    def fixed(
        self, values: Sequence[Value], facts: Sequence[int] | None = None
    ) -> dict[Value, Value]:
        """Those of the values that are the same in every case, each with its known value."""
        self.mention(values)
        if not values or not (case := self.find(facts=facts)):
            return {}
        same = {value: case(value) for value in values}
        while same and (other := self.find(differs(same), facts=facts)):
            same = {value: known for value, known in same.items() if other(value) == known}
        return same

    @contextlib.contextmanager
    def within(self, share: float) -> Iterator[None]:
        """For what only explains a result: it gets a share of the time left, and may give up."""
        with self._session.sparing(share), contextlib.suppress(OutOfTimeError, IrrationalError):
            yield

    def proof_that_none_has(
        self, condition: Value, reads: list[Working], shown: Value = True
    ) -> tuple[Inference, ...]:
        """`reads` are what the condition rests on. The rules for `shown` are cited in any case."""
        facts, idle = self.core(condition)
        used = unknowns_in([condition, *(self.stated[place] for place in facts)])
        if pinning := [fact for u in used if u in self.pins for fact in self.pins[u].facts]:
            return self.proof(sorted({*facts, *pinning}), reads)
        return self.proof(facts, reads, idle - {shown})

    def core(self, condition: Value) -> tuple[list[int], set[Value]]:
        """The facts that rule a condition out, and the values of rules that have no part in it."""
        formula = self._script.spell(condition)
        self._session.satisfiable(formula)
        core = set(self._session.core(formula))
        idle: set[Value] = {
            alias for place, alias in self._definitions.items() if place not in core
        }
        return sorted(place for place in core if place < len(self.stated)), idle

    def proof(
        self, facts: Sequence[int], reads: list[Working], idle: Iterable[Value] = ()
    ) -> tuple[Inference, ...]:
        """From those facts, and the rules behind them and `reads`, except those for `idle`."""
        left_out = set(idle)
        roots = [*(self.reduction.conditions[place] for place in facts), *reads]
        workings = list(reads_first(roots, lambda w: not w.cell or w.value not in left_out))
        values = [w.value for w in workings if w.cell]
        values += [v for w in workings for use in w.uses for v in (use.applies, use.value) if v]
        fixed: dict[Value, Value] = {}
        with self.within(1 / 3):
            unknown = (v for v in values if isinstance(v, Term) and not v.is_circular)
            fixed = self.fixed(list(dict.fromkeys(unknown)), facts)
        return Proof(self.signature, lambda value: fixed.get(value, value)).of(workings)

    def witness(
        self, shows: str, case: Substitution, values: Iterable[Value] | None = None
    ) -> Witness:
        """The unknowns in `values`, or all of them, as they are in that case."""
        unknowns = unknowns_in(self.residue if values is None else values)
        facts = [
            equation(unknown.cell, case(unknown), self.signature)
            for unknown in unknowns
            if unknown.cell and (unknown.cause is Cause.MISSING or case(unknown.when))
        ]
        return Witness(shows, tuple(dict.fromkeys(facts))[:_MOST_SHOWN])


def _is_usual(unknown: Unknown) -> Value:
    per_day = unknown.cell and PER_DAY.get(unknown.cell.symbol.result)
    return r.less(r.absolute(unknown), _USUAL_DAYS * per_day) if per_day else True


def differs(known: dict[Value, Value]) -> Value:
    """The condition that one of the values is not as it is here."""
    return r.any_of(*(r.unequal(value, was) for value, was in known.items()))
