"""The grammars that hold a reply to its sentence."""

import pytest

from nesy_reason import Model, Reply, translate
from nesy_reason.english.tokens import Source
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.terms import Atom
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.translation.constrained.grammars import line_grammar
from nesy_reason.translation.constrained.offers import offer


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
