"""A line that looks like code is read or is invalid, and a comment never becomes a premise."""

import pytest
from support import ASP, CSP, FOL, LOGIC_LM, SAT, codes

from nesy_reason import Theory, run_program

BARE_ASP = ASP.replace("Facts:\n", "").replace("Rules:\n", "")
SEPARATORS = ["\u2028", "\u2029", "\x85", "\v", "\f", "\x1c", "\x1d", "\x1e"]


def before_query(program, line):
    header = next(h for h in ("Query:", "Conclusion:", "# Options") if h in program)
    return program.replace(header, f"{line}\n{header}")


@pytest.mark.parametrize(
    "line",
    [
        "NOT fish(X) :- cat(X).",
        "If cat(X) then fish(X).",
        "All cats swim: swims(X :- cat(X).",
        "The next rule is swims(X) :- cat(X).",
        "We also know dog(rex).",
        "Age=18 :- .. age(Age).",
        "not not not wet.",
        "--wet.",
        "5.",
        "heavy :- weight(W), W > 1.5.",
        "#show cat/1\ndog(rex).",
        "&diff{ a-b } <= 3.",
    ],
)
@pytest.mark.parametrize("place", ["first", "last"])
def test_broken_asp_with_no_header_is_invalid(line, place):
    program = f"{line}\n{BARE_ASP}" if place == "first" else before_query(BARE_ASP, line)
    assert run_program(program, "asp").status == "invalid"


@pytest.mark.parametrize(
    ("language", "program"),
    [
        ("fol", before_query(FOL, "exists x: Dog(x) ∧")),
        ("fol", before_query(FOL, "not: Dog(tom)")),
        ("fol", before_query(FOL, "Dog(tom): Wet ∧ Cold")),
        ("fol", before_query(FOL, "Dog(tom) - and so also Pet(tom)")),
        ("fol", before_query(FOL, "rule ∈ rules")),
        ("fol", before_query(FOL, "Rain → Wet\n**Rain**")),
        ("fol", "NOT Fish(tom) AND\n" + FOL),
        ("fol", "Rain\n" + before_query(FOL, "Rain → Wet")),
        ("csp", before_query(CSP, "We also need ann < cy")),
        ("csp", before_query(CSP, "for x in queue: ann < x")),
        ("sat", before_query(SAT, "Note that Ada != Bo here")),
        ("logic-lm", "Predicates:\nDog($x, True) >>> \n" + LOGIC_LM),
        ("logic-lm", LOGIC_LM + "\nThat is all.\nDog($x, True) >>> Fish($x, True)"),
        ("logic-lm", LOGIC_LM + "\nThat is all.\nDog($x, True) >>> "),
        ("logic-lm", LOGIC_LM + "\nAlso this:\nCat(Rex, True)"),
        ("logic-lm", LOGIC_LM + "\nI forgot that Cat(Rex, True) holds too."),
        ("logic-lm", LOGIC_LM + "\n## Reasoning\nCat($x, True) >>> Fish($x, True)"),
        ("logic-lm", LOGIC_LM + "\nAnd more.\nFacts:\nCat(Rex, True)"),
        ("logic-lm", LOGIC_LM + "\nAnd more.\nFacts:\nCat(Rex, True"),
        ("asp", ASP + "Thanks!\nswims(X :- cat(X). as all cats swim"),
        ("asp", "max(1).\nMax\n{ a; b } :- max(Max).\nQuery:\na"),
        ("asp", ASP + "Thanks!\n-mammal(tom)."),
    ],
)
def test_code_that_is_not_read_makes_the_program_invalid(language, program):
    assert run_program(program, language).status == "invalid"


