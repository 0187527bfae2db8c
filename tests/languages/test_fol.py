"""Numbers, dates, quoted names and other spellings in first-order logic."""

import datetime
from decimal import Decimal
from fractions import Fraction

import pytest
import z3

from nesy_reason import ConversionError, convert, export, run_program
from nesy_reason.languages.fol import LANGUAGE as FOL


def program(*lines):
    return "\n".join(["Premises:", *lines[:-1], "Conclusion:", lines[-1]])


def run(*lines):
    return run_program(program(*lines), language="fol")


ANSWERS = [
    ("False", "Age(ann, 18)", "∀x (Age(ann, x) → x = 18)", "Age(ann, 21)"),
    ("True", "Weighs(box, 2.5)", "Weighs(box, 2.50)"),
    ("True", "Age(ann, 20)", "∀x ∀y (Age(x, y) ∧ y ≥ 18 → Adult(x))", "Adult(ann)"),
    ("True", "Age(ann, years)", "years = 20", "Age(x, y) & y > 17 -> Adult(x)", "Adult(ann)"),
    ("True", "total = 0.1 + 0.2", "total = 0.3"),
    ("True", "a = 2", "(a + 1) * (a - 5) / 3 = -3"),
    ("True", "a = 10 - 3 - 2", "b = 10 - (3 - 2)", "a = 5 & b = 9"),
    ("True", "temperature = -6", "-10 < temperature <= -6"),
    ("False", "age(ann) > age(bo)", "age(bo) > age(cy)", "age(cy) >= age(ann)"),
    ("Unknown", "age(ann) > 17", "age(ann) > 21"),
    ("True", "Prime(3)", "∃x (Prime(x) ∧ x < 4)"),
    ("True", "days(date(2024, 2, 28), date(2024, 03, 01)) = 2"),
    ("True", "due > date(2025, 1, 1)", "due >= date(2025, 1, 2)"),
    ("False", "born(ann) = date(2000, 1, 1)", "born(ann) = date(2000, 1, 2)"),
    ("True", "n = 0", "n != 0 -> mean = 10 / n", "n < 1"),
    ("True", "n = 4", "mean = 10 / n", "mean > 2"),
    ("True", "hen(x) -> bird(x)", "bird(x) -> sold(x)", "hen(x) -> sold(x)"),
    ("True", "(cast(x) -> sings(x)) & exists x.(dances(x))", "cast(jo)", "sings(jo)"),
    # What was valid before there was arithmetic
    ("False", "-Cat(tom)", "Cat(tom)"),
    ("False", "-tom = rex", "tom = rex"),
    ("Unknown", "Won(a, 3-1)", "Won(a, 2)"),
    ("Unknown", "Agent(007)", "Agent(7)"),
    ("True", "days(ann) = date(bo, cy)", "date(bo, cy) = days(ann)"),
    ("True", "∀x (x = 1 ∨ x = 2)", "P(1) ∧ P(2)", "∀x P(x)"),
    ("True", "find(ann)", "find(ann)"),
    # Quoted names, and words for signs
    ("Unknown", 'Has(ann, "AB+")', 'Has(ann, "AB-")'),
    ("Unknown", 'Has(ann, "a b")', 'Has(ann, "a_b")'),
    ("Unknown", 'Runs(ann, "2.5")', 'Runs(ann, "2.50")'),
    ("True", "blood(ann) = 'AB+'", 'blood(ann) = "AB+"'),
    ("True", 'In(ann, "New York")', "In(ann, New_York)"),
    ("False", "not Awake(pip)", "Awake(pip)"),
    ("False", "Not(Awake(pip) | Up(pip))", "Awake(pip)"),
    ("True", "Exists x. (Owl(x))", "ForAll x (Owl(x) -> Bird(x))", "Exists y Bird(y)"),
]


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: case[-1])
def test_answers_and_printing(case):
    answer, *lines = case
    result = run(*lines)
    assert (result.status, result.answer) == ("ok", answer), result
    parsed = FOL.parse(program(*lines))
    assert FOL.parse(FOL.render(parsed)) == parsed


