"""`ok` means checked: proofs are traced, an Unknown is earned, and no alarm is false."""

import json

import pytest
from support import FIXTURES, Script, codes

from nesy_reason import solve

CASES = [
    json.loads(line)
    for name in ("replies", "typed_replies")
    for line in (FIXTURES / f"{name}.jsonl").read_text("utf-8").splitlines()
]


def fol(question, *lines, **settings):
    """Each line is `formula ::: sentence`, or a sentence with no line. The last is the query."""
    *premises, query = lines
    sentences = [line.split(" ::: ")[-1] for line in premises]
    text = " ".join(dict.fromkeys(s for s in sentences if s != "assumed" and s != question))
    reply = "\n".join(["Premises:", *(p for p in premises if ":::" in p), "Conclusion:", query])
    return solve(text, question, language="fol", model=Script(reply), max_repairs=0, **settings)


def errors(result):
    return {diagnostic.code for diagnostic in result.diagnostics if diagnostic.severity == "error"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_a_reply_gets_its_answer_or_may_be_refused(case):
    settings = {"language": case["language"], "model": Script(case["reply"]), "max_repairs": 0}
    result = solve(case["context"], case["question"], **settings)
    is_refused = case["may_refuse"] and result.status != "ok"
    assert is_refused or result.answer == case["answer"], result.explain()


BAKERS = "∀x (Baker(x) → RisesEarly(x)) ::: Every baker rises early."
IDA = "Baker(ida) ::: Ida is a baker."
EARLY = "Does Ida rise early?"


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("assumed-answer", [IDA, "RisesEarly(ida) ::: assumed", "RisesEarly(ida)"]),
        ("assumed-answer", [IDA, f"RisesEarly(ida) ::: {EARLY}", "RisesEarly(ida)"]),
        ("foreign-symbol", [BAKERS, "Baker(ida) ::: Ida is a plumber.", "RisesEarly(ida)"]),
        ("foreign-symbol", [BAKERS, "Baker(ida) ::: Bo is a baker.", "RisesEarly(ida)"]),
        ("query-mismatch", [BAKERS, IDA, "Baker(ida)"]),
        ("query-mismatch", [BAKERS, "Baker(bo) ::: Bo is a baker.", "RisesEarly(bo)"]),
        ("sentence-not-translated", [BAKERS, "Ida is a baker.", "RisesEarly(ida)"]),
        ("sentence-not-translated", ["Every baker rises early.", IDA, "RisesEarly(ida)"]),
        ("similar-names", [BAKERS, "IsBaker(ida) ::: Ida is a baker.", "RisesEarly(ida)"]),
        ("similar-names", [BAKERS, "BakerByTrade(ida) ::: Ida is a baker.", "RisesEarly(ida)"]),
        ("split-name", [BAKERS, IDA, "Rises(ida, early)"]),
        ("negation-mismatch", [BAKERS, "¬" + IDA, "RisesEarly(ida)"]),
    ],
)
def test_a_slip_is_withheld(code, lines):
    result = fol(EARLY, *lines)
    assert (result.status, code in errors(result)) == ("suspect", True), result.diagnostics


@pytest.mark.parametrize(
    ("sentence", "formula", "is_faithful"),
    [
        ("If someone bakes, they sing.", "∀x (Bakes(x) → Sings(x))", True),
        ("If someone bakes, they sing.", "∀x (¬Sings(x) → ¬Bakes(x))", True),
        ("If someone bakes, they sing.", "∀x (Sings(x) → Bakes(x))", False),
        ("If someone bakes, they sing.", "∀x (¬Bakes(x) → Sings(x))", False),
        ("People sing when they bake.", "∀x (Sings(x) → Bakes(x))", False),
        ("Nobody who bakes sings.", "¬∃x (Bakes(x) ∧ Sings(x))", True),
        ("Nobody who bakes sings.", "∀x (Sings(x) → ¬Bakes(x))", True),
        ("Nobody who bakes sings.", "∀x (¬Sings(x) → Bakes(x))", False),
        ("Nobody who bakes sings.", "∀x (Bakes(x) → Sings(x))", False),
        ("Only those who bake may sing.", "∀x (¬Bakes(x) → ¬Sings(x))", True),
        ("Only those who bake may sing.", "∀x (Bakes(x) → Sings(x))", False),
        ("You cannot sing unless you bake.", "∀x (Sings(x) → Bakes(x))", True),
        ("You cannot sing unless you bake.", "∀x (¬Bakes(x) → Sings(x))", False),
        ("Everyone who does not bake sings.", "∀x (Bakes(x) → Sings(x))", False),
        ("Ida either bakes or sings.", "¬Bakes(ida) → Sings(ida)", True),
        ("Ida either bakes or sings.", "Bakes(ida) ∨ ¬Sings(ida)", False),
        ("If Ida bakes, she sings.", "Sings(ida)", False),
    ],
)
def test_direction_and_sign(sentence, formula, is_faithful):
    result = fol("Ida sings.", f"{formula} ::: {sentence}", "Sings(ida)")
    assert (result.status == "ok") == is_faithful, result.diagnostics


