"""A literal or a missing input, in the words of the sentences that its symbols came from."""

from collections.abc import Sequence

from nesy_reason.english import wording
from nesy_reason.logic.arithmetic import Date, is_calculation, values_in, written
from nesy_reason.logic.instances import Cell, is_relation
from nesy_reason.logic.terms import Apply, Atom, Term


class PlainWords:
    """Each method gives `None` where code is clearer than any words that could be found."""

    def __init__(self, sentences: Sequence[str | None]) -> None:
        self._wording = wording.Wording(list(filter(None, sentences)))

    def conclusion(self, atom: Atom) -> str | None:
        """ "So Tom is a mammal." """
        return wording.so(self._clause(atom)) if self._can_say(atom) else None

    def missing(self, cell: Cell) -> str | None:
        """ "whether Tom is a cat", or "the age of Ann"."""
        if not self._can_say(cell):
            return None
        if isinstance(cell, Atom):
            return wording.whether(self._clause(cell))
        return self._quantity(cell)

    def _can_say(self, cell: Cell) -> bool:
        return self._wording.is_possible and not (isinstance(cell, Atom) and cell.args[2:])

    def _clause(self, atom: Atom) -> str:
        if not is_relation(atom):
            things = [self._thing(arg) for arg in atom.args]
            return self._wording.fact(atom.predicate, things, atom.positive)
        left, right = atom.args
        has_date = any(isinstance(value, Date) for value in values_in(atom))
        is_between_names = atom.predicate == "=" and isinstance(right, str)
        side = self._thing if is_between_names else self._quantity
        compared = wording.comparison(atom.predicate, atom.positive, of_dates=has_date)
        return f"{side(left)} {compared} {side(right)}"

    def _thing(self, term: Term) -> str:
        return self._wording.thing(term) if isinstance(term, str) else self._quantity(term)

    def _quantity(self, term: Term) -> str:
        if isinstance(term, str):
            return self._wording.quantity(term)
        if isinstance(term, Apply) and not is_calculation(term):
            return self._wording.quantity(term.name, [self._thing(arg) for arg in term.args])
        return term.value.isoformat() if isinstance(term, Date) else written(term)
