"""List what a first-order program entails, in few calls to the solver however many names it has."""

import contextlib
import itertools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

from nesy_reason.core import limits
from nesy_reason.logic.arithmetic import number_of, values_in
from nesy_reason.logic.clauses import Clauses, Signature
from nesy_reason.logic.contradiction import contradiction
from nesy_reason.logic.formulas import FormulaProgram, Quantified, joined, literal, stated_literals
from nesy_reason.logic.instances import TooManyInstancesError, is_relation, parts_of
from nesy_reason.logic.program import Statement
from nesy_reason.logic.rules import RuleProgram
from nesy_reason.logic.sorts import Sort, Symbol
from nesy_reason.logic.terms import Apply, Atom, Node, Term, constants, find
from nesy_reason.logic.verdict import Inference, Verdict
from nesy_reason.solvers.base import GAP, Consequences
from nesy_reason.solvers.smt.engine import Engine
from nesy_reason.solvers.smt.formulas import FormulaScript
from nesy_reason.solvers.smt.grounded import script_for
from nesy_reason.solvers.smt.scripts import all_of, any_of
from nesy_reason.solvers.smt.session import Session

Derive: TypeAlias = Callable[[RuleProgram], Sequence[Atom]]
"""Gives all that a rule program derives."""


class _Claim(NamedTuple):
    about: Atom | Term
    text: str
    profile: Any
    """Claims with the same profile are likely to hold or fail together."""


def consequences(
    program: FormulaProgram, timeout: float, engine: type[Engine], derive: Derive | None = None
) -> Consequences:
    """The literals about named individuals that the premises entail."""
    script = script_for(program)
    session = Session(script, timeout, engine)
    if not session.satisfiable():
        return contradiction(program, tuple(map(Inference, session.core())))
    session.fix_premises()
    predicates = [symbol for symbol in script.tables if symbol.role == "p"]
    signatures = [(name, arity, sign) for _, name, arity in predicates for sign in (True, False)]
    derived = _by_rules(script, signatures, derive) if derive else {}
    names = _Names(script)
    found = [atom for atoms in derived.values() for atom in atoms]
    for signature in (each for each in signatures if each not in derived):
        claims = [
            _Claim(atom, script.spell(literal(atom)), [names.profiles[arg] for arg in atom.args])
            for atom in names.atoms(signature)
        ]
        found += _entailed(session, claims)
    return tuple(found)


def matches(
    program: FormulaProgram, timeout: float, engine: type[Engine], derive: Derive | None = None
) -> list[Term] | Verdict:
    """The names that make every query true, when they stand in for `GAP`."""
    asked = Quantified("∃", GAP, joined("∧", tuple(query.form for query in program.queries)))
    script = script_for(replace(program, queries=(Statement(asked),)))
    session = Session(script, timeout, engine)
    if not session.satisfiable():
        return contradiction(program, tuple(map(Inference, session.core())))
    session.fix_premises()
    names = _Names(script)
    candidates = names.of_sort(script.sorts.of_variable(asked))
    wanted = list(stated_literals(asked.body))
    are_literals = parts_of(asked.body, "∧") == tuple(map(literal, wanted))
    if derive and are_literals and not any(is_relation(a) or any(find(a, Apply)) for a in wanted):
        derived = _by_rules(script, [atom.signature for atom in wanted], derive)
        if all(atom.signature in derived for atom in wanted):
            facts = {atom for atoms in derived.values() for atom in atoms}
            return [n for n in candidates if all(atom.bound({GAP: n}) in facts for atom in wanted)]
    claims = [_Claim(n, script.instance(asked, n), names.profiles[n]) for n in candidates]
    return _entailed(session, claims)


def _entailed(session: Session, claims: list[_Claim]) -> list[Any]:
    """What the claims that hold in every model are about.

    One check can show that none of a group need hold, and one that all do. A mixed group is split.
    """
    found = []
    waiting = [claims] if claims else []
    while waiting:
        group = waiting.pop()
        denials = [f"(not {claim.text})" for claim in group]
        if session.satisfiable(all_of(denials)):
            continue
        if len(group) == 1 or not session.satisfiable(any_of(denials)):
            found += [claim.about for claim in group]
        else:
            cut = _cut(group)
            waiting += [group[cut:], group[:cut]]
    return found


def _cut(group: list[_Claim]) -> int:
    """Near the middle, and between unlike claims if there are any."""
    places = range(1, len(group))
    between = [place for place in places if group[place - 1].profile != group[place].profile]
    return min(between or places, key=lambda place: abs(2 * place - len(group)))


def _by_rules(
    script: FormulaScript, signatures: list[Signature], derive: Derive
) -> dict[Signature, list[Atom]]:
    """The entailed literals of each signature for which rules are sure to find them all."""
    found: dict[Signature, list[Atom]] = {}
    with contextlib.suppress(TooManyInstancesError):
        clauses = Clauses(script.program, script.sorts)
        complete = {each: clauses.rules_for(each) for each in signatures}
        rules = dict.fromkeys(rule for rules in complete.values() for rule in rules or ())
        found = {signature: [] for signature, rules in complete.items() if rules is not None}
        for atom in derive(RuleProgram(tuple(map(Statement, rules)), ())):
            found.get(atom.signature, []).append(atom)
    return found


class _Names:
    """The names in the premises. A name's profile is what is said of it, and like ones adjoin."""

    def __init__(self, script: FormulaScript) -> None:
        self._script = script
        forms = tuple(statement.form for statement in script.program.premises)
        said: defaultdict[Term, set[tuple[Any, ...]]] = defaultdict(set)
        for form in forms:
            shape = " ".join(map(_head, find(form, Node)))
            numbers = tuple(map(number_of, values_in(form)))
            for node in find(form, Node):
                for place, arg in enumerate(node.args if isinstance(node, Atom | Apply) else ()):
                    said[arg].add((shape, _head(node), place, numbers))
        names = dict.fromkeys([*constants(forms), *values_in(forms)])
        self.profiles: dict[Term, Any] = {name: sorted(said[name]) for name in names}
        self._names = sorted(names, key=self.profiles.__getitem__)

    def of_sort(self, sort: Sort) -> list[Term]:
        return self._script.of_sort(self._names, sort)

    def atoms(self, signature: Signature) -> Iterator[Atom]:
        name, arity, positive = signature
        symbol = Symbol("p", name, arity)
        columns = [self.of_sort(self._script.sorts.of_argument(symbol, n)) for n in range(arity)]
        limits.GROUNDING.enforce(math.prod(map(len, columns)))
        return (Atom(name, args, positive) for args in itertools.product(*columns))


def _head(node: Node) -> str:
    return Symbol.of(node).name if isinstance(node, Atom | Apply) else type(node).__name__
