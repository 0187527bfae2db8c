"""The paper's scenarios, and runs that were made with earlier prompts."""

import json
import re

import pytest
from support import Script

from nesy_reason import UsageError, run_program
from nesy_reason.experiments import generate, read_rows, report, sweep

ITEMS = generate(2, depth=1)


@pytest.fixture(scope="module")
def prompts(tmp_path_factory):
    out = tmp_path_factory.mktemp("paper")
    sweep(ITEMS[:1], out=out, models=Script("None."), scenarios="paper", cache=False)
    return {
        row.scenario: [m["content"] for m in row.attempts[0].messages] for row in read_rows(out)
    }


def test_logic_lm_has_a_legend_and_neither_fences_nor_sentences(prompts):
    _, problem, program, _ = prompts["logic-lm"]
    legend, code = program.removeprefix("Predicates:\n").split("Facts:")
    assert set(re.findall(r"(\w+)\(", legend)) == set(re.findall(r"(\w+)\(", code))
    assert "```" not in program and ":::" not in code
    assert problem == prompts["asp-text"][1]
    assert run_program(program, "logic-lm", reading="strict").answer == "True"


@pytest.mark.parametrize("language", ["asp", "pyke"])
def test_a_level_changes_only_the_exemplars_program(prompts, language):
    levels = [prompts[f"{language}-{level}"] for level in ("no-context", "text", "prog", "comment")]
    assert len({(system, shown, asked) for system, shown, _, asked in levels}) == 1
    assert len({program for _, _, program, _ in levels}) == 4
    assert not re.search("assumed|Number the|own words", levels[0][0])


def test_strict_pyke_takes_lower_case_signs():
    program = "Facts:\nShy(alex, true)\nQuery:\nShy(alex, false)\n"
    assert run_program(program, "pyke", reading="strict").answer == "False"


@pytest.mark.parametrize("scenario", ["logic-lm", "default"])
def test_a_run_with_earlier_prompts(tmp_path, scenario):
    def run():
        return sweep(ITEMS, out=tmp_path, models=Script(ITEMS[0].reply), scenarios=scenario)

    row = json.loads(next(read_rows(run())).model_dump_json())
    for attempt in row["attempts"]:
        attempt["messages"][0]["content"] = "Earlier words."
    (tmp_path / "results.jsonl").write_text(json.dumps(row) + "\n")
    if scenario == "default":
        with pytest.warns(UserWarning, match="other prompts"):
            assert run().rows == 2
    else:
        with pytest.raises(UsageError, match="other prompts"):
            run()
        assert report(tmp_path).records()[0]["n"] == 1
