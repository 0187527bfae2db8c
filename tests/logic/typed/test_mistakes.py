"""What must not pass, how a program may be laid out, and the limits."""

import pytest
import z3
from typed_support import outcome, program, run

from nesy_reason import export, run_program, validate
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.verdict import Verdict
from nesy_reason.solvers import SOLVERS

TYPED = LANGUAGES.get("typed")
NAMES = (
    "Cabin = basic | business; Slot = 1..3; Why = late | lost; cabin: Cabin; fee(Cabin): Int; "
    "at(Slot): Slot; n: Int; x: Number; ok: Bool; d: Date; t: Time"
)
MISTAKES = [
    ("fee(busines) = 0 § § ok", "fee(busines)", "Did you mean business?"),
    ("fee(late) = 0 § § ok", "fee(late)", "not a member of Cabin (basic, business)"),
    ("at(4) = 1 § § ok", "at(4)", "not a member of Slot (1..3)"),
    ("at(1) = 4 § § ok", "at(1)", "not a member of Slot"),
    ("§ at(1) == 4 § ok", "at(1)", "not a member of Slot"),
    ("at(s) = at(s + 1) § § find at(3)", "at(s)", "keeps it inside"),
    ("ok when cabin == late § § ok", "ok when", "Use a member of Cabin"),
    ("ok when cabin in [basic, 1] § § ok", "ok when", "is a number"),
    ("ok when cabin == busness § § ok", "ok when", "Did you mean business?"),
    ("ok when t - t <= 24 § § ok", "ok when", "hours(from, to)"),
    ("ok when d + 30 > d § § ok", "ok when", "add_days"),
    ("ok when d > 2026-03-01 § § ok", "ok when", 'date("2026-03-01")'),
    ('ok when d > "2026-03-01" § § ok', "ok when", 'date("2026-03-01")'),
    ('§ d == date("2026-02-30") § ok', "d ==", "is not a date"),
    ("d = t § § ok", "d = t", "date(t)"),
    ("ok when days(d, t) > 1 § § ok", "ok when", "date(t)"),
    ('§ t == time("2026-03-01 08:00") § t > time("09:00")', "t >", "no date"),
    ("a: n = 1; overrides b: n = 2 § § ok", "overrides", "No rule has the label b"),
    ("a overrides b: n = 1; b overrides a: n = 2 § § ok", "a overrides", "overrides a"),
    ("a overrides a: n = 1 § § ok", "a overrides", "a overrides a"),
    ("a: fee(c) = 1; overrides a: n = 2 § § ok", "overrides", "a rule for fee"),
    ("n = x / 2 § x == 7 § find n", "n = x", "round, floor"),
    ("§ n == 2.5 § ok", "n ==", "not whole"),
    ("§ d == add_days(d, 0.5) § ok", "d ==", "not whole"),
    ("x = 1 / (n - 2) § n == 2 § x > 0", "x = 1", "which is zero"),
    ("x = x + 1 § § find x", "x = x", "asp"),
    ("n = fee(c) § § find n", "n = fee", "bound by a rule's head"),
    ("n when ok § § ok", "n when", "Give it a value"),
    ("ok when n § § ok", "ok when", "Compare it"),
    ("§ § n + 1", "n + 1", "find n + 1"),
    ("§ § find fee(basic, 1)", "find", "fee(Cabin)"),
    ("§ Cabin = first § ok", "Cabin = f", "already has its members"),
    ("§ § A) must ok; A) could ok", "A) could", "one letter"),
    ("default: n = 1 § § ok", "default", "no label or colon"),
    ("n = 5: when ok § § ok", "n = 5", "Cannot read"),
    ("n = 1 if ok § § ok", "n = 1", "`when`"),
    ("x = n ** 2 § § ok", "x = n", "no powers"),
    ("§ x == 15 % § ok", "x ==", "15 / 100"),
    ("§ n = 1 and x = 2 § ok", "n = 1", "Compare with =="),
]


@pytest.mark.parametrize(("rest", "place", "fix"), MISTAKES)
def test_a_mistake_has_its_line_and_its_fix(rest, place, fix):
    result = run(f"{NAMES} § {rest}")
    (found,) = result.diagnostics
    assert result.status == "invalid" and fix in found.message, found
    assert result.program.splitlines()[found.line - 1].startswith(place)


@pytest.mark.parametrize(
    "declaration",
    ["T = a | a", "T = 1 | 1.0", "T = a | 1", "T = 5..1", "x: Money", "f(Int): Int", "n: Bool"],
)
def test_a_bad_declaration(declaration):
    assert [
        found.line for found in validate(program(f"n: Int; {declaration} § § § n > 0"), "typed")
    ] == [3]


LAYOUTS = [
    "Rules:\nx = (20\n   - 4\n   + 8\n   // 4\n   * 3\n) ::: said\nQuery:\nfind x",
    "Facts:\nx = 22\nQuery:\nfind x",
    "Facts:\nx = 2 * 11  # a remark\nQuery: find x",
    "Rules:\nx == 22.\nRules:\nFacts:\nNone\nQuery:\nfind max(x,\n  - 1)",
    "Facts:\ny: Int\nx = y when y > 0\ny == 22\nQuery:\nfind x",
    "Facts:\nx > 0\nQuery:\nfind x\nFacts:\nx == 22",
    "**Facts:**\n- `x == 22`\n\n**Query:**\n```\nfind x\n```\nThat should give the answer.",
    "empty: Bool\nRules:\nx = 22 when empty\nFacts:\nempty\nQuery:\nfind x",
]


