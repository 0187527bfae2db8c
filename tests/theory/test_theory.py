import pytest
from support import ASP, CATS, FISH, FIXTURES, FOL, LOGIC_LM, Script, codes, nesy

from nesy_reason import DataError, NesyError, Theory, UsageError, convert

PYKE = convert(ASP, "asp", "pyke")
SPELLINGS = {
    "asp": (ASP, "fish(tom)", "cat(ann).", "mammal(X)", "-fish(tom)"),
    "logic-lm": (
        LOGIC_LM,
        "Fish(Tom, True)",
        "Cat(Ann, True)",
        "Mammal($x, True)",
        "Fish(Tom, False)",
    ),
    "pyke": (PYKE, "Fish(Tom, True)", "Cat(Ann, True)", "Mammal($x, True)", "Fish(Tom, False)"),
    "fol": (FOL, "Fish(tom)", "Cat(ann)", "Mammal(x)", "¬Fish(tom)"),
}


@pytest.mark.parametrize("language", SPELLINGS)
def test_translate_once_and_ask_in_code_for_free(language, tmp_path):
    reply, question, fact, pattern, follows = SPELLINGS[language]
    theory = Theory.from_text(CATS, language=language, model=(model := Script(reply)))
    assert theory.diagnostics == []
    theory.save(tmp_path / "a.yaml")
    for each in (theory, Theory.load(tmp_path / "a.yaml", model=model)):
        result = each.ask(question)
        assert (result.answer, result.usage.calls) == ("False", 0)
        assert "No mammal is a fish." in [step.sentence for step in result.proof]
        assert follows in each.consequences() and len(each.consequences()) == 3
        assert [name.lower() for name in each.copy().add(fact).who(pattern)] == ["ann", "tom"]
        assert len(each.who(pattern)) == 1
    assert len(model.seen) == 1


def test_a_plain_question_is_one_short_call_in_the_theorys_names():
    theory = Theory.from_text(CATS, model=(model := Script(FOL, "Fishes(Tom)", "Cats(ann)")))
    result = theory.ask("Is Tom a fish?")
    assert (result.answer, result.statement, result.usage.calls) == ("False", "Is Tom a fish?", 1)
    assert {"role": "assistant", "content": "Cat(tom)"} in model.seen[1]
    theory.add("Ann is a cat.")
    assert theory.ask("Mammal(ann)").proof[0].sentence == "Ann is a cat."


@pytest.mark.parametrize(
    ("question", "statement", "reply", "names"),
    [
        ("Who is a pet?", "Quillon is a pet.", "Pet(quillon)", ["rex", "tom"]),
        ("Which cats are pets?", "Quillon is pets.", "Pet(quillon)", ["tom"]),
        ("Which of the old cats are pets?", "Quillon is pets.", "Pet(quillon)", ["tom"]),
        ("Whom does Ann feed?", "Ann feed Quillon.", "Feeds(ann, quillon)", ["rex"]),
        ("Who is not a pet?", "Quillon is not a pet.", "¬Pet(quillon)", []),
    ],
)
def test_who(question, statement, reply, names):
    program = "Cat(tom)\nOld(tom)\nOld(rex)\nFeeds(ann, rex)\n∀x (Cat(x) ∨ Feeds(ann, x) → Pet(x))"
    found = Theory(program, model=(model := Script(reply))).who(question)
    assert (found.status, found.names, found.usage.calls) == ("ok", names, 1)
    assert model.seen[0][-1]["content"] == statement


def test_a_doubtful_line_withholds_until_it_is_edited_or_accepted(tmp_path):
    wrong = FOL.replace("¬Fish", "Fish")
    Theory.from_text(CATS, model=Script(wrong), max_repairs=0).save(tmp_path / "a.yaml")
    theory = Theory.load(tmp_path / "a.yaml")
    assert codes(theory.diagnostics) == ["negation-mismatch"]
    assert (theory.ask("Fish(tom)").status, theory.ask("Mammal(tom)").answer) == ("suspect", "True")
    assert (theory.who("Fish(x)").names, theory.who("Fish(x)").withheld) == ([], ("tom",))
    assert theory.copy().accept().ask("Fish(tom)").answer == "True"
    theory.program = theory.program.replace("→ Fish", "→ ¬Fish")
    assert (theory.diagnostics, theory.ask("Fish(tom)").answer) == ([], "False")


