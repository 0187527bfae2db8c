"""Conversions keep the answer, and exports give it in the stock solvers."""

import random
import subprocess
import sys

import pytest
import z3
from randomised import as_asp, chain_forward, random_entailment, random_puzzle, random_rules
from support import ASP, CSP, FOL, SAT, python

from nesy_reason import ConversionError, convert, export, run_program

HORN = "Premises:\n∀x (Cat(x) ∨ Dog(x) → Pet(x))\nCat(zoë) ∧ Cat(Zoë)\nConclusion:\nPet(zoë)"


@pytest.mark.parametrize(
    ("text", "path"),
    [
        (HORN, ["fol", "asp", "pyke", "logic-lm", "fol"]),
        ("Facts:\nRed(bob, True)\nRules:\nQuery:\nRed(Bob, True)", ["logic-lm", "asp", "fol"]),
        ('p(x, 1, "1", true).\nQuery:\np(x, "1", 1, true).', ["asp", "logic-lm", "fol"]),
        (CSP, ["csp", "sat", "csp"]),
        (SAT, ["sat", "csp", "sat"]),
    ],
)
def test_the_answer_is_kept(text, path):
    first = run_program(text, path[0])
    for source, target in zip(path, path[1:], strict=False):  # noqa: RUF007
        text = convert(text, source, target)
        result = run_program(text, target, reading="strict")
        assert (result.status, result.answer, result.choice) == (
            "ok",
            first.answer,
            first.choice,
        ), text


@pytest.mark.parametrize(
    ("text", "source", "target", "construct"),
    [
        (ASP, "asp", "fol", "negation"),
        (FOL, "fol", "asp", "contraposition"),
        ("Premises:\nA ∨ B\nConclusion:\nA", "fol", "pyke", "∨"),
        ("Premises:\n∃x P(x)\nConclusion:\nA", "fol", "asp", "∃"),
        ("a :- not b.\nQuery:\na", "asp", "logic-lm", "not"),
        (SAT.replace("is_unsat", "is_sat"), "sat", "csp", "is_sat"),
        (CSP, "csp", "fol", "puzzle"),
    ],
)
def test_a_change_of_meaning_is_refused(text, source, target, construct):
    with pytest.raises(ConversionError, match=construct):
        convert(text, source, target)


def rule_programs():
    rng, found = random.Random(7), {}
    while len(found) < 4:
        program = random_rules(rng)
        if len(program[1]) > 2:
            found[chain_forward(*program)] = as_asp(*program)
    return sorted(found.items())


def run_smt(text):
    """Each label that the script echoes, with Z3's verdict on it."""
    context = z3.Context()
    lines = z3.Z3_eval_smtlib2_string(context.ref(), text).splitlines()
    return [
        label
        for label, verdict in zip(lines[::2], lines[1::2], strict=True)
        if label.split()[-1] == verdict
    ]


@pytest.mark.parametrize(("expected", "text"), rule_programs())
def test_rule_exports(expected, text, tmp_path):
    command = [sys.executable, "-m", "clingo", "--enum-mode=cautious", "--quiet=1", "0"]
    shown = subprocess.run(
        command, input=export(text, "asp", "lp")["program.lp"], capture_output=True, text=True
    ).stdout.split()
    marks = {"UNSATISFIABLE": "inconsistent", "true": "True", "false": "False"}
    assert next((marks[word] for word in shown if word in marks), "Unknown") == expected
    assert [*run_smt(export(text, "asp", "smt2")["program.smt2"]), "Unknown"][0].split()[
        0
    ] == expected
    if expected == "inconsistent":
        return
    files = export(text, "asp", "krb")
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    goal = files["rules.krb"].splitlines()[0].partition("prove: ")[2]
    stock = python(
        "from nesy_reason.solvers.pyke import load_pyke\n"
        f"engine = load_pyke().knowledge_engine.engine({str(tmp_path)!r})\n"
        "engine.activate('rules')\n"
        f"with engine.prove_goal({goal!r}) as found: print([v['sign'] for v, _ in found])",
        cwd=tmp_path,
    )
    asked = not text.split("\n")[-1].startswith("-")
    assert stock.stdout.strip() == str(
        {"True": [asked], "False": [not asked], "Unknown": []}[expected]
    ), stock.stderr


def test_smt_exports():
    rng = random.Random(8)
    for _ in range(15):
        text, expected = random_entailment(rng)
        assert [*run_smt(export(text, "fol", "smt2")["program.smt2"]), "Unknown"][0].split()[
            0
        ] == expected
        text, passes = random_puzzle(rng, "sat")
        held = [label.split()[0] for label in run_smt(export(text, "sat", "smt2")["program.smt2"])]
        assert (
            held[0] == "inconsistent"
            if not passes
            else held == [x for x, p in zip("ABC", passes, strict=True) if p]
        )
