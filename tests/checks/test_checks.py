"""Checks and mends, on replies written to have one fault each."""

import pytest
from support import CATS, FISH, FOL, LOGIC_LM, codes

from nesy_reason import Model, Reply, run_program, solve, translate
from nesy_reason.english.tokens import Source
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.terms import Atom
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.translation.constrained.grammars import line_grammar
from nesy_reason.translation.constrained.offers import offer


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
        ["unmentioned-query", "unknown-on-two-way"],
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
    ("sentence", "wrong", "allowed"),
    [
        ("Cats are pets.", "Pet($x, True) >>> Cat($x, True)", 'condition ::= ("Cats")'),
        (
            "Al runs unless Al is ill.",
            "Ill(Al, True) >>> Runs(Al, False)",
            'False)"\nconclusion',
        ),
    ],
)
def test_the_repair_of_a_rule_cannot_repeat_it(sentence, wrong, allowed):
    grammars = []

    class Stubborn(Model):
        takes_grammar, default_strategy = True, "sentences"

        def generate(self, request):
            grammars.append(request.grammar)
            return Reply(wrong if sentence in request.messages[-1]["content"] else "Pet(Al, True)")

    translate(sentence, "Al is a pet.", language="logic-lm", model=Stubborn(), max_repairs=1)
    assert allowed in grammars[-1]


@pytest.mark.parametrize(
    "said", ["neither a cook nor a vet", "a cook and a vet", "a cook or a vet"]
)
def test_a_second_noun_is_on_offer_for_the_same_subject(said):
    sentence = f"Jun is {said}."
    made = offer(sentence, Source((sentence,)), Vocabulary(), LANGUAGES.get("fol"))
    assert made.allows([Atom("Vet", ("jun",))])


def test_a_conclusion_is_held_to_the_words_after_then():
    sentence, language = (
        "If someone feeds the cat then the cat feeds the dog.",
        LANGUAGES.get("asp"),
    )
    made = offer(sentence, Source((sentence,)), Vocabulary(), language)
    _, condition, conclusion = line_grammar(language, sentence, "premises", made).splitlines()
    assert conclusion == 'conclusion ::= ("feeds") "(" ("cat") ", " ("dog") ")"'
    assert "dog" not in condition
    sentence = "If someone feeds the cat and they are kind then the cat feeds the dog."
    made = offer(sentence, Source((sentence,)), Vocabulary(), language)
    root, first, second, _ = line_grammar(language, sentence, "premises", made).splitlines()
    assert '"feeds"' in first and '"kind"' in second and '", " condition1 (' in root


@pytest.mark.parametrize(("language", "first"), [("csp", '"B" ") " expression'), ("sat", "query")])
def test_a_puzzle_is_held_to_one_line_for_each_option(language, first):
    grammars = []

    class Listener(Model):
        takes_grammar = True

        def generate(self, request):
            grammars.append(request.grammar)
            return Reply("")

    options = ["B) Al is first.", "D) Bo is first."]
    translate("Al is before Bo.", "Who?", options=options, language=language, model=Listener())
    rules = dict(line.split(" ::= ") for line in grammars[0].splitlines())
    assert rules["start"].endswith(" options")
    one, other, rest = rules["options"].split(r' "\n"')
    assert one.startswith(f"({first} |") and one.endswith('" ::: Al is first.")')
    assert other.endswith('" ::: Bo is first.")') and not rest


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
