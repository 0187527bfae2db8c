"""The residue of a typed program as SMT-LIB text."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from nesy_reason.logic.typed import calendar
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.reduction import Reduction
from nesy_reason.logic.typed.residue import Sort, Term, Value
from nesy_reason.logic.typed.signature import Signature
from nesy_reason.logic.typed.types import Finite
from nesy_reason.logic.typed.unknowns import Cause, Unknown, unknowns_in
from nesy_reason.solvers.smt.scripts import Script, call


class ResidueScript(Script):
    """Each term is defined once, by name, so the text is as long as the residue and never deep."""

    def __init__(self, signature: Signature, pinned: Mapping[Value, Value]) -> None:
        super().__init__()
        self._signature, self._pinned = signature, pinned
        self._names: dict[Term, str] = {}
        self.guessed_starts: list[Term] = []
        self.unknowns: dict[Unknown, str] = {}

    def spell(self, value: Value, sort: Sort | None = None) -> str:
        if not isinstance(value, Term):
            return _constant(value, sort)
        if value not in self._names:
            for term in r.operands_first([value], self._names):
                self._define(term)
        name = self._names[value]
        return f"(to_real {name})" if sort == "Real" and value.sort == "Int" else name

    def detach(self, alias: Term) -> Value:
        """Let an alias be a constant of its own. It means its operand where the result holds."""
        self._names[alias] = self._constant("d", alias)
        return r.equal(alias, alias.args[0])

    def _constant(self, role: str, term: Term) -> str:
        label = term.name if isinstance(term, Unknown) else ""
        return self.symbol(role, label, len(self._names), f"() {term.sort}")

    def _define(self, term: Term) -> None:
        if term in self._names:
            return
        if isinstance(term, Unknown) and term in self._pinned:
            self._names[term] = self.unknowns[term] = self.spell(self._pinned[term], term.sort)
        elif isinstance(term, Unknown):
            self._names[term] = self.unknowns[term] = self._constant("v", term)
            self._bound(term)
        elif isinstance(term, r.Deferred):
            self._define_calendar(term)
        elif term.operator == r.ALIAS:
            self._names[term] = self.spell(term.args[0])
        else:
            body = call(term.operator, map(self.spell, term.args, _operand_sorts(term)))
            self._names[term] = name = f"t{len(self._names)}"
            self.declarations.append(f"(define-fun {name} () {term.sort} {body})")

    def _define_calendar(self, term: r.Deferred) -> None:
        """The first of a month is only bounded, until `make_calendar_exact`."""
        (operand,) = term.args
        self._names[term] = self._applied(term.operator, operand)
        if term.function is calendar.month_of:
            start, end = calendar.first_of_month(term), calendar.first_of_month(r.total(term, 1))
            length = r.difference(end, start)
            holds = r.all_of(
                r.at_most(start, operand),
                r.less(operand, end),
                r.at_most(calendar.SHORTEST_MONTH, length),
                r.at_most(length, calendar.LONGEST_MONTH),
            )
        else:
            self.guessed_starts.append(term)
            mean = calendar.MEAN_MONTH
            drift = r.difference(
                r.product(term, mean.denominator), r.product(operand, mean.numerator)
            )
            low, high = (days * mean.denominator for days in calendar.DRIFT)
            holds = r.all_of(r.at_most(low, drift), r.at_most(drift, high))
        self._require(holds)

    def _applied(self, function: str, operand: Value) -> str:
        return call(self.symbol("c", function, 1, "(Int) Int"), [self.spell(operand)])

    def tell_start_of(self, month: int) -> None:
        start = self._applied(calendar.first_of_month.__name__, month)
        self.declarations.append(
            f"(assert (= {start} {self.spell(calendar.first_of_month(month))}))"
        )

    def make_calendar_exact(self) -> None:
        while self.guessed_starts:
            start = self.guessed_starts.pop()
            self._require(r.equal(start, calendar.first_by_formula(start.args[0])))

    def _require(self, truth: Value) -> None:
        """Add what holds in every case, whatever the facts."""
        formula = self.spell(truth)
        self.declarations.append(f"(assert {formula})")

    def _bound(self, unknown: Unknown) -> None:
        if unknown.cell and isinstance(kind := unknown.cell.symbol.result, Finite):
            self._require(self._signature.finite(kind.name).holds(unknown))


def _operand_sorts(term: Term) -> list[Sort]:
    """SMT-LIB mixes no whole numbers with reals."""
    if term.operator == "ite":
        return ["Bool", term.sort, term.sort]
    return ["Real" if term.operator == "/" else r.sort_of(*term.args)] * len(term.args)


def _constant(known: bool | int | Fraction, sort: Sort | None) -> str:
    if isinstance(known, bool):
        return str(known).lower()
    if isinstance(known, Fraction):
        size = f"(/ {abs(known.numerator)}.0 {known.denominator}.0)"
    else:
        size = f"{abs(known)}.0" if sort == "Real" else str(abs(known))
    return f"(- {size})" if known < 0 else size


def undefined(values: Iterable[Value]) -> list[Value]:
    """For each value, the condition under which it needs an operation that has no result."""
    values = list(values)
    return r.reaching(values, unknowns_in(values, Cause.UNDEFINED))


def premises_of(reduction: Reduction) -> list[Value]:
    """A fact that holds has a value: `10 / n == 5` says that `n` is not zero."""
    stated = [condition.value for condition in reduction.conditions]
    return list(map(r.all_of, stated, map(r.negation, undefined(stated))))


def conditions_text(reduction: Reduction) -> str | None:
    """All that decides whether the facts are consistent; `None` if rules may clash in them."""
    stated = premises_of(reduction)
    if unknowns_in(stated, Cause.CLASH):
        return None
    script = ResidueScript(reduction.case.signature, {})
    premises = list(map(script.spell, stated))
    return "\n".join([*script.declarations, *premises])
