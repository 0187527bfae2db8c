"""A typed program as a file for any SMT solver."""

from collections.abc import Iterator

from nesy_reason.errors import ConversionError
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.calendar import EPOCH
from nesy_reason.logic.typed.case import Case
from nesy_reason.logic.typed.reduction import Asked, Reduction
from nesy_reason.logic.typed.types import MistakeError
from nesy_reason.logic.typed.unknowns import Cause, unknowns_in
from nesy_reason.solvers.smt.typed.script import ResidueScript, premises_of, undefined

_LEGEND = (
    "; Run: z3 FILE",
    "; What the facts fix is already worked out. A member is its place in its type, from 0.",
    f"; A date is days, and a time minutes, since {EPOCH}.",
)


def residue_file(program: AnyProgram) -> str:
    try:
        reduction = Reduction(Case.of(program))
    except MistakeError as mistake:
        raise ConversionError(f"The program is not valid typed: {mistake.at(None)}") from None
    script = ResidueScript(reduction.case.signature, {})
    stated = premises_of(reduction)
    commands = [f"(assert {script.spell(premise)})" for premise in stated]
    commands.append(_check("inconsistent if unsat", "true"))
    parts = [part for asked in reduction.asked for part in asked.parts]
    for clash in unknowns_in([*stated, *parts], Cause.CLASH):
        agree = script.spell(r.negation(clash.when))
        commands.append(_check(f"the rules for {clash.name} clash if unsat", agree))
    if (fails := r.any_of(*undefined(parts))) is not False:
        commands.append(_check("invalid if unsat", script.spell(r.negation(fails))))
    for query, asked in zip(program.queries, reduction.asked, strict=True):
        commands += _commands(script, asked, query.form.letter)
    script.make_calendar_exact()
    return "\n".join([*_LEGEND, *script.declarations, *commands, ""])


def _echo(label: str) -> str:
    return '(echo "{}")'.format(label.replace('"', '""'))


def _check(label: str, formula: str) -> str:
    return f"{_echo(label)} (push) (assert {formula}) (check-sat) (pop)"


def _commands(script: ResidueScript, asked: Asked, letter: str | None) -> Iterator[str]:
    parts = list(map(script.spell, asked.parts))
    if not asked.verb:
        yield _check("True if unsat", f"(not {parts[0]})")
        yield _check("False if unsat", parts[0])
    elif letter:
        outcome = "sat" if asked.verb == "could" else "unsat"
        sought = f"(not {parts[0]})" if asked.verb == "must" else parts[0]
        yield _check(f"{letter} passes if {outcome}", sought)
    else:
        if asked.verb in ("minimize", "maximize"):
            yield f"({asked.verb} {parts[0]})"
        yield f"{_echo('the values, in one case that fits')} (check-sat)"
        yield f"(get-value ({' '.join(parts)}))" if parts else _echo("there are none")
