"""One idea under names with different numbers of arguments, which can never meet."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding, Stakes
from nesy_reason.english.names import core_of
from nesy_reason.logic.mentions import Mention


class SplitName(Check):
    code = "split-name"
    doubt = "{it} may use another name for something that the text has already named"
    remedy = "use one word for one thing throughout, or try a stronger model"
    kinds = withholds = RELATIONAL

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        uses = alignment.uses
        first_with_words: dict[frozenset[str], Mention] = {}
        for statement in alignment.program.statements:
            for mention in alignment.program.mentions(statement.form):
                with_object = [
                    f"{mention.name} {a}" for a in mention.args[1:] if isinstance(a, str)
                ]
                for core in dict.fromkeys(map(core_of, (mention.name, *with_object))):
                    other = first_with_words.setdefault(core, mention) if core else mention
                    if len(other.args) != len(mention.args):
                        yield Finding(_message(other, mention), statement.line)
                        yield Finding(_message(other, mention), uses.predicates[other.name][0].line)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        return not stakes.is_final and stakes.include(finding)


def _message(first: Mention, second: Mention) -> str:
    one, other = (f"{mention.name} with {len(mention.args)}" for mention in (first, second))
    return f"One idea is written as {one} and as {other} argument(s). Write it one way."


CHECK = SplitName()
