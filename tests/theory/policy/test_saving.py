"""A policy's file, and the test cases in it."""

import difflib

import pytest
from support import FIXTURES

from nesy_reason import DataError, Policy, UsageError

STORED = FIXTURES / "policy-v1.yaml"


def test_version_1_opens_and_passes_its_cases():
    assert [outcome.passed for outcome in Policy.load(STORED).test()] == [True] * 4


def test_a_save_changes_only_what_was_changed(tmp_path):
    policy = Policy.load(STORED)
    policy.program = policy.program.replace("default window = 30", "default window = 31")
    policy.add_case({"membership": "plus"}, "find window", id="plus").save(tmp_path / "new.yaml")
    before, after = (path.read_text().splitlines() for path in (STORED, tmp_path / "new.yaml"))
    removed = [line for line in difflib.ndiff(before, after) if line.startswith("-")]
    assert len(removed) == 1 and "window = 30" in removed[0]
    failures = [outcome.failure for outcome in Policy.load(tmp_path / "new.yaml").test()]
    assert failures == [None, "Expected False; got True: accepted", None, None, None]


@pytest.mark.parametrize("name", ["own.yaml", "own.typed"])
@pytest.mark.parametrize("remark", ["yes: no \t ", "é \x1b \u2028 #"])
def test_a_program_comes_back_as_it_was(tmp_path, name, remark):
    policy = Policy(f"  Declarations:\nn: Int ::: {remark}\n\n# mine\nRules:\nn = 1\n")
    policy.save(tmp_path / name)
    assert Policy.load(tmp_path / name).program == policy.program


def test_a_plain_file_cannot_lose_the_cases(tmp_path):
    with pytest.raises(UsageError, match="only the program"):
        Policy.load(STORED).save(tmp_path / "own.typed")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format_version: 1", "format_version: 9", "Upgrade"),
        ("format_version: 1", "", "no format_version"),
        ("cases:", "cases: [", "not a saved policy"),
        ("    answer: false\n", "", "cases, number 2: say what must come of it"),
        ("answer:", "anser:", "anser"),
    ],
)
def test_a_damaged_file(tmp_path, old, new, message):
    (tmp_path / "own.yaml").write_text(STORED.read_text().replace(old, new))
    with pytest.raises(DataError, match=message):
        Policy.load(tmp_path / "own.yaml")
