"""A comparison that is turned round, or off at its bound."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.amounts import stands_for
from nesy_reason.checks.base import TRACED, Check, Finding
from nesy_reason.checks.passage import Passage
from nesy_reason.english import negation
from nesy_reason.english.bounds import operator_for
from nesy_reason.english.quantities import Quantity, quantities, renderings
from nesy_reason.logic.program import Statement
from nesy_reason.logic.quantities import Amount, Bound

_OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">"}


class WrongComparison(Check):
    code = "wrong-comparison"
    doubt = "the translation of {it} may have a limit or a comparison wrong"
    kinds = withholds = TRACED
    is_lexical = False
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            for statement in passage.statements:
                for bound in alignment.program.bounds(statement.form):
                    if message := _fault(bound, statement, passage):
                        yield Finding(message, statement.line, passage.sentence)


def _fault(bound: Bound, statement: Statement[Any], passage: Passage) -> str | None:
    sentence = passage.sentence
    matches = [
        (q, a) for q in quantities(sentence) for a in bound.amounts if stands_for(a, q, sentence)
    ]
    spoken = [(quantity, amount, operator_for(quantity, sentence)) for quantity, amount in matches]
    if not spoken or any(said is None for _, _, said in spoken):
        return None
    coded = [(said, _as_at(quantity, amount, bound.operator)) for quantity, amount, said in spoken]
    if any(said == operator for said, operator in coded):
        return None
    advice = (
        f"The sentence means {spoken[0][2]} {spoken[0][0].text}, and the code has {bound.operator}."
    )
    if all(operator != _OPPOSITE[said or ""] for said, operator in coded):
        return advice
    return None if _may_state_other_case(statement, passage) else advice


def _as_at(quantity: Quantity, amount: Amount, operator: str) -> str:
    """The operator that says the same of the sentence's own number: >= 18 is > 17."""
    if not isinstance(amount, Fraction) or amount in renderings(quantity):
        return operator
    same = {">=": ">", "<": "<="} if amount - 1 in quantity.values else {"<=": "<", ">": ">="}
    return same.get(operator, "")


def _may_state_other_case(statement: Statement[Any], passage: Passage) -> bool:
    """Whether the line may speak of what lies past the limit: "under 21, no", for "21 or over"."""
    program, sentence = passage.program, passage.sentence
    if (
        negation.negations(sentence)
        or negation.may_be_reshaped(sentence)
        or program.negations(statement.form)
    ):
        return True
    condition, conclusion = program.sides(statement.form) or (None, None)
    if conclusion is None:  # a bare bound has no other case, but a choice of values has
        return bool(program.amounts(statement.form)[len(program.bounds(statement.form)) :])
    claims = program.mentions(conclusion)
    has_both_cases = len({bound.operator for bound in program.bounds(passage.forms)}) > 1
    if claims:
        return has_both_cases or any(passage.anchor(claim.name).share < 0.5 for claim in claims)
    # An allowance of "up to 5 kg" is charged for by what lies over it.
    is_by_excess = not set(program.symbols(conclusion)).isdisjoint(program.symbols(condition))
    return has_both_cases or is_by_excess


CHECK = WrongComparison()
