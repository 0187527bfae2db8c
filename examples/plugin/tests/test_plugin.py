from nesy_reason import solve
from nesy_reason.testing import check_language, check_solver


def test_the_language_keeps_the_contract():
    check_language("when")


def test_the_solver_keeps_the_contract():
    check_solver("naive")


def test_both_work_in_solve():
    reply = "Given:\nCat(Tom)\nwhen Cat(?x) then not Fish(?x)\nDecide:\nFish(Tom)"
    result = solve(
        "Tom is a cat. No cat is a fish.",
        "Tom is a fish.",
        language="when",
        solver="naive",
        model=lambda messages: reply,
    )
    assert (result.answer, result.proof[-1].sentence) == ("False", "No cat is a fish.")
