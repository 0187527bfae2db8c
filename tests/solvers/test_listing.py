"""The quick ways to list what follows agree with asking about each literal in turn."""

import itertools
import random
from dataclasses import replace

import pytest

from nesy_reason import Theory, run_program
from nesy_reason.languages.fol import LANGUAGE as FOL
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Atom, constants, find
from nesy_reason.solvers.base import GAP
from nesy_reason.solvers.smt import grounded
from nesy_reason.solvers.z3 import SOLVER as Z3

RULES = (
    "∀x ({p}(x) → {q}(x))",
    "∀x ({p}(x) → {q}(x) ∨ {r}(x))",
    "∀x ∀y ({link}(x, y) ∧ {p}(y) → {q}(x))",
    "∀x (∃y {link}(x, y) → {p}(x))",
    "∀x ∀y (R(x, y) → {link}(y, x))",
    "∀x ({p}(x) ↔ {q}(x))",
    "∃x {p}(x)",
    "∀x ({p}(x) → ∃y R(x, y))",
    "∀x (size(x) > 1 → {p}(x))",
)
FACTS = ("{p}({a})", "{link}({a}, {b})", "R({a}, {b})", "size({a}) = 1 + 1", "{p}({a}) ∨ {q}({b})")


def random_program(seed):
    draw = random.Random(seed)

    def filled(template):
        p, q, r = (draw.choice(["", "", "¬"]) + name for name in draw.sample("ABC", 3))
        a, b = draw.choices("abc", k=2)
        return template.format(p=p, q=q, r=r, a=a, b=b, link=draw.choice(["R", "R", "¬R"]))

    lines = [
        *draw.sample(RULES, 3),
        *draw.choices(FACTS, k=3),
        "a = b" if seed % 7 == 0 else "A(a)",
    ]
    return FOL.parse("\n".join(["Premises:", *map(filled, lines), "Conclusion:", "A(a)"]))


def one_by_one(program):
    forms = tuple(statement.form for statement in program.premises)
    names = {name for name in constants(forms) if isinstance(name, str)}
    for name, arity in {(a.predicate, len(a.args)) for a in find(forms, Atom)}:
        for args in itertools.product(names, repeat=arity) if name.isalpha() else ():
            atom = Atom(name, args)
            answer = Z3.entailed(replace(program, queries=(Statement(atom),)), 10)
            yield from {"True": [atom], "False": [atom.opposite]}.get(answer, [])


@pytest.mark.parametrize("seed", range(25))
def test_lists_agree_with_single_questions(seed, monkeypatch):
    program = random_program(seed)
    if Z3.solve(program).status == "inconsistent":
        monkeypatch.setattr(grounded, "_MANY_NAMES", 0)
        assert Z3.solve(program).status == "inconsistent"
        return
    expected = set(one_by_one(program))
    asking = replace(program, queries=(Statement(Atom("A", (GAP,))),))
    for many_names in (100, 0):
        monkeypatch.setattr(grounded, "_MANY_NAMES", many_names)
        assert set(Z3.consequences(replace(program, queries=()))) == expected
        assert set(Z3.matches(asking)) == {
            a.args[0] for a in expected if a.signature == ("A", 1, True)
        }


def test_who_among_hundreds_of_facts_gives_proofs_that_rerun():
    facts = "".join(f"age(p{n}) = {n % 50}\nLives(p{n}, town{n % 2})\n" for n in range(150))
    rule = "∀x ∀y (age(x) ≥ 48 ∧ Lives(x, y) ∧ Hosts(y) → Guest(x))\n"
    theory = Theory(f"{rule}{facts}Hosts(town1)", "fol")
    found = theory.who("Guest(x)")
    assert found.names == ["p149", "p49", "p99"]
    proof = found.proofs["p49"]
    assert {step.line for step in proof.proof} == {2, 101, 102, 303}
    assert run_program(proof.program, "fol").answer == "True"
    assert theory.who("age(x) > 48").names == found.names
    assert len(theory.consequences()) >= 154
