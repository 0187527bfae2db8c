"""Clashes, gaps and dead rules."""

import pytest
from support import FIXTURES
from typed_support import program

from nesy_reason import Policy

SUPPORT = FIXTURES.parents[2] / "shared" / "policies" / "support.typed"
NAMES = "Bag = ...; w(Bag): Number; age: Int; vip: Bool; fee: Int; extra: Int"


def audited(text):
    """Each finding's case must show what it says."""
    policy = Policy(text)
    findings = policy.audit()
    for finding in findings:
        result = policy.decide(finding.case, finding.query)
        if finding.code == "rules-clash":
            assert result.status == "inconsistent"
            assert set(finding.lines) <= {step.line for step in result.proof}
        elif finding.code == "no-rule-applies":
            assert finding.code in [found.code for found in result.diagnostics]
    return [(each.code, policy.program.splitlines()[each.line - 1]) for each in findings]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ("fee = 1 when age < 18; fee = 2 when age >= 18", []),
        (
            "fee = 1 when age <= 18; fee = 2 when age >= 18",
            [("rules-clash", "fee = 2 when age >= 18")],
        ),
        ("fee = 1 when age < 18; fee = 2 when age > 18", [("no-rule-applies", "fee: Int")]),
        ("require age != 18; fee = 1 when age < 18; fee = 2 when age > 18", []),
        ("default not vip; fee = 1; fee = 2 when vip", [("rules-clash", "fee = 2 when vip")]),
        ("require age > 0; fee = 1; fee = 2 when age < 0", [("dead-rule", "fee = 2 when age < 0")]),
        ("a: fee = 1; overrides a: fee = 2", [("dead-rule", "a: fee = 1")]),
        ("default fee = 1; fee = 2", [("dead-rule", "default fee = 1")]),
        ("default fee = 1; fee = 2 when known(age)", []),
        ("default fee = 1; fee = 2 when count(b for b in Bag) > 50", []),
        ("default fee = 1; fee = 2 when not any(True for b in Bag)", []),
        (
            "fee = 1 when any(w(b) > 5 for b in Bag); fee = 2 when any(w(b) <= 5 for b in Bag); "
            "default fee = 0",
            [("rules-clash", "fee = 2 when any(w(b) <= 5 for b in Bag)")],
        ),
        (
            "fee = 1 when vip; extra = 1 when fee == 1",
            [("no-rule-applies", "fee: Int")],
        ),
    ],
)
def test_a_finding(rules, expected):
    assert audited(program(f"{NAMES} § {rules} § §")) == expected


def test_the_example_is_clean():
    assert Policy.load(FIXTURES.parents[1] / "examples" / "returns.yaml").audit() == []


def test_requirements_that_no_case_meets():
    (finding,) = Policy(program(f"{NAMES} § require 1 < age < 2; fee = 1 § §")).audit()
    assert finding.code == "contradictory-premises"


@pytest.mark.skipif(not SUPPORT.is_file(), reason="../shared has the real policy, and is absent")
def test_faults_seeded_into_a_real_policy():
    text = SUPPORT.read_text("utf-8")
    original = audited(text)
    assert {code for code, _ in original} == {"no-rule-applies"}
    clash, dead = "compensation = 75 when insured", "refund = 1 when passengers > 5"
    seeded = audited(f"{text.replace('default not can_cancel :::', ':::')}{clash}\n{dead}\n")
    new = {
        (code, line.partition(" :::")[0]) for code, line in seeded if (code, line) not in original
    }
    assert new == {
        ("rules-clash", clash),
        ("dead-rule", dead),
        ("no-rule-applies", "can_cancel: Bool"),
    }
