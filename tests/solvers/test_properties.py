"""Seeded random programs, against oracles that share no code with the library."""

import random
import re

import pytest
from chat_forms import PROGRAMS, WRAPPERS
from lark import Lark
from randomised import (
    as_asp,
    chain_forward,
    mutated,
    random_entailment,
    random_puzzle,
    random_rules,
)
from support import CATS, FISH

from nesy_reason import Status, convert, run_program, solve
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.conversion import transcribe
from nesy_reason.languages.reading import syntax
from nesy_reason.translation.exemplars import built_in, rendered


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


def test_fol_agrees_with_enumeration():
    rng, seen = random.Random(2), set()
    for _ in range(100):
        text, expected = random_entailment(rng)
        result = run_program(text, "fol")
        assert expected in (result.answer, result.status), text
        seen.add(expected)
    assert len(seen) == 4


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
