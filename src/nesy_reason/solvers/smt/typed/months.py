"""A session that learns the calendar as it needs it.

The exact formula for the first of a month defeats solvers. So they are told only that months are
about equally long, which proves most of what can be proved. Where a case turns on months that they
have guessed, they are told those months, and asked again.
"""

from collections.abc import Iterable

from nesy_reason.logic.typed import calendar
from nesy_reason.logic.typed import residue as r
from nesy_reason.solvers.smt.session import Session
from nesy_reason.solvers.smt.typed.script import ResidueScript

_MOST_ROUNDS = 30


class CalendarSession(Session):
    script: ResidueScript

    def satisfiable(self, *formulas: str, premises: Iterable[int] | None = None) -> bool:
        premises = None if premises is None else list(premises)
        for _ in range(_MOST_ROUNDS):
            if not super().satisfiable(*formulas, premises=premises):
                return False
            same_months = self._correct_guesses()
            if not same_months or super().satisfiable(*formulas, *same_months, premises=premises):
                return True
        self.script.make_calendar_exact()
        return super().satisfiable(*formulas, premises=premises)

    def _correct_guesses(self) -> list[str]:
        """If the case has a month wrong: formulas that hold it to the months that it chose."""
        script, starts = self.script, self.script.guessed_starts
        months = [start.args[0] for start in starts]
        found = self.values([script.spell(term) for term in (*months, *starts)])
        chosen, guessed = list(map(int, found[: len(starts)])), found[len(starts) :]
        if list(map(calendar.first_of_month, chosen)) == guessed:
            return []
        for month in chosen:
            script.tell_start_of(month)
        return [script.spell(r.equal(*pair)) for pair in zip(months, chosen, strict=True)]
