"""Replies that real models gave. These need the public data, and are skipped without it."""

import pytest

from nesy_reason import Status, run_program
from nesy_reason.experiments import read_rows, score

TARGETS = [
    ("FOLIO_dev_gpt-4", "fol", 137, 32),
    ("FOLIO_dev_gpt-3.5-turbo", "fol", 93, 36),
    ("LogicalDeduction_dev_gpt-4", "csp", 262, 22),
    ("LogicalDeduction_dev_gemini-1.5-flash", "csp", 222, 43),
    ("AR-LSAT_dev_gpt-4", "sat", 62, 4),
    ("ProntoQA_dev_gpt-4", "logic-lm", 498, 0),
    ("ProntoQA_dev_gpt-3.5-turbo", "logic-lm", 260, 0),
    ("ProntoQA_dev_gemini-1.5-flash", "logic-lm", 389, 0),
    ("ProofWriter_dev_gpt-4", "logic-lm", 591, 0),
    ("ProofWriter_dev_gpt-3.5-turbo", "logic-lm", 377, 6),
    ("ProofWriter_dev_gemini-1.5-flash", "logic-lm", 492, 0),
]


@pytest.mark.parametrize(("name", "language", "least", "most"), TARGETS)
def test_right_and_wrong_answers(shared, tmp_path, name, language, least, most):
    run = score(shared / "recorded" / f"{name}.json", language, out=tmp_path)
    marks = [row.correct for row in read_rows(run) if row.choice]
    assert marks.count(True) >= least
    assert marks.count(False) <= most


def test_three_solvers_agree_on_gpt_4s_programs(recorded):
    right = 0
    for record in recorded("ProofWriter_dev_gpt-4"):
        text = record["raw_logic_programs"][0]
        results = [run_program(text, "logic-lm", solver) for solver in ("clingo", "pyke", "z3")]
        assert len({(r.status, r.answer, r.proof) for r in results}) == 1, record["id"]
        right += f"{record['answer']}) {results[0].answer}" in record["options"]
    assert right >= 595


def test_every_poor_asp_program_gets_a_status(recorded):
    records = recorded("ProofWriter_dev_qwen2.5-14b_asp")
    statuses = {run_program(record["raw_logic_programs"][0], "asp").status for record in records}
    assert statuses == {Status.OK, Status.INVALID, Status.INCONSISTENT}
