"""Checks and mends, on replies written to have one fault each."""

import pytest
from support import CATS, FISH, FOL, LOGIC_LM, codes

from nesy_reason import run_program, solve


def replay(text, question, reply, language="logic-lm", **settings):
    return solve(
        text, question, language=language, model=lambda _: reply, max_repairs=0, **settings
    )


def rules(*lines):
    return "\n".join(["Facts:", *lines[:-1], "Query:", lines[-1]])


@pytest.mark.parametrize(
    ("code", "old", "new"),
    [
        ("sentence-not-translated", "Cat($x, True) >>> Mammal($x, True)\n", ""),
        ("line-without-sentence", "Cat(Tom, True)", "Cat(Tom, True)\nPurple(Moon, True)"),
        ("foreign-symbol", "Cat(Tom, True)", "Dog(Tom, True) ::: Tom is a cat."),
        ("kind-as-individual", "Cat($x, True) >>> Mammal($x, True)", "Mammal(Cat, True)"),
        ("similar-names", "Cat($x, True)", "Cats($x, True)"),
        ("negation-mismatch", "Fish($x, False)", "Fish($x, True)"),
        ("circular-rule", ">>> Mammal($x, True)", ">>> Cat($x, True) ::: Every cat is a mammal."),
        ("negation-mismatch", "Cat(Tom, True)", "Cat(Tom, False)"),
        (
            "reversed-rule",
            "Cat($x, True) >>> Mammal($x, True)",
            "Mammal($x, True) >>> Cat($x, True)",
        ),
    ],
)
def test_a_fault_is_found_and_withholds_the_answer_that_rests_on_it(code, old, new):
    result = replay(CATS, FISH, LOGIC_LM.replace(old, new), mend=False)
    assert code in codes(result)
    assert result.status == ("ok" if code == "line-without-sentence" else "suspect")
    assert replay(CATS, FISH, LOGIC_LM.replace(old, new), mend=False, checks=False).status == "ok"


def test_noisier_checks_stay_warnings():
    reply = LOGIC_LM.replace("Fish(Tom", "Pet(Tom")
    result = replay(CATS, "True or false: Tom is a pet.", reply)
    assert (result.answer, codes(result)) == (
        "Unknown",
        ["unknown-on-two-way", "unmentioned-query"],
    )


@pytest.mark.parametrize(
    ("text", "premise", "code"),
    [
        ("Only cats are pets. Tom is a cat.", "∀x (Cat(x) → Pet(x))", "reversed-rule"),
        ("Some cats are pets. Tom is a cat.", "∀x (Cat(x) → Pet(x))", "overstated"),
    ],
)
def test_only_and_some(text, premise, code):
    result = replay(
        text, "Tom is a pet.", f"Premises:\n{premise}\nCat(tom)\nConclusion:\nPet(tom)", "fol"
    )
    assert (result.status, result.candidate, codes(result)) == ("suspect", "True", [code])


@pytest.mark.parametrize(
    ("sentence", "formula", "found"),
    [
        ("The oven heats only if the door is shut.", "Shut(door) → Heats(oven)", "reversed-rule"),
        ("The oven heats only when the door is shut.", "Heats(oven) → Shut(door)", None),
        ("The oven heats if and only if the door is shut.", "Shut(door) → Heats(oven)", None),
        ("The oven heats unless the door is shut.", "Shut(door) → ¬Heats(oven)", "inverted-rule"),
        ("Unless the door is shut, the oven heats.", "Shut(door) → ¬Heats(oven)", "inverted-rule"),
        ("The oven heats unless the door is shut.", "¬Shut(door) → Heats(oven)", None),
        ("The oven heats unless the door is shut.", "¬Heats(oven) → Shut(door)", None),
        ("The oven heats unless the door is not shut.", "Shut(door) → Heats(oven)", None),
    ],
)
def test_only_if_and_unless(sentence, formula, found):
    reply = f"Premises:\n{formula}\nConclusion:\nHeats(oven)"
    assert codes(replay(sentence, "The oven heats.", reply, "fol")) == ([found] if found else [])


