"""Seeded random programs, against oracles that share no code with the library."""

import itertools
import random
import re

import pytest
from lark import Lark
from support import CATS, FISH
from test_reader import PROGRAMS, WRAPPERS

from nesy_reason import Status, convert, run_program, solve
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.conversion import transcribe
from nesy_reason.languages.reading import syntax
from nesy_reason.translation.exemplars import built_in, rendered


def random_rules(rng):
    """Facts, rules and a query, as (predicate, arguments, sign) atoms."""

    def atom(terms):
        name = rng.choice("pqrs")
        return name, tuple(rng.choice(terms) for _ in range(1 + (name == "s"))), rng.random() < 0.85

    rules = []
    for _ in range(rng.randint(0, 7)):
        body = [atom(["X", "X", "Y", "al"]) for _ in range(rng.randint(1, 2))]
        rules.append((atom([*(t for part in body for t in part[1]), "bo"]), body))
    return [atom(["al", "bo"]) for _ in range(rng.randint(0, 5))], rules, atom(["al", "bo"])


def as_asp(facts, rules, query):
    def show(atom):
        return f"{'' if atom[2] else '-'}{atom[0]}({', '.join(atom[1])})"

    lines = [f"{show(fact)}." for fact in facts]
    lines += [f"{show(head)} :- {', '.join(map(show, body))}." for head, body in rules]
    return "\n".join([*lines, "Query:", show(query)])


def chain_forward(facts, rules, query):
    known = set(facts)
    for _, x, y in itertools.product(range(20), ["al", "bo"], ["al", "bo"]):
        for head, body in rules:
            ground = [
                (n, tuple({"X": x, "Y": y}.get(t, t) for t in args), s)
                for n, args, s in (head, *body)
            ]
            if known.issuperset(ground[1:]):
                known.add(ground[0])
    if any((name, args, not sign) in known for name, args, sign in known):
        return "inconsistent"
    return (
        "True" if query in known else "False" if (*query[:2], not query[2]) in known else "Unknown"
    )


def test_three_solvers_and_three_languages_agree():
    rng, seen = random.Random(1), set()
    for _ in range(150):
        program = random_rules(rng)
        text, expected = as_asp(*program), chain_forward(*program)
        results = [run_program(text, "asp", solver) for solver in ("clingo", "pyke", "z3")]
        assert results[0].proof == results[1].proof == results[2].proof, text
        results += [
            run_program(convert(text, "asp", other), other) for other in ("pyke", "logic-lm")
        ]
        assert all(expected in (result.answer, result.status) for result in results), text
        seen.add(expected)
    assert len(seen) == 4


def random_formula(rng, terms, depth):
    """A formula's text, and a function of (world, variable values) for its truth."""
    kind = rng.choice(["atom", "¬", "∧", "∨", "⊕", "→", "↔", "∀", "∃"]) if depth else "atom"
    if kind == "atom":
        name, term = rng.choice("PQ"), rng.choice(terms)
        return f"{name}({term})", lambda world, values: (name, values[term]) in world
    if kind in "∀∃":
        variable = "xyz"[depth - 1]
        text, holds = random_formula(rng, [*terms, variable], depth - 1)
        over = all if kind == "∀" else any
        return f"{kind}{variable} ({text})", lambda w, v: over(
            holds(w, {**v, variable: e}) for e in v["all"]
        )
    (left, a), (right, b) = (random_formula(rng, terms, depth - 1) for _ in range(2))
    if kind == "¬":
        return f"¬({left})", lambda w, v: not a(w, v)
    table = {"∧": "0001", "∨": "0111", "⊕": "0110", "→": "1101", "↔": "1001"}[kind]
    return f"({left} {kind} {right})", lambda w, v: table[2 * a(w, v) + b(w, v)] == "1"


def monadic_models():
    """With two one-place predicates and no equality, only which of four types exist matters."""
    world = {("P", 1), ("P", 3), ("Q", 2), ("Q", 3)}
    for size in range(1, 5):
        for types in itertools.combinations(range(4), size):
            for a, b in itertools.product(types, repeat=2):
                yield world, {"all": types, "a": a, "b": b}


