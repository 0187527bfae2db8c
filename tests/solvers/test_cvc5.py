"""cvc5 gives what Z3 gives."""

import json
import random
from pathlib import Path

import pytest

from nesy_reason import run_program
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.base import read
from nesy_reason.solvers import SOLVERS

FIXTURES = Path(__file__).parents[1] / "fixtures"


def cases(name):
    return map(json.loads, (FIXTURES / name).read_text("utf-8").splitlines())


def outcomes(text, language):
    program = read(text, LANGUAGES.get(language)).program
    for solver in ("z3", "cvc5") if program else ():
        verdict = SOLVERS.get(solver).solve(program, 30)
        options = [option.passes for option in verdict.options]
        yield verdict.status, verdict.answer, verdict.values, verdict.depends_on, options


def test_the_stated_cases_agree():
    stated = [*cases("typed.jsonl"), *cases("programs.jsonl")]
    compared = 0
    for case in stated:
        language = case.get("language", "typed")
        if language in ("typed", "fol", "csp", "sat") and case["status"] != "timeout":
            found = list(outcomes(case["program"], language))
            assert found[:1] == found[1:], case["id"]
            compared += bool(found)
    assert compared > 50


def formula(draw, depth, things):
    if depth == 0 or draw.random() < 0.2:
        one, other = draw.choices(things, k=2)
        sign, number = draw.choice(["<", "≥", "=", "≠"]), draw.randrange(4)
        comparison = f"size({one}) {sign} {draw.choice([number, f'size({other}) + {number}'])}"
        return draw.choice([f"A({one})", f"¬B({one})", f"R({one}, {other})", comparison])
    if "x" not in things and draw.random() < 0.3:
        return f"{draw.choice('∀∃')}x ({formula(draw, depth - 1, [*things, 'x'])})"
    left, right = (formula(draw, depth - 1, things) for _ in range(2))
    return f"({left} {draw.choice('∧∧∨→↔⊕')} {right})"


def test_random_programs_agree():
    seen = set()
    for seed in range(60):
        draw = random.Random(seed)
        premises = [formula(draw, 2, ["a", "b"]) for _ in range(5)]
        query = draw.choice(["find size(a)", *(formula(draw, 1, ["a", "b"]) for _ in range(3))])
        text = "\n".join(["Premises:", *premises, "Conclusion:", query])
        on_z3, on_cvc5 = outcomes(text, "fol")
        assert on_z3 == on_cvc5, text
        seen.add(str(on_z3[1] if on_z3[1] is not None else on_z3[0]))
    assert seen >= {"True", "False", "Unknown", "inconsistent"}


@pytest.mark.parametrize(("age", "answer"), [(20, "True"), (10, "Unknown")])
def test_a_variable_may_range_over_numbers_in_the_worker(age, answer):
    text = f"Premises:\nAge(ann, {age})\nAge(x, y) & y >= 18 -> Adult(x)\nConclusion:\nAdult(ann)"
    result = run_program(text, "fol", "cvc5")
    assert (result.answer, result.solver) == (answer, "cvc5")