@pytest.mark.parametrize(
    ("one", "other", "fact", "query", "status"),
    [
        ("sails to", "sails from", "Sails(ida, oslo)", "Sails(ida, oslo)", "suspect"),
        ("votes for", "votes against", "Vote(ida, oslo)", "Vote(ida, oslo)", "suspect"),
        ("sails to", "sails to", "Sails(ida, oslo)", "Sails(ida, oslo)", "ok"),
        ("sails to", "sails from", "SailsTo(ida, oslo)", "SailsFrom(ida, oslo)", "ok"),
        ("sails to", "sails from", "Sails(ida, oslo)", "Sails(oslo, ida)", "ok"),
        ("sails to", "sails from", "Sails(ida, toOslo)", "Sails(ida, fromOslo)", "ok"),
    ],
)
def test_opposite_prepositions_cannot_share_a_predicate(one, other, fact, query, status):
    reply = f"Premises:\n{fact}\nConclusion:\n{query}"
    result = replay(f"Ida {one} Oslo.", f"Ida {other} Oslo.", reply, language="fol")
    assert (result.status, "lost-contrast" in codes(result)) == (status, status == "suspect")


def test_rules_cannot_say_or():
    reply = rules(
        "Tall(Al, True) ::: Al or Bo is tall.",
        "Tall(Bo, True) ::: Al or Bo is tall.",
        "Tall(Bo, True)",
    )
    assert replay("Al or Bo is tall.", "Bo is tall.", reply).status == "suspect"


def test_a_program_about_another_text_is_withheld():
    assert (
        replay("Oaks grow tall. Elder grows.", "Elder grows tall.", FOL, "fol").status == "suspect"
    )


@pytest.mark.parametrize(
    ("text", "question", "lines", "answer", "code"),
    [
        (
            "Al is a wug. Wugs are red.",
            "Al is red.",
            ["Wug(Al, True)", "Wugs($x, True) >>> Red($x, True)", "Red(Al, True)"],
            "True",
            "mend-merged-names",
        ),
        (
            "The old cat is red.",
            "The old cat is red.",
            ["Red(old cat, True)", "Red(OldCat, True)"],
            "True",
            "mend-merged-names",
        ),
        (
            "Al is red.",
            "Al is not red.",
            ["Red(Al, True)", "Red(Al, True)"],
            "False",
            "mend-query-sign",
        ),
        (
            "Al is red.",
            "Al isn't red.",
            ["Red(Al, True)", "Red(Al, ?)"],
            "False",
            "mend-query-sign",
        ),
        (
            "Al is not red.",
            "Al is red.",
            ["NotRed(Al, True)", "Red(Al, True)"],
            "False",
            "mend-negated-name",
        ),
        (
            "Al is quiet.",
            "Al is quiet.",
            ["Quite(Al, True)", "Quiet(Al, True)"],
            "True",
            "mend-spelling",
        ),
        (
            "Al is red. Red people are big.",
            "Al is big.",
            [
                "Red(Al, True)",
                "Person($x, True) && Red($x, True) >>> Big($x, True)",
                "Big(Al, True)",
            ],
            "True",
            "mend-idle-condition",
        ),
        (
            "Crates are heavy.",
            "Crate 5 is heavy.",
            ["Crate($x, True) >>> Heavy($x, True)", "Heavy(Crate5, True)"],
            "True",
            "mend-kind-from-name",
        ),
    ],
)
def test_mends(text, question, lines, answer, code):
    result = replay(text, question, rules(*lines))
    assert (result.answer, codes(result)) == (answer, [code])
    assert run_program(result.program, "logic-lm").answer == answer
    unmended = replay(text, question, rules(*lines), mend=False)
    assert (unmended.program, unmended.answer == answer) == (rules(*lines), False)


@pytest.mark.parametrize(
    ("question", "query"),
    [
        ("Al is unhappy.", "Happy(Al, False)"),
        ("Al fails to be happy.", "Happy(Al, False)"),
        ("It is not true that Al is not happy.", "Happy(Al, True)"),
        ("Al is not unhappy.", "Happy(Al, True)"),
        ("Al is never happy.", "Happy(Al, False)"),
        ("Al is far from happy.", "Happy(Al, False)"),
    ],
)
def test_these_are_not_flipped(question, query):
    result = replay("Al is happy.", question, rules("Happy(Al, True)", query))
    assert "mend-query-sign" not in codes(result)
    assert query in result.program


def test_two_individuals_are_not_merged():
    result = replay("Adam is red.", "Adams is red.", rules("Red(Adam, True)", "Red(Adams, True)"))
    assert result.answer == "Unknown"
