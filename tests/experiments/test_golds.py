"""Scoring results against gold answers, and value questions in sweeps."""

import json
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

import pytest
from support import ASP, CATS, FISH, Script

from nesy_reason import Result, solve
from nesy_reason.core.values import equations
from nesy_reason.experiments import grade, read_rows, report, score, sweep
from nesy_reason.experiments.golds import gold_text, says

WINES = "1984 | Pinot Noir | $6.50\n1988 | Holo'oka | $9.50"
PRICES = {1984: Decimal("6.5"), 1988: Decimal("9.5")}
WHO = "[p for p in Person if ok(p)]"
CASES = [
    ({"x": Decimal("2.5")}, "$2.50", True),
    ({"x": 1250}, "1,250 miles", True),
    ({"x": Decimal("12.2")}, 12.2, True),
    ({"x": Decimal("0.3")}, 0.1 + 0.2, True),
    ({"x": Decimal("12.21")}, "12.2", False),
    ({"x": 10**15 + 1}, 10**15, False),
    ({"x": -3}, "3", False),
    ({"x": Fraction(100, 3)}, "33.33", True),
    ({"x": Fraction(100, 3)}, "33", False),
    ({"x": Decimal("0.25")}, "25%", True),
    ({"x": True}, "1", False),
    ({"x": True}, "yes", True),
    ({"x": 1}, True, False),
    ({"x": 18, "y": 2}, 18, False),
    ({"x": Decimal("2.68"), "y": -3}, [2.68, -3], True),
    ({"x": date(2026, 3, 1)}, "March 1st, 2026", True),
    ({"x": date(2026, 3, 1)}, date(2025, 3, 1), False),
    ({"x": datetime(1900, 1, 1, 14, 30)}, "2:30 pm", True),
    ({"x": datetime(2026, 3, 1, 14, 30)}, "2026-03-02T14:30", False),
    ({"x": "blue_jay"}, "The Blue Jay", True),
    ({"x": "ann"}, "Anna", False),
    ({WHO: ["ada"]}, "Ada", True),
    ({WHO: ["ada", "cy"]}, "Cy and Ada", True),
    ({WHO: ["ada", "cy"]}, ["Ada"], False),
    ({"X": ["ada", "cy"]}, "Cy, Ada", True),
    ({WHO: []}, "nobody", True),
    ({"[at(p) for p in Place]": ["ada", "cy"]}, ["Cy", "Ada"], False),
    ({"pet": {"ann": "cat", "bo": "dog"}}, {"Bo": "dog", "Ann": "cat"}, True),
    ({"is": {"a": "knight", "b": "knave", "c": "knave"}}, "a|knight\nb|knave\nc|knight", False),
    ({"wine": {1984: "pinot_noir", 1988: "holooka"}, "price": PRICES}, WINES, True),
    ({"year": {"pinot_noir": 1984, "holooka": 1988}, "price": PRICES}, WINES, True),
    ({"year": {"pinot_noir": 1988, "holooka": 1984}, "price": PRICES}, WINES, False),
    ({"price": PRICES}, WINES, False),
    ({"rows": [["y1988", "holooka", "p9_50"], ["y1984", "pinot", "p6_50"]]}, WINES, True),
    ({"month(ada)": 3, "month(bo)": 4}, "March | Ada\nApril | Bo", True),
    ({"at": {"ada": 690, "bo": 675}}, "11:15 am | Bo\n11:30 am | Ada", True),
    ({"who": {1: "ada", 2: "bo"}, "pet": {1: "cat", 2: "dog"}}, "Ada | cat\nBo | dog", True),
]


@pytest.mark.parametrize(("values", "gold", "is_right"), CASES)
def test_values_given_or_withheld(values, gold, is_right):
    assert grade(Result(status="ok", values=values), gold) == ("right" if is_right else "wrong")
    withheld = Result(status="suspect", candidate=equations(values))
    assert grade(withheld, gold) == "refused"
    assert says(withheld, gold_text(gold), ()) == is_right


def test_an_unknown_is_an_answer():
    unknown = Result(status="ok", answer="Unknown")
    assert [grade(unknown, gold) for gold in (18, "True", "Unknown")] == ["wrong", "wrong", "right"]
    assert grade(Result(status="invalid"), "Unknown") == "refused"


