"""Contract tests. The built-in languages and solvers pass them, and a plug-in should too.

Each raises `AssertionError` with what went wrong, so any test runner can call it.
"""

import random
from dataclasses import replace

from nesy_reason import api
from nesy_reason.core.diagnostics import Status
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.conversion import transcribe
from nesy_reason.logic.program import AnyProgram
from nesy_reason.pipeline.translator import Translator
from nesy_reason.solvers import SOLVERS, Solver
from nesy_reason.solvers.process import pool
from nesy_reason.translation.exemplars import built_in, rendered
from nesy_reason.translation.prompts import CONTEXT_LEVELS

__all__ = ["check_language", "check_solver"]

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
                again = pool.decide(SOLVERS.get("z3" if kind == "fol" else "clingo"), alone, 30)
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
            _expect(api.run_program(mutant, language).status in set(Status), "It has no status.")
        except Exception as problem:
            raise AssertionError(f"It raises {problem!r} for:\n{mutant}") from problem
