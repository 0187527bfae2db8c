"""Find out, from a grounded program, whether clingo's arithmetic went wrong in it.

Clingo itself is asked which values reach each site. First it lists each operand's values alone,
which is cheap. Only where those could be trouble does it list the ones that pass all the rule's
other conditions, so `6/X` is no fault beside `X != 0`.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nesy_reason.logic.asp import AspProgram, nodes
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Term
from nesy_reason.solvers.answer_sets import arithmetic
from nesy_reason.solvers.answer_sets.arithmetic import Trouble
from nesy_reason.solvers.answer_sets.grounding import Grounding, Question
from nesy_reason.solvers.answer_sets.sites import SUMMAND, Site, sites_of


class _Placed(NamedTuple):
    line: int
    site: Site


def troubles(program: AspProgram, grounding: Grounding) -> Iterator[tuple[int, Trouble]]:
    """Each trouble, with its line."""
    has_quoted_number = arithmetic.QUOTED_NUMBER.search(grounding.text)
    placed = [
        _Placed(statement.line, site)
        for statement in program.statements
        if not isinstance(statement.form, Rule)
        for site in sites_of(statement.form)
        if has_quoted_number or site.sign not in ("=", "!=")
    ]
    suspects = _suspects([each for each in placed if each.site.sign != SUMMAND], grounding)
    yield from _confirmed(suspects, grounding)
    yield from _large_sums([each for each in placed if each.site.sign == SUMMAND], grounding)


def _suspects(placed: list[_Placed], grounding: Grounding) -> list[_Placed]:
    questions = [
        [Question((operand,), site.scope.binders(operand)) for operand in site.operands]
        for _, site in placed
    ]
    rows = grounding.values(itertools.chain.from_iterable(questions))
    telling = {
        question: arithmetic.telling_values([value for (value,) in found])
        for question, found in rows.items()
    }
    return [
        each
        for each, operands in zip(placed, questions, strict=True)
        if any(
            arithmetic.trouble_with(each.site.sign, values)
            for values in itertools.product(*(telling[operand] for operand in operands))
        )
    ]


def _confirmed(suspects: list[_Placed], grounding: Grounding) -> Iterator[tuple[int, Trouble]]:
    doubted: defaultdict[int, set[Term]] = defaultdict(set)
    for line, site in suspects:
        doubted[line].update(site.scope.holders)
    questions = [
        Question(site.operands, site.scope.guards(site.operands, doubted[line]))
        for line, site in suspects
    ]
    rows = grounding.values(questions)
    for (line, site), question in zip(suspects, questions, strict=True):
        found = (arithmetic.trouble_with(site.sign, values) for values in rows[question])
        if trouble := next(filter(None, found), None):
            yield line, trouble


def _large_sums(summands: list[_Placed], grounding: Grounding) -> Iterator[tuple[int, Trouble]]:
    """Which terms a #sum takes depends on the answer set, so all of a line's together must fit."""
    questions = [
        Question(site.operands, site.scope.guards(site.operands, site.scope.holders))
        for _, site in summands
    ]
    rows = grounding.values(questions)
    terms = defaultdict(set)
    for (line, _), question in zip(summands, questions, strict=True):
        terms[line].update(rows[question])
    for line, weighed in terms.items():
        if sum(abs(weight) for weight, _ in weighed if isinstance(weight, int)) > nodes.LARGEST:
            message = "This #sum could pass clingo's 32-bit integers. Use smaller units."
            yield line, Trouble("integer-range", message)
