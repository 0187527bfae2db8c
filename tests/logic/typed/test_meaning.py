"""Each sentence of the language's definition, at its edges."""

import random
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction

import pytest
from typed_support import outcome, run

from nesy_reason.logic.typed import calendar

NUMBERS = [
    ("-7 // 2", -4),
    ("7 // -2", -4),
    ("-7 % 3", 2),
    ("7 % -3", -2),
    ("7.5 % 2", Decimal("1.5")),
    ("7 / 3", Fraction(7, 3)),
    ("7 / 8", Decimal("0.875")),
    ("round(7 / 2)", 4),
    ("round(-7 / 2)", -4),
    ("round(7 / 8, 2)", Decimal("0.88")),
    ("round(7 * 250, -2)", 1800),
    ("floor(-7 / 2)", -4),
    ("ceil(-7 / 2)", -3),
    ("abs(3 - 7)", 4),
    ("100 - 7 - 2 * 3 - -1", 88),
    ("70 / 7 * 2 // 3", 6),
    ("700 // 7 % 7", 2),
    ("max(7, 2.5, min([9, 8]))", Decimal(8)),
    ("7 * 12345678901234567890.1", Decimal("86419752308641975230.7")),
    ("1 < 7 <= 7 != 8", True),
    ("(7 > 1) == not 7 > 1", False),
    ("7 not in [1, 2] and 7 in (7, 8)", True),
    ("count([7 > 1, 7 > 9, True])", 2),
    ("count(n for n in 1..9 if n < 7)", 6),
    ("distinct(n % 7 for n in 1..9 if n <= 7)", True),
    ("max(n for n in [1, 5, 9] if n < 7)", 5),
    ("implies(7 > 9, 1 / (7 - x) > 0)", True),
]


@pytest.mark.parametrize(("expression", "value"), NUMBERS)
@pytest.mark.parametrize("fact", ["x == 7", "2 * x + 1 == 15"], ids=["evaluated", "solved"])
def test_numbers_are_exact(expression, value, fact):
    with_x = " ".join(
        w.replace("7", "x") if w.strip("-(),") == "7" else w for w in expression.split()
    )
    found = run(f"x: Int § § {fact} § find {with_x.replace('(7', '(x')}").value
    assert found == value and type(found) is type(value)


DATES = [
    ("add_months(d, 1)", date(2024, 2, 29)),
    ("add_months(d, -2)", date(2023, 11, 30)),
    ("add_years(add_days(d, 29), 1)", date(2025, 2, 28)),
    ('months(d, date("2024-02-29"))', 1),
    ('months(d, date("2024-02-28"))', 0),
    ('months(d, date("2023-11-01"))', -2),
    ('years(d, date("2025-01-30"))', 0),
    ("hours(d, date(2024, 2, 1))", 24),
    ("(year(d), month(d), day(d), weekday(d))", [2024, 1, 31, 3]),
    ("date(t) == d", True),
    ('hours(t, time("2024-02-01 00:00"))', Decimal("9.5")),
    ('days(t, time("2024-02-02 02:30"))', Decimal("1.5")),
    ('months(t, time("2024-03-31 14:29"))', 1),
    ("add_months(t, 1)", datetime(2024, 2, 29, 14, 30)),
    ("add_hours(t, 1.5)", datetime(2024, 1, 31, 16)),
    ('(hour(t), minute(t), minutes(time("9:15"), time("10:00")))', [14, 30, 45]),
]


@pytest.mark.parametrize(("expression", "value"), DATES)
def test_dates(expression, value):
    given = 'd == date("2024-01-31"); t == time("2024-01-31 14:30")'
    solved = 'days(d, date("2024-02-01")) == 1; hours(time("2024-01-31 14:00"), t) == 0.5'
    for facts in (given, solved):
        assert run(f"d: Date; t: Time § § {facts} § find {expression}").value == value


def test_the_calendar_is_pythons():
    rng = random.Random(1)
    days = [rng.randrange(-730_000, 2_900_000) for _ in range(300)] + [*range(36_400, 36_600)]
    for number in days:
        real = calendar.EPOCH + timedelta(number)
        parts = (calendar.year, calendar.month, calendar.day, calendar.weekday)
        assert [part(number) for part in parts] == [*real.timetuple()[:3], real.isoweekday()]
        assert calendar.add_months(number, 0, 1) == number


