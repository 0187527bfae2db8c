"""Programs with known outcomes, on the real solvers."""

import json

import pytest
from support import ASP, CSP, FIXTURES, RUNAWAY, SAT, codes

from nesy_reason import Result, UsageError, run_program, validate
from nesy_reason.languages import LANGUAGES
from nesy_reason.solvers import ClingoSolver, PykeSolver, Z3Solver

CASES = [json.loads(line) for line in (FIXTURES / "programs.jsonl").read_text("utf-8").splitlines()]
SOLVERS = ["clingo", "pyke", "z3"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
@pytest.mark.parametrize(
    "saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["lf", "bom-crlf"]
)
def test_case(case, saved):
    result = run_program(saved(case["program"]), case["language"])
    assert (result.status, result.answer, result.choice) == (
        case["status"],
        case.get("answer"),
        case.get("choice"),
    )
    assert Result.model_validate_json(result.model_dump_json()) == result
    assert any(d.severity == "error" for d in validate(case["program"], case["language"])) == (
        case["status"] == "invalid"
    )


@pytest.mark.parametrize("solver", [ClingoSolver(), PykeSolver(), Z3Solver()], ids=SOLVERS)
def test_an_adapter_works_on_its_own(solver):
    verdict = solver.solve(LANGUAGES.get("asp").parse(ASP))
    assert verdict.answer == "False"
    assert [step.premise for step in verdict.proof] == [0, 1, 2]


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_proof_has_only_the_lines_used(solver):
    program = (
        "% Tom is a cat.\ncat(tom).\ndog(rex).\n"
        "% Cats purr.\npurrs(X) :- cat(X).\nQuery:\npurrs(tom)"
    )
    proof = run_program(program, "asp", solver).proof
    assert [(s.line, s.text, s.sentence) for s in proof] == [
        (2, "cat(tom).", "Tom is a cat."),
        (5, "purrs(X) :- cat(X).", "Cats purr."),
    ]


@pytest.mark.parametrize("solver", SOLVERS)
def test_inconsistent_names_the_lines(solver):
    result = run_program("a(t).\nb(t).\nc(t).\n-b(X) :- a(X).\nQuery:\nc(t).", "asp", solver)
    assert (result.status, result.answer) == ("inconsistent", None)
    assert {step.line for step in result.proof} == {1, 2, 4}


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_long_chain_in_reverse_order(solver):
    rules = "".join(f"p{n + 1}(X) :- p{n}(X).\n" for n in reversed(range(1200)))
    result = run_program(f"p0(a).\n{rules}Query:\np1200(a).", "asp", solver, 60)
    assert (result.answer, len(result.proof)) == ("True", 1201)


@pytest.mark.parametrize("solver", SOLVERS)
def test_one_is_not_true_and_a_string_is_not_a_name(solver):
    assert (
        run_program(
            "Facts:\nP(1, True)\nRules:\nP($x, True) >>> Q($x, $x, True)\nQuery:\nQ(1, 1, True)",
            "logic-lm",
            solver,
        ).answer
        == "True"
    )
    assert run_program('p("a").\nQuery:\np(a).', "asp", solver).answer == "Unknown"


def test_unknown_says_what_was_missing():
    result = run_program("red(b).\nkind(X) :- red(X), big(X).\nQuery:\nkind(b).", "asp")
    assert "kind(b) would follow if big(b)" in result.explain()


def test_a_note_says_when_classical_logic_would_decide():
    assert "classical-logic-decides" in codes(
        run_program("-m(t).\nm(X) :- c(X).\nQuery:\nc(t).", "asp")
    )
    assert not codes(run_program("m(t).\nm(X) :- c(X).\nQuery:\nc(t).", "asp"))


@pytest.mark.parametrize(
    ("program", "query", "outcome"),
    [
        ("n(1..3). t(S) :- S = #sum{X : n(X)}.", "t(6)", "True"),
        ("p(a;b). q :- 2 { p(X) : p(X) }.", "q", "True"),
        ("1 { a; b } 1. :- a.", "b", "True"),
        ("{ a }.", "a", "Unknown"),
        ("a :- not a.", "a", "inconsistent"),
        ("-p(1) :- not q.", "p(1)", "False"),
        ("#const n = 2. p(n * 3). #show q/1.", "p(6)", "True"),
        ("p(5). q(X) :- p(X + 1).", "q(4)", "True"),
        ("p(-7 / 2, -7 \\ 2, 2 ** 3, |0 - 4|).", "p(-3, -1, 8, 4)", "True"),
        ("e(1,2). s(X) :- e(X,_), X < 2.", "s(1)", "True"),
        ("p(1). p(2). all :- p(X) : p(X); not none.", "all", "True"),
        ('élan(zoë, "é"). q(Été) :- élan(Été, _).', "q(zoë)", "True"),
        ("%* a.\n b. *% c :- not a.", "c", "True"),
        ("p(2147483647 + 1).", "p(0)", "invalid"),
        ("p(2147483647). q(X * 2) :- p(X).", "q(0)", "invalid"),
        ("p(2147483647). p(2147483646). t(S) :- S = #sum{X : p(X)}.", "t(-3)", "invalid"),
        ("p(1 / 0).", "q", "invalid"),
        ("p((-2147483647 - 1) / -1).", "q", "invalid"),
        ("p(@f()).", "q", "invalid"),
        ("#program other. p.", "p", "invalid"),
        ("#script (python)\nimport os\n#end.", "p", "invalid"),
        ("p(a).\x00 -p(a).", "p(a)", "invalid"),
        ("q(X) :- not p(X).", "q(a)", "invalid"),
    ],
)
def test_full_asp(program, query, outcome):
    result = run_program(f"{program}\nQuery:\n{query}", "asp")
    assert outcome in (result.answer, result.status), result.explain()


def test_full_asp_gives_supporting_lines_and_other_solvers_name_the_construct():
    program = "bird(p).\nfish(n).\nflies(X) :- bird(X), not penguin(X).\nQuery:\nflies(p)."
    assert [step.line for step in run_program(program, "asp").proof] == [1, 3]
    refused = run_program(program, "asp", "pyke")
    assert refused.status == "invalid"
    assert "`not` (line 3)" in refused.diagnostics[0].message


@pytest.mark.parametrize(
    ("premises", "conclusion", "outcome"),
    [
        ("a = b\nP(a)", "P(b)", "True"),
        ("P(a)\n¬P(b)", "a ≠ b", "True"),
        ("P(a)", "a = b", "Unknown"),
        ("∀x Loves(x, mother(x))", "∃y Loves(ann, y)", "True"),
        ("∀x ∃y R(x, y)", "∃y ∀x R(x, y)", "Unknown"),
        ("A ⊕ B\nA", "B", "False"),
        ("A → B → C\n¬A", "C", "Unknown"),
        ("A ∨ B ∧ C\nA", "C", "Unknown"),
        ("all x y. (R(x,y) <-> R(y,x))\nR(a,b)", "exists x.R(b,x)", "True"),
        ("∀x (P(x)) → Q(x)\nP(a)", "Q(a)", "True"),
        ("distinct(café)\non0", "distinct(café) ∧ on0", "True"),
        ("Music(music)", "Music(music, music)", "Unknown"),
        ("P(a)", "P(x)", "invalid"),
        ("P(a) ∧ a ∈ b", "P(a)", "invalid"),
    ],
)
def test_first_order_logic(premises, conclusion, outcome):
    result = run_program(f"Premises:\n{premises}\nConclusion:\n{conclusion}", "fol")
    assert outcome in (result.answer, result.status), result.explain()


def test_first_order_proofs_are_minimal_and_unknown_shows_both_worlds():
    assert [
        s.line for s in run_program("Premises:\nA\nB\nA → C\nD → C\nConclusion:\nC", "fol").proof
    ] == [2, 4]
    worlds = run_program("Premises:\nP(a)\nConclusion:\nQ(a)", "fol").worlds
    assert [set(world.facts) for world in worlds] == [{"P(a)", "Q(a)"}, {"P(a)"}]


def test_only_infinite_models_is_a_timeout_never_unknown():
    premises = "∀x ∃y L(x, y)\n∀x ¬L(x, x)\n∀x ∀y ∀z (L(x, y) ∧ L(y, z) → L(x, z))"
    result = run_program(f"Premises:\n{premises}\nConclusion:\nP(a)", "fol", solver_timeout=0.5)
    assert (result.status, result.answer) == ("timeout", None)


def test_each_option_shows_its_solution_or_counter_example():
    wrong, right = run_program(CSP, "csp").options
    assert (wrong.passes, right.passes) == (False, True)
    assert wrong.worlds[0].facts == ("ann = 1", "bo = 2", "cy = 3")
    assert run_program(SAT, "sat").choice == "B"


@pytest.mark.parametrize(
    ("first", "second", "outcome"),
    [
        ("is_exception(is_sat(bakes(Bo)))", "is_exception(is_sat(bakes(Ada)))", "B"),
        (
            "is_accurate_list([shift(Ada) == 1, shift(Ada) == 2])",
            "is_accurate_list([shift(Ada) == 1])",
            "A",
        ),
        ("is_sat(bakes(Bo))", "is_sat(bakes(Cy))", "undecided"),
        ("is_sat(Ada < Bo)", "is_sat(bakes(Cy))", "invalid"),
        ("is_sat(Before(Ada, Bo))", "is_sat(bakes(Cy))", "invalid"),
        ("is_sat(__import__(os))", "is_sat(bakes(Cy))", "invalid"),
    ],
)
def test_option_tests(first, second, outcome):
    result = run_program(
        SAT.replace("is_unsat(bakes(Bo))", first).replace("is_unsat(bakes(Ada))", second), "sat"
    )
    assert outcome in (result.choice, result.status)


def test_a_runaway_program_is_stopped_and_the_next_call_works(monkeypatch):
    assert run_program(RUNAWAY, "asp", solver_timeout=0.3).status == "timeout"
    monkeypatch.setenv("NESY_MAX_MEMORY_MB", "250")
    hungry = run_program("n(1..1000000000).\nQuery:\nn(1).", "asp", solver_timeout=100)
    assert hungry.status == "too_large"
    assert "NESY_MAX_MEMORY_MB" in hungry.diagnostics[0].message
    assert run_program(ASP, "asp").answer == "False"


@pytest.mark.parametrize(
    ("text", "language", "limit"),
    [
        ("a.\n" * 700_000, "asp", "NESY_MAX_PROGRAM"),
        ("p(" + "a" * 30_000 + ").", "asp", "NESY_MAX_STATEMENT"),
        ("p(" + "f(" * 3000 + "a" + ")" * 3001 + ".", "asp", "NESY_MAX_NESTING"),
        ("Premises:\n" + "¬" * 5000 + "A", "fol", "NESY_MAX_NESTING"),
        (
            SAT.replace(
                "Distinct([c:cooks]",
                f"Distinct([{', '.join(f'v{n}:days' for n in range(20))}, c:cooks]",
            ),
            "sat",
            "NESY_MAX_GROUNDING",
        ),
    ],
    ids=["program", "statement", "terms", "formula", "grounding"],
)
def test_a_limit_is_named(text, language, limit):
    result = run_program(text, language)
    assert result.status == "too_large"
    assert limit in result.diagnostics[0].message


def test_a_result_is_not_a_boolean():
    result = run_program(ASP, "asp")
    for value in (result, result.answer):
        with pytest.raises(TypeError):
            bool(value)


@pytest.mark.parametrize(
    "arguments", [(ASP, "prolog"), (ASP, "asp", "yices"), (ASP, "asp", None, 0), (b"a.", "asp")]
)
def test_mistakes_raise(arguments):
    with pytest.raises(UsageError):
        run_program(*arguments)
