import itertools
import json
from dataclasses import dataclass

import pytest
from support import FIXTURES
from typed_support import program as typed_program

from nesy_reason.core.problem import Problem
from nesy_reason.english.saying.glossary import Glossary
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.base import read
from nesy_reason.languages.plain_words import in_words
from nesy_reason.logic.atoms_in_words import FormulaSpeaker
from nesy_reason.logic.connectives import Connective, Not
from nesy_reason.logic.program import Program
from nesy_reason.logic.terms import Atom

TEXT = [
    "Every cat is a mammal.",
    "Tom is a cat, and Tom likes Ann.",
    "A bird flies.",
    "Ann must pay.",
]


def said(text, language, sentences=TEXT):
    reading = read(text, LANGUAGES.get(language), problem=None)
    assert reading.program, reading.diagnostics
    return in_words(reading.program, reading.language, sentences=sentences, text=text)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("¬Cat(tom)", "Tom is not a cat."),
        ("¬¬Cat(tom)", "Tom is a cat."),
        ("¬MustPay(ann)", "It is not so that Ann must pay."),
        ("¬Pay(ann)", "Ann does not pay."),
        ("A(tom)", "“A” holds of Tom."),
        ("∀x (Cat(x) → ¬Mammal(x))", "If something is a cat, then it is not a mammal."),
        ("∀x (¬Cat(x) → Bird(x))", "For every X, if X is not a cat, then X is a bird."),
        ("¬∀x Cat(x)", "It is not so that (for every X, X is a cat)."),
        ("∀x ∃y Likes(x, y)", "For every X, for some Y, X likes Y."),
        ("∃y ∀x Likes(x, y)", "For some Y, for every X, X likes Y."),
        ("Cat(tom) ⊕ Bird(tom)", "Either Tom is a cat or Tom is a bird, but not both."),
        ("Gives(tom, ann, rex)", "“gives” holds of Tom, Ann and rex (in that order)."),
        ("¬(age(ann) < 18)", "The age of Ann is at least 18."),
        ("2.5 ≥ age(ann)", "The age of Ann is at most 2.5."),
        ("total = (price + 2) * 3", "The total is (the price plus 2) times 3."),
        ("due(ann) ≤ date(2025, 6, 30)", "The due of Ann is no later than 2025-06-30."),
    ],
)
def test_fol(code, words):
    assert said(f"Premises:\n{code}\nConclusion:\nCat(tom)", "fol")[0] == words


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("-cat(tom).", "Tom is not a cat."),
        ("likes(X, Y) :- likes(Y, X).", "For every Y and X, if Y likes X, then X likes Y."),
        (
            "flies(X) :- bird(X), not -flies(X).",
            "If something is a bird and it cannot be shown that it does not fly, then it flies.",
        ),
        (":- cat(X), bird(X).", "For no X is it so that (X is a cat and X is a bird)."),
        ("cat(tom) ; bird(tom).", "Tom is a cat or Tom is a bird."),
        (
            "1 { likes(tom, X) : cat(X) } 2.",
            "Choose at least 1 and at most 2 of these to hold: "
            "Tom likes X, for each X such that X is a cat.",
        ),
        (
            ":- 2 < #count{ X : cat(X) }.",
            "It is never so that (the number of different X such that X is a cat) is more than 2.",
        ),
        ("cat(tom; ann).", "Tom is a cat and Ann is a cat."),
        ("flies(tom) :- cat(tom; ann).", "If Tom is a cat or Ann is a cat, then Tom flies."),
        ("p :- not q(1 .. 3).", "p :- not q(1 .. 3)."),
    ],
)
def test_asp(code, words):
    assert said(f"{code}\nQuery:\ncat(tom).", "asp")[0] == words


def test_rules():
    text = "Rules:\nCat($x, False) >>> Bird($x, True)\nQuery:\nBird(Tom, False)"
    rule = "For every X, if X is not a cat, then X is a bird."
    assert said(text, "logic-lm") == [rule, "Tom is not a bird."]


@pytest.mark.parametrize(
    ("legend", "code", "words"),
    [
        ("1: oldest\n4: newest", "bus < van", "The bus is nearer the “oldest” end than the van."),
        ("1: newest\n4: oldest", "bus < van", "The bus is nearer the “newest” end than the van."),
        ("1: old\n4: new", "bus >= van", "The bus is no nearer the “old” end than the van."),
        (
            "1: old\n4: new",
            "bus != 3",
            "The bus is not second from the “new” end (third from the “old” end).",
        ),
        (
            "1: old\n4: new",
            "bus == van + 1",
            "The place of the bus is the place of the van plus 1 (where 1 is “old”, 4 is “new”).",
        ),
        ("", "bus <= van", "The bus is at most the van."),
    ],
)
def test_a_puzzle_uses_its_legend(legend, code, words):
    unknowns = "bus [IN] [1, 2, 3, 4]\nvan [IN] [1, 2, 3, 4]"
    text = f"Domain:\n{legend}\nVariables:\n{unknowns}\nConstraints:\n{code}\nQuery:\nA) bus == 1"
    assert said(text, "csp", ["The bus and the van."])[2] == words


