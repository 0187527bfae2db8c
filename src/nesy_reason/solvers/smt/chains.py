"""Put the premises that prove an answer in the order of the reasoning.

Steps are proposed by unit propagation: a premise gives a literal once all its other ways of being
true are ruled out. The solver then checks each step by itself. A proof that needs cases, or a
thing with no name, is no chain, and stays a list of its premises.
"""

import contextlib
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from nesy_reason.logic.arithmetic import EQUALS, values_in
from nesy_reason.logic.formulas import Quantified, literal
from nesy_reason.logic.instances import (
    OPEN,
    UNNAMED,
    NormalForms,
    TooManyInstancesError,
    is_relation,
    quantities,
)
from nesy_reason.logic.sorts import Sort
from nesy_reason.logic.terms import Atom, Term, constants
from nesy_reason.logic.verdict import Inference
from nesy_reason.solvers.base import OutOfTimeError
from nesy_reason.solvers.smt.formulas import FormulaScript, as_term
from nesy_reason.solvers.smt.scripts import real
from nesy_reason.solvers.smt.session import Session

Reasons: TypeAlias = tuple[Atom, ...]

_MOST_PREMISES = 200


class _Link(NamedTuple):
    premise: int
    gives: Atom
    uses: Reasons


def proof(session: Session, script: FormulaScript, denial: str) -> tuple[Inference, ...]:
    """Right after the check which found that the premises rule out `denial`."""
    core = session.core(denial)
    if len(core) <= _MOST_PREMISES:
        with (
            contextlib.suppress(OutOfTimeError, TooManyInstancesError),
            session.sparing(1 / 2, at_most=3),
        ):
            if links := _Chain(session, script, core).against(denial):
                return _steps(links)
    return tuple(map(Inference, core))


