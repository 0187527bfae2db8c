"""What `language="auto"` means."""

from nesy_reason.core.diagnostics import Status
from nesy_reason.core.problem import Problem
from nesy_reason.english.questions import asks_what_could_be
from nesy_reason.english.sentences import is_open_question
from nesy_reason.english.words import content_words
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.reading import layout
from nesy_reason.solvers import Solver


def choose(problem: Problem) -> Language:
    """Classical logic for a statement. For a puzzle, `csp` unless it asks what could be."""
    if not problem.is_puzzle:
        return LANGUAGES.get("fol")
    return LANGUAGES.get("sat" if asks_what_could_be(problem.question) else "csp")


def language_for_solver(solver: Solver) -> Language | None:
    """The language for a solver that cannot take the usual one; `None` for one that can."""
    if LANGUAGES.get("fol").kind in solver.accepts:
        return None
    own = (language for language in LANGUAGES.all() if language.kind in solver.accepts)
    preferred = LANGUAGES.built_in.get(solver.name)  # Pyke has a language of its own name
    return preferred or next(own, LANGUAGES.get("asp"))


def read_any(text: str, expected: Language, strict: bool, problem: Problem) -> Reading:
    """Read a reply in the language that was asked for, or in the one that it is plainly in."""
    reading = read(text, expected, strict=strict, problem=problem)
    if reading.status is not Status.INVALID:
        return reading
    headers = {part.section for block in layout.blocks(text, expected, strict) for part in block}
    if all(section in headers for section in expected.sections if section.role != "legend"):
        return reading
    for name in ("logic-lm", "asp", "pyke", "fol", "csp", "sat"):
        other = read(text, LANGUAGES.get(name), strict=strict, problem=problem)
        if other.program and other.program.premises:
            return other
    return reading


def why_not_logic(problem: Problem, *, finds_values: bool = False) -> str | None:
    """A reason that shows without a model."""
    if problem.is_puzzle:
        return None
    if is_open_question(problem.statement) and not finds_values:
        return (
            f"'{problem.statement}' asks for a value, which is neither true nor false. "
            "Give a statement to decide, or options to choose from."
        )
    if not problem.sentences or not content_words(problem.text):
        return "There are no premises to reason from. Give them, and then a statement to decide."
    return None