@pytest.mark.parametrize(
    ("question", "reply"),
    [(FISH, "mammal(tom)."), ("Does Tom swim?", "purrs(tom)."), ("Ann is a cat.", "cat(tom).")],
)
def test_a_mistranslated_question_is_withheld(question, reply):
    theory = Theory(ASP, "asp", model=Script(reply)).add("purrs(tom). swims(ann).")
    assert theory.ask(question).status == "suspect"


def test_failures_lose_nothing():
    broken = Theory.from_text(CATS, model=Script("Premises:\nCat(tom\n"), max_repairs=0)
    assert (broken.status, broken.ask("Cat(tom)").status) == ("invalid", "invalid")
    assert "Cat(tom" in broken.program
    theory = Theory(ASP, "asp")
    before = theory.program
    with pytest.raises(UsageError, match="not valid asp"):
        theory.add("rich(John).")
    assert (theory.program, theory.ask("cat(tom").status) == (before, "invalid")
    assert theory.add("fish(tom).").ask("cat(tom)").status == "inconsistent"
    assert (theory.who("cat(X)").status, theory.who("cat(X)").names) == ("inconsistent", None)
    with pytest.raises(NesyError, match="cannot all hold"):
        theory.consequences()
    with pytest.raises(UsageError, match="Did you mean 'model'"):
        Theory(ASP, "asp", modle="x")


def test_a_name_in_another_case_is_not_a_second_individual():
    theory = Theory(FOL)
    assert theory.ask("Cat(Tom)").status == "suspect"
    with pytest.raises(UsageError, match="The theory writes tom"):
        theory.add("Fish(Tom)")


def test_a_kind_that_the_theory_lacks_is_not_nobody():
    found = Theory(FOL, model=Script("Mammal(quillon)")).who("Which dogs are mammals?")
    assert (found.names, codes(found)) == (None, ["unknown-kind"])


def test_unknown_in_first_order_logic_says_what_is_missing():
    theory = Theory("∃x Dog(x)\nCat(tom)\n∀x (Cat(x) ∧ ¬Ill(x) → Purrs(x))")
    assert [(gap.needs, gap.line) for gap in theory.ask("Purrs(tom)").missing] == [
        (("¬Ill(tom)",), 4)
    ]


def test_all_that_follows_in_full_asp():
    theory = Theory("a ; b. né(1) :- a. né(1) :- b. -q(é) :- not z.", "asp")
    assert theory.consequences() == ["-q(é)", "né(1)"]
    assert theory.who("né(X)").names == ["1"]


def test_a_theory_of_format_1_still_opens(tmp_path):
    path = FIXTURES / "theory-v1.yaml"
    theory = Theory.load(path)
    assert (theory.ask("Mammal(tom)").answer, theory.ask("Fish(tom)").status) == ("True", "suspect")
    (tmp_path / "a.yaml").write_text(
        path.read_text("utf-8").replace("version: 1", "version: 2"), "utf-8"
    )
    with pytest.raises(DataError, match="format version 2"):
        Theory.load(tmp_path / "a.yaml")


def test_nesy_ask(server, tmp_path):
    server.queue = [FOL, "Mammal(quillon)"]
    (tmp_path / "cats.txt").write_text(CATS)
    typed = "Fish(tom)\n:add Cat(ann)\n:add Cat(bo)\n:undo\n:add Cat(\nWho is a mammal?\n:all\n"
    model = ("--model", "openai/x", "--api-base", server.url)
    done = nesy("ask", tmp_path / "cats.txt", "--save", tmp_path / "a.yaml", *model, stdin=typed)
    assert done.stdout.startswith("False: Fish(tom)"), done.stderr
    assert "\nann, tom\n" in done.stdout and "\n¬Fish(ann)\n" in done.stdout
    assert "not valid fol" in done.stderr and len(server.requests) == 2
    repeated = nesy("ask", tmp_path / "cats.txt", "--save", tmp_path / "a.yaml", *model)
    assert repeated.returncode == 2 and "exists" in repeated.stderr
    again = nesy("ask", tmp_path / "a.yaml", "Mammal(ann)")
    assert (again.returncode, again.stdout.split("\n")[0]) == (0, "True: Mammal(ann)")