FEE = "a: Bool; b: Bool; c: Bool; fee: Int"
CHAIN = "x: fee = 1; y overrides x: fee = 2 when a; overrides y: fee = 3 when b"
BAGS = "Bag = ...; w(Bag): Number; fee(Bag): Number; gold: Bool"
FREE = "default fee(x) = w(x); fee(x) = 0 when gold"
DAYS = "Size = small | large; Cup = large | small; s: Size; c: Cup; f(Cup): Int"
KIN = "P = ann | bob | cy; up(P, P): Bool; above(P, P): Bool"
MEANINGS = [
    # Overrides reach through a rule whose own condition fails.
    (f"{FEE} § {CHAIN} § not a; b § find fee", 3),
    (f"{FEE} § {CHAIN} § b § find fee", 3),
    (f"{FEE} § {CHAIN} § not b § find fee", ["a"]),
    (
        f"{FEE} § x: fee = 1 when a; x: fee = 2 when b; overrides x: fee = 0 when c § c § find fee",
        0,
    ),
    (f"{FEE} § x: fee = 1; x: a; overrides x: fee = 2 § § find fee, a", [2, True]),
    (f"{FEE} § x: fee = 1; overrides x: a when b § b § find fee", []),
    # Defaults give way to rules, to plain facts only, and to each other.
    (f"{FEE} § default fee = 1 § 2 == fee and a § find fee", 2),
    (f"{FEE} § default fee = 1 § fee > 1 § find fee", "inconsistent"),
    (f"{FEE} § default a; default b § a == b; not b § a", False),
    (f"{FEE} § default fee = 1; default fee = 2 when a § a § find fee", ["fee"]),
    (f"{FEE} § default fee = 1; default fee = 1 when a § § find fee", 1),
    (f"{FEE} § a when b; default not a § a § b", ["b"]),
    (f"{FEE} § a when b § not a § b", False),
    (f"{FEE} § fee = 1 when a § a; fee == 2 § b", "inconsistent"),
    # A clash counts where it is certain, and needed.
    (f"{FEE} § fee = 1; fee = 2 § a § a", True),
    (f"{FEE} § fee = 1; fee = 2 § a § fee > 0 or a", True),
    (f"{FEE} § fee = 1; fee = 2 § fee > 0; a § a", "inconsistent"),
    (f"{FEE} § fee = 1; fee = 2 § fee == 1; a § a", "inconsistent"),
    (f"{FEE} § fee = 1; fee = 2 when a; fee = 3 when b § a or b § find fee", "inconsistent"),
    (f"{FEE} § fee = 1; fee = 2 when a § § a", ["a"]),
    (f"{FEE} § fee = 1 when a; fee = 1 when not a § § find fee", 1),
    # known
    (
        f"{FEE} § default a § fee > 1; b == c § find known(a), known(fee), known(b)",
        [True, False, True],
    ),
    (f"{FEE} § fee = 1 when a § § known(fee)", ["a"]),
    # Only what can change the result is named.
    (f"{FEE} § fee = 1 if a else 2 if b or not b else 3 § § find fee", ["a"]),
    ("x: Int; y: Int; z: Int § § x == y + 1; z > 0 § find x", ["y"]),
    ("x: Int; y: Int § § x + y == 10 § find x", ["x", "y"]),
    ("x: Int; y: Int § § x == y + 1; y == x - 1 § find x", ["x", "y"]),
    # Lists that are not given, and empty ones.
    (f"{BAGS} § {FREE} § gold § find sum(fee(x) for x in Bag)", 0),
    (f"{BAGS} § {FREE} § § find sum(fee(x) for x in Bag)", ["Bag", "gold"]),
    (f"{BAGS} § default w(x) = 0 § § find sum(w(x) for x in Bag)", ["Bag"]),
    (f"{BAGS} § require w(x) > 0 § gold § gold and count(x for x in Bag) >= 0", True),
    (f"{BAGS} § § § any(x != y for x in Bag for y in Bag)", ["Bag"]),
    (f"{BAGS} § § § find w", ["Bag"]),
    (f"{BAGS} § § § maximize max(w(x) for x in Bag)", ["Bag"]),
    (
        f"{BAGS} § § Bag = none § find w, [x for x in Bag], all(w(x) > 1 for x in Bag)",
        [{}, [], True],
    ),
    (f"{BAGS} § § Bag = none § find max(w(x) for x in Bag)", "invalid"),
    (f"{BAGS} § § Bag = none | tote § find count(x for x in Bag)", 2),
    ("Deal = none | half; d: Deal § § d == none § find d", "none"),
    # Shared names.
    (f"{DAYS} § § s == large; c == large § find s > small, c > small", [True, False]),
    (f"{DAYS} § f(x) = 2 § § find sum(f(x) for x in [small, large])", 4),
    (f"{DAYS} § c = small if s == large else large § s in [large] § find c", "small"),
    ("T = gold | tin; t: T; gold: Bool § § t == gold; not gold § find t, gold", ["gold", False]),
    ("Day = 1..3; day(Day): Int § day(d) = 2 * d § § find day", {1: 2, 2: 4, 3: 6}),
    (
        "T = 2 | 1; f(T, T): Int § f(x, x) = 1; default f(x, y) = 0 § § find f",
        {2: {2: 1, 1: 0}, 1: {2: 0, 1: 1}},
    ),
    # Division by what may be zero.
    ("n: Int § § 10 / n == 5 § find n", 2),
    ("n: Int § § n >= 0 § 10 / n > 0", ["n"]),
    ("n: Int § § n == 0 § 10 / n > 1 or n == 0", True),
    ("n: Int § § n + 1 == 1 § find 10 // n", "invalid"),
    ("n: Int; x: Number § § n == 0; x == 10 % n § n == 0", "invalid"),
    ("n: Int; x: Number § x = 10 / n when n != 0; default x = 0 § n == 0 § find x", 0),
    ("n: Int; x: Int § § n == x / 2; x + 1 == 8 § find x", "invalid"),
    ("n: Int § n = 8 / 4 § § find n", 2),
    ("S = 1..3; a: S; b: S § § a == b + 1; b == 3 § find a", "inconsistent"),
    # Values that the facts fix may be multiplied.
    ("a: Number; b: Number § § a + b == 10; a - b == 2 § find a * b, a // b, a % b", [24, 1, 2]),
    ("x: Number § § x * x == 2; x > 0 § find x", "undecided"),
    ("x: Number § § x * x == 2; x > 0 § x > 1", True),
    # Recursion.
    (
        f"{KIN} § default not up(x, y); default not above(x, y); above(x, y) when up(y, x); "
        "above(x, z) when above(x, y) and up(z, y) § up(cy, bob); up(bob, ann) "
        "§ find [p for p in P if above(p, cy)]",
        (["ann", "bob"],),
    ),
    (
        f"{FEE} § a when b and c; b when a; default not a; default not b § not c § find a, b",
        [False, False],
    ),
    (f"{FEE} § fee = fee + 1 § fee == 3 § find fee", "invalid"),
    ("a: Int; t: Int § t = a + 4 § a == t - 4; t == 9 § find a", 5),
    # The other queries.
    ("x: Number § § 3 * x >= 1 § minimize x", Fraction(1, 3)),
    ("x: Number § § x > 1 § minimize x", "undecided"),
    ("x: Number; n: Int § § x <= n / 7; n < 1000 § maximize x", Fraction(999, 7)),
    ('d: Date § § d < date("2024-03-01") § maximize d', date(2024, 2, 29)),
    ("d: Date § § § minimize d", "undecided"),
    ("T = low | mid | top; t: T § § t < top § maximize t", "mid"),
    ("x: Int § § 2 < x < 4 § example x, x > 0", [3, True]),
    ("P = ann | bob; f(P): Bool § § f(ann) != f(bob) § find [1 for p in P if f(p)]", ([1],)),
    ("P = ann | bob § § § find [(p, p > ann) for p in P]", ([["ann", False], ["bob", True]],)),
    ("x: Int § § x > 1 § A) must x > 0; B) cannot x == 0", "undecided"),
]


