"""Choose among the results of several translations."""

from collections import Counter

from nesy_reason.core.diagnostics import Status, error
from nesy_reason.core.result import Result
from nesy_reason.core.values import spelled
from nesy_reason.pipeline.results import Outcome


def vote(outcomes: list[Outcome]) -> Outcome:
    """Only proved answers vote. The result is the first program that gave the winner."""
    if len(outcomes) == 1:
        return outcomes[0]
    counted = [each for each in outcomes if each.result.status is Status.OK]
    if not counted:
        return next((o for o in outcomes if o.result.status is Status.SUSPECT), outcomes[0])
    tally = Counter(_ballot(each.result) for each in counted).most_common()
    winner = next(each for each in counted if _ballot(each.result) == tally[0][0])
    result = winner.result.model_copy(update={"votes": dict(tally)})
    if tally[1:] and tally[0][1] == tally[1][1]:
        tie = error("tied-vote", f"The vote is tied: {', '.join(f'{k} {n}' for k, n in tally)}.")
        result = Result(
            status=Status.UNDECIDED,
            statement=result.statement,
            votes=dict(tally),
            diagnostics=(tie,),
        )
    return Outcome(result, winner.candidate)


def _ballot(result: Result) -> str:
    if result.values:  # each translation has its own names, so only the values count
        return ", ".join(map(spelled, result.values.values()))
    return str(result.choice if result.answer is None else result.answer)
