"""What the rules make of one cell: which apply, whether they agree, and what is left open."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from nesy_reason.core.diagnostics import warning
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.code import Bindings, Code, Constant, Context, entries
from nesy_reason.logic.typed.residue import Term, Value
from nesy_reason.logic.typed.rulebook import Group, Rulebook, RuleIndex
from nesy_reason.logic.typed.unknowns import Cause, Cell, Unknown
from nesy_reason.logic.typed.working import Instance, Use, Working


class RuleContext(Context, Protocol):
    rulebook: Rulebook

    def is_overridden(self, group: Group, args: tuple[Value, ...]) -> Value: ...

    def name_of(self, cell: Cell) -> str: ...


def traced(run: Context, code: Code, bound: Bindings) -> tuple[Value, list[Working]]:
    """A value and what it rests on, which is then not held against the value in hand."""
    start = len(run.reads)
    value = code.value(run, bound)
    reads, run.reads[start:] = run.reads[start:], []
    return value, reads


def instances(run: RuleContext, index: RuleIndex | None, cell: Cell) -> Iterator[Instance]:
    for rule, bound in index.about(cell.args) if index else ():
        for _, inner in entries(run, rule.loops, bound) if rule.loops else ((True, bound),):
            run.spend(1)
            start = len(run.reads)
            applies = holds = rule.condition.value(run, inner)
            if holds is not False and (group := rule.group):
                applies = r.all_of(holds, r.negation(run.is_overridden(group, cell.args)))
            value = None if applies is False else rule.value.value(run, inner)
            reads, run.reads[start:] = run.reads[start:], []
            yield Instance(rule, holds, applies, value, reads)


class _Vote(NamedTuple):
    """Of some instances: whether any applies, the first one's value, and whether they differ."""

    applies: Value
    value: Value
    clashes: Value


def _vote(tried: list[Instance]) -> _Vote:
    live = [(each.applies, each.value) for each in tried if each.value is not None]
    if len(live) < 2:
        return _Vote(*live[0], False) if live else _Vote(False, 0, False)
    by_value: dict[Value, list[Value]] = {}
    for applies, value in live:
        by_value.setdefault(value, []).append(applies)
    groups = [(r.any_of(*applies), value) for value, applies in by_value.items()]
    first = groups[-1][1]
    for applies, value in reversed(groups[:-1]):
        first = r.choice(applies, value, first)
    differs = (r.all_of(applies, r.unequal(value, first)) for applies, value in groups[1:])
    return _Vote(r.any_of(*(applies for applies, _ in groups)), first, r.any_of(*differs))


def ruled(run: RuleContext, cell: Cell, given: Value | None) -> Working:
    """`given` is the value from a plain fact, which takes the place of any default."""
    book, symbol = run.rulebook, cell.symbol
    strict = list(instances(run, book.strict.get(symbol), cell))
    vote = _vote(strict)
    working = Working(vote.value, cell=cell)
    defaults: list[Instance] = []
    if vote.applies is not True and given is not None:
        working.value = r.choice(vote.applies, vote.value, given)
    elif vote.applies is not True:
        defaults = _by_default(run, working, strict, vote)
    if vote.clashes is not False:
        clash = _open(run, Cause.CLASH, cell, vote.clashes, strict)
        working.value = r.choice(vote.clashes, clash, working.value)
    _cite(run, working, strict, defaults)
    return working


def _by_default(
    run: RuleContext, working: Working, strict: list[Instance], vote: _Vote
) -> list[Instance]:
    """Give the working its value where no other rule applies, and return the defaults tried."""
    assert working.cell is not None
    cell = working.cell
    is_free: Value = True  # if a condition is met, then that rule or an exception to it applies
    if cell.symbol in run.rulebook.overridden_from_outside:
        is_free = r.negation(r.any_of(*(each.holds for each in strict)))
    index = None if is_free is False else run.rulebook.defaults.get(cell.symbol)
    defaults = list(instances(run, index, cell))
    fallback = _vote(defaults)
    # Each default gives way to any other rule, so two that differ leave the value open.
    falls_back = r.all_of(is_free, fallback.applies, r.negation(fallback.clashes))
    working.is_settled = r.any_of(vote.applies, falls_back)
    value = fallback.value
    if falls_back is not True:
        cause = Cause.MISSING if run.rulebook.is_input(cell.symbol) else Cause.NO_RULE
        rivals = defaults if fallback.clashes is True else []
        gap = _open(run, cause, cell, r.negation(working.is_settled), rivals)
        value = r.choice(falls_back, value, gap)
    working.value = r.choice(vote.applies, vote.value, value)
    is_used = r.all_of(r.negation(vote.applies), falls_back)
    return [each._replace(applies=r.all_of(each.applies, is_used)) for each in defaults]


def _open(
    run: RuleContext, cause: Cause, cell: Cell, when: Value, rivals: list[Instance]
) -> Unknown:
    name, finding = run.name_of(cell), None
    lines = sorted({each.rule.line for each in rivals if each.value is not None})
    listed = ", ".join(map(str, lines[:10]))
    if cause is Cause.CLASH:
        message = f"The rules for {name} can disagree (lines {listed}), which leaves it open."
        finding = warning("rules-clash", f"{message} Let one override the other.", lines[-1])
    elif lines:
        message = f"The defaults for {name} disagree (lines {listed}), so neither applies."
        finding = warning("no-rule-applies", f"{message} Make one a plain rule.", lines[-1])
    elif cause is Cause.NO_RULE:
        message = f"No rule gives {name} a value in {'this' if when is True else 'some'} case."
        fix = "If the rules cover all that is meant, add a default."
        finding = warning("no-rule-applies", f"{message} {fix}", cell.symbol.line)
    return Unknown(cause, cell.symbol.result.sort, name, cell=cell, when=when, finding=finding)


def _cite(
    run: RuleContext, working: Working, strict: list[Instance], defaults: list[Instance]
) -> None:
    """Keep the rules that gave the value, and what shows that no rival gave another."""
    assert working.cell is not None
    working.tried = tried = [*strict, *defaults]
    cited = [each for each in tried if each.applies is not False]
    sure = [each for each in cited if each.applies is True] if tried[1:] else []
    if sure and not isinstance(working.value, Term):
        cited = [next((each for each in sure if each.rule.form.overrides), sure[0])]
        same = Constant(working.value)
        rivals = [e for e in tried if e.holds is False and e.rule.value != same]
        tried = [*cited, *rivals]
    working.reads = [read for each in tried for read in each.reads]
    is_input = run.rulebook.is_input(working.cell.symbol)
    for each in cited:
        overrode = _overrode(run, working.cell, each, strict) if each.applies is True else ()
        working.uses.append(Use(each.rule.premise, each.applies, each.value, overrode, is_input))


def _overrode(
    run: RuleContext, cell: Cell, winner: Instance, strict: list[Instance]
) -> tuple[int, ...]:
    """The rules that gave way to the winner: those that it overrides, or else a default."""
    form = winner.rule.form
    if form.overrides:
        beaten = (e.rule.premise for e in strict if e.holds is not False and e.applies is False)
        if found := tuple(dict.fromkeys(beaten)):
            return found
    if form.is_default or not (index := run.rulebook.defaults.get(cell.symbol)):
        return ()
    return tuple(
        rule.premise
        for rule, bound in index.about(cell.args)
        if not rule.loops
        and rule.value != winner.rule.value
        and traced(run, rule.condition, bound)[0] is True
    )
