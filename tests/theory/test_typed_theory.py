"""A theory with amounts: translated whole, and then extended and asked in its own names."""

from decimal import Decimal

import pytest
from support import Script, codes

from nesy_reason import Theory, UsageError

TEXT = "Postage is €4.90 a parcel. Parcels over 5 kg cost €8 instead. The lamp weighs 6 kg."
PROGRAM = """\
Declarations:
Parcel = ...
weight(Parcel): Number ::: in kg
postage(Parcel): Number ::: in euros
total: Number ::: in euros
Rules:
default postage(p) = 4.90 ::: Postage is €4.90 a parcel.
postage(p) = 8 when weight(p) > 5 ::: Parcels over 5 kg cost €8 instead.
total = sum(postage(p) for p in Parcel) ::: assumed: A total is the sum of its parts.
Facts:
Parcel = lamp
weight(lamp) == 6 ::: The lamp weighs 6 kg.
"""
BOOK = "Facts:\nParcel = lamp | book\nweight(book) == 0.8 ::: The book weighs 0.8 kg.\n"


def theory_with(*replies):
    model = Script(PROGRAM, *replies)
    return Theory.from_text(TEXT, model=model), model


def test_auto_chooses_typed_and_keeps_meanings_and_assumptions(tmp_path):
    theory, model = theory_with()
    theory.save(tmp_path / "post.yaml")
    loaded = Theory.load(tmp_path / "post.yaml")
    assert (loaded.language.name, loaded.program) == ("typed", PROGRAM)
    result = loaded.ask("find total")
    assert (result.status, result.value, len(model.seen)) == ("ok", 8, 1)
    assert [step.sentence for step in result.assumptions] == [
        "assumed: A total is the sum of its parts."
    ]


def test_auto_keeps_a_reply_in_fol_and_asks_it_for_a_value():
    reply = "Premises:\nweight(lamp) = 6 ::: The lamp weighs 6 kg.\nweight(book) = 2"
    model = Script(reply, "find weight(lamp)")
    theory = Theory.from_text("The lamp weighs 6 kg. The book weighs 2 kg.", model=model)
    assert theory.language.name == "fol"
    assert theory.ask("How much does the lamp weigh?").value == 6


@pytest.mark.parametrize("reply", [BOOK, PROGRAM + BOOK, f"Sure:\n```\n{BOOK}```"])
def test_prose_joins_the_theory_and_may_lengthen_a_list(reply):
    theory, model = theory_with(reply)
    theory.add("The book weighs 0.8 kg.")
    assert "weight(Parcel): Number ::: in kg" in model.seen[1][-1]["content"]
    assert theory.ask("find total").value == Decimal("12.9")
    assert theory.program.count("weight(lamp) == 6") == 1


def test_code_uses_the_declared_names_and_a_mistake_adds_nothing():
    theory = Theory(PROGRAM, "typed").add("Parcel = lamp | vase")
    assert theory.ask("find total").depends_on == ("weight(vase)",)
    before = theory.add("weight(vase) == 1").program
    with pytest.raises(UsageError, match="Did you mean weight"):
        theory.add("wieght(vase) == 2")
    assert theory.program == before
    theory.add("heavy(Parcel): Bool\nheavy(p) = weight(p) > 5")
    assert theory.ask("heavy(vase)").answer == "False"


def test_code_with_a_question_mark_takes_no_call():
    theory, model = theory_with()
    assert (theory.ask("total > 5?").answer, len(model.seen)) == ("True", 1)


def test_a_question_may_suppose_facts_which_the_theory_does_not_keep():
    question = "If the book weighs 0.8 kg, what is the total?"
    reply = BOOK.replace("The book weighs 0.8 kg.", question) + "Query:\nfind total"
    theory, _ = theory_with(reply)
    result = theory.ask(question)
    assert (result.status, result.value) == ("ok", Decimal("12.9"))
    assert theory.program == PROGRAM


@pytest.mark.parametrize("reply", ["Query:\nfind postage(lamp)", "find postage(lamp)"])
def test_a_value_question(reply):
    theory, model = theory_with(reply)
    assert (theory.ask("How much is the lamp's postage?").value, len(model.seen)) == (8, 2)


def test_who_asks_about_each_member():
    theory, _ = theory_with("Query:\nfind [p for p in Parcel if weight(p) > 5]")
    theory.add(BOOK)
    for question in ("weight(p) > 5", "Which parcels weigh over 5 kg?"):
        found = theory.who(question)
        assert found.names == ["lamp"]
        assert found.proofs["lamp"].proof[-1].sentence == "The lamp weighs 6 kg."
    assert codes(theory.who("find total")) == ["no-members"]