def test_a_name_for_another_word_is_a_listed_assumption():
    result = fol(
        "Does Ida receive a bonus?",
        "∀x (Baker(x) → Gets(x, bonus)) ::: Every baker gets a bonus.",
        IDA,
        "Gets(ida, bonus)",
    )
    assert result.answer == "True"
    assert [(s.statement, s.sentence) for s in result.assumptions] == [
        ('"receive" is read as Gets.', "Does Ida receive a bonus?")
    ]


BRIDGED = [
    BAKERS,
    "Patissier(ida) ::: Ida is a patissier.",
    "∀x (Patissier(x) → Baker(x)) ::: assumed",
]


def test_a_bridging_premise_is_listed_when_the_proof_uses_it():
    result = fol(EARLY, *BRIDGED, "∀x (Baker(x) → Cook(x)) ::: assumed", "RisesEarly(ida)")
    assert (result.answer, [step.line for step in result.assumptions]) == ("True", [4])


@pytest.mark.parametrize("checks", [True, False])
def test_it_is_forbidden_by_assume_false(checks):
    result = fol(EARLY, *BRIDGED, "RisesEarly(ida)", assume=False, checks=checks)
    assert (result.status, errors(result)) == ("suspect", {"assumed-line"})


@pytest.mark.parametrize(
    "aside",
    [
        "The weather was lovely.",
        "Ida loves her garden.",
        "The shop opened in 1998.",
        "¬Tall(bo) ::: Bo is tall.",
        "Plumbers(bo) ∧ Plumber(cy) ::: Bo and Cy are plumbers.",
    ],
)
def test_an_idle_sentence_or_an_unrelated_doubt_leaves_an_unknown(aside):
    assert (
        fol(EARLY, BAKERS, aside, "Cook(ida) ::: Ida is a cook.", "RisesEarly(ida)").answer
        == "Unknown"
    )


def test_names_that_the_text_tells_apart_are_two_ideas():
    rule = "∀x (HeadBaker(x) → RisesEarly(x)) ::: Every head baker rises early."
    assert fol(EARLY, rule, IDA, "RisesEarly(ida)").answer == "Unknown"


def test_a_repair_can_earn_the_answer():
    whole = f"Premises:\n{BAKERS}\n{IDA}\nConclusion:\nRisesEarly(ida)"
    model = Script(whole.replace(IDA, ""), whole)
    assert solve("Every baker rises early. Ida is a baker.", EARLY, model=model).answer == "True"
    assert "No line translates: Ida is a baker." in model.seen[1][-1]["content"]


@pytest.mark.parametrize(
    ("kind", "answer"), [("teacher", "True"), ("robot", "Unknown"), ("zorb", None)]
)
def test_whether_people_is_a_condition(kind, answer):
    result = fol(
        "Is Ida calm?",
        "∀x (Person(x) ∧ Kind(x) → Calm(x)) ::: Kind people are calm.",
        f"{kind.title()}(ida) ::: Ida is a {kind}.",
        "Kind(ida) ::: Ida is kind.",
        "Calm(ida)",
    )
    assert result.answer == answer, result.diagnostics


@pytest.mark.parametrize(
    ("rule", "fact"),
    [
        ("Wears(x) ∧ Glasses(x) ::: wears glasses", "Wears(ida) ∧ Glass(ida) ::: Ida wears glass."),
        ("Tickets(x) ::: sells tickets", "Ticket(ida) ::: Ida holds her ticket."),
        ("Aids(x) ::: has AIDS", "Aid(ida) ::: Ida needs an aid."),
    ],
)
def test_names_with_two_readings_are_not_merged(rule, fact):
    condition, phrase = rule.split(" ::: ")
    line = f"∀x ({condition} → Listed(x)) ::: Anyone who {phrase} is listed."
    assert "mend-merged-names" not in codes(fol("Is Ida listed?", line, fact, "Listed(ida)"))


@pytest.mark.parametrize("names", [("Perro", "Pez"), ("Dog", "Fish")])
def test_a_text_in_another_language_says_which_checks_did_not_run(names):
    dog, fish = names
    result = fol(
        "¿Es Rex un pez?",
        f"∀x ({dog}(x) → ¬{fish}(x)) ::: Ningún perro es un pez.",
        f"{dog}(rex) ::: Rex es un perro.",
        f"{fish}(rex)",
    )
    (note,) = (d for d in result.diagnostics if d.code == "checks-not-run")
    assert result.answer == "False"
    assert "negation-mismatch" in note.message


