"""ASP beyond plain rules, as people write it."""

import clingo
import pytest
from support import codes

from nesy_reason import Result, Theory, convert, export, run_program, solve
from nesy_reason.languages import LANGUAGES

CHEAPEST = "cost(a,3; b,5; c,3). 1 { pick(I) : cost(I,_) } 1. "


def run(program, query):
    return run_program(f"{program}\nQuery:\n{query}", "asp")


@pytest.mark.parametrize(
    ("program", "query", "outcome"),
    [
        ("{ seat(1..2) } = 1.\nN=2 :- seat(N).", "seat(2)", "True"),
        ("age(bo,15).\nAge=18 :- age(bo,Age).", "age(bo,15)", "inconsistent"),
        ("{ seat(1..3) } = 1.\n{N=1; N=2}=0 :- seat(N).", "seat(3)", "True"),
        ("{ open }. late. not open :- late. shut :- not open.", "shut", "True"),
        ("{ a }. not not a.", "a", "True"),
        ("v(6 & 3, 6 ? 3, 6 ^ 3, ~1, 0xff, 0b11, 1 ** -1).", "v(2, 7, 5, -2, 255, 3, 0)", "True"),
        ("~wet(a).", "wet(a)?", "False"),
        ("p((a,), (), |1; -2|).", "p((a,), (), 2)", "True"),
        ("#sum { 2 : a; 3 : b } = 3.", "b", "True"),
        ("a :- #true. #false :- not a.", "a", "True"),
        ("#const n = 1. #const n = 2. [override] p(n).", "p(2)", "True"),
        ("#program base. #defined b/0. #project a/0. #heuristic a. [1, true] a.", "a", "True"),
        ("{ a }. b :- not a. #edge (1,2) : a. #edge (2,1).", "b", "True"),
        ("p(X) :- 0 < X < 3.", "p(2)", "True"),
        ("{ p(a; b) } = 1.", "p(_)", "True"),
        ("-p(a).", "p(_)", "Unknown"),
        ("{ a }. :~ not a. [1]", "a", "True"),
        ("{ a; b } = 1.\n:~ a. [9@1]\n:~ b.\n[1@2]", "a", "True"),
        (CHEAPEST + "#maximise { C,I : pick(I), cost(I,C) }.", "pick(b)", "True"),
        (CHEAPEST + "#minimize { C,I : pick(I), cost(I,C) }.", "pick(a)", "Unknown"),
        (CHEAPEST + "t(M+1) :- M = #min { C : pick(I), cost(I,C) }, M != #sup. ok :- t(T), T < 9.",
         "ok", "True"),
        ("n(0; 2). q(6/X) :- n(X), X != 0.", "q(3)", "True"),
        ("n(0; 2). q(Y) :- n(X), Y = 6/X, X > 0.", "q(3)", "True"),
        ("n(none; 2). q(X+1) :- n(X), X != none.", "q(3)", "True"),
        ("#const n = 2*3. p(7). q(X) :- p(X+n).", "q(1)", "True"),
        ("not(smart).", "smart", "invalid"),
        ("#external a.", "a", "invalid"),
        ("#theory t { }.", "a", "invalid"),
    ],
)  # fmt: skip
def test_clingos_language(program, query, outcome):
    result = run(program, query)
    assert outcome in (result.answer, result.status), result.explain()


@pytest.mark.parametrize(
    ("program", "said"),
    [
        ("n(0). q(6/X) :- n(X).", "6 / 0 has no value"),
        ("n(0). q :- n(X), 6/X > 1, 7/X > 1.", "6 / 0 has no value"),
        ("n(2000000000). q(X+X) :- n(X).", "2000000000 + 2000000000 does not fit"),
        ("q(X*1000000000) :- 0 < X < 5.", "* 1000000000 does not fit"),
        ("w(a,2000000000; b,2000000000). q(S) :- S = #sum { W,I : w(I,W) }.", "This #sum could"),
        ('w("2.5"). q(S) :- S = #sum { W : w(W) }.', '"2.5" is no number'),
        ("w(a). :~ w(W). [W]", "a is no number"),
        ("q(1..n).", "1 .. n has no value"),
    ],
)
def test_a_guard_says_what_went_wrong(program, said):
    result = run(program, "q(1)")
    assert (result.status, result.diagnostics[0].line) == ("invalid", 1)
    assert said in result.diagnostics[0].message


@pytest.mark.parametrize(
    ("program", "query", "values"),
    [
        ('pet(tom; "Rex"; zoë; 3).', "pet(X)", {"X": [3, "tom", "zoë", "Rex"]}),
        ("at(a,1). { at(b,1..2) } = 1. at(c,2).", "at(Who, N)", {"Who, N": [["a", 1], ["c", 2]]}),
        ("at(a,1). { at(b,1..2) } = 1.", "at(Who, _)", {"Who": ["a", "b"]}),
        (CHEAPEST + "#maximize { C,I : pick(I), cost(I,C) }.", "pick(I)", {"I": ["b"]}),
        (CHEAPEST, "pick(I)", {"I": []}),
    ],
)
def test_a_query_with_variables_gives_what_holds_in_every_answer_set(program, query, values):
    result = run(program, query)
    assert (result.status, result.answer, result.values) == ("ok", None, values)
    assert Result.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize(
    ("program", "query"),
    [
        ("last(3).\nstep(0).\nstep(T+1) :- step(T), not last(T).", "step(2)"),
        ("last(s(z)).\nstep(z).\nstep(s(T)) :- step(T), not last(T).", "step(s(z))"),
    ],
)
def test_the_answer_stays_when_the_search_for_a_proof_runs_away(program, query):
    result = run(program, query)
    assert (result.answer, codes(result)) == ("True", ["proof-not-minimal"])


