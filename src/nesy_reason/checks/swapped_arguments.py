""" "Ann pays Bo" as `Pays(bo, ann)`, where other lines put the doer first."""

import enum
from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import (
    RELATIONAL,
    Check,
    Finding,
)
from nesy_reason.checks.passage import Passage
from nesy_reason.english import conditions
from nesy_reason.english import words as english
from nesy_reason.logic.mentions import Mention


class _Order(enum.Enum):
    AS_SAID = enum.auto()
    TURNED = enum.auto()


class SwappedArguments(Check):
    code = "swapped-arguments"
    doubt = "the translation of {it} may mix up who does what to whom"
    kinds = withholds = RELATIONAL
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        in_order, turned = set(), []
        for passage in alignment.passages:
            for statement in passage.statements:
                for mention in alignment.program.mentions(statement.form):
                    order = _order(mention, passage)
                    if order is _Order.AS_SAID:
                        in_order.add(_phrase(mention, passage))
                    elif order is _Order.TURNED:
                        turned.append((mention, statement.line, passage))
        for mention, line, passage in turned:
            if _phrase(mention, passage) in in_order:
                yield Finding(
                    f"The arguments of {mention.name} are in another order than the sentence's.",
                    line,
                    passage.sentence,
                )


def _phrase(mention: Mention, passage: Passage) -> tuple[str, str]:
    """The predicate, with any preposition that follows its verb."""
    following = passage.prose.tokens[passage.anchor(mention.name).spans[0][-1]].after
    return mention.name, following if following in english.PREPOSITIONS else ""


def _order(mention: Mention, passage: Passage) -> _Order | None:
    """`None` unless the sentence has one of two individuals, then the verb, then the other."""
    if len(mention.args) != 2 or not all(isinstance(arg, str) for arg in mention.args):
        return None
    first, verb, second = (
        passage.anchor(str(n)) for n in (mention.args[0], mention.name, mention.args[1])
    )
    if not all(
        anchor.is_wholly_said and len(anchor.spans) == 1 for anchor in (first, verb, second)
    ):
        return None
    one, middle, other = (anchor.spans[0][0] for anchor in (first, verb, second))
    if not conditions.is_active(passage.sentence, middle):
        return None
    return (
        _Order.AS_SAID if one < middle < other else _Order.TURNED if other < middle < one else None
    )


CHECK = SwappedArguments()