@pytest.mark.parametrize(
    ("sentence", "rule"),
    [
        ("Nobody graduates without a thesis.", "∀x (Graduates(x) {} HasThesis(x))"),
        ("You can't climb without a helmet.", "∀x (Climbs(x) {} HasHelmet(x))"),
        ("To vote you must be a member.", "∀x (Votes(x) {} Member(x))"),
        ("A permit is required for parking.", "∀x (Parks(x) {} HasPermit(x))"),
    ],
)
def test_what_is_required_follows_from_what_it_is_for(sentence, rule):
    goal, required = rule[4:-1].split(" {} ")
    forms = (rule.format("→"), f"∀x (¬{required} → ¬{goal})", f"∀x ({required} → {goal})")
    found = [codes(fol(EARLY, f"{form} ::: {sentence}", "RisesEarly(ida)")) for form in forms]
    doubted = [bool({"reversed-rule", "negation-mismatch"} & set(each)) for each in found]
    assert doubted == [False, False, True]


@pytest.mark.parametrize(
    ("question", "lines"),
    [
        ("Is Ida's loaf warm today?", ["Baked(ida, loaf) ∧ Warm(loaf) ::: Ida baked a warm loaf."]),
        ("Is the loaf warm?", ["Owns(we, loaf) ∧ Warm(loaf) ::: Our loaf is warm."]),
    ],
)
def test_a_possessive_raises_no_alarm(question, lines):
    assert fol(question, *lines, "Warm(loaf)").answer == "True"


def test_a_total_need_not_name_its_parts():
    result = fol(
        "What do rent and parking cost together?",
        "rent = 900 ::: The rent is $900.",
        "parking = 60 ::: Parking is $60.",
        "total = rent + parking ::: assumed",
        "find total",
    )
    assert result.value == 960


def test_the_worlds_of_an_unknown_hold_no_needless_fact():
    result = fol(
        "Does Ida sing?",
        "∀x (Sings(x) → Attends(x, rehearsal)) ::: Whoever sings attends the rehearsal.",
        "Attends(ida, rehearsal) ::: Ida attends the rehearsal.",
        "Sings(ida)",
    )
    assert [set(world.facts) for world in result.worlds] == [
        {"Attends(ida, rehearsal)", "Sings(ida)"},
        {"Attends(ida, rehearsal)"},
    ]


def test_a_proper_name_is_no_kind_unless_the_text_has_that_kind():
    split = fol(
        "Is Blue Moon old?",
        "∀x (BlueMoon(x) → Ship(x)) ::: Blue Moon is a ship.",
        "∀x (Ship(x) → Old(x)) ::: Every ship is old.",
        "Old(blueMoon)",
    )
    assert "kind-as-individual" in errors(split)
    namesake = fol(
        "Does Baker rise early?", BAKERS, "Tall(baker) ::: Baker is tall.", "RisesEarly(baker)"
    )
    assert namesake.answer == "Unknown"


@pytest.mark.parametrize(
    ("question", "lines", "answer"),
    [
        (
            "Does Ida walk?",
            [
                "LivesIn(ida, village) ::: Ida lives in the village.",
                "∀x (LivesIn(x, village) → Walks(x)) ::: All who live there walk.",
                "Walks(ida)",
            ],
            "True",
        ),
        (
            "Is Gus home?",
            [
                "Home(gus) → ∃x (Bike(x) ∧ Outside(x)) ::: If Gus is home, a bike is outside.",
                "∀x (Bike(x) → ¬Outside(x)) ::: I looked, and there is no bike outside.",
                "Home(gus)",
            ],
            "False",
        ),
        (
            "Can Bo go before Ida?",
            ["slot(ida) < slot(bo) ::: Ida must go before Bo.", "slot(bo) < slot(ida)"],
            "False",
        ),
    ],
)
def test_everyday_wording_raises_no_alarm(question, lines, answer):
    assert fol(question, *lines).answer == answer


def test_a_question_may_name_what_it_leaves_out():
    result = fol(
        "What does Ida pay before any discount?",
        "pays(ida) = 12 ::: Ida pays $12.",
        "discount(ida) = 5 ::: Ida has a discount of $5.",
        "find pays(ida)",
    )
    assert result.value == 12


@pytest.mark.parametrize(("patient", "status"), [("ida", "ok"), ("bo", "suspect")])
def test_a_dropped_condition_matters_only_if_it_may_not_hold(patient, status):
    result = fol(
        "Is Ida isolated?",
        "∀x (Fever(x) → Isolated(x)) ::: Patients who have a fever are isolated.",
        f"Patient({patient}) ::: {patient.title()} is a patient.",
        "Fever(ida) ::: Ida has a fever.",
        "Isolated(ida)",
    )
    assert result.status == status


SHOP = "Open(shop) → Lit(sign) ::: If the shop is open, the sign is lit."