class _Chain:
    def __init__(self, session: Session, script: FormulaScript, core: list[int]) -> None:
        self._session, self._script = session, script
        forms = tuple(script.program.premises[index].form for index in core)
        everything = (*forms, script.program.query)
        self._names = list(dict.fromkeys([*constants(everything), *values_in(everything)]))
        self._premises = dict(zip(core, map(NormalForms(self._instances).of, forms), strict=True))
        self._known: dict[Atom, _Link] = {}
        self._relations: list[Atom] = []
        """The equations and comparisons among what is known."""
        self._implied: dict[tuple[Atom, int], Reasons | None] = {}

    def against(self, denial: str) -> list[_Link] | None:
        """The links that end in a contradiction with `denial`, each after those that it uses."""
        while self._advance(is_patient=True) or self._advance(is_patient=False):
            pass
        if (ends := self._ruling_out(denial, list(self._known))) is None:
            return None
        links: dict[Atom, _Link] = {}
        for atom in ends:
            self._gather(atom, links)
        return list(links.values()) if all(map(self._is_sound, links.values())) else None

    def _gather(self, atom: Atom, links: dict[Atom, _Link]) -> None:
        if atom not in links:
            for used in self._known[atom].uses:
                self._gather(used, links)
            links[atom] = self._known[atom]

    def _is_sound(self, link: _Link) -> bool:
        formulas = map(self._spell, (link.gives.opposite, *link.uses))
        return not self._session.satisfiable(*formulas, premises=[link.premise])

    def _advance(self, is_patient: bool) -> bool:
        """Whether anything was learned. Patience holds an equation back until it gives a value."""
        before = len(self._known)
        for premise, normal in self._premises.items():
            for atom, uses in self._forced(normal, ()):
                link = _Link(premise, atom, uses)
                if atom == OPEN or atom in self._known:
                    continue
                if not (is_relation(atom) and self._is_sum(atom)):
                    self._learn(link)
                elif self._holding(atom) is None and (solved := self._solved(link)):
                    self._learn(solved)
                elif not is_patient and self._holding(atom) is None:
                    self._learn(link)
                    return True
        return len(self._known) > before

    def _learn(self, link: _Link) -> None:
        self._known[link.gives] = link._replace(uses=tuple(dict.fromkeys(link.uses)))
        if is_relation(link.gives):
            self._relations.append(link.gives)

    def _forced(self, normal: Any, uses: Reasons) -> Iterator[tuple[Atom, Reasons]]:
        if isinstance(normal, Atom):
            yield normal, uses
        elif normal.operator == "∧":
            for part in normal.parts:
                yield from self._forced(part, uses)
        else:
            refutations = {part: self._refuting(part) for part in normal.parts}
            left = [part for part, reasons in refutations.items() if reasons is None]
            if len(left) == 1:
                reasons = [atom for atoms in refutations.values() for atom in atoms or ()]
                yield from self._forced(left[0], (*uses, *reasons))

    def _refuting(self, normal: Any) -> Reasons | None:
        """What is known that makes it false, if anything does."""
        if isinstance(normal, Atom):
            return self._holding(normal.opposite)
        refutations = map(self._refuting, normal.parts)
        if normal.operator == "∧":
            return next((reasons for reasons in refutations if reasons is not None), None)
        found: Reasons = ()
        for reasons in refutations:
            if reasons is None:
                return None
            found += reasons
        return found

    def _holding(self, atom: Atom) -> Reasons | None:
        if atom in self._known:
            return (atom,)
        if not is_relation(atom):
            return None
        if (key := (atom, len(self._relations))) not in self._implied:
            self._implied[key] = self._ruling_out(self._spell(atom.opposite), self._relations)
        return self._implied[key]

    def _is_sum(self, atom: Atom) -> bool:
        """Whether it is an equation between numbers."""
        sorts = {self._script.sorts.of_term(term, {}) for term in quantities(atom)}
        return atom.predicate == EQUALS and atom.positive and sorts - {Sort.THING} != set()

    def _solved(self, link: _Link) -> _Link | None:
        """`tip = 12.6` for `tip = 0.15 * bill`, if all but one of its quantities have values."""
        valued = {known.args[0] for known in self._relations if _is_value_of_cell(known)}
        unknowns = [term for term in dict.fromkeys(quantities(link.gives)) if term not in valued]
        if len(unknowns) != 1:
            return None
        equation, cell = self._spell(link.gives), self._script.cell(unknowns[0])
        self._session.satisfiable(equation, *map(self._spell, self._relations), premises=[])
        (value,) = self._session.values([cell])
        if not isinstance(value, Fraction):
            return None
        otherwise = f"(and {equation} (distinct {cell} {real(value)}))"
        if (uses := self._ruling_out(otherwise, self._relations)) is None:
            return None
        term = as_term(value, self._script.sorts.of_term(unknowns[0], {}))
        return _Link(link.premise, Atom(EQUALS, (unknowns[0], term)), (*link.uses, *uses))

    def _ruling_out(self, formula: str, atoms: Sequence[Atom]) -> Reasons | None:
        """Some of the atoms that contradict the formula, with no help from the premises."""
        spelled = {self._spell(atom): atom for atom in atoms}
        if self._session.satisfiable(formula, *spelled, premises=[]):
            return None
        return tuple(spelled[text] for text in self._session.blamed(spelled))

    def _spell(self, atom: Atom) -> str:
        return self._script.spell(literal(atom))

    def _instances(self, binder: Quantified, is_universal: bool) -> list[Term]:
        return [*self._script.names_for(binder, self._names), UNNAMED]


def _is_value_of_cell(atom: Atom) -> bool:
    return atom.predicate == EQUALS and atom.positive and list(quantities(atom)) == [atom.args[0]]


def _steps(links: list[_Link]) -> tuple[Inference, ...]:
    """A step for each link, except that what one premise states outright makes a single step."""
    steps: list[Inference] = []
    places: dict[Atom, int] = {}
    stating: dict[int, int] = {}
    for premise, gives, uses in links:
        if not uses and premise in stating:
            places[gives] = stating[premise]
            steps[places[gives]] = Inference(premise)
            continue
        places[gives] = len(steps)
        steps.append(Inference(premise, gives, tuple(dict.fromkeys(places[atom] for atom in uses))))
        if not uses:
            stating[premise] = places[gives]
    return tuple(steps)
