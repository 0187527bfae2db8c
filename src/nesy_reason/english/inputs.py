"""Inputs in a person's words: how one is answered, and named after "It depends on"."""

import re
from collections.abc import Sequence

from nesy_reason.english.words import words

TRUTHS = {
    **dict.fromkeys(("yes", "y", "t", "1"), True),
    **dict.fromkeys(("no", "n", "f", "0"), False),
}
"""How a form or a spreadsheet says true and false."""
_STANDS_ALONE = re.compile(r"(?i)(?:whether|the|how|what|when|where|which|who|why)\b")
_PRONOUN = re.compile(r"\b(?:it|he|she)\b")
_VERBS = frozenset("is are was were has have had can may must will does did needs wants".split())
_PEOPLE = re.compile(
    r"(?i)person|people|child|kid|friend|guest|player|student|employee|member|user"
)


def subject(member: str, type_name: str) -> str:
    """ "the lamp", but "Ann" and "bag1"."""
    if not member.replace("_", "").isalpha() or len(member) == 1 or not member.islower():
        return member
    said = member.replace("_", " ")
    return said.title() if _PEOPLE.search(type_name) else f"the {said}"


def input_phrase(symbol: str, subjects: Sequence[str], meaning: str | None, is_bool: bool) -> str:
    """`meaning` is what its declaration says: a description, or only a unit."""
    meaning, about = (meaning or "").rstrip(". "), " and ".join(subjects)
    if _STANDS_ALONE.match(meaning):
        phrase = meaning[0].lower() + meaning[1:]
        phrase = f"whether {phrase}" if is_bool and phrase.startswith("the ") else phrase
        if len(subjects) == 1 and _PRONOUN.search(phrase):
            return _PRONOUN.sub(lambda _: about, phrase, count=1)
        return f"{phrase}, for {about}" if subjects else phrase
    name = " ".join(words(symbol)) or symbol
    phrase = _whether(name, subjects) if is_bool else f"the {name}" + f" of {about}" * bool(about)
    return f"{phrase} ({meaning})" if meaning else phrase


def _whether(name: str, subjects: Sequence[str]) -> str:
    if not subjects:
        return f"whether '{name}' holds"
    first = name.split()[0]
    is_verb = first in _VERBS or re.search(r"[^sui]s$", first)
    return " ".join(["whether", subjects[0], name if is_verb else f"is {name}", *subjects[1:]])


def list_phrase(type_name: str, meaning: str | None) -> str:
    if meaning and _STANDS_ALONE.match(meaning):
        return meaning[0].lower() + meaning[1:].rstrip(". ")
    return f"the {' '.join(words(type_name)) or type_name} list"
