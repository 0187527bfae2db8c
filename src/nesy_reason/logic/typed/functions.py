"""The built-in functions of numbers, dates and times."""

import functools
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from nesy_reason.logic.typed import calendar
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.calendar import MINUTES_A_DAY
from nesy_reason.logic.typed.code import Code, Constant, Junction, Lookup
from nesy_reason.logic.typed.residue import Value
from nesy_reason.logic.typed.scope import Scope, Typed, arithmetic_type, operation
from nesy_reason.logic.typed.spelling import quoted
from nesy_reason.logic.typed.types import (
    BOOL,
    DATE,
    INT,
    NUMBER,
    PER_DAY,
    TIME,
    MistakeError,
    ValueType,
)

_MINUTES = {"minutes": 1, "hours": 60, "days": MINUTES_A_DAY}
_MONTHS = {"months": 1, "years": 12}
_MOST_PLACES = 100


class Function(NamedTuple):
    usage: str
    arities: tuple[int, ...]
    check: Callable[[Scope, n.Call], Typed]


def _implies(scope: Scope, call: n.Call) -> Typed:
    condition, consequence = map(scope.condition, call.args)
    return Typed(Junction(True, (operation(r.negation, condition), consequence)), BOOL)


def _known(scope: Scope, call: n.Call) -> Typed:
    asked = scope.check(call.args[0]).code
    if not isinstance(asked, Lookup) or asked.asks_known:
        message = f"{quoted(call)} must ask about one declared symbol, as in known(age)."
        raise MistakeError("type-mismatch", message)
    return Typed(replace(asked, asks_known=True), BOOL)


def _absolute(scope: Scope, call: n.Call) -> Typed:
    code, kind = scope.number(call.args[0])
    return Typed(operation(r.absolute, code), arithmetic_type([kind]))


def _whole(function: Callable[[Value], Value], scope: Scope, call: n.Call) -> Typed:
    return Typed(operation(function, scope.number(call.args[0]).code), INT)


def _round(scope: Scope, call: n.Call) -> Typed:
    given = scope.fitted(call.args[1], INT) if call.args[1:] else Constant(0)
    if not isinstance(given, Constant) or abs(int(given.known)) > _MOST_PLACES:
        message = f"In {quoted(call)}, give the digits as a small numeral: round(x, 2)."
        raise MistakeError("type-mismatch", message)
    digits = int(given.known)
    code = operation(functools.partial(r.rounded, digits=digits), scope.number(call.args[0]).code)
    return Typed(code, NUMBER if digits > 0 else INT)


def _literal(kind: ValueType, text: str, call: n.Call) -> Typed:
    try:
        return Typed(Constant(kind.parse(text.strip())), kind)
    except (ValueError, OverflowError):
        raise MistakeError("bad-date", f"{quoted(call)} is not {kind.described}.") from None


def _day_of(moment: Typed) -> Code:
    return operation(r.floor_quotient, moment.code, Constant(PER_DAY[moment.type]))


def _date(scope: Scope, call: n.Call) -> Typed:
    first = call.args[0]
    if call.args[1:]:
        numerals = [arg.text if isinstance(arg, n.Number) else "?" for arg in call.args]
        return _literal(DATE, "-".join(numerals), call)
    if isinstance(first, n.Text):
        return _literal(DATE, first.text, call)
    return Typed(_day_of(scope.moment(first)), DATE)


def _time(scope: Scope, call: n.Call) -> Typed:
    given = call.args[0]
    return _literal(TIME, given.text if isinstance(given, n.Text) else "", call)


def _part_of_date(function: Callable[[Value], Value], scope: Scope, call: n.Call) -> Typed:
    return Typed(operation(function, _day_of(scope.moment(call.args[0]))), INT)


def _part_of_time(unit: int, cycle: int, scope: Scope, call: n.Call) -> Typed:
    units = operation(r.floor_quotient, scope.of_family(call.args[0], TIME).code, Constant(unit))
    return Typed(operation(r.remainder, units, Constant(cycle)), INT)


def on_one_clock(
    scope: Scope, function: Callable[..., Value], left: Typed, right: Typed, result: ValueType
) -> Code:
    """An operation on two values. Of two times, both must have a date, or neither."""
    if left.type is not TIME:
        return operation(function, left.code, right.code)
    mistake = MistakeError(
        "time-without-date",
        'A time with no date, such as time("14:30"), meets one with a date. '
        "Give both a date, or use hour(t) and minute(t).",
    )
    return scope.partial(
        function, (left.code, right.code), calendar.are_comparable, result, mistake
    )


def _between(scope: Scope, call: n.Call) -> Typed:
    start = scope.moment(call.args[0])
    end, per_day = scope.of_family(call.args[1], start.type), PER_DAY[start.type]
    if months := _MONTHS.get(call.name):
        periods = functools.partial(calendar.whole_periods, months=months, per_day=per_day)
        return Typed(on_one_clock(scope, periods, start, end, INT), INT)
    scale = r.exact(Fraction(MINUTES_A_DAY, per_day * _MINUTES[call.name]))
    kind = INT if isinstance(scale, int) else NUMBER

    def elapsed(first: Value, second: Value) -> Value:
        return r.product(r.difference(second, first), scale)

    return Typed(on_one_clock(scope, elapsed, start, end, kind), kind)


def _later(scope: Scope, call: n.Call) -> Typed:
    unit, (moment, amount) = call.name.removeprefix("add_"), call.args
    start = scope.of_family(moment, TIME) if unit in ("hours", "minutes") else scope.moment(moment)
    per_day = PER_DAY[start.type]
    scale = _MONTHS.get(unit) or per_day * _MINUTES[unit] // MINUTES_A_DAY
    scaled = amount if scale == 1 else n.Arithmetic((amount, n.Number(str(scale))), ("*",))
    add = functools.partial(calendar.add_months, per_day=per_day) if unit in _MONTHS else r.total
    return Typed(operation(add, start.code, scope.fitted(scaled, INT)), start.type)


FUNCTIONS = {
    "implies": Function("implies(a, b)", (2,), _implies),
    "known": Function("known(f(a))", (1,), _known),
    "abs": Function("abs(x)", (1,), _absolute),
    "floor": Function("floor(x)", (1,), functools.partial(_whole, r.floor)),
    "ceil": Function("ceil(x)", (1,), functools.partial(_whole, r.ceiling)),
    "round": Function("round(x) or round(x, 2)", (1, 2), _round),
    "date": Function('date("2026-03-01") or date(t)', (1, 3), _date),
    "time": Function('time("2026-03-01 14:30") or time("14:30")', (1,), _time),
    "hour": Function("hour(t)", (1,), functools.partial(_part_of_time, 60, 24)),
    "minute": Function("minute(t)", (1,), functools.partial(_part_of_time, 1, 60)),
    **{
        part.__name__: Function(f"{part.__name__}(d)", (1,), functools.partial(_part_of_date, part))
        for part in (calendar.year, calendar.month, calendar.day, calendar.weekday)
    },
    **{unit: Function(f"{unit}(from, to)", (2,), _between) for unit in (*_MINUTES, *_MONTHS)},
    **{f"add_{u}": Function(f"add_{u}(start, n)", (2,), _later) for u in (*_MINUTES, *_MONTHS)},
}
