"""Whole typed programs, with the result that each must get."""

import json

import pytest
from support import FIXTURES

from nesy_reason import Result, run_program
from nesy_reason.core.values import to_json
from nesy_reason.languages import LANGUAGES

CASES = [json.loads(line) for line in (FIXTURES / "typed.jsonl").read_text("utf-8").splitlines()]
TYPED = LANGUAGES.get("typed")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_case(case):
    result = run_program(case["program"], "typed", reading="strict")
    assert result.status == case["status"], result.explain()
    assert (result.answer, result.choice) == (case.get("answer"), case.get("choice"))
    assert to_json(list(result.values.values())) == case.get("values", [])
    if "depends_on" in case:
        assert list(result.depends_on) == case["depends_on"]
    assert any(d.severity == "error" for d in result.diagnostics) == (result.status != "ok")
    assert Result.model_validate_json(result.model_dump_json()) == result
    if result.status != "invalid":
        program = TYPED.parse(case["program"])
        assert TYPED.parse(TYPED.render(program)) == program
