"""Choose among the results of several translations.

A slip in translation loses a proof far more often than it makes one. So by default an Unknown
never outvotes proofs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nesy_reason.core.diagnostics import Answer, Diagnostic, Status, error
from nesy_reason.core.equality import same_values
from nesy_reason.core.evidence import Sample
from nesy_reason.core.result import Result
from nesy_reason.core.values import equations, spelled
from nesy_reason.pipeline.results import Outcome


@dataclass
class _Side:
    """The samples that give one answer. The first speaks for them."""

    name: str
    first: Outcome
    votes: int = 0

    @property
    def is_proved(self) -> bool:
        return self.first.result.answer is not Answer.UNKNOWN


_Rule = Callable[[list[_Side], int], _Side | Diagnostic]
"""From the sides, largest first, and the number of samples: the winner, or why there is none."""


def vote(outcomes: Sequence[Outcome], agreement: str) -> Outcome:
    """Only `ok` samples count. The result is the first program that gave the winning answer."""
    if len(outcomes) == 1:
        return outcomes[0]
    sides: list[_Side] = []
    samples = tuple(_cast(outcome, sides) for outcome in outcomes)
    sides.sort(key=lambda side: -side.votes)
    if not sides:
        chosen = next((o for o in outcomes if o.result.status is Status.SUSPECT), outcomes[0])
    elif isinstance(decision := _RULES[agreement](sides, len(outcomes)), _Side):
        chosen = decision.first
    else:
        chosen = _undecided(sides, decision)
    tally = {"votes": {side.name: side.votes for side in sides}, "samples": samples}
    return Outcome(chosen.result.model_copy(update=tally), chosen.candidate)


def _cast(outcome: Outcome, sides: list[_Side]) -> Sample:
    """Add the outcome's vote, if it has one, to its side."""
    result, name = outcome.result, None
    if result.status is Status.OK:
        side = next((side for side in sides if _agree(side.first.result, result)), None)
        if side is None:
            sides.append(side := _Side(_name(result, sides), outcome))
        side.votes += 1
        name = side.name
    return Sample(status=result.status, vote=name, language=result.language, program=result.program)


def _agree(first: Result, second: Result) -> bool:
    if first.choice and second.choice:
        return first.choice == second.choice
    if first.values and second.values:
        return same_values(first.values, second.values)
    return _verdict(first) is not None and _verdict(first) is _verdict(second)


def _verdict(result: Result) -> Answer | None:
    """One sample may ask whether a statement holds, and another for its truth value."""
    return Answer(str(result.value)) if isinstance(result.value, bool) else result.answer


def _name(result: Result, others: list[_Side]) -> str:
    if not result.values:
        return str(result.choice if result.answer is None else result.answer)
    name = ", ".join(map(spelled, result.values.values()))
    is_taken = any(side.name == name for side in others)
    return equations(result.values) if is_taken else name


def _by_proofs(sides: list[_Side], samples: int) -> _Side | Diagnostic:
    """With nothing counted against it, an answer stands, as it does when there is one sample."""
    if len(sides) == 1:
        return sides[0]
    winner = _by_majority([side for side in sides if side.is_proved], samples)
    if isinstance(winner, _Side) and winner.votes == 1:
        message = f"One translation alone proves {winner.name}; the others that count give Unknown."
        return error("lone-proof", message)
    return winner


def _by_majority(sides: list[_Side], samples: int) -> _Side | Diagnostic:
    if len(sides) > 1 and sides[0].votes == sides[1].votes:
        return error("tied-vote", f"The vote is tied: {_tally(sides)}.")
    return sides[0]


def _by_all(sides: list[_Side], samples: int) -> _Side | Diagnostic:
    if sides[0].votes < samples:
        return error("not-unanimous", f"Not all {samples} translations agree: {_tally(sides)}.")
    return sides[0]


_RULES: dict[str, _Rule] = {"proofs": _by_proofs, "majority": _by_majority, "unanimous": _by_all}


def _tally(sides: list[_Side]) -> str:
    return "; ".join(f"{side.votes} for {side.name}" for side in sides)


def _undecided(sides: list[_Side], cause: Diagnostic) -> Outcome:
    """No answer and no proof, but the program of the side that came nearest."""
    nearest = next((side for side in sides if side.is_proved), sides[0]).first
    result = Result(
        status=Status.UNDECIDED,
        statement=nearest.result.statement,
        language=nearest.result.language,
        program=nearest.result.program,
        diagnostics=(cause,),
    )
    return Outcome(result, nearest.candidate)
