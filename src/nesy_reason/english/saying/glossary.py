"""The user's own words for a program's symbols."""

import re
from collections.abc import Sequence

from nesy_reason.english import words as english
from nesy_reason.english.saying.phrases import Phrase, Reach, enumeration, quoted, with_opposite
from nesy_reason.english.wording import Wording

_NOT_A_PLAIN_DENIAL = re.compile(r"\b(?:must|shall|should|might) not\b|^it is not so that")
_NO_WORD = re.compile(r"[\W_]*[^\W\d_]?[\d_]*")
_LOGICAL_WORDS = english.NEGATIONS | english.CONNECTIVES

INDEFINITE, DEFINITE = Phrase("something"), Phrase("it")
"""A rule's only variable, where it is first met and afterwards."""


class Glossary:
    """The program translates `sentences`, and its `legend` says what its numbers mean."""

    def __init__(self, sentences: Sequence[str] = (), legend: Sequence[str] = ()) -> None:
        self._wording, self.legend = Wording(sentences, borrows_modals=False), tuple(legend)

    def thing(self, name: str) -> Phrase:
        if not _LOGICAL_WORDS.isdisjoint(english.words(name)) and not name.startswith('"'):
            return Phrase(named(name))
        return Phrase(self._wording.thing(name))

    def quantity(self, name: str, owners: Sequence[Phrase] = ()) -> Phrase:
        text = self._wording.quantity(name, [format(owner) for owner in owners])
        return Phrase(text, Reach.OPEN if owners[1:] else Reach.CLOSED)

    def value(self, name: str, kind: str, owners: Sequence[Phrase]) -> Phrase:
        """ "the “assigned” locker of Fred": the name is often a verb, and the kind a noun."""
        if not kind or noun(name).endswith(kind):
            return self.quantity(name, owners)
        of_owners = f" of {enumeration(owners)}" if owners else ""
        return Phrase(f"the {named(name)} {kind}{of_owners}")

    def fact(self, predicate: str, things: Sequence[Phrase] = ()) -> Phrase:
        if not things or things[2:] or _NO_WORD.fullmatch(predicate):
            listed = f" of {enumeration(things)}" if things else ""
            listed += " (in that order)" if things[1:] else ""
            name = named(predicate)
            return with_opposite(f"{name} holds{listed}", f"{name} does not hold{listed}")
        said = [format(thing) for thing in things]
        affirmed, denied = (self._wording.fact(predicate, said, is_so) for is_so in (True, False))
        if _NOT_A_PLAIN_DENIAL.search(denied):  # "must not" says more than that one need not
            return Phrase(affirmed)
        return with_opposite(affirmed, denied)


def named(symbol: str) -> str:
    """A symbol's words, in quotes."""
    return quoted(symbol if _NO_WORD.fullmatch(symbol) else " ".join(english.words(symbol)))


def letter(variable: str) -> Phrase:
    return Phrase(variable[0].upper() + variable[1:])


def noun(type_name: str) -> str:
    """What one member of a type is called: "child" for `Children`."""
    import simplemma  # loading it takes a third of a second, which most commands can spare

    *first, last = english.words(type_name) or (type_name,)
    lemma = "person" if last == "people" else simplemma.lemmatize(last, lang="en").lower()
    return " ".join([*first, lemma if lemma in english.singulars(last) else last])


def plural(noun: str) -> str:
    irregular = {"person": "people", "child": "children", "man": "men", "woman": "women"}
    if re.search(r"[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return irregular.get(noun) or noun + ("es" if re.search(r"(?:[sxz]|[cs]h)$", noun) else "s")


class Ranging:
    """Variables that range over types: "every bag" and "that bag", or of several, "bag B"."""

    def __init__(self, types: Sequence[tuple[str, str]]) -> None:
        self._types = set(types)

    def introduced(self, variable: str, type_name: str, *, is_plural: bool = False) -> Phrase:
        kind = plural(noun(type_name)) if is_plural else noun(type_name)
        return Phrase(kind if self._is_alone(type_name) else f"{kind} {letter(variable)}")

    def referred_to(self, variable: str, type_name: str) -> Phrase:
        return Phrase(f"that {noun(type_name)}") if self._is_alone(type_name) else letter(variable)

    def _is_alone(self, type_name: str) -> bool:
        return sum(noun(other) == noun(type_name) for _, other in self._types) == 1
