"""First-order proofs as chains, and what an Unknown says is missing."""

import pytest

from nesy_reason import run_program


def run(*lines):
    return run_program("\n".join(["Premises:", *lines[:-1], "Conclusion:", lines[-1]]), "fol")


def test_a_proof_is_in_the_order_of_the_reasoning():
    result = run(
        "∀x (Mammal(x) → ¬Fish(x)) ::: No mammal is a fish.",
        "∀x (Cat(x) → Mammal(x)) ::: All cats are mammals.",
        "Dog(rex) ::: Rex is a dog.",
        "Cat(tom) ∧ Old(tom) ::: Tom is an old cat.",
        "Fish(tom)",
    )
    assert [(step.line, step.uses, step.conclusion) for step in result.proof] == [
        (5, (), None),
        (3, (0,), "So Tom is a mammal."),
        (2, (1,), "So Tom is not a fish."),
    ]
    assert "All cats are mammals. So Tom is a mammal." in result.explain()


@pytest.mark.parametrize(
    ("derived", "lines"),
    [
        (["¬B(a)", "¬A(a)"], ["A(x) -> B(x)", "~B(a)", "A(a)"]),
        (["¬A(a)", "B(a)", "C(a)"], ["B(x) -> C(x)", "A(x) ⊕ B(x)", "~A(a)", "C(a)"]),
        (["Has(a, b)", "O(a)"], ["∀x (∃y Has(x, y) → O(x))", "Has(a, b)", "∃z O(z)"]),
        (
            ["bill = 84", "tip = 12.6", "total = 96.6"],
            ["total = bill + tip", "tip = 0.15 * bill", "bill = 84", "find total"],
        ),
        (["age(a) > 20", "Adult(a)"], ["age(x) >= 18 -> Adult(x)", "age(a) > 20", "Adult(a)"]),
        ([None] * 3, ["A(a) | B(a)", "A(x) -> C(x)", "B(x) -> C(x)", "C(a)"]),
    ],
)
def test_each_step_gives_a_literal_unless_the_proof_needs_cases(derived, lines):
    assert [step.derived for step in run(*lines).proof] == derived


def test_an_unknown_names_the_inputs_that_no_rule_gives():
    result = run(
        "member(x) & total(x) >= 75 -> ships_free(x) ::: Members who spend 75 ship free.",
        "total(x) = goods(x) + tax(x) ::: The total is goods and tax.",
        "staff(x) -> ships_free(x) ::: Staff ship free.",
        "has_card(x) -> member(x) ::: Whoever has a card is a member.",
        "tax(ann) = 5 & ~staff(ann) ::: Ann, who is not staff, pays 5 in tax.",
        "ships_free(ann) ::: Ann ships free.",
    )
    assert result.depends_on == ("has_card(ann)", "goods(ann)")
    assert "It depends on whether Ann has a card, and the goods of Ann." in result.explain()
    assert [gap.needs for gap in result.missing] == [("member(ann)", "total(ann) ≥ 75")]


@pytest.mark.parametrize(
    ("depends_on", "lines"),
    [
        (("bill",), ["tip = 0.15 * bill", "find tip"]),
        (("age(ann)",), ["age(ann) > 17", "age(ann) > 21"]),
        (("B(a)",), ["A(a)", "A(a) & B(a)"]),
        ((), ["A(a)", "B(a)"]),
        (("C(a)",), ["∀x ((∃x A(x)) ∧ C(x) → B(x))", "B(a)"]),
    ],
)
def test_depends_on(depends_on, lines):
    assert run(*lines).depends_on == depends_on


def test_a_model_of_three_things_is_found():
    result = run(
        "all x.(Person(x) -> exists y.(Person(y) & Parent(y,x)))",
        "all x.all y.(Parent(x,y) -> -Parent(y,x))",
        "Person(ann)",
        "exists y.Parent(y,ann)",
    )
    assert result.answer == "True"


def test_names_that_differ_only_in_case_are_reported():
    result = run("Cat(Tom)", "Cat(tom)")
    assert [found.code for found in result.diagnostics] == ["names-differ-in-case"]
