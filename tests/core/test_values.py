"""Results that hold values."""

import json
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import pytest
from support import FIXTURES

from nesy_reason import Result, run_program
from nesy_reason.core.values import exact_decimal, spelled

VALUES = {
    "z": Decimal("12.2"),
    "long": Decimal("0.1234567890123456789012345678901234567"),
    "whole": Decimal(7),
    "third": Fraction(1, 3),
    "n": 3,
    "b": False,
    "day": date(2026, 3, 1),
    "at": datetime(2026, 3, 1, 14, 30),
    "name": "2026-03-01",
    "table": {1: {"a": Decimal("0.5")}, Decimal("4.5"): {"a": Fraction(2, 3)}},
    "list": [["ann", 1], ["bob", date(2020, 2, 29)]],
    "none": [],
}


def test_values_come_back_from_json_with_their_types_and_order():
    result = Result(status="ok", values=VALUES)
    for again in (
        Result.model_validate_json(result.model_dump_json()),
        Result.model_validate(result.model_dump()),
        Result.model_validate(json.loads(json.dumps(result.model_dump(mode="json")))),
    ):
        assert again == result and repr(again.values) == repr(VALUES)


def test_json_is_plain_for_other_readers():
    plain = json.loads(Result(status="ok", values=VALUES).model_dump_json())["values"]
    assert (plain["z"], plain["whole"], plain["day"]) == (12.2, 7, "2026-03-01")


def test_value_is_the_only_one():
    assert Result(status="ok", values={"total": 3}).value == 3
    assert Result(status="ok", values=VALUES).value is None


def stored(version):
    return Result.model_validate_json((FIXTURES / f"result-v{version}.json").read_bytes())


def test_a_version_1_result_opens():
    old = stored(1)
    assert (old.answer, old.values, old.depends_on, old.assumptions) == ("False", {}, (), ())
    assert "No mammal is a fish." in old.explain()


def test_a_version_2_result_opens():
    old = stored(2)
    assert (old.value, len(old.assumptions), len(old.attempts)) == (Decimal("4.5"), 1, 1)
    assert "I buy 3 pens." in old.explain()


@pytest.mark.parametrize(
    ("number", "text"),
    [(Fraction(-1, 8), "-0.125"), (1200, "1200"), (Fraction(7, 3), "7/3"), (0, "0")],
)
def test_numbers_are_spelled_exactly(number, text):
    assert spelled(exact_decimal(number)) == text


def test_an_assumed_premise_that_the_proof_uses_is_listed():
    text = "Premises:\nP(ann) ::: Ann is p.\nP(ann) → Q(ann) ::: assumed\nR(ann) ::: assumed\n"
    result = run_program(text + "Conclusion:\nQ(ann)", "fol")
    assert [step.line for step in result.assumptions] == [3]
    assert "Assuming:\n  If “P” holds of Ann, then “Q” holds of Ann." in result.explain()
