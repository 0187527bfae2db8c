import pytest

from nesy_reason.english.wording import Wording


@pytest.mark.parametrize(
    ("sentence", "predicate", "affirmed", "denied"),
    [
        ("All cats are mammals.", "Mammal", "is a mammal", "is not a mammal"),
        ("Every owl sleeps.", "Owl", "is an owl", "is not an owl"),
        ("Every dog barks.", "Bark", "barks", "does not bark"),
        ("All cats purr.", "Purrs", "purrs", "does not purr"),
        ("If something is big then it is red.", "Red", "is red", "is not red"),
        ("Birds can fly.", "Fly", "can fly", "cannot fly"),
        (
            "Every courier gets a fuel card.",
            "gets_fuel_card",
            "gets a fuel card",
            "does not get a fuel card",
        ),
        ("All rebels are in the band.", "in_band", "is in the band", "is not in the band"),
        ("Visitors must sign in.", "SignIn", "must sign in", None),
        ("Late cars are fined.", "IsFined", "is fined", "is not fined"),
    ],
)
def test_a_predicate_is_said_as_its_sentence_says_it(sentence, predicate, affirmed, denied):
    wording = Wording([sentence])
    assert wording.fact(predicate, ["Tom"]) == f"Tom {affirmed}"
    denial = f"Tom {denied}" if denied else f"it is not so that Tom {affirmed}"
    assert wording.fact(predicate, ["Tom"], positive=False) == denial


def test_names_keep_their_capitals_and_articles():
    wording = Wording(["The bald eagle is a parent of Mary Ann."])
    things = [wording.thing("baldEagle"), wording.thing("mary_ann")]
    assert wording.fact("Parent", things) == "the bald eagle is a parent of Mary Ann"


def test_other_languages_get_no_english():
    assert not Wording(["Jede Katze ist ein Säugetier."]).is_possible