@pytest.mark.parametrize(
    ("question", "query", "status"),
    [
        ("Is the shop closed?", "¬Open(shop)", "ok"),
        ("The shop is shut.", "¬Open(shop)", "ok"),
        ("Is the shop closed?", "Open(shop)", "suspect"),
        ("Is the shop large?", "¬Open(shop)", "suspect"),
    ],
)
def test_a_common_opposite_stands_for_a_name_only_with_a_negation(question, query, status):
    assert fol(question, SHOP, "¬Lit(sign) ::: The sign is not lit.", query).status == status


@pytest.mark.parametrize(
    ("line", "question", "query"),
    [
        ("Rows(al) ∧ ¬Rows(jo) ::: Al rows, but Jo doesn't.", "Does Jo row?", "Rows(jo)"),
        (
            "Rows(al) ↔ ¬Rows(jo) ::: Exactly one of Al and Jo rows.",
            "Do Al and Jo both row?",
            "Rows(al) ∧ Rows(jo)",
        ),
        (
            "Cat(tom) ∧ ¬Purrs(tom) ::: Tom is a cat and does not purr.",
            "So not all cats purr?",
            "∃x (Cat(x) ∧ ¬Purrs(x))",
        ),
        (
            "start = 9 + 15 / 60 ::: The start is at quarter past nine.",
            "Is the start before 10?",
            "start < 10",
        ),
        ("talk = 30 ::: The talk is half an hour.", "Is the talk over 20 minutes?", "talk > 20"),
        (
            "hourly_pay = 14 ∧ hours = 3 ::: Al gets $14 an hour, for 3 hours.",
            "How much does Al get?",
            "find hourly_pay * hours",
        ),
        (
            "cloth = 3 ∧ needed = 2 ::: The cloth is 3 metres, and 2 are needed.",
            "The cloth will do.",
            "cloth >= needed",
        ),
        (
            "dawn = -4 ∧ rise = 9 ::: By noon it had risen 9 degrees from minus 4.",
            "Was it above 0 degrees then?",
            "dawn + rise > 0",
        ),
        ("¬Resident(al) ::: Al lives outside the town.", "Is Al a resident?", "Resident(al)"),
    ],
)
def test_ellipses_clock_words_and_coined_names_raise_no_alarm(line, question, query):
    result = fol(question, line, query)
    assert (result.status, errors(result)) == ("ok", set()) and result.answer != "Unknown"


@pytest.mark.parametrize(
    ("line", "question", "query", "is_withheld"),
    [
        ("age(al) = 9 ∧ age(jo) = 7 ::: Al is 9 and Jo is 7.", "Who is older?", "age(al)", True),
        ("start = 7 + 20 / 60 ::: The start is at 7:20 am.", "When is the start?", "start", True),
        ("start = 7.5 ::: The start is at half past seven.", "When is the start?", "start", True),
        ("start = 1998 ::: The start was in 1998.", "When was the start?", "start", False),
        ("winner = al ::: The winner is Al.", "Who is the winner?", "winner", False),
    ],
)
def test_a_number_is_no_name_and_no_time_of_day(line, question, query, is_withheld):
    result = fol(question, line, f"find {query}")
    assert ("number-for-a-name" in errors(result)) == is_withheld == (result.status != "ok")


@pytest.mark.parametrize(
    ("formula", "is_faithful"),
    [
        ("Covered(theft) ∧ ¬Covered(floods)", True),
        ("∀x (Theft(x) → Covered(x)) ∧ ∀x (Flood(x) → ¬Covered(x))", True),
        ("¬Covered(theft) ∧ Covered(floods)", False),
        ("∀x (Theft(x) → ¬Covered(x)) ∧ ∀x (Flood(x) → Covered(x))", False),
    ],
)
def test_but_not_denies_the_verb_of_what_follows_it(formula, is_faithful):
    line = f"{formula} ::: It covers theft but never floods."
    query = "Covered(theft)" if "theft" in formula else "∀x (Theft(x) → Covered(x))"
    result = fol("Is theft covered?", line, query)
    assert ("negation-mismatch" not in errors(result)) == is_faithful


@pytest.mark.parametrize(
    ("sentence", "status"),
    [
        ("Al suspects that the roof leaks.", "ok"),
        ("Al wondered whether the roof leaks.", "ok"),
        ("Al knows that the roof leaks.", "suspect"),
        ("Al has no doubt that the roof leaks.", "suspect"),
        ("Al feared that it would, and the roof leaks.", "suspect"),
    ],
)
def test_a_surmise_needs_no_line(sentence, status):
    result = fol("Does the roof leak?", "Old(roof) ::: The roof is old.", sentence, "Leaks(roof)")
    assert (result.status, result.candidate or result.answer) == (status, "Unknown")