def test_a_value_picks_the_option_that_spells_it():
    result, options = Result(status="ok", values={"x": 20}), ["A) $10", "B) $20"]
    assert (grade(result, "B", options), grade(result, "A", options)) == ("right", "wrong")


@pytest.mark.parametrize(
    ("gold", "reply", "outcome"),
    [
        ("-1250", "The answer is not plain.\n**Answer:** -$1,250.", "right"),
        ("18", "Answer: She makes $18 a day", "right"),
        ("18", "18", "right"),
        ("18", "Answer: 18 or 19", "wrong"),
        ("18", "Answer: Unknown", "wrong"),
        ("18", "Let me see.\nIt is hard.", "refused"),
        ("2026-03-01", "Answer: 1 March 2026", "right"),
        (["Ada", "Cy"], "Answer: Cy and Ada", "right"),
        ("1 | Ada\n2 | Bo", "Answer:\n| n | who |\n|---|---|\n| 2 | Bo |\n| 1 | Ada |", "right"),
        ("1 | Ada\n2 | Bo", "Answer:\n1 | Bo\n2 | Ada", "wrong"),
    ],
)
def test_the_baselines_answer_value_questions(tmp_path, gold, reply, outcome):
    problem = {"context": CATS, "question": "What is it?", "answer": gold}
    (row,) = read_rows(sweep([problem], out=tmp_path, models=Script(reply), scenarios="cot"))
    assert (grade(row, gold), row.correct) == (outcome, outcome == "right")
    assert "the value alone" in row.attempts[0].messages[0]["content"]


def test_the_fallback_answers_a_value_question():
    result = solve(CATS, "How many cats are there?", language="asp", fallback="cot",
                   max_repairs=0, model=Script("junk(", "Answer: 1"))  # fmt: skip
    assert (result.status, result.candidate) == ("unproved", "1")


def test_a_sweep_mixes_values_with_verdicts_and_is_scored_again(tmp_path):
    program = "Premises:\nprice(pen) = 2.5\nConclusion:\n{}"
    replies = [program.format(q) for q in ("find price(pen)", "find price(ink)", "price(pen) > 2")]
    asked = {"What does the pen cost?": "$2.50", "What does ink cost?": 3, "It is over 2.": True}
    data = [{"context": "The pen costs 2.5.", "question": q, "answer": a} for q, a in asked.items()]
    plain = {"plain": {"language": "fol", "checks": False}}
    run = sweep(data, out=tmp_path / "a", models=Script(*replies), scenarios=plain, concurrency=1)
    for each in (run, score(run, out=tmp_path / "b", checks=False)):
        rows = sorted(read_rows(each), key=lambda row: row.id)
        assert [(row.status, row.correct) for row in rows] == [("ok", c) for c in (1, 0, 1)]
        assert rows[0].value == Decimal("2.5")


@pytest.mark.parametrize(("no_means", "right"), [("false", 1), ("does-not-follow", 2)])
def test_no_is_scored_as_stated(tmp_path, no_means, right):
    data = [{"context": CATS, "question": FISH, "answer": "No"}] * 2
    model = Script(ASP, ASP.replace("cat(tom)", "cat(al)"))
    plain = {"plain": {"language": "asp", "checks": False, "mend": False}}
    run = sweep(data, out=tmp_path, models=model, scenarios=plain, no_means=no_means)
    assert report(run).records()[0]["correct"] == right


@pytest.mark.parametrize("shape", ["a list", "a row each"])
def test_score_votes_over_several_replies(tmp_path, shape):
    replies = [ASP.replace("cat(tom)", "cat(al)")] * 3 + [ASP] * 2
    problem = {"id": "p", "context": CATS, "question": FISH, "answer": "False"}
    cells = [replies] if shape == "a list" else replies
    (tmp_path / "a.json").write_text(json.dumps([{**problem, "reply": cell} for cell in cells]))
    plain = {"checks": False, "mend": False}
    run = score(tmp_path / "a.json", "asp", out=tmp_path / "proofs", **plain)
    again = score(run, out=tmp_path / "majority", agreement="majority", **plain)
    assert [(row.answer, row.votes) for each in (run, again) for row in read_rows(each)] == [
        (answer, {"Unknown": 3, "False": 2}) for answer in ("False", "Unknown")
    ]
