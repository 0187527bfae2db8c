import pytest

from nesy_reason.english.sentences import split_sentences, statement_of


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee pays 3.50 a day.", "Mrs. J. K. Roe does not."],
        ["Al takes vitamin C.", "Bo lives in the U.S.", "He is tall."],
        ["Room No. 5 is free, e.g. at 9 a.m. today.", "Zoë said no.", "It is late!"],
        ['Al likes "Jaws."', "(Bo does not.)", "x is red."],
        ["Al needs B.", "B needs C.", "C is done."],
    ],
)
def test_running_prose(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (
            "# Rules\n\nLoan policy:\n- Al is red\n* Bo is big.\n2) Cy sings",
            ["Al is red", "Bo is big.", "Cy sings"],
        ),
        (
            "Every cat that is\nblack is lucky.\r\nTom is a cat\nRex is a dog",
            ["Every cat that is black is lucky.", "Tom is a cat", "Rex is a dog"],
        ),
        (
            "A loan is safe if:\n- it is small\n- it is insured\n\nAl is red.",
            ["A loan is safe if: it is small; it is insured", "Al is red."],
        ),
    ],
)
def test_headings_bullets_and_wrapped_lines(text, sentences):
    assert split_sentences(text) == sentences


@pytest.mark.parametrize(
    "question",
    [
        "Al is red.",
        "True or False: Al is red.",
        "Given this, is the claim true, false, or unknown? Al is red.",
        "Al is red. True or false?",
        "Is it true that Al is red?",
        "Question: Al is red.",
        "Does this imply that Al is red?",
    ],
)
def test_the_statement_in_a_question(question):
    assert statement_of(question) == "Al is red."


def test_a_connective_opens_a_sentence_after_what_could_be_an_abbreviation():
    assert split_sentences("Al backs Getafe CF. So, Al wins.")[1:] == ["So, Al wins."]
