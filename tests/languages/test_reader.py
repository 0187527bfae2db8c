import pytest
from chat_forms import PROGRAMS, PYKE, WRAPPERS
from support import CATS, CSP, FISH, FOL, LOGIC_LM, codes

from nesy_reason import run_program, solve, validate


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("language", PROGRAMS)
def test_chat_forms_read_as_the_plain_program(language, wrapper):
    if language == "pyke" and wrapper in ("bold", "ticks", "dashes"):
        pytest.skip("a Pyke rule is not written as a list")
    plain, wrapped = (
        run_program(PROGRAMS[language], language),
        WRAPPERS[wrapper](PROGRAMS[language]),
    )
    result = run_program(wrapped, language)
    assert (result.status, result.answer, result.choice) == ("ok", plain.answer, plain.choice), (
        result.explain()
    )
    assert [wrapped.split("\n")[step.line - 1].strip() for step in result.proof] == [
        step.text for step in result.proof
    ]
    if language != "asp" and (language, wrapper) != ("fol", "dashes"):  # those are syntax there
        assert run_program(wrapped, language, reading="strict").status == "invalid"


@pytest.mark.parametrize("language", PROGRAMS)
def test_strict_reading_takes_the_plain_program(language):
    assert run_program(PROGRAMS[language], language, reading="strict").status == "ok"


@pytest.mark.parametrize(
    "fact",
    [
        "!Red(Bob)",
        "~Red(Bob, True)",
        "¬Red(Bob)",
        "not Red(Bob)",
        "Not(Red(Bob), True)",
        "Red(Bob) = False",
        "Red(“Bob”, False).",
        "Red(Bob, False): Bob is not red.",
    ],
)
def test_spellings_of_a_negative_fact(fact):
    text = f"Facts:\n{fact}\nRules:\nNone\nQuery:\nRed(Bob, True)"
    assert run_program(text, "logic-lm").answer == "False"
    assert run_program(text, "logic-lm", reading="strict").status == "invalid"


def test_latex():
    text = (
        "Premises:\n1. $\\forall x (\\text{Cat}(x) \\rightarrow \\neg Fish(x))$\n"
        "2. $Cat(big\\_tom)$\nConclusion:\n\\(Fish(big_tom)\\)"
    )
    assert run_program(text, "fol").answer == "False"
    assert run_program(LOGIC_LM.replace("$x", "$x$"), "logic-lm").answer == "False"


@pytest.mark.parametrize(
    ("language", "text", "line", "column", "fix"),
    [
        ("asp", "Rules:\n-not(p(X)) :- q(X).\nQuery:\np(a).", 2, 1, "-p(X)"),
        ("asp", "Facts:\nrich(John).\nQuery:\np(a).", 2, 1, "write john"),
        ("asp", "Facts:\np(a)\nq(a).\nQuery:\np(a).", 3, 1, "period"),
        ("asp", "Facts:\np(a).\n- q(a).\nQuery:\np(a).", 3, 1, "bullet or a negation"),
        ("logic-lm", "Facts:\n* **Red(Bob, ?)**\nQuery:\nRed(Bob, True)", 2, 14, "True or False"),
        ("logic-lm", "Facts:\nBob is red.\nQuery:\nRed(Bob, True)", 2, 5, "Name(Subject, True)"),
        (
            "logic-lm",
            "Rules:\nA(Bob, True) >>> B($y, True)\nQuery:\nA(Bob, True)",
            2,
            1,
            "y is unbound",
        ),
        ("fol", "Premises:\n∀x (P(x) → Q(x)\nConclusion:\nP(a)", 2, 16, "brackets"),
        ("csp", CSP.replace("ann < bo", "anne < bo"), 10, 1, "Did you mean ann?"),
    ],
)
def test_an_error_gives_the_place_and_the_fix(language, text, line, column, fix):
    first = validate(text, language)[0]
    assert (first.severity, first.line, first.column) == ("error", line, column)
    assert fix in first.message


@pytest.mark.parametrize(
    "clause", ["python print(1)", "check $x", "$y = len($x)", "special.check_command($x)", "notany"]
)
def test_pyke_clauses_that_run_code_are_invalid(clause):
    assert (
        run_program(PYKE.replace("    assert", f"        {clause}\n    assert"), "pyke").status
        == "invalid"
    )


@pytest.mark.parametrize(
    "text",
    [
        LOGIC_LM + "Dog($x, True) >>> Pet($x, True)\n",
        LOGIC_LM + "\nI forgot one:\nDog($x, True) >>> Pet($x, True)\n",
        "Predicates:\nDog($x, True) >>> Pet($x, True)\n" + LOGIC_LM,
        LOGIC_LM + "Rules:\nDog($x, True) >>> Pet($x, True)\n",
    ],
)
def test_code_is_never_dropped_in_silence(text):
    assert validate(text, "logic-lm")


def test_a_discussion_that_quotes_the_program_changes_nothing():
    text = (
        LOGIC_LM
        + "\n## Analysis\n1. `Cat(Tom, True)`\n"
        + "From `Cat($x, True) >>> Mammal($x, True)` we go on.\n**False**"
    )
    result = run_program(text, "logic-lm")
    assert (result.answer, codes(result)) == ("False", [])


OTHER = "Premises:\n∀x (Oak(x) → Tree(x))\nOak(elder)\nConclusion:\nTree(elder)\n"


@pytest.mark.parametrize(
    "reply", [OTHER + "\n## Problem 2\n" + FOL, FOL + "\n" + OTHER, FOL + "Mammal(tom)\n"]
)
def test_the_source_singles_out_one_program_or_conclusion(reply):
    result = solve(CATS, FISH, language="fol", model=lambda _: reply, max_repairs=0)
    assert result.answer == "False"
    assert "code-not-run" in codes(result)
    assert run_program(result.program, "fol").answer == "False"
    assert codes(run_program(reply, "fol"))[0] in ("several-programs", "several-queries")


@pytest.mark.parametrize("reply", [FOL + FOL.replace("¬Fish", "Fish"), FOL + "¬Fish(tom)\n"])
def test_rivals_that_fit_alike_are_refused(reply):
    assert (
        solve(CATS, FISH, language="fol", model=lambda _: reply, max_repairs=0).status == "invalid"
    )