def test_a_puzzle_with_sorts():
    text = """# Declarations
cooks = EnumSort([Ada, Bo])
bakes = Function([cooks] -> [bool])
# Constraints
Count([c:cooks], bakes(c)) <= 1
Exists([c:cooks], Not(bakes(c)))
# Options
is_exception(is_sat(bakes(Ada))) ::: (A)"""
    assert said(text, "sat")[2:] == [
        "(the number of cooks such that that cook bakes) is at most 1.",
        "For some cook, that cook does not bake.",
        "It is not so that (it could be that Ada bakes).",
    ]


DECLARED = """Tier = basic | gold; Parcel = book | lamp; tier: Tier ::: the customer's membership
; weight(Parcel): Number ::: in kg; fragile(Parcel): Bool ::: whether it is marked fragile
; fee(Parcel): Number; total: Number; sent: Date ::: when it was sent; late: Bool
; vip: Bool ::: whether the customer is rich or famous"""


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (
            "fee(p) = 0 when tier == gold and not fragile(p)",
            "For every parcel, if the customer's membership is “gold” and that parcel is not "
            "marked fragile, then the fee of that parcel is 0.",
        ),
        (
            "default fee(book) = 4.90",
            "By default (where no other rule or fact settles it), the fee of the book is 4.90.",
        ),
        (
            "usual: total = 5; overrides usual: total = 0 when not vip",
            "Rule “usual”: unless an exception applies, the total is 5. As an exception to rule "
            "“usual”, if it is not so that (the customer is rich or famous), then the total is 0.",
        ),
        (
            "total = sum(fee(p) for p in Parcel if weight(p) > 5)",
            "The total is the sum, over every parcel such that the weight of that parcel in kg is "
            "more than 5, of the fee of that parcel.",
        ),
        (
            'late = sent > date("2026-03-01")',
            "“late” holds if and only if when it was sent is after 2026-03-01.",
        ),
        (
            "require all(fee(p) <= fee(q) for p in Parcel for q in Parcel)",
            "It is required that for every parcel P and parcel Q, the fee of P is at most the fee "
            "of Q.",
        ),
        (
            "require tier not in [basic, gold]",
            "It is required that the customer's membership is none of “basic” and “gold”.",
        ),
    ],
)
def test_typed(rules, words):
    assert " ".join(said(typed_program(f"{DECLARED} § {rules} § § late"), "typed")[10:-1]) == words


def test_two_symbols_with_one_meaning_keep_their_names():
    text = typed_program("old: Int ::: the price; new: Int ::: the price § § § old < new")
    assert said(text, "typed")[-1] == "The old is less than the new."


def test_a_meaning_that_is_no_clause_stands_beside_the_name():
    text = typed_program("Hour = 1..2; free(Hour): Bool ::: the hour that is next § § § free(1)")
    assert said(text, "typed")[-1] == "1 is free [the hour that is next]."


def test_a_comment_is_no_evidence():
    text = "Premises:\n¬Cat(tom) ::: Tom is a cat.\nConclusion:\nCat(tom)"
    assert said(text, "fol", ["Tom is a cat."])[0] == "Tom is not a cat."


def test_formulas_that_differ_in_truth_differ_in_words():
    atoms = [Atom("Cat", ("tom",)), Atom("Bird", ("tom",))]
    truths = {
        "∧": lambda a, b: a & b,
        "∨": lambda a, b: a | b,
        "⊕": lambda a, b: a ^ b,
        "→": lambda a, b: ~a & 15 | b,
        "↔": lambda a, b: ~(a ^ b) & 15,
    }
    tables = dict(zip(atoms, (0b0011, 0b0101), strict=True))
    for _ in range(2):
        for (a, left), (b, right) in itertools.product(list(tables.items())[:30], repeat=2):
            for sign, truth in truths.items():
                tables[Connective(sign, (a, b))] = truth(left, right)
        tables |= {Not(form): ~table & 15 for form, table in tables.items()}
        tables = dict(sorted(tables.items(), key=lambda item: len(repr(item[0]))))
    speaker, seen = FormulaSpeaker(Glossary(TEXT)), {}
    for form, table in list(tables.items())[:2500]:
        assert seen.setdefault(speaker.line(form).text, table) == table


def test_every_typed_case_has_words():
    typed = LANGUAGES.get("typed")
    cases = map(json.loads, (FIXTURES / "typed.jsonl").read_text("utf-8").splitlines())
    programs = [program for case in cases if (program := read(case["program"], typed).program)]
    assert len(programs) > 30
    for program in programs:
        codes = [typed.format(statement.form) for statement in program.statements]
        assert not set(codes) & set(in_words(program, typed))


def test_real_policies_have_words(shared):
    typed = LANGUAGES.get("typed")
    for path in (shared.parent / "policies").glob("*.typed"):
        program = read(path.read_text("utf-8"), typed, problem=Problem("", (), "")).program
        assert all(line.endswith(".") for line in in_words(program, typed))


def test_a_kind_with_no_words_keeps_its_code():
    @dataclass(frozen=True)
    class Own(Program):
        kind = "own"

    fol = LANGUAGES.get("fol")
    program = fol.parse("Premises:\nCat(tom)\nConclusion:\nBird(tom)")
    assert in_words(Own(program.premises, program.queries), fol) == ["Cat(tom)", "Bird(tom)"]
