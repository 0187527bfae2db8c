"""Who wins a vote, under each kind of agreement."""

from datetime import date
from decimal import Decimal

import pytest
from support import ASP, CATS, FISH, Script

from nesy_reason import Result, UsageError, solve
from nesy_reason.pipeline.results import Outcome
from nesy_reason.pipeline.voting import vote

BALLOTS = {
    "T": {"status": "ok", "answer": "True"},
    "F": {"status": "ok", "answer": "False"},
    "U": {"status": "ok", "answer": "Unknown"},
    "A": {"status": "ok", "choice": "A"},
    "7": {"status": "ok", "values": {"total": 7}},
    "s": {"status": "suspect", "candidate": "True"},
    "x": {"status": "invalid"},
}


def decided(fields, agreement="proofs"):
    return vote([Outcome(Result(**each), None) for each in fields], agreement).result


@pytest.mark.parametrize(
    ("samples", "proofs", "majority", "unanimous"),
    [
        ("TTT", "True", "True", "True"),
        ("UUUTT", "True", "Unknown", "undecided"),
        ("UUTT", "True", "undecided", "undecided"),
        ("UUT", "undecided", "Unknown", "undecided"),
        ("UT", "undecided", "undecided", "undecided"),
        ("TTF", "True", "True", "undecided"),
        ("TTFFUUU", "undecided", "Unknown", "undecided"),
        ("TF", "undecided", "undecided", "undecided"),
        ("xTs", "True", "True", "undecided"),
        ("UUs", "Unknown", "Unknown", "undecided"),
        ("UU", "Unknown", "Unknown", "Unknown"),
        ("xss", "suspect", "suspect", "suspect"),
        ("xx", "invalid", "invalid", "invalid"),
        ("UUUAA", "A", "Unknown", "undecided"),
        ("UUU77", "7", "Unknown", "undecided"),
        ("U7", "undecided", "undecided", "undecided"),
    ],
)
def test_the_winner(samples, proofs, majority, unanimous):
    def said(agreement):
        result = decided([BALLOTS[sample] for sample in samples], agreement)
        given = [result.answer, result.choice, result.value, result.status]
        return str(next(each for each in given if each is not None))

    assert [said("proofs"), said("majority"), said("unanimous")] == [proofs, majority, unanimous]


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        ({"total": Decimal("2.5")}, {"price(ana)": Decimal("2.50")}, True),
        ({"n": 3}, {"n": Decimal("3.0")}, True),
        ({"n": 1}, {"n": True}, False),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, True),
        ({"a": 1, "b": 2}, {"b": 1, "a": 2}, False),
        ({"a": 1, "b": 2}, {"x": 1, "y": 2}, True),
        ({"due": date(2026, 3, 1)}, {"due": date(2026, 1, 3)}, False),
        ({"wine": "pinot_noir"}, {"kind": "PinotNoir"}, True),
        ({"host": "10.1.11"}, {"host": "10.11.1"}, False),
        ({"grade": "A-"}, {"grade": "A"}, False),
        ({"pet": {"ann": "cat", "bo": "dog"}}, {"owns": {"Bo": "dog", "Ann": "cat"}}, True),
        ({"[p for p in P if ok(p)]": ["a", "b"]}, {"[x for x in Q if f(x)]": ["b", "a"]}, True),
        ({"[at(p) for p in P]": ["a", "b"]}, {"[at(p) for p in P]": ["b", "a"]}, False),
    ],
)
def test_equal_values_agree(first, second, agree):
    result = decided([{"status": "ok", "values": values} for values in (first, second)])
    assert list(result.votes.values()) == ([2] if agree else [1, 1])
    assert result.values == (first if agree else {})


def test_a_tie_keeps_the_programs():
    replies = ASP, ASP.replace("-fish", "fish")
    result = solve(CATS, FISH, model=Script(*replies), language="asp", checks=False, samples=2)
    assert (result.status, result.answer, result.proof) == ("undecided", None, ())
    assert [(s.vote, s.program) for s in result.samples] == [("False", ASP), ("True", replies[1])]
    assert result.program == ASP
    assert Result.model_validate_json(result.model_dump_json()) == result


def test_agreement_is_a_setting():
    unknown = ASP.replace("cat(tom).", "cat(al).")
    settings = {"language": "asp", "checks": False, "mend": False, "samples": 5}

    def answer(**more):
        return solve(CATS, FISH, model=Script(ASP, ASP, unknown), **settings, **more).answer

    assert (answer(), answer(agreement="majority")) == ("False", "Unknown")
    with pytest.raises(UsageError, match="Did you mean 'majority'"):
        answer(agreement="majorty")