@pytest.mark.parametrize(("program", "expected"), MEANINGS)
def test_meaning(program, expected):
    assert outcome(run(program)) == expected


def test_an_item_is_named_as_it_is_written():
    result = run("x: Number § § x == 2 § find round(x,2), x*1.50; find [x, x]")
    assert list(result.values) == ["round(x,2)", "x*1.50", "[x, x]"]


def test_the_best_case_is_shown():
    result = run("a: Int; b: Int § § a + b == 10; a >= 3; b >= 2 § maximize a")
    assert (result.value, result.worlds[0].facts) == (8, ("a = 8", "b = 2"))


def test_a_proof_cites_only_what_it_needs():
    rules = "adult = age >= 18; rich = pay > 9; ok = adult or rich"
    result = run(
        f"age: Int; pay: Int; adult: Bool; rich: Bool; ok: Bool § {rules} § age > 30; pay > 0 § ok"
    )
    assert [(step.statement, step.derived, step.uses) for step in result.proof] == [
        ("age > 30", None, ()),
        ("adult = age >= 18", "adult = True", (0,)),
        ("ok = adult or rich", "ok = True", (1,)),
    ]


def test_an_exception_shows_the_rules_that_it_overrode():
    result = run(f"{FEE} § {CHAIN} § a; b § find fee")
    assert [rule.statement[0] for rule in result.proof[-1].overrode] == ["x", "y"]
    assert "overrides line" in result.explain() and 'label="overrides"' in result.to_dot()


def test_a_default_of_an_input_is_an_assumption():
    result = run(f"{FEE} § default not a; default fee = 1; fee = 2 when a § § find fee")
    assert [step.derived for step in result.assumptions] == ["a = False"]


def test_an_unknown_is_put_in_the_users_words():
    declarations = "P = lamp; fragile(P): Bool; w(P): Number ::: in kg; n: Int ::: the guest count"
    result = run(f"{declarations} § § § fragile(lamp) and w(lamp) > n")
    said = "whether the lamp is fragile, the w of the lamp (in kg), and the guest count"
    assert f"It depends on {said}." in result.explain() and len(result.worlds) == 2
    assert "whether the lamp is fragile" in result.to_dot() + result._repr_html_()