@pytest.mark.parametrize(
    "case",
    [
        (Decimal("12.6"), "bill = 84", "tip = 0.15 * bill", "find tip"),
        (Fraction(10, 3), "n = 3", "find 10 / n"),
        (7, "2 * age(ann) + 1 = 15", "find age(ann)"),
        (40, "Car(x) -> fee(x) = 40", "Car(mini)", "find fee(mini)"),
        (datetime.date(2025, 3, 2), "sent = date(2025, 1, 31)", "find sent + 30"),
        (datetime.date(2025, 1, 4), "a = date(2025, 1, 1)", "days(a, b) = 3", "find b"),
        (31, "a = date(2025, 1, 1)", "b = date(2025, 2, 1)", "find b - a"),
        ("paris", "capital(france) = paris", "Big(rome)", "find capital(france)"),
    ],
    ids=lambda case: case[-1],
)
def test_find_gives_the_value_with_its_proof(case):
    value, *lines = case
    result = run("Idle(thing)", *lines)
    assert (result.status, result.answer) == ("ok", None), result
    assert result.values == {lines[-1].removeprefix("find "): value}
    assert type(result.value) is type(value)
    assert len(result.proof) == len([line for line in lines[:-1] if line != "Big(rome)"])


def test_a_value_that_is_not_fixed_is_unknown_with_two_cases():
    result = run("fee = 3 | fee = 5", "find fee")
    assert (result.answer, result.values) == ("Unknown", {})
    assert {world.facts for world in result.worlds} == {("fee = 3",), ("fee = 5",)}


@pytest.mark.parametrize(
    "case",
    [
        ("inconsistent", "contradictory-premises", "fee = 40", "fee = 45", "fee = 45"),
        ("invalid", "undefined-operation", "n = 0", "share = 10 / n", "find share"),
        ("invalid", "undefined-operation", "1 / 0 = 1 / 0"),
        ("undecided", "undefined-operation", "10 / n = 5", "n = 2"),
        ("undecided", "undefined-operation", "10 / n = 5", "find n"),
        ("undecided", "inexact-value", "side * side = 2", "side > 0", "find side"),
        ("invalid", "mixed-sorts", "Mark(ann, absent)", "Mark(x, y) & y < 50 -> F(x)", "F(ann)"),
        ("invalid", "mixed-sorts", 'tier = "gold"', "tier > 2"),
        ("invalid", "mixed-sorts", "price = $50", "price > 20"),
        ("invalid", "mixed-sorts", "due = 2025-06-30", "due > date(2025, 1, 1)"),
        ("invalid", "mixed-sorts", "due = date(2025, 6, 30)", "due > 2024"),
        ("invalid", "sign-in-name", "bill = 8 & tip = 1", "total = bill+tip", "find total"),
        ("invalid", "ambiguous-dash", "-loss > 3", "loss < 0"),
        ("invalid", "bad-date", "due = date(2025, 2, 30)", "find due"),
        ("invalid", "syntax", "price = 1,200", "find price"),
        ("invalid", "syntax", "Says(ann, -Tall(bo))", "Tall(bo)"),
        ("invalid", "free-variable", "total = 3", "find x"),
    ],
    ids=lambda case: case[2],
)
def test_what_could_mislead_gets_no_answer(case):
    status, code, *lines = case
    result = run(*lines)
    assert (result.status, result.answer) == (status, None), result
    assert code in [found.code for found in result.diagnostics if found.severity == "error"]


def test_whole_numerals_convert_and_arithmetic_is_refused():
    assert "age(ann,18)" in convert(program("Age(ann, 18)", "Old(ann)"), "fol", "asp").replace(
        " ", ""
    )
    with pytest.raises(ConversionError, match="a comparison"):
        convert(program("age(ann) > 18", "Old(ann)"), "fol", "asp")


def test_the_exported_script_gives_the_value():
    script = export(program("bill = 80", "find 0.15 * bill"), "fol", "smt2")["program.smt2"]
    context = z3.Context()
    assert "12.0" in z3.Z3_eval_smtlib2_string(context.ref(), script)