@pytest.mark.parametrize(
    ("program", "is_found"),
    [
        ('q :- "12.50" > 50.', True),
        ('p("12.50"). r(A) :- p(A). q :- r(A), A > 50.', True),
        ("p(low). q :- p(A), A < 50, A < 90.", True),
        ("p(3). q :- p(A), A < limit.", True),
        ("p(low). :- p(A), A < 50.", True),
        ("p(low). A > 50 :- p(A).", True),
        ("p(low). q :- p(A), (A, 1) > (50, 2).", True),
        ("p(low). q :- 0 < #count { A : p(A), A > 50 }.", True),
        ("p(low). q :- #max { A : p(A) } > 50.", True),
        ('p("1.5"; 20). q(M) :- M = #min { A : p(A) }.', True),
        ("p(1). q :- #count { A : p(A) } < most.", True),
        ('p("18"). q :- p(A), A != 18.', True),
        ('p("9.50"). q :- p(A), A > "12.50".', True),
        ("p(3; none). q :- p(A), A != none, A > 2.", False),
        ("p(3; none). n(3). q :- p(A), n(A), A > 2.", False),
        ("p(3; none). q :- p(A), A != 0.", False),
        ('p(al; bo; "Cy"). q :- p(A), p(B), A < B.', False),
        ("{ p(1) }. q :- M = #min { A : p(A) }, M != #sup, M < 5.", False),
        ("{ p(1) }. q :- M = #min { A : p(A) }, M < 5.", False),
        ("#const limit = 5. p(3). q :- p(A), A < limit.", False),
    ],
)
def test_comparing_a_symbol_with_a_number_is_a_finding(program, is_found):
    result = run(program, "q")
    assert (result.status, "symbol-compared" in codes(result)) == ("ok", is_found)


ORDERS = "Orders over $50 ship free. Dana's order is $12.50. Dana's order is late."


def solved(question, rule, query):
    reply = (
        '% Dana\'s order is $12.50.\norder(danas_order, "12.50").\n'
        "% Dana's order is late.\nlate(danas_order).\n"
        f"% Orders over $50 ship free.\n{rule}\nQuery:\n{query}"
    )
    return solve(ORDERS, question, language="asp", model=lambda _: reply, max_repairs=0)


def withheld_for(result):
    return {d.code for d in result.diagnostics if d.severity == "error"}


def test_an_answer_is_withheld_only_if_it_depends_on_such_a_comparison():
    rule = "ships_free(X) :- order(X, A), A > 50."
    result = solved("Does Dana's order ship free?", rule, "ships_free(danas_order)")
    assert (result.status, result.answer) == ("suspect", None)
    assert "symbol-compared" in withheld_for(result)
    unrelated = solved("Is Dana's order late?", rule, "late(danas_order)")
    assert "symbol-compared" not in withheld_for(unrelated)


@pytest.mark.parametrize(
    ("rule", "query", "code"),
    [
        ("not ships_free(X) :- late(X).", "ships_free(danas_order)", "misleading-head"),
        ("ships_free(X), big(X) :- late(X).", "ships_free(danas_order)", "misleading-head"),
        ("ships_free(X) :- late(X).", "ships_free(Order)", "variable-in-query"),
    ],
)
def test_a_slip_that_is_valid_asp_gives_no_answer(rule, query, code):
    assert code in withheld_for(solved("Does Dana's order ship free?", rule, query))


@pytest.mark.parametrize(
    ("program", "leading"),
    [
        ("q :- a, not b. b :- #count { X : c(X) } > 1. { z }. :- z, q.", {"q", "a", "b", "c"}),
        ("q :- a. { a }. z :- a.", None),
        ("q :- a. a ; b.", None),
        ("q :- not a. a :- not q.", None),
    ],
)
def test_what_leads_to_the_query(program, leading):
    assert LANGUAGES.get("asp").parse(f"{program}\nQuery:\nq").leading_to_query() == leading


def test_a_name_is_renamed_in_comparisons_too():
    asp = LANGUAGES.get("asp")
    program = asp.parse("q :- p(tom), p(X), X != tom.\nQuery:\nq").renamed(str, str.upper, str)
    assert asp.format(program.premises[0].form) == "q :- p(TOM), p(X), X != TOM."


def test_a_hard_search_is_finished_or_is_a_timeout():
    pigeons = "1 {{ in(P, 1..{0}) }} 1 :- P = 0..{0}. :- in(P, H), in(Q, H), P < Q.\nQuery:\nq"
    assert run_program(pigeons.format(6), "asp").status == "inconsistent"
    assert run_program(pigeons.format(14), "asp", solver_timeout=0.2).status == "timeout"


def test_a_theory_counts_only_optimal_answer_sets():
    assert Theory("{ a; b }. :~ a. [1] :~ not b. [1]", "asp").consequences() == ["b"]


def test_an_exported_program_gives_the_same_values():
    program = CHEAPEST + ":~ pick(I), cost(I,C). [-C]\nQuery:\npick(I)"
    text = export(convert(program, "asp", "asp"), "asp", "lp")["program.lp"]
    control, last = clingo.Control(text.splitlines()[0].split()[4:]), []
    control.add(text)
    control.ground([("base", [])])
    control.solve(on_last=lambda model: last.extend(map(str, model.symbols(shown=True))))
    assert last == ["values(b)"]
