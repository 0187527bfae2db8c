"""Records, and the results that a policy gives them."""

import enum
import itertools
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from decimal import Decimal

import pydantic
import pytest
from support import FIXTURES
from typed_support import outcome, program

from nesy_reason import Policy, UsageError, run_program
from nesy_reason.solvers.process import pool

SHARED = FIXTURES.parents[2] / "shared"
POSTAGE = program(
    "Tier = basic | gold_plus; Parcel = ...; tier: Tier; posted: Date; at: Time; copies: Int; "
    "rate(Tier): Number; weight(Parcel): Number ::: in kg; fragile(Parcel): Bool; gift: Parcel; "
    "fee(Parcel): Number; total: Number "
    "§ require weight(p) > 0 and copies > 0; default fee(p) = 0.1 * weight(p); "
    "fee(p) = 0 when tier == gold_plus and not fragile(p); total = sum(fee(p) for p in Parcel) § §"
)
PARCELS = [{"name": "p", "weight": 1}, {"name": "table lamp", "weight": 2.0, "fragile": True}]


@pytest.fixture(scope="module")
def postage():
    return Policy(POSTAGE)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"tier": "basic", "Parcel": PARCELS}, Decimal("0.3")),
        ({"tier": "gold_plus", "Parcel": PARCELS}, ["fragile(p)"]),
        ({"tier": "gold_plus", "Parcel": PARCELS, "fragile(p)": False}, Decimal("0.2")),
        ({"tier": None, "Parcel": []}, 0),
        ({"tier": "", "Parcel": PARCELS[1:]}, Decimal("0.2")),
        ({"tier": "basic", "Parcel": None}, ["Parcel"]),
        ({"tier": "basic", "Parcel": [{"weight": float("nan")}]}, ["weight(parcel1)"]),
        ({"tier": "basic", "Parcel": ["none"], "weight": {"none": "3"}}, Decimal("0.3")),
        ({"tier": "basic", "Parcel": [{"name": "a", "weight": 0}]}, "inconsistent"),
    ],
)
def test_a_record_gets_what_its_program_gets(postage, record, expected):
    for _ in range(2):  # the second time, what the solver said of the missing inputs is remembered
        result = postage.decide(record, "find total")
        assert outcome(result) == expected
    again = run_program(result.program, "typed")
    assert result.model_dump(exclude={"worlds"}) == again.model_dump(exclude={"worlds"})


@pytest.mark.parametrize(
    ("key", "given", "value"),
    [
        ("tier", "Gold Plus", "gold_plus"),
        ("tier", enum.Enum("Tier", {"B": "basic"}).B, "basic"),
        ("copies", "1,234", 1234),
        ("copies", 2.0, 2),
        ("copies", "1E+03", 1000),
        ("rate(basic)", "$1,234.50", Decimal("1234.5")),
        ("rate(basic)", "1.234,50 €", Decimal("1234.5")),
        ("rate(basic)", "1\u00a0234,5", Decimal("1234.5")),
        ("rate(basic)", "(0.125)", Decimal("-0.125")),
        ("rate(basic)", 1e-7, Decimal("0.0000001")),
        ("posted", "25/12/2026", date(2026, 12, 25)),
        ("posted", "12/25/2026 12:00:00 AM", date(2026, 12, 25)),
        ("posted", "1 March 2026", date(2026, 3, 1)),
        ("at", datetime(2026, 3, 1, 14, 30, 59), datetime(2026, 3, 1, 14, 30)),
        ("at", "03-Apr-26 14:30", datetime(2026, 4, 3, 14, 30)),
        ("at", "3-Apr-85 14:30", datetime(1985, 4, 3, 14, 30)),
        ("at", "3/25/2026 2:30 PM", datetime(2026, 3, 25, 14, 30)),
    ],
)
def test_a_value_as_people_write_it(postage, key, given, value):
    assert postage.decide({key: given}, f"find {key}").value == value


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"teir": "basic"}, "Did you mean tier?"),
        ({"tier": "basik"}, "Did you mean basic?"),
        ({"Parcel": [{"name": "a", "wieght": 1}]}, "Did you mean weight?"),
        ({"Parcel": ["book"], "gift": "bok"}, "Did you mean book?"),
        ({"Parcel": ["a", "a"]}, "Two of Parcel"),
        ({"Parcel": ["a\nQuery:"]}, "cannot name"),
        ({"Parcel": 3}, "must be a list"),
        ({"weight(a)": 3}, "must list Parcel"),
        ({"weight": 3}, "for each Parcel"),
        ({"total": 3}, "concluded by the rules"),
        ({"copies": True}, "not a whole number"),
        ({"copies": 2.5}, "not a whole number"),
        ({"copies": "1,2,3"}, "not a whole number"),
        ({"copies": "1 or True"}, "not a whole number"),
        ({"copies": float("inf")}, "not a whole number"),
        ({"rate(basic)": "1,234"}, "1234 or 1.234"),
        ({"rate(basic)": "15%"}, "share"),
        ({"Parcel": [{"fragile": "maybe"}]}, "not true or false"),
        ({"posted": "01/02/2026"}, "day or the month first"),
        ({"posted": 46082}, "count of days"),
        ({"posted": datetime(2026, 3, 1, 9)}, "time of day"),
        ({"at": date(2026, 3, 1)}, "no time of day"),
        ({"at": "2026-03-01T14:30:00+02:00"}, "time zone"),
        ([1], "must be a dict"),
    ],
)
def test_a_bad_record(postage, record, message):
    with pytest.raises(UsageError, match=message.replace("?", r"\?")):
        postage.decide(record, "find total")


