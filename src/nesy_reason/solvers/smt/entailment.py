"""Classical entailment on Z3, with a minimal proof or a small world for each side."""

import contextlib
import itertools
from typing import Any

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Answer
from nesy_reason.logic.formulas import FormulaProgram
from nesy_reason.logic.terms import Atom
from nesy_reason.logic.verdict import Inference, Verdict, Witness
from nesy_reason.solvers.base import Deadline, OutOfTimeError
from nesy_reason.solvers.derivation import contradiction
from nesy_reason.solvers.smt.scripts import FormulaScript
from nesy_reason.solvers.smt.session import Session, context

_LARGEST_WORLD = 400  # atoms to evaluate


def decide(program: FormulaProgram, timeout: float) -> Verdict:
    script = FormulaScript(program)
    session = Session(script, timeout)
    if not session.satisfiable():
        return contradiction(program, tuple(map(Inference, session.core())))
    claim, denial = script.goals[0], f"(not {script.goals[0]})"
    models = []
    for assumed, answer in ((denial, Answer.TRUE), (claim, Answer.FALSE)):
        if not session.satisfiable(assumed):
            return Verdict(answer=answer, proof=tuple(map(Inference, session.core(assumed))))
        models.append(session.model)
    session.deadline = Deadline(min(session.deadline.left / 2, 0.5))
    sides = (("It could be true", claim, models[1]), ("It could be false", denial, models[0]))
    worlds = (_world(session, script, *side) for side in sides)
    return Verdict(answer=Answer.UNKNOWN, witnesses=tuple(filter(None, worlds)))


def bare_answer(program: FormulaProgram, timeout: float) -> Answer | None:
    script = FormulaScript(program)
    session = Session(script, timeout)
    possible = session.satisfiable(script.goals[0]), session.satisfiable(f"(not {script.goals[0]})")
    return {
        (True, False): Answer.TRUE,
        (False, True): Answer.FALSE,
        (True, True): Answer.UNKNOWN,
    }.get(possible)


def consequences(program: FormulaProgram, timeout: float) -> tuple[Atom, ...] | Verdict:
    """The literals about named individuals that the premises entail."""
    script = FormulaScript(program)
    session = Session(script, timeout)
    if not session.satisfiable():
        return contradiction(program, tuple(map(Inference, session.core())))
    names = [name for role, name, _ in script.symbols if role == "c"]
    predicates = [(name, arity) for role, name, arity in script.symbols if role == "p"]
    limits.GROUNDING.enforce(sum(len(names) ** arity for _, arity in predicates))
    found = []
    for predicate, arity in predicates:
        for args in itertools.product(names, repeat=arity):
            atom = Atom(predicate, args)
            if not session.satisfiable(f"(not {script.spell(atom)})"):
                found.append(atom)
            elif not session.satisfiable(script.spell(atom)):
                found.append(atom.opposite)
    return tuple(found)


def _world(
    session: Session, script: FormulaScript, shows: str, assumed: str, model: Any
) -> Witness | None:
    z3 = session.z3
    named = {name: symbol for (role, name, _), symbol in script.symbols.items() if role == "c"}
    with contextlib.suppress(OutOfTimeError):  # a world reads best when names are different things
        if len(named) > 1 and session.satisfiable(
            assumed, f"(distinct {' '.join(named.values())})"
        ):
            model = session.model
    thing = z3.DeclareSort("Thing", context())
    labels: dict[Any, list[str]] = {}
    for name, symbol in named.items():
        labels.setdefault(model.eval(z3.Const(symbol, thing), True), []).append(name)
    for number, element in enumerate(e for e in model.get_universe(thing) or [] if e not in labels):
        labels[element] = [f"someone{number + 1}"]
    if not labels:
        labels[model.eval(z3.Const("anything", thing), True)] = ["someone1"]
    tables = [(key, symbol) for key, symbol in script.symbols.items() if key[0] in "pf"]
    if sum(len(labels) ** arity for (_, _, arity), _ in tables) > _LARGEST_WORLD:
        return None
    facts = [" = ".join(names) for names in labels.values() if names[1:]]
    for (role, name, arity), symbol in tables:
        function = z3.Function(
            symbol, *[thing] * arity, z3.BoolSort(context()) if role == "p" else thing
        )
        for row in itertools.product(labels, repeat=arity):
            value = model.eval(function(*row), True)
            cell = name + (f"({', '.join(labels[element][0] for element in row)})" if row else "")
            if role == "f" and value in labels:
                facts.append(f"{cell} = {labels[value][0]}")
            elif z3.is_true(value):
                facts.append(cell)
            elif not z3.is_false(value):
                return None
    return Witness(f"{shows}, if just this holds", tuple(facts))
