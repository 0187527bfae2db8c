"""Contract tests. The built-in languages, solvers and checks pass them, and a plug-in should too.

Each raises `AssertionError` with what went wrong, so any test runner can call it.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from nesy_reason import api
from nesy_reason.checks import CHECKS, Check
from nesy_reason.checks.mends import MENDS, Mend
from nesy_reason.core.diagnostics import Status
from nesy_reason.core.result import Result
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.conversion import transcribe
from nesy_reason.logic.program import AnyProgram
from nesy_reason.pipeline.translator import Translator
from nesy_reason.solvers import SOLVERS, Solver
from nesy_reason.solvers.process import pool
from nesy_reason.translation.exemplars import built_in, rendered
from nesy_reason.translation.prompts import CONTEXT_LEVELS

__all__ = ["check_check", "check_language", "check_solver"]

Case = tuple[str, str, str, str | Language]

_CATS = "cat(tom). mammal(X) :- cat(X). -fish(X) :- mammal(X). dog(rex)."
_PATHS = "way(aa, bb). way(bb, cc). way(cc, aa). way(X, Z) :- way(X, Y), way(Y, Z)."
_SOME = "Premises:\n∀x (Cat(x) → Pet(x) ∨ Wild(x))\n¬Pet(tom)\nCat(tom)\nDog(rex)\nConclusion:"
_QUEUE = "Variables:\nann [IN] [1, 2]\nbo [IN] [1, 2]\nConstraints:\nann < bo\nQuery:"
_CASES: dict[str, tuple[str, list[tuple[str, str]]]] = {
    "rules": (
        "asp",
        [
            (f"{_CATS}\nQuery:\nmammal(tom)", "True"),
            (f"{_CATS}\nQuery:\nfish(tom)", "False"),
            (f"{_CATS}\nQuery:\n-fish(tom)", "True"),
            (f"{_CATS}\nQuery:\nfish(rex)", "Unknown"),
            (f"{_CATS} fish(nemo).\nQuery:\nmammal(nemo)", "Unknown"),  # no contraposition
            (f"{_CATS} fish(tom).\nQuery:\ndog(rex)", "inconsistent"),
            (f"{_PATHS}\nQuery:\nway(bb, bb)", "True"),
            ("likes(aa, bb). vain(X) :- likes(X, X).\nQuery:\nvain(aa)", "Unknown"),
        ],
    ),
    "asp": (
        "asp",
        [
            ("a ; b. c :- a. c :- b.\nQuery:\nc", "True"),
            ("a ; b.\nQuery:\na", "Unknown"),
            ("a :- not a.\nQuery:\na", "inconsistent"),
        ],
    ),
    "fol": (
        "fol",
        [
            (f"{_SOME}\nWild(tom)", "True"),
            (f"{_SOME}\n∀x Pet(x)", "False"),
            (f"{_SOME}\nWild(rex)", "Unknown"),
            ("Premises:\nCat(tom)\n∀x ¬Cat(x)\nConclusion:\nDog(rex)", "inconsistent"),
        ],
    ),
    "constraints": (
        "csp",
        [
            (f"{_QUEUE}\nA) ann == 2\nB) bo == 2", "ok"),
            (f"{_QUEUE}\nA) ann == 2\nB) bo == 1", "undecided"),
        ],
    ),
}


def _expect(holds: bool, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def check_solver(solver: str | Solver) -> None:
    """Known answers for each kind that it accepts, proofs that suffice, and refusal of the rest."""
    solver = SOLVERS.get(solver)
    _expect(
        bool(solver.name and solver.accepts), "A solver needs a name, and kinds that it accepts."
    )
    for kind, (language, cases) in _CASES.items():
        for text, expected in cases:
            program = LANGUAGES.get(language).parse(text)
            verdict = pool.decide(solver, program, 30)
            got = str(verdict.status if verdict.answer is None else verdict.answer)
            expected = expected if kind in solver.accepts else "invalid"
            _expect(got == expected, f"{solver.name} gives {got}, not {expected}, for:\n{text}")
            if expected in ("True", "False", "inconsistent"):
                cited = sorted({step.premise for step in verdict.proof})
                alone = replace(program, premises=tuple(program.premises[n] for n in cited))
                again = pool.decide(SOLVERS.get(LANGUAGES.get(language).solver), alone, 30)
                same = (again.status, again.answer) == (verdict.status, verdict.answer)
                _expect(same, f"The proof from {solver.name} is not enough for:\n{text}")


def check_language(language: str | Language) -> None:
    """Printing and parsing agree, known answers hold, and broken text gives only diagnostics."""
    language = LANGUAGES.get(language)
    roles = [section.role for section in language.sections]
    _expect("premises" in roles and roles[-1] == "query", "It needs premises, and a query last.")
    programs = [rendered(exemplar, language, False) for exemplar in built_in(language)]
    source, cases = _CASES.get(language.kind, ("", []))
    for text, expected in [] if language.has_options else cases:
        programs.append(transcribe(LANGUAGES.get(source).parse(text), language))
        result = api.run_program(written := language.render(programs[-1]), language)
        _expect(expected in (result.answer, result.status), f"Expected {expected} of:\n{written}")
    for program in programs:
        _check_round_trip(language, program)
        _check_mutants(language, language.render(program))
    for level in CONTEXT_LEVELS:
        for strategy in ("whole", "sentences"):
            translator = Translator(
                model=str, language=language, context_level=level, strategy=strategy
            )
            _expect(bool(translator.prompt("Tom is a cat.", "Tom purrs.")), "The prompt is empty.")


def _check_round_trip(language: Language, program: AnyProgram) -> None:
    for extras in (False, True):
        text = language.render(program, comments=extras, fences=extras)
        for variant in (text, "\ufeff" + text.replace("\n", "\r\n")):
            errors = [
                d
                for d in api.validate(variant, language, reading="strict")
                if d.severity == "error"
            ]
            _expect(not errors, f"It cannot read what it prints: {errors}\n{text}")
            _expect(language.parse(variant) == program, f"This parses to another program:\n{text}")


def _check_mutants(language: Language, text: str) -> None:
    rng = random.Random(text)
    for _ in range(20):
        cut = rng.randrange(len(text))
        mutant = text[:cut] + rng.choice(["", "(", ")", ",", "\n", "é", "$"]) + text[cut + 2 :]
        try:
            result = api.run_program(mutant, language)
        except Exception as problem:
            raise AssertionError(f"It raises {problem!r} for:\n{mutant}") from problem
        is_explained = any(diagnostic.severity == "error" for diagnostic in result.diagnostics)
        _expect(
            is_explained != (result.status is Status.OK),
            f"The status {result.status} does not go with its diagnostics for:\n{mutant}",
        )


def check_check(
    check: str | Check | Mend, *, faithful: Sequence[Case] = (), faulty: Sequence[Case] = ()
) -> None:
    """A check or a mend leaves faithful programs their answers, and notices each faulty one.

    A case is (text, question, reply, language). The built-in exemplars count as faithful too.
    """
    if isinstance(check, str):
        check = MENDS.get(check) if check in MENDS.names() else CHECKS.get(check)
    _expect(bool(getattr(check, "code", "")), "A check needs a code.")
    for case in (*faithful, *_exemplar_cases(check)):
        result, plain = _replayed(case, checks=[check]), _replayed(case, checks=False, mend=False)
        errors = [d for d in result.diagnostics if d.code == check.code and d.severity == "error"]
        _expect(not errors, f"{check.code} withholds a faithful program: {errors}\n{case[2]}")
        if any(diagnostic.code == check.code for diagnostic in result.diagnostics):
            same = result.status is Status.SUSPECT or result.answer == plain.answer
            _expect(same, f"{check.code} changes the answer of a faithful program:\n{case[2]}")
    for case in faulty:
        result = _replayed(case, checks=[check], mend=isinstance(check, Mend))
        found = [d for d in result.diagnostics if d.code == check.code]
        _expect(bool(found), f"{check.code} finds nothing in:\n{case[2]}")
        for diagnostic in found:
            _expect(bool(diagnostic.message), f"{check.code} gives a finding with no message.")
            is_inside = (diagnostic.line or 0) <= len(result.program.splitlines())
            _expect(is_inside, f"{check.code} points to line {diagnostic.line}, past the end.")


def _exemplar_cases(check: Check | Mend) -> Iterator[Case]:
    for language in LANGUAGES.built_in.values():
        if language.kind in check.kinds and not language.has_options:
            for exemplar in built_in(language):
                reply = language.render(rendered(exemplar, language, False))
                yield " ".join(exemplar.sentences), exemplar.question[0], reply, language


def _replayed(case: Case, **settings: Any) -> Result:
    text, question, reply, language = case
    try:
        return api.solve(
            text, question, language=language, model=lambda _: reply, max_repairs=0, **settings
        )
    except Exception as problem:
        raise AssertionError(f"It raises {problem!r} for:\n{reply}") from problem