@pytest.mark.parametrize(
    ("language", "program"),
    [
        ("asp", "Here is the program, where cat(X) says that X is a cat\n" + BARE_ASP),
        ("asp", "Sure! It has fact(s) and rule(s), e.g. about cats.\n" + BARE_ASP),
        ("asp", "<code>\n" + BARE_ASP + "</code>"),
        ("asp", BARE_ASP + "So fish(tom) does not hold.\nAnswer = False"),
        ("logic-lm", before_query(LOGIC_LM, "Note that we use >>> for implication.")),
        ("logic-lm", LOGIC_LM.replace("Rules:", "## Logic Rules:")),
        ("logic-lm", LOGIC_LM + "\nReasoning:\n1. Mammal(Tom, True)\nMammal(Tom, ?) gives it."),
        ("asp", ASP + "Here:\n- `cat(X)` means a cat.\n- `mammal(X):-cat(X).` says what they are."),
        ("asp", ASP + "Run it.\nExpected output: -fish(tom)"),
        ("fol", FOL + "Where:\n* Cat(x): x is a cat\n* Fish(x) means that x is a fish"),
        ("pyke", "Facts:\n# note: Dog(Tom, True) > all\nCat(Tom, False)\nQuery:\nCat(Tom, True)"),
        ("fol", before_query(FOL, "Dog(rex): this is like Cat(tom) but for Rex")),
    ],
)
def test_chatter_about_code_is_still_chatter(language, program):
    assert run_program(program, language).answer == "False"


@pytest.mark.parametrize(
    ("language", "program"),
    [
        ("fol", "Premises:\n¬Empty\nConclusion:\n¬Empty"),
        ("fol", "Premises:\n**¬Rain**\nConclusion:\n¬Rain"),
        ("asp", "Predicates:\ncat(X).\ncat(tom).\nRules:\npet(X) :- cat(X).\nQuery:\npet(tom)"),
        ("asp", "Predicates:\npet(X) :- cat(X).\nFacts:\ncat(tom).\nQuery:\npet(tom)"),
        ("asp", "cat(tom).\n% Query\npet(X) :- cat(X).\nQuery:\npet(tom)"),
        ("asp", "given(a).\nfact(a): given(a).\nQuery:\nfact(a)"),
        ("asp", "none.\nempty :- none.\nQuery:\nempty"),
        ("asp", "1\n{ a }\n1.\nQuery:\na"),
        ("asp", "{ a; b }\n> 1.\nQuery:\na"),
        ("asp", "p(X) :- X = 5\n  - 1\n  + 2\n  * 3.\nQuery:\np(10)"),
        ("asp", "p(2 **2 + 3**2).\nQuery:\np(13)"),
        ("asp", "__a. b. __c :- __a, not a.\nQuery:\n__c"),
        ("asp", 'p("**a**"). p("it’s"). q :- not p("a"), not p("it\'s").\nQuery:\nq'),
        ("asp", 'p("a.: b"). q.\nQuery:\nq'),
        ("asp", "%* a %* b *% c. *% d :- not c.\nQuery:\nd"),
        ("asp", "%* 50% off\nc. 5% *% d :- not c.\nQuery:\nd"),
    ],
)
def test_code_in_an_odd_place_or_shape_is_read(language, program):
    result = run_program(program, language)
    assert result.answer == "True", result.explain()


def test_a_rule_after_a_theorys_query_is_not_cut_off():
    assert Theory("cat(tom).\nQuery:\npet(tom).\npet(X) :- cat(X).", "asp").status == "invalid"


@pytest.mark.parametrize("separator", [*SEPARATORS, "\r"])
def test_every_separator_ends_a_line(separator):
    program = "% Tom is a cat.\n" + ASP
    clean, other = (run_program(program.replace("\n", s), "asp") for s in ("\n", separator))
    assert (other.answer, other.proof) == ("False", clean.proof)
    assert run_program(FOL.replace("\nCat", separator + "Cat"), "fol").answer == "False"


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize(
    ("language", "program", "fact", "hidden"),
    [
        ("asp", "% Once{}rich(tom).\ncat(tom).\n", "dog(rex).", "rich(tom)"),
        ("fol", "Premises:\nCat(tom) ::: Once{}Rich(tom)\n", "Dog(rex)", "Rich(tom)"),
    ],
)
def test_a_comment_never_becomes_a_premise(language, program, fact, hidden, separator, tmp_path):
    theory = Theory(program.format(separator), language).add(fact)
    theory.save(tmp_path / "theory.yaml")
    assert Theory.load(tmp_path / "theory.yaml").program == theory.program
    assert theory.ask(hidden).answer == "Unknown"


def test_code_behind_a_separator_in_a_comment_is_reported():
    result = run_program("% Once\u2028rich(tom).\nQuery:\nrich(tom)", "asp")
    assert (result.answer, codes(result)) == ("Unknown", ["code-not-run"])
