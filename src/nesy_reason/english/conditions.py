"""Which part of a sentence is its condition, where its wording tells."""

import functools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from nesy_reason.english import words as english
from nesy_reason.english.tokens import Token, tokens

Line = tuple[Token, ...]
_IF = frozenset({"if", "when", "whenever", "provided", "once"})
_UNIVERSALS = frozenset(
    "all every each any anyone anybody anything everyone everybody everything whoever whatever "
    "people those someone".split()
)
_QUANTIFIERS = frozenset("all every each any anyone anybody anything everyone everything".split())
_DENIALS = frozenset("no none nobody nothing neither".split())
_MAY_TURN = frozenset(
    "only unless except because necessary reserved restricted limited without until else "
    "otherwise whether".split()
)
_LEFT_OPEN = (
    "if and only if",
    "exactly when",
    "just when",
    "only when and",
    "vice versa",
    "as long as",
)
_OBLIGING = frozenset({"must", "need", "needs"})
_NEEDED = frozenset({"required", "needed"})
_LEADS_TO_CONDITION = frozenset("for to by from on with upon".split())
_RELATIVES = frozenset("who whom whose that which".split())
_SUPPOSING = frozenset({"if", "unless", "whenever"})
_POLITE_IF = re.compile(
    r"\bif (?:that|it|this)(?: matters| helps| makes an?y? difference|(?: is|'s) relevant)\b", re.I
)
_ALTERNATIVES = re.compile(r"\b(?:or|either|(?:at least|exactly) one)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    """Words that the sentence uses in one direction.

    Read "if A then B" as "not A, or B": it is true to the extent that B is, and that A is not. So
    B is positive and A negative, in whatever way a formula says it.
    """

    places: frozenset[int]
    is_positive: bool
    holds_of: Literal["all", "some", "first", "some later"] = "some"
    """Which of the things that these words name. Without a parser, where a subject ends cannot be
    told; that it comes first can."""


@dataclass(frozen=True)
class Shape:
    parts: tuple[Part, ...]
    advice: str = "The rule runs the wrong way."
    needs_rule: bool = False
    """Whether it holds only if the sentence is general, which its code must tell."""
    is_strict: bool = False
    """Whether one part that is used the other way is enough to show a fault."""
    takes_in_negations: bool = False
    """Whether the directions already allow for the sentence's negations."""


@functools.lru_cache(maxsize=2048)
def shape(sentence: str) -> Shape | None:
    """`None` where the wording leaves it open."""
    line = tokens(sentence)
    spoken = " ".join(token.word for token in line)
    if not line or ";" in spoken or any(phrase in spoken for phrase in _LEFT_OPEN):
        return None
    markers = [token for token in line if _opens_condition(token)]
    turning = [token for token in line if token.word in _MAY_TURN]
    match [token.word for token in turning], markers:
        case [], [marker]:
            return _two_clauses(marker, line, is_positive=False, rest_is_positive=True)
        case ["only"], [marker] if marker.before == "only" or turning[0].place < marker.place:
            advice = "'A only if B' means that B follows from A."
            return _two_clauses(
                marker, line, is_positive=True, rest_is_positive=False, advice=advice
            )
        case ["unless"], []:
            advice = "'A unless B' means that A follows when B does not hold."
            return _two_clauses(
                turning[0], line, is_positive=True, rest_is_positive=True, advice=advice
            )
        case ["only"], [] if turning[0].place == 0:
            parts = Part(_places(line), True, "first"), Part(_places(line), False, "some later")
            return Shape(parts, "'Only A are B' means that whatever is B is A.")
        case ["without"], [] if english.count_negations(spoken.replace("without", "")) == 1:
            return _not_without(turning[0], line)
        case [], []:
            return _requirement(line) or _one_clause(line)
    return None


def _not_without(without: Token, line: Line) -> Shape | None:
    """ "Nobody enters without a ticket"."""
    if any(token.word in (",", "but") for token in line):
        return None
    parts = (
        Part(_places(line[without.place + 1 :]), True, "first"),
        Part(_places(line[: without.place]), False),
    )
    advice = "'No A without B' means that B follows from A."
    return Shape(parts, advice, needs_rule=True, takes_in_negations=True)


def _requirement(line: Line) -> Shape | None:
    """ "To vote you must be a member", and "A permit is required for parking"."""
    if english.NEGATIONS.intersection(token.word for token in line):
        return None
    for token in line:
        before, after = _places(line[: token.place]), _places(line[token.place + 1 :])
        if line[0].word == "to" and token.word in _OBLIGING:
            parts = Part(before, False, "first"), Part(after, True)
        elif token.word in _NEEDED and token.after == "for":
            parts = Part(after, False, "first"), Part(before, True)
        else:
            continue
        return Shape(parts, "What is required follows from what it is for.", needs_rule=True)
    return None


def _opens_condition(token: Token) -> bool:
    """Not in "even if", nor in "when driving"."""
    is_aside = token.before == "even" or (
        token.word != "if" and token.after.endswith("ing") and not token.after.endswith("thing")
    )
    return token.word in _IF and not is_aside


def _two_clauses(
    marker: Token,
    line: Line,
    *,
    is_positive: bool,
    rest_is_positive: bool,
    advice: str = Shape.advice,
) -> Shape | None:
    clause = _clause_after(marker, line)
    is_nested = any(token.word in _QUANTIFIERS for token in line if token.place in clause)
    parts = (
        Part(clause, is_positive, "some" if is_positive or is_nested else "all"),
        Part(_places(line) - clause, rest_is_positive),
    )
    return (
        Shape(
            parts,
            advice,
            needs_rule=marker.word in ("when", "once"),
            is_strict=marker.word == "unless",
        )
        if clause
        else None
    )


def _one_clause(line: Line) -> Shape | None:
    if line[0].word in _DENIALS and not line[0].after[:1].isdigit():
        if any(token.word in ("but", ",") for token in line):
            return None
        return Shape(
            (Part(_places(line), False, "all"),), "The sentence denies this.", is_strict=True
        )
    if line[0].word in _UNIVERSALS or _is_plain_generic(line):
        return Shape(
            (Part(_places(line), False, "first"), Part(_places(line), True, "some later")),
            needs_rule=True,
        )
    quantifier = next((token for token in line if token.word in _QUANTIFIERS), None)
    before = line[: quantifier.place] if quantifier else ()
    earlier = {token.word for token in before if (token.word, token) != ("that", before[-1])}
    if quantifier and not earlier & (_RELATIVES | english.NEGATIONS):
        return Shape(
            (Part(_places(line[quantifier.place :]), False, "first"),),
            needs_rule=True,
            is_strict=True,
        )
    denial = next((token for token in line if token.word in ("not", "never")), None)
    if denial and denial.place and _RELATIVES.isdisjoint(t.word for t in line[: denial.place]):
        return Shape(
            (Part(_places(line[denial.place :]), True, "first"),), needs_rule=True, is_strict=True
        )
    return None


def _places(line: Line) -> frozenset[int]:
    return frozenset(token.place for token in line)


def _clause_after(marker: Token, line: Line) -> frozenset[int]:
    """Up to "then", or else to a comma or the end. Empty if the commas leave it open."""
    after = line[marker.place :]
    ends = [token for token in after if token.word == "then"]
    commas = [token for token in after if token.word == ","]
    opens = marker.text.istitle() or not any(t.is_content for t in line[: marker.place])
    if not ends and opens and len(commas) != 1:
        return frozenset()
    end = next(iter(ends or commas), None)
    return _places(line[marker.place : end.place if end else None])


def _is_plain_generic(line: Line) -> bool:
    """Like "Falcons are hunters" or "Guests who stay get tea", but not "Tea is for guests"."""
    if not (line[0].is_content or line[0].word in ("a", "an")) or any(t.word == ":" for t in line):
        return False
    noun_end = next((token for token in line[1:] if not token.is_content), None)
    if noun_end and noun_end.word in _RELATIVES:
        return True
    later = line[noun_end.place + 1 :] if noun_end and noun_end.place == 1 else line
    return not any(token.word in _LEADS_TO_CONDITION for token in later)


def only_supposes(sentence: str) -> bool:
    """Whether it opens with a supposition, and so states nothing outright."""
    said = english.words(sentence)
    return bool(said) and said[0] in _SUPPOSING and ";" not in sentence


def is_conditional(sentence: str) -> bool:
    return not _SUPPOSING.isdisjoint(english.words(_POLITE_IF.sub("", sentence)))


def is_in_relative_clause(sentence: str, place: int) -> bool:
    return any(token.word in _RELATIVES for token in tokens(sentence)[:place])


def has_verb_before(sentence: str, place: int) -> bool:
    return any(token.word in english.AUXILIARIES for token in tokens(sentence)[:place])


def has_exception(sentence: str) -> bool:
    return "unless" in english.words(sentence)


def offers_alternatives(sentence: str) -> bool:
    return _ALTERNATIVES.search(sentence) is not None and not english.count_negations(sentence)


def places_of_or(text: str) -> list[int]:
    return [token.place for token in tokens(text) if token.word == "or"]


def names_alternatives(names: Iterable[str]) -> bool:
    """Whether one of the names holds the choice itself, as `TeaOrCoffee` does."""
    return "or" in english.words(" ".join(names))


def longest_list(sentence: str) -> int:
    """How many things it could be listing."""
    return sum(token.word in (",", "and") for token in tokens(sentence)) + 1


def is_partial(sentence: str) -> str | None:
    """The word by which it speaks of less than all, if it opens with one."""
    return next((word for word in english.words(sentence)[:1] if word in english.PARTIAL), None)


def is_active(sentence: str, verb: int) -> bool:
    """Whether the word at `verb` has its doer before it, as far as the wording tells."""
    line = tokens(sentence)
    return not {"by", "of"} & {token.word for token in line} and line[verb].before not in (
        english.ARTICLES | {"is", "are", "was", "were", "been", "be"}
    )


def clauses(sentence: str) -> list[str]:
    return re.split(r"\b(?:[Ii]f|then|and|or|unless|but|who|that|which)\b|[,;.]", sentence)
