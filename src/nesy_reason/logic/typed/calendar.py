"""Calendar arithmetic, in operations that serve known and unknown dates alike.

A date is a number of days since `EPOCH`, and a time a number of minutes. Years are counted from
March, so that a leap day is the last of its year.
"""

from datetime import date
from fractions import Fraction
from typing import NamedTuple

from nesy_reason.core.values import NO_DAY
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.residue import Term, Value

EPOCH = date(2000, 3, 1)
"""The first day of a 400-year cycle."""
MINUTES_A_DAY = 24 * 60
SHORTEST_MONTH, LONGEST_MONTH = 28, 31
MEAN_MONTH = Fraction(400 * 365 + 97, 400 * 12)
DRIFT = (-2, 3)
"""No month begins further than this from where months of the mean length would have it."""
_DAYS_IN_5_MONTHS = 153  # from March, the lengths go 31, 30, 31, 30, 31 and start again
_MONTHS_BEFORE_EPOCH = EPOCH.year * 12 + EPOCH.month - 1
_NO_DAY_SPAN = 31


class _Place(NamedTuple):
    month: Value
    """Months since the epoch."""
    day: Value
    """Days since the first of that month."""


def _scaled(value: Value, times: int, plus: int, over: int) -> Value:
    return r.floor_quotient(r.total(r.product(value, times), plus), over)


def _first_of_year(year: Value) -> Value:
    every_4th, every_100th, every_400th = (r.floor_quotient(year, n) for n in (4, 100, 400))
    return r.total(r.product(year, 365), every_4th, r.minus(every_100th), every_400th)


def _days_before(month_of_year: Value) -> Value:
    return _scaled(month_of_year, _DAYS_IN_5_MONTHS, 2, 5)


def first_by_formula(month: Value) -> Value:
    year, month_of_year = r.floor_quotient(month, 12), r.remainder(month, 12)
    return r.total(_first_of_year(year), _days_before(month_of_year))


def first_of_month(month: Value) -> Value:
    """The date on which a month begins. Months are counted from the epoch."""
    return r.Deferred(first_of_month, month) if isinstance(month, Term) else first_by_formula(month)


def month_of(days: Value) -> Value:
    """The month that a date falls in, counted from the epoch."""
    if isinstance(days, Term):
        return r.Deferred(month_of, days)
    near = days // MEAN_MONTH
    return next(m for m in (near + 1, near, near - 1) if r.at_most(first_by_formula(m), days))


def _place(days: Value) -> _Place:
    month = month_of(days)
    return _Place(month, r.difference(days, first_of_month(month)))


def year(days: Value) -> Value:
    return r.floor_quotient(r.total(month_of(days), _MONTHS_BEFORE_EPOCH), 12)


def month(days: Value) -> Value:
    return r.total(r.remainder(r.total(month_of(days), _MONTHS_BEFORE_EPOCH), 12), 1)


def day(days: Value) -> Value:
    return r.total(_place(days).day, 1)


def weekday(days: Value) -> Value:
    """From 1 for Monday to 7 for Sunday."""
    return r.total(r.remainder(r.total(days, EPOCH.weekday()), 7), 1)


def add_months(moment: Value, months: Value, per_day: int) -> Value:
    """Clamped to the month's end. `per_day` is 1 for a date, and `MINUTES_A_DAY` for a time."""
    start = _place(r.floor_quotient(moment, per_day))
    target = r.total(start.month, months)
    last = r.total(first_of_month(r.total(target, 1)), -1)
    days = r.smaller(r.total(first_of_month(target), start.day), last)
    return r.total(r.product(days, per_day), r.remainder(moment, per_day))


def whole_periods(start: Value, end: Value, months: int, per_day: int) -> Value:
    """How often so many months can be added to the earlier without passing the later."""
    earlier, later = r.smaller(start, end), r.larger(start, end)
    first, last = (_place(r.floor_quotient(moment, per_day)) for moment in (earlier, later))
    begun = r.difference(last.month, first.month)
    is_short = r.less(later, add_months(earlier, begun, per_day))
    periods = r.floor_quotient(r.difference(begun, r.choice(is_short, 1, 0)), months)
    return r.choice(r.less(end, start), r.minus(periods), periods)


def are_comparable(*times: Value) -> bool:
    """False where a time of day with no date meets a time that has one."""
    days = [time // MINUTES_A_DAY for time in times if not isinstance(time, Term)]
    return len({abs(each - (NO_DAY - EPOCH).days) < _NO_DAY_SPAN for each in days}) < 2