def random_entailment(rng):
    *premises, conclusion = (random_formula(rng, ["a", "b"], 3) for _ in range(rng.randint(2, 4)))
    truths = {
        conclusion[1](*m) for m in monadic_models() if all(holds(*m) for _, holds in premises)
    }
    expected = ["inconsistent", str(True in truths), "Unknown"][len(truths)]
    return "\n".join(
        ["Premises:", *(text for text, _ in premises), "Conclusion:", conclusion[0]]
    ), expected


def test_fol_agrees_with_enumeration():
    rng, seen = random.Random(2), set()
    for _ in range(100):
        text, expected = random_entailment(rng)
        result = run_program(text, "fol")
        assert expected in (result.answer, result.status), text
        seen.add(expected)
    assert len(seen) == 4


def random_condition(rng, names):
    a, b, n = rng.randrange(3), rng.randrange(3), rng.randint(1, 3)
    x, y = names[a], names[b]
    return rng.choice(
        [
            (f"{x} < {y} + 1", lambda v: v[a] < v[b] + 1),
            (f"{x} == {n}", lambda v: v[a] == n),
            (f"{x} != {y} or {y} > {n}", lambda v: v[a] != v[b] or v[b] > n),
            (f"abs({x} - {y}) == 1", lambda v: abs(v[a] - v[b]) == 1),
            (f"({x} - 3) % -2 == -1", lambda v: (v[a] - 3) % -2 == -1),
            (f"not 1 < {x} * {y} <= 4", lambda v: not 1 < v[a] * v[b] <= 4),
        ]
    )


def random_puzzle(rng, language):
    names = ["a", "b", "c"] if language == "csp" else ["f(A)", "f(B)", "f(C)"]
    constraints = [random_condition(rng, names) for _ in range(rng.randint(1, 3))]
    options = [
        (
            rng.choice(["is_valid", "is_sat", "is_unsat"]) if language == "sat" else "is_valid",
            *random_condition(rng, names),
        )
        for _ in range(3)
    ]
    if language == "sat":
        constraints.append(
            rng.choice(
                [
                    ("Count([p:s], f(p) == 2) == 1", lambda v: v.count(2) == 1),
                    ("Distinct([p:s], f(p))", lambda v: len(set(v)) == 3),
                    (
                        "ForAll([p:s], Exists([q:s], And(p != q, f(q) >= f(p))))",
                        lambda v: v.count(max(v)) > 1,
                    ),
                ]
            )
        )
        head = [
            "# Declarations",
            "s = EnumSort([A, B, C])",
            "n = EnumSort([1, 2, 3])",
            "f = Function([s] -> [n])",
            "# Constraints",
        ]
        tail = ["# Options", *(f"{test}({text})" for test, text, _ in options)]
    else:
        head = ["Variables:", *(f"{name} [IN] [1, 2, 3]" for name in names), "Constraints:"]
        tail = [
            "Query:",
            *(f"{letter}) {text}" for letter, (_, text, _) in zip("ABC", options, strict=True)),
        ]
    solutions = [
        v
        for v in itertools.product([1, 2, 3], repeat=3)
        if all(holds(v) for _, holds in constraints)
    ]
    judge = {"is_valid": all, "is_sat": any, "is_unsat": lambda truths: not any(truths)}
    passes = [judge[test](map(holds, solutions)) for test, _, holds in options] if solutions else []
    return "\n".join([*head, *(text for text, _ in constraints), *tail]), passes


@pytest.mark.parametrize("language", ["csp", "sat"])
def test_puzzles_agree_with_enumeration(language):
    rng, seen = random.Random(3), set()
    for _ in range(60):
        text, passes = random_puzzle(rng, language)
        result = run_program(text, language)
        assert [option.passes for option in result.options] == passes, text
        assert result.choice == ("ABC"[passes.index(True)] if sum(passes) == 1 else None)
        seen.add(result.status)
    assert seen == {"ok", "undecided", "inconsistent"}