@pytest.mark.parametrize("query", ["find totl", "total", "What is the total?", "", None])
def test_a_bad_query(postage, query):
    with pytest.raises(UsageError):
        postage.decide({}, query)


def test_a_pydantic_record(postage):
    parcel = pydantic.create_model("Parcel", name=str, weight=Decimal, fragile=(bool | None, None))
    order = pydantic.create_model("Order", tier=str, Parcel=list[parcel])
    assert postage.decide(order(tier="basic", Parcel=PARCELS), "find total").value == Decimal("0.3")


def test_the_schema(postage):
    schema = postage.schema()
    assert list(schema["properties"]) == [
        "tier",
        "posted",
        "at",
        "copies",
        "rate",
        "gift",
        "Parcel",
    ]
    assert schema["properties"]["tier"]["enum"] == ["basic", "gold_plus", None]
    weight = schema["properties"]["Parcel"]["items"]["properties"]["weight"]
    assert weight == {"type": ["number", "null"], "description": "in kg"}


def order(weight):
    return {"tier": "basic", "copies": 1, "Parcel": [{"weight": weight}]}


def test_a_stream_is_decided_as_it_comes_and_with_no_solver(postage, monkeypatch):
    monkeypatch.delattr(pool, "decide")
    results = postage.decide_many(map(order, itertools.count(10, 10)), "find total")
    assert [result.value for result in itertools.islice(results, 3)] == [1, 2, 3]
    with pytest.raises(UsageError, match="Record 2: weight"):
        list(postage.decide_many(map(order, [1, "x"]), "find total"))


def test_threads_share_a_policy():
    policy, weights = Policy(POSTAGE), [None if n % 20 == 0 else 10 * n for n in range(100)]
    with ThreadPoolExecutor(8) as threads:
        values = list(threads.map(lambda w: policy.decide(order(w), "find total").value, weights))
    assert values == [weight and weight // 10 for weight in weights]


def test_an_edit_takes_effect_and_spares_a_copy(postage):
    edited = postage.copy()
    edited.program = edited.program.replace("0.1", "0.2")
    assert [p.decide(order(10), "find total").value for p in (postage, edited)] == [1, 2]


@pytest.mark.skipif(not SHARED.is_dir(), reason="../shared has the real policies, and is absent")
@pytest.mark.parametrize(
    ("name", "cases", "count"),
    [
        ("baggage", "data/policies/baggage_cases.jsonl", 300),
        ("support", "policies/support_cases.jsonl", 10),
    ],
)
def test_a_real_policy(name, cases, count):
    policy = Policy.load(SHARED / "policies" / f"{name}.typed")
    lines = (SHARED / cases).read_text("utf-8").splitlines()
    assert [policy.test([json.loads(line)])[0].failure for line in lines] == [None] * count
