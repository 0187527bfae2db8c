"""Numbers, dates and comparisons must be the sentence's own."""

import pytest
from support import Script

from nesy_reason import solve


def errors_of(sentence, rule, fact="size == 10"):
    reply = (
        "Declarations:\nsize: Number\nday: Date\nnow: Time\nfee: Number\nlarge: Bool\n"
        f"Rules:\n{rule} ::: {sentence}\nFacts:\n{fact} ::: The size is 10.\n"
        f"Query:\n{'large' if 'large' in rule else 'find fee'}"
    )
    question = "Is it large?" if "large" in rule else "What is the fee?"
    text = f"{sentence} The size is 10."
    result = solve(text, question, language="typed", model=Script(reply), max_repairs=0)
    return {diagnostic.code for diagnostic in result.diagnostics if diagnostic.severity == "error"}


@pytest.mark.parametrize(
    ("said", "value"),
    [
        ("$1,200.50", "1200.50"),
        ("1.200,50 euros", "1200.5"),
        ("15% of the size", "0.15 * size"),
        ("the size less 15 percent", "size * 0.85"),
        ("half the size", "size / 2"),
        ("twice the size", "2 * size"),
        ("two thirds of the size", "2 * size / 3"),
        ("one and a half times the size", "1.5 * size"),
        ("twenty-five dollars", "25"),
        ("two hundred and fifty", "250"),
        ("a dozen tokens", "12"),
        ("2.5 million", "2500000"),
        ("$3k", "3000"),
        ("50 cents", "0.50"),
        ("$2 a minute for 3 hours", "2 * 3 * 60"),
        ("free", "0"),
        ("the size to the nearest cent", "round(size, 2)"),
    ],
)
def test_a_number_may_be_written_another_way(said, value):
    assert errors_of(f"The fee is {said}.", f"fee = {value}") == set()


@pytest.mark.parametrize(
    ("said", "value", "code"),
    [
        ("$500", "50", "foreign-number"),
        ("15% of the size", "0.5 * size", "foreign-number"),
        ("$4 plus $3", "7", "foreign-number"),
        ("small", "35", "foreign-number"),
        ("$4 plus $3", "4", "number-not-used"),
        ("$4, with 20% added", "4", "number-not-used"),
    ],
)
def test_a_number_may_not_be_changed_or_dropped(said, value, code):
    assert code in errors_of(f"The fee is {said}.", f"fee = {value}")


@pytest.mark.parametrize(
    ("said", "right", "wrong"),
    [
        ("over 5", ["size > 5", "5 < size", "size >= 6"], ["size >= 5", "size < 5", "size <= 5"]),
        ("at least 5", ["size >= 5", "size > 4"], ["size > 5", "size < 5"]),
        ("5 or more", ["size >= 5"], ["size > 5"]),
        ("under 50", ["size < 50"], ["size <= 50", "size > 50"]),
        ("within 50", ["size <= 50"], ["size < 50"]),
        ("no more than 50", ["size <= 50", "not size > 50"], ["size < 50"]),
        ("over 5 but under 50", ["5 < size < 50"], ["5 <= size < 50"]),
    ],
)
def test_a_comparison_keeps_its_direction_and_bound(said, right, wrong):
    sentence = f"It is large if the size is {said}."
    for condition in right:
        assert errors_of(sentence, f"large when {condition}") == set(), condition
    for condition in wrong:
        assert "wrong-comparison" in errors_of(sentence, f"large when {condition}"), condition


@pytest.mark.parametrize(
    ("said", "is_held"),
    [("3 March 2026", True), ("March 3rd", True), ("03/03/2026", True), ("13 March 2026", False)],
)
def test_a_date(said, is_held):
    found = errors_of(f"It is large if the day is {said}.", 'large when day == date("2026-03-03")')
    assert ("foreign-number" not in found) == is_held


def leo(text, facts):
    reply = (
        "Declarations:\nage: Int ::: Leo's age in years\nfree: Bool ::: whether entry is free\n"
        "Rules:\nfree = age < 8 ::: Entry is free under 8, and only then.\n"
        f"Facts:\n{facts}Query:\nfree"
    )
    text = f"Entry is free under 8, and only then. {text}"
    return solve(text, "Is entry free?", language="typed", model=Script(reply), max_repairs=0)


def test_a_spelled_number_must_be_copied_too():
    assert leo("Leo is six.", "age == 6 ::: Leo is six.\n").answer == "True"
    assert leo("Leo is six.", "age == 12 ::: Leo is six.\n").status == "suspect"


def test_unknown_is_withheld_only_if_a_left_out_amount_may_be_the_missing_one():
    assert leo("Leo is six.", "").status == "suspect"
    assert leo("The pool has six lanes.", "").answer == "Unknown"


def test_a_meaning_that_echoes_a_sentence_does_not_translate_it():
    assert leo("Leo's age in years is 6.", "").status == "suspect"


def test_the_answer_may_not_borrow_another_sentence():
    assert leo("Leo is six.", "free ::: Leo is six.\n").status == "suspect"


@pytest.mark.parametrize(("sign", "found"), [("not ", set()), ("", {"idle-exception"})])
def test_an_exception_must_differ_from_its_rule(sign, found):
    sentence = "A size over 5 is large, except a size of 10."
    rules = f"big: large when size > 5 ::: {sentence}\noverrides big: {sign}large when size == 10"
    assert errors_of(sentence, rules) == found


def test_a_bound_as_it_is_said_excuses_no_negation():
    assert errors_of("A size of at least 5 is large.", "not large when size >= 5")


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("A size in the forties is large.", "large when size >= 40 and size < 50"),
        (
            "It is large after a quarter to seven in the evening on 4 May 2026.",
            'large when now > time("2026-05-04 18:45")',
        ),
    ],
)
def test_an_amount_may_be_put_in_other_words(sentence, rule):
    assert errors_of(sentence, rule) == set()
