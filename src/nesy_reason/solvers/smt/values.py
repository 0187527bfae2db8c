"""Answer `find`: the values, if they are the same in every model."""

from fractions import Fraction
from typing import Any, NamedTuple

from nesy_reason.core.diagnostics import Answer, Status, error
from nesy_reason.core.values import spelled
from nesy_reason.logic.arithmetic import Date, is_value, number_of
from nesy_reason.logic.instances import Cell
from nesy_reason.logic.sorts import Sort
from nesy_reason.logic.terms import Atom, Term
from nesy_reason.logic.verdict import Verdict, Witness
from nesy_reason.solvers.smt import chains
from nesy_reason.solvers.smt.formulas import FormulaScript, as_value
from nesy_reason.solvers.smt.scripts import all_of, real
from nesy_reason.solvers.smt.session import Session

_NO_NAME = "something else"
_MOST_NAMES = 20


class Guess(NamedTuple):
    """The value of a term in one model, and the formula which says that it has that value."""

    value: Any
    claim: str


class InexactError(Exception):
    """A value is a number such as √2, which no fraction equals."""


def find_values(session: Session, script: FormulaScript, defined: str) -> Verdict:
    """`defined` says that nothing is divided by zero. It must be able to hold."""
    try:
        return _find_values(session, script, defined)
    except InexactError:
        finding = error("inexact-value", "The value is a root that no fraction equals.")
        return Verdict(Status.UNDECIDED, diagnostics=(finding,))


def _find_values(session: Session, script: FormulaScript, defined: str) -> Verdict:
    first = _case(session, script, defined)
    differs = f"(not {all_of(guess.claim for guess in first.values())})"
    if not session.satisfiable(differs):
        proof = chains.proof(session, script, differs)
        return Verdict(proof=proof, values={item: guess.value for item, guess in first.items()})
    if not session.satisfiable(defined, differs):
        return possibly_zero(script)
    second = _case(session, script, defined, differs)
    cases = (_witness("It could be", first), _witness("Or it could be", second))
    return Verdict(answer=Answer.UNKNOWN, witnesses=cases)


def is_fixed(session: Session, script: FormulaScript, cell: Cell) -> bool:
    """Whether it has the same value in every model."""
    text = script.cell(cell)
    if isinstance(cell, Atom):
        return not (session.satisfiable(text) and session.satisfiable(f"(not {text})"))
    session.satisfiable()
    value, *elements = session.values([text, *script.things.values()])
    if isinstance(value, Fraction | bool):
        alike = [_spelled(value)]
    else:
        named = zip(script.things.values(), elements, strict=True)
        alike = [symbol for symbol, element in named if element == value and symbol != text][
            :_MOST_NAMES
        ]
    return any(not session.satisfiable(f"(distinct {text} {other})") for other in alike)


def possibly_zero(script: FormulaScript) -> Verdict:
    line, divisor = script.divisions()[0]
    message = (
        f"The answer turns on whether {divisor} is 0, as it is divided by. State {divisor} ≠ 0."
    )
    return Verdict(Status.UNDECIDED, diagnostics=(error("undefined-operation", message, line),))


def _witness(shows: str, case: dict[str, Guess]) -> Witness:
    return Witness(shows, tuple(f"{item} = {spelled(g.value)}" for item, g in case.items()))


def _case(session: Session, script: FormulaScript, *assumed: str) -> dict[str, Guess]:
    session.satisfiable(*assumed)
    case: dict[Term, Guess] = {}
    for term, value in zip(
        script.sought, session.values(list(script.sought.values())), strict=True
    ):
        if isinstance(value, Fraction | bool):
            sort = script.sorts.of_term(term, {})
            plain = value if isinstance(value, bool) else as_value(value, sort)
            case[term] = Guess(plain, f"(= {script.sought[term]} {_spelled(value)})")
        elif script.sorts.of_term(term, {}) is not Sort.THING:
            raise InexactError
    things = {t: _name(session, script, t, assumed) for t in script.sought if t not in case}
    return {script.written(term): (case | things)[term] for term in script.sought}


def _name(session: Session, script: FormulaScript, term: Term, assumed: tuple[str, ...]) -> Guess:
    """The name that a thing is sure to have; failing that, one that it could have."""
    others = {name: symbol for name, symbol in script.things.items() if name != term}
    session.satisfiable(*assumed)
    element, *elements = session.values([script.sought[term], *others.values()])
    names = [name for name, other in zip(others, elements, strict=True) if other == element]
    names.sort(key=lambda name: not is_value(name) and not str(name).startswith('"'))
    guesses = [Guess(_plain(name), f"(= {script.sought[term]} {others[name]})") for name in names]
    sure = (guess for guess in guesses if not session.satisfiable(f"(not {guess.claim})"))
    if best := next(sure, None) or next(iter(guesses), None):
        return best
    return Guess(_NO_NAME, "false")


def _spelled(value: Fraction | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else real(value)


def _plain(name: Term) -> Any:
    if is_value(name):
        return as_value(number_of(name), Sort.DATE if isinstance(name, Date) else Sort.NUMBER)
    return str(name).strip('"')
