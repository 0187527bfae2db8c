from decimal import Decimal

import pytest

from nesy_reason import Translator, convert, export, run_program, solve
from nesy_reason.languages.smtlib import LANGUAGE as SMTLIB

PETS = """(declare-sort Animal 0)
(declare-const tom Animal) (declare-const rex Animal)
(declare-fun Cat (Animal) Bool)
(declare-fun Mammal (Animal) Bool)
(assert (! (forall ((x Animal))
    (=> (Cat x) (Mammal x))) :named |All cats are mammals.|))
(assert (! (Cat tom) :named s2)) ; Tom is a cat.
"""
SHOP = """(declare-datatypes ((Tier 0)) (((basic) (gold))))
(declare-const tier Tier)
(declare-const n Int)
(declare-const late Bool)
(declare-const note String)
(define-fun fee ((t Tier)) Real (ite (= t gold) 0 4.90))
"""


def run(premises, query, solver="z3"):
    return run_program(f"{premises}\nQuery:\n{query}", "smtlib", solver)


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
@pytest.mark.parametrize(
    ("premises", "query", "expected"),
    [
        (PETS, "(Mammal tom)", "True"),
        (PETS, "(not (exists ((y Animal)) (Mammal y)))", "False"),
        (PETS, "(Mammal rex)", "Unknown"),
        (PETS + "(assert (= (Mammal tom) false))", "(Cat rex)", "inconsistent"),
        (
            SHOP + "(assert (< 2 n 4))",
            "(get-value (n (div n 2) (mod n 2) (/ n 2)))",
            [3, 1, 1, 1.5],
        ),
        (
            SHOP + "(assert (distinct tier gold))",
            "(get-value (tier (fee tier)))",
            ["basic", Decimal("4.9")],
        ),
        (SHOP + "(assert (= late (> n 3))) (assert (= n (- 5)))", "(get-value (late))", [False]),
        (SHOP + '(assert (= note "a; b"))', '(= note "a")', "False"),
        (SHOP + "(define-const m Int 4)", "(let ((k (+ m 1))) (= (* k k) 25))", "True"),
        (SHOP + "(assert (= n 0))", "(= (ite (= n 0) 0 (/ 6 n)) 0)", "True"),
        (SHOP + "(assert (= n 0))", "(= (div 6 n) 0)", "invalid"),
        (SHOP, "(get-value ((fee tier)))", "Unknown"),
        (
            SHOP + "(define-fun alone ((a Tier)) Bool (forall ((b Tier)) (= b a)))",
            "(exists ((b Tier)) (alone b))",
            "False",
        ),
    ],
)
def test_statements_and_values(premises, query, expected, solver):
    result = run(premises, query, solver)
    assert expected in (result.answer, result.status, list(result.values.values())), result
    program = SMTLIB.parse(f"{premises}\nQuery:\n{query}")
    assert SMTLIB.parse(SMTLIB.render(program)) == program


def test_names_and_comments_tie_the_proof_to_sentences():
    steps = run(PETS, "(Mammal tom)").proof
    assert [step.sentence for step in steps] == ["Tom is a cat.", "All cats are mammals."]
    assert steps[-1].conclusion == "So Tom is a mammal."


def test_a_proof_cites_the_definitions_that_it_uses():
    result = run(SHOP + "(assert (= tier gold))", "(get-value ((fee tier)))")
    assert (result.values, [step.line for step in result.proof]) == ({"(fee tier)": 0}, [6, 7])
    assert run(SHOP, "(get-value ((fee tier)))").depends_on == ("tier",)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("(check-sat)", "Leave this out"),
        ('(set-option :regular-output-channel "out.txt")', "Leave this out"),
        ('(include "other.smt2")', "Leave this out"),
        ("(assert (Cat tom)) (reset)", "Leave this out"),
        ("(assert (Cats tom))", "Did you mean Cat?"),
        ("(assert (> tom 3))", "tom is of the sort Animal"),
        ("(assert (Cat tom rex))", "takes 1 arguments"),
        ("(declare-const tom Int)", "declared twice"),
        ("(declare-const and Bool)", "built in"),
        ("(declare-const sky Colour)", "Colour is not declared"),
        ("(define-fun f ((a Int)) Int (f a))", "before it is defined"),
        ("(assert (Cat tom)", "brackets"),
    ],
)
def test_only_well_sorted_declarations_definitions_and_assertions_pass(line, said):
    result = run(PETS + line, "(Mammal tom)")
    assert (result.status, result.diagnostics[0].line) == ("invalid", 8)
    assert said in result.diagnostics[0].message


def test_fol_converts_with_its_answer():
    fol = "Premises:\nage(x) ≥ 18 → Adult(x)\nage(ann) = 20\nConclusion:\nAdult(ann)"
    converted = convert(fol, "fol", "smtlib")
    assert "(declare-fun age (Thing) Real)" in converted
    assert run_program(converted, "smtlib").answer == "True"
    assert "(check-sat)" in export(converted, "smtlib", "smt2")["program.smt2"]


def test_each_context_level_has_its_own_prompt():
    levels = ("no-context", "text", "prog", "comment")
    shown = [
        str(Translator(model=str, language="smtlib", context_level=level).prompt("A is b.", "A?"))
        for level in levels
    ]
    assert len(set(shown)) == 4
    assert "(declare-fun P1 " in shown[0]
    assert [":named |" in prompt for prompt in shown] == [False, False, False, True]


def test_checks_and_mends_apply():
    def solved(reply):
        text, question = "All cats are mammals. Tom is a cat.", "Tom is a mammal."
        return solve(text, question, language="smtlib", model=lambda _: reply, max_repairs=0)

    faithful = f"Here it is:\n```smt2\n{PETS}```\nQuery:\n```\n(Mammal tom)\n```"
    assert solved(faithful).answer == "True"
    assert solved(faithful.replace("(Cat x) (Mammal x)", "(Mammal x) (Cat x)")).status == "suspect"
    assert solved(faithful.replace("(! (Cat tom)", "(! (Mammal tom)")).status == "suspect"
    plural = faithful.replace("(Cat x)", "(Cats x)").replace(
        "(declare-fun Cat ", "(declare-fun Cats (Animal) Bool) (declare-fun Cat "
    )
    assert solved(plural).answer == "True"