@pytest.mark.parametrize("name", PROGRAMS)
def test_printing_then_parsing_gives_the_same_program(name):
    rng, language = random.Random(4), LANGUAGES.get(name)
    whole = Lark(language.grammar)
    for number in range(60):
        if language.kind == "rules":
            text = convert(as_asp(*random_rules(rng)), "asp", name)
        else:
            text = (random_entailment(rng) if name == "fol" else random_puzzle(rng, name))[0]
        program = language.parse(text)
        assert language.parse(language.render(program, fences=number % 2 == 0)) == program
        if number < 2:
            assert whole.parse(language.render(program))


def mutated(rng, text):
    noise = [
        *"()[]{}$*`#%:.,-\n\\\"'\0é¬∀→ \r\ud800\u2028",
        ":::",
        ">>>",
        "not ",
        "```",
        "<think>",
        "Query:",
        "9" * 30,
        "**",
    ]
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 3, 20])
        text = (
            text[:start]
            + rng.choice(
                [*noise, "", text[start:end] * 2, text[rng.randrange(len(text) + 1) :][:25]]
            )
            + text[end:]
        )
    return text


@pytest.mark.parametrize("language", PROGRAMS)
def test_mutated_replies_give_only_statuses(language, request):
    rng = random.Random(5)
    for _ in range(request.config.getoption("--fuzz")):
        reply = mutated(rng, rng.choice([str, str, str, *WRAPPERS.values()])(PROGRAMS[language]))
        reading = rng.choice(["tolerant", "tolerant", "strict"])
        result = solve(
            CATS,
            FISH,
            language=language,
            model=lambda _, r=reply: r,
            max_repairs=0,
            reading=reading,
        )
        assert result.status in Status
        assert result.status == "ok" or result.diagnostics, reply
        assert not [
            d for d in result.diagnostics if d.code == "worker-died" or "solver failed" in d.message
        ], reply
        assert result.explain() and result.model_dump_json()


@pytest.mark.parametrize("name", ["asp", "logic-lm", "pyke"])
def test_parsing_by_shape_equals_parsing_in_full(name):
    language, rng = LANGUAGES.get(name), random.Random(name)
    in_full = type("InFull", (language.builder,), {"plain_names": None})
    parsers = [syntax.parser(language.grammar, b, False) for b in (language.builder, in_full)]
    odd = "not Not none True true or no n0 n1 X x_1 _y 7 facts assert notes bool a.b".split()

    def outcome(parse, text):
        try:
            return parse(text, "statement")
        except syntax.ParseError as problem:
            return problem.message, problem.offset

    for exemplar in built_in(language):
        for statement in rendered(exemplar, language, False).premises * 20:
            text = re.sub(
                r"\w+",
                lambda word: (
                    rng.choice(odd) + rng.choice(["", "", " z"]) if rng.random() < 0.15 else word[0]
                ),
                language.format(statement.form),
            )
            assert outcome(parsers[0], text) == outcome(parsers[1], text), text


def test_the_classical_note_appears_just_when_classical_logic_decides():
    rng, fol, noted = random.Random(5), LANGUAGES.get("fol"), 0

    def atom(who):
        return f"{rng.choice(['', '', '-'])}{rng.choice('pqrs')}({who})"

    for _ in range(150):
        rules = [f"{atom('X')} :- {atom('X')}, {atom(rng.choice(['X', 'bo']))}." for _ in range(4)]
        text = "\n".join([f"{atom('al')}.", f"{atom('bo')}.", *rules, "Query:", atom("al")])
        if (result := run_program(text, "asp")).answer == "Unknown":
            other = run_program(
                fol.render(transcribe(LANGUAGES.get("asp").parse(text), fol)), "fol"
            )
            assert bool(result.diagnostics) == (other.answer in ("True", "False")), text
            noted += bool(result.diagnostics)
    assert noted > 5
