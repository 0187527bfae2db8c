"""What `language="auto"` means."""

from nesy_reason.core.diagnostics import Status
from nesy_reason.core.problem import Problem
from nesy_reason.english import questions, topics
from nesy_reason.english.tasks import asks_for_value
from nesy_reason.english.words import content_words
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.recognition import headers_shown, recognise
from nesy_reason.logic.arithmetic import has_arithmetic
from nesy_reason.solvers import Solver
from nesy_reason.translation.exemplars import Exemplar, built_in, rendered


def choose(problem: Problem, for_quantities: Language) -> Language:
    """Classical logic for a plain statement; for a puzzle, `csp` unless it asks what could be;
    and for amounts, dates, exceptions and values, the language that the caller can best use."""
    if not problem.is_puzzle:
        return for_quantities if goes_beyond_logic(problem) else LANGUAGES.get("fol")
    if for_quantities.takes_options and _is_word_problem(problem):
        return for_quantities
    return LANGUAGES.get("sat" if questions.asks_what_could_be(problem.question) else "csp")


def goes_beyond_logic(problem: Problem) -> bool:
    """Whether it asks for a value, or has quantities or exceptions."""
    if asks_for_value(problem.question):
        return True
    if questions.is_about_all_or_some(problem.statement):  # typed has only the members it lists
        return False
    whole = f"{problem.text} {problem.statement}"
    return topics.has_quantities(whole) or topics.has_exception(whole)


def _is_word_problem(problem: Problem) -> bool:
    """Whether options that are not verdicts are the results of a calculation."""
    if questions.asks_what_holds(problem.question):
        return False
    whole = f"{problem.text} {problem.question}"
    if all(topics.is_quantity(option.text) for option in problem.options):
        return topics.has_prices(whole) or topics.has_quantities(whole)
    return topics.has_prices(whole) and not questions.points_to_options(problem.question)


def exemplars_for(problem: Problem, language: Language) -> tuple[Exemplar, ...]:
    """The built-in ones. A problem of plain logic is spared those with arithmetic."""
    usable = built_in(language)
    if goes_beyond_logic(problem):
        return usable
    return tuple(e for e in usable if not has_arithmetic(rendered(e, language, False).query))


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
    if reading.status is Status.TOO_LARGE or (reading.program and reading.program.premises):
        return reading
    needed = {section.header for section in expected.sections if section.role != "legend"}
    if needed <= headers_shown(text, expected, strict):
        return reading
    return recognise(text, strict=strict, problem=problem) or reading


def why_not_logic(problem: Problem) -> str | None:
    """A reason that shows without a model."""
    if problem.is_puzzle:
        return None
    statement = problem.statement
    if questions.asks_why(statement):
        return (
            f"'{statement}' asks for an explanation. Give a statement to decide, or ask for a "
            "value: the answer comes with its proof."
        )
    wants_value = asks_for_value(statement)
    if not problem.sentences or not content_words(problem.text):
        if wants_value and topics.has_quantities(statement):  # a word problem of one sentence
            return None
        return "There are no premises to reason from. Give them, and then a statement to decide."
    if wants_value and topics.is_about_something_else(statement, problem.text):
        return f"The text says nothing about '{statement}'"
    return None
