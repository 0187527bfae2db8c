"""A number, date or comparison inside a name, where no solver can reckon with it."""

from collections.abc import Iterator
from fractions import Fraction

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import TRACED, Check, Finding, Severity, Stakes
from nesy_reason.english.bounds import compares, operator_for
from nesy_reason.english.quantities import quantities
from nesy_reason.english.words import words
from nesy_reason.logic.mentions import Mention


class HiddenQuantity(Check):
    code = "hidden-quantity"
    doubt = "a number or date in {it} became a name, which cannot be compared"
    kinds = withholds = TRACED

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program = alignment.program
        measured = {passage: _measures(passage.sentence) for passage in alignment.passages}
        if len(set().union(*measured.values())) < 2:
            return  # with one quantity there is nothing to compare
        # A predicate that stands beside a comparison may hand it a number: weight(X, W), W > 5.
        comparing = tuple(s.form for s in program.premises if any(program.comparisons(s.form)))
        reckoned = {
            mention.name for mention in program.mentions(comparing) if len(mention.args) > 1
        }
        for passage in alignment.passages:
            for statement in passage.statements if measured[passage] else ():
                for mention in program.mentions(statement.form):
                    if mention.name not in reckoned and _hides(
                        mention, measured[passage], alignment
                    ):
                        message = (
                            f"{mention.name} hides a number, date or comparison, so it cannot be "
                            "compared with another. Write it with numbers and < or >."
                        )
                        yield Finding(message, statement.line, passage.sentence)

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        return "error" if stakes.is_unknown and finding.line in stakes.lines else None


def _measures(sentence: str) -> set[frozenset[Fraction]]:
    """The values of the quantities that measure something."""
    return {
        quantity.values
        for quantity in quantities(sentence)
        if not quantity.is_label and (quantity.is_numeral or operator_for(quantity, sentence))
    }


def _hides(mention: Mention, measures: set[frozenset[Fraction]], alignment: Alignment) -> bool:
    values = frozenset().union(*measures)
    spelled = " ".join(
        words(" ".join([mention.name, *(a for a in mention.args if isinstance(a, str))]))
    )
    inside = {value for quantity in quantities(spelled) for value in quantity.values}
    inside |= {a for a in alignment.program.amounts(mention.args) if isinstance(a, Fraction)}
    return compares(" ".join(words(mention.name))) or not values.isdisjoint(inside)


CHECK = HiddenQuantity()
