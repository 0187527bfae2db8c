"""What may fill the arguments of a predicate: the names before it, and then those after it.

Free to choose, the 3B model exchanges the two, or writes a variable where the sentence has a name.
"""

from dataclasses import dataclass

from nesy_reason.english import words as english
from nesy_reason.english.mentions import Mentions
from nesy_reason.english.phrases import Phrase

_RANGING = english.GENERAL | english.PRONOUNS | set("who whom that which whose only".split())
"""Words that may stand for a variable."""


@dataclass(frozen=True)
class Slot:
    """What may fill one argument."""

    individuals: tuple[str, ...]
    takes_variable: bool


def slots(predicate: Phrase, mentions: Mentions) -> tuple[Slot, Slot]:
    """For its first argument, and for any later one."""
    before, after = mentions.line[: predicate[0].place], mentions.line[predicate[-1].place + 1 :]
    clause = predicate[0].clause
    return _slot(before, clause, mentions), _slot(after, clause, mentions)


def is_about_a_name(run: Phrase, mentions: Mentions) -> bool:
    """Whether these words open with a name, and have no plural and no word for a variable."""
    opener = next((token for token in run if token.is_content), None)
    is_general = any(token.word in _RANGING or token.word == "are" for token in run)
    return opener is not None and mentions.starts_a_name(opener) and not is_general


def _slot(side: Phrase, clause: int, mentions: Mentions) -> Slot:
    """The predicate's own clause settles it, unless that leaves it open or points elsewhere."""
    near = tuple(token for token in side if token.clause == clause)
    if is_about_a_name(near, mentions) and mentions.named_in(near):
        listed = tuple(token for token in side if mentions.is_only_a_name(token.clause))
        return Slot(mentions.named_in((*near, *listed)), takes_variable=False)
    if any(token.word in _RANGING for token in near) and not mentions.refers_back:
        return Slot(mentions.named_in(near), takes_variable=True)
    return Slot((*mentions.named_in(side), *mentions.antecedents), takes_variable=True)