@pytest.mark.parametrize("rest", LAYOUTS)
def test_a_layout_with_one_reading(rest):
    assert outcome(run_program(f"Declarations:\nx: Int\n{rest}", "typed")) == 22


def test_members_in_quotes_leave_variables_alone():
    short = 'P = ...; f(P): Int § f(p) = 1 § P = "p" | "New York" § find f'
    assert run(short).value == {"p": 1, "New York": 1}
    assert run(short.replace('"p"', "p")).diagnostics[0].code == "member-not-variable"


def test_printing_keeps_the_grouping():
    query = "(a or b) and (not c) == (not a), 1 - (2 - 3), -(1 + 2), (1 if a else 2) if b else 3"
    parsed = TYPED.parse(program(f"a: Bool; b: Bool; c: Bool § § § find {query}"))
    assert TYPED.format(parsed.query) == f"find {query}"


def test_chains_of_thousands_need_no_recursion():
    rules = "; ".join(f"r{n + 1} overrides r{n}: top = {n + 1} when k > {n}" for n in range(1100))
    steps = "Step = 0..2000; v(Step): Int; top: Int; k: Int"
    rules += "; r0: top = 0; v(s) = v(s - 1) + 1 when s > 0"
    short = f"{steps} § {rules} § k == 2000; v(0) == top § find v(2000)"
    verdict = SOLVERS.get("z3").solve(TYPED.parse(program(short)))
    assert (verdict.values, len(verdict.proof)) == ({"v(2000)": 3100}, 2003)


@pytest.mark.parametrize(
    ("short", "limit"),
    [
        ("T = 1..1000000000000 § § § find sum(t for t in T)", "GROUNDING"),
        (
            "S = 0..99; v(S): Int § v(0) = 9; v(s) = v(s - 1) * v(s - 1) when s > 0 § § find v(99)",
            "DIGITS",
        ),
        (f"a: Bool § § § {'not ' * 200}a", "NESTING"),
    ],
    ids=lambda value: value[:9],
)
def test_a_limit(short, limit):
    result = run(short)
    assert result.status == "too_large" and limit in result.diagnostics[0].message


def test_a_huge_type_costs_nothing_until_it_is_gone_through():
    assert run("T = 1..1000000000000; t: T § § § maximize t").value == 10**12


def test_hard_arithmetic_is_a_timeout_and_no_answer():
    cubes = "a > 0 and b > 0 and c > 0; a * a * a + b * b * b == c * c * c"
    assert (
        run(f"a: Int; b: Int; c: Int § § {cubes} § find a", solver_timeout=0.3).status == "timeout"
    )


@pytest.mark.parametrize(
    ("facts", "query", "expected"),
    [
        ('years(d, date("2026-06-09")) >= 18', "maximize d", "2008-06-09"),
        ("", 'years(d, date("2026-06-09")) >= 18', "['d']"),
        ("year(d) == 2023; month(d) == 2; day(d) == 29", "find d", "inconsistent"),
        ('month(d) == 2; day(d) == 29; d > date("2097-01-01")', "minimize d", "2104-02-29"),
    ],
)
def test_the_calendar_of_an_unknown_date(facts, query, expected):
    assert str(outcome(run(f"d: Date § § {facts} § {query}"))) == expected


@pytest.mark.parametrize(
    ("query", "expected"),
    [("fee > 4", ["sat", "unsat", "sat"]), ("A) must n > 9; B) could n > 9", ["sat"] * 3)],
)
def test_the_exported_file_runs_on_its_own(query, expected):
    rules = "default fee = 4.5; fee = n / 2 + month(d) when n > 8"
    text = export(
        program(f"n: Int; fee: Number; d: Date § {rules} § n > 0 § {query}"), "typed", "smt2"
    )
    said = z3.Z3_eval_smtlib2_string((context := z3.Context()).ref(), text["program.smt2"])
    assert context and [line for line in said.splitlines() if " " not in line] == expected


def test_what_generic_code_asks_of_the_kind():
    declarations = "P = ann | bob; pay(P): Int; total: Int; spare: Int; idle: Int"
    rules = "total = sum(pay(p) for p in P); default pay(x) = 1; idle = total"
    parsed = TYPED.parse(
        program(f"{declarations} § {rules} § pay(ann) == 2; spare == 1 § find total")
    )
    assert parsed.symbols(parsed.premises[5].form) == ["total", "pay", "P"]
    assert {"total", "pay"} <= parsed.leading_to_query() and not {
        "spare",
        "idle",
    } & parsed.leading_to_query()
    assert parsed.rests_on(Verdict(values={"total": 3})) == {8, 9, 12, 15}
    assert "find p2" in TYPED.render(parsed.numbered(str))
