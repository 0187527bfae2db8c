"""Put a fact back into plain words: `Mammal` and `tom` as "Tom is a mammal".

A symbol does not say whether it is a noun, an adjective or a verb. The sentences that it came from
do, and they also have its capitals and the articles that it left out.
"""

import enum
import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from nesy_reason.english import words as english
from nesy_reason.english.tokens import Token, tokens

_OF_NUMBERS = {"<": "less than", "≤": "at most", ">": "more than", "≥": "at least"}
_OF_DATES = {"<": "before", "≤": "no later than", ">": "after", "≥": "no earlier than"}
_OPPOSITES = {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}
_COPULAS = frozenset("is are am was were be been".split())
_MODALS = frozenset("can could may might must shall should will would".split())
_OBLIGATIONS = frozenset("must shall should".split())
"""Their denial is not "must not"."""
_DO = frozenset("do does did".split())
_ADVERBS = frozenset("not never also always either neither both only still very".split())
_BEFORE_A_NOUN = frozenset("a an every each any no".split())
_BEFORE_A_PLURAL = frozenset(["", *"are all no some not only most if and or".split()])
_BEFORE_A_THING = frozenset("the a an my our your his her its their this that".split())
_BEFORE_A_VERB = frozenset("who that which they we you i people things to".split())
_LEFT_OUT = english.ARTICLES | english.PREPOSITIONS | _BEFORE_A_THING
_SPEAKER = frozenset({"me", "i", "we", "us", "you"})
_YOU = "you"

_Run = tuple[Token, ...]
_Likeness = Callable[[str, str], bool]


class _Role(enum.Enum):
    NOUN = enum.auto()
    DESCRIPTION = enum.auto()
    VERB = enum.auto()


class Wording:
    def __init__(self, sentences: Sequence[str], *, borrows_modals: bool = True) -> None:
        """`borrows_modals` says `Pay` as "must pay" where the sentences do."""
        self._borrows_modals = borrows_modals
        self._lines = [tokens(sentence) for sentence in dict.fromkeys(sentences)]
        self._found: dict[tuple[str, ...], list[tuple[_Run, _Run]]] = {}

    @property
    def is_possible(self) -> bool:
        """Whether there is any English to take the words from."""
        telling = (english.AUXILIARIES | english.GENERAL | {"the", "if"}) - {"was", "am", "will"}
        return any(token.word in telling for line in self._lines for token in line)

    def thing(self, name: str) -> str:
        """ "Tom", "the old barn" or "Parcel 7"."""
        parts = english.words(name)
        if name.startswith('"') or not parts:
            return name
        if len(parts) == 1 and parts[0] in _SPEAKER:
            return _YOU
        spans = [span for span, _ in self._spans(parts)]
        if not spans:
            return " ".join(parts) if name.islower() else name.replace("_", " ")
        span = next((span for span in spans if span[0].place), spans[0])
        text = " ".join(token.text for token in span)
        if span[0].word in ("my", "our", "your"):
            text = text[0].lower() + text[1:]
        is_common = span[0].before in _BEFORE_A_THING and span[0].before != "that"
        return f"the {text}" if is_common and not span[-1].text.isdigit() else text

    def quantity(self, name: str, owners: Sequence[str] = ()) -> str:
        """ "the tip", or "the age of Ann"."""
        phrase = "the " + " ".join(english.words(name)).removesuffix(" of")
        if list(owners) == [_YOU]:
            return phrase.replace("the", "your", 1)
        return f"{phrase} of {' and '.join(owners)}" if owners else phrase

    def fact(self, predicate: str, things: Sequence[str], positive: bool = True) -> str:
        """`things` are already in words. There are two at most."""
        parts = english.words(predicate)
        if not things and (len(parts) != 1 or not _is_third_person(parts[0])):
            return f'"{" ".join(parts)}" {"holds" if positive else "does not hold"}'
        subject, *objects = things or ["it"]
        said = self._predicate(parts, positive, _is_plural(subject), bool(objects))
        if said is None:
            return f"it is not so that {self.fact(predicate, things)}"
        return " ".join([subject, said, *objects])

    def _predicate(
        self, parts: tuple[str, ...], positive: bool, is_plural: bool, has_object: bool
    ) -> str | None:
        """`None` for a denial that cannot be put inside it: of a verb in the past, or a "must"."""
        negation = "" if positive else " not"
        lead, parts = (parts[0], parts[1:]) if parts[1:] and _is_lead(parts[0]) else ("", parts)
        found = list(self._spans(parts))
        rest = [token.text for token in found[0][0][1:]] if found else list(parts[1:])
        leads = [lead] if lead else [_lead_of(span, line) for span, line in found]
        if not lead and not self._borrows_modals:
            leads = [
                _without_modal(word, span) for word, (span, _) in zip(leads, found, strict=True)
            ]
        if not positive and _OBLIGATIONS.intersection(leads):
            return None
        if modal := next((word for word in leads if word in _MODALS), None):
            verb = _plain(parts[0]) if _is_third_person(parts[0]) else parts[0]
            copula = ["be"] if any(span[0].before == "be" for span, _ in found) else []
            modal = f"{modal}{negation}".replace("can not", "cannot")
            return " ".join([modal, *copula, verb, *rest])
        role = _role(parts, [span for span, _ in found], leads)
        if role is _Role.VERB:
            conjugated = _conjugated(parts[0], positive, is_plural)
            return conjugated and " ".join([conjugated, *rest])
        if role is _Role.NOUN:
            noun = " ".join(parts[parts[0] in english.ARTICLES :]) or parts[0]
            link = " of" if has_object and parts[-1] not in english.PREPOSITIONS else ""
            description = f"{'an' if noun[0] in 'aeio' else 'a'} {noun}{link}"
        else:
            first = found[0][0][0] if found else None
            description = " ".join([first.text if first and first.is_label else parts[0], *rest])
        return f"{'are' if is_plural else 'is'}{negation} {description}"

    def _spans(self, parts: tuple[str, ...]) -> Iterator[tuple[_Run, _Run]]:
        """Each run of a sentence that has these words in order, with its sentence."""
        if parts not in self._found:  # the dictionary of inflections is slow, so it comes second
            spans = self._search(parts, english.same_but_for_number)
            self._found[parts] = spans or self._search(parts, english.same_but_for_inflection)
        return iter(self._found[parts])

    def _search(self, parts: tuple[str, ...], same: _Likeness) -> list[tuple[_Run, _Run]]:
        starts = self._starts.get(parts[0][0], ()) if parts else ()
        return [(span, line) for line, n in starts if (span := _span_at(line[n:], parts, same))]

    @functools.cached_property
    def _starts(self) -> dict[str, list[tuple[_Run, int]]]:
        """Where each word stands, under its first letter."""
        starts = defaultdict(list)
        for line in self._lines:
            for place, token in enumerate(line):
                if pieces := english.words(token.text):
                    starts[pieces[0][0]].append((line, place))
        return starts


def _span_at(line: _Run, parts: tuple[str, ...], same: _Likeness) -> _Run:
    waiting = list(parts)
    for length, token in enumerate(line, 1):
        pieces = english.words(token.text)
        if same(" ".join(pieces), " ".join(waiting[: len(pieces)])):
            del waiting[: len(pieces)]
        elif length == 1 or token.word not in _LEFT_OUT:
            break
        if not waiting:
            return line[:length]
    return ()


def _is_lead(word: str) -> bool:
    return word in _COPULAS or word in _MODALS


def _lead_of(span: tuple[Token, ...], line: tuple[Token, ...]) -> str:
    """The word before it, past any article or adverb. "May be let" gives "may"."""
    passed_over = _ADVERBS | english.ARTICLES
    before = ["", "", *(t.word for t in line[: span[0].place] if t.word not in passed_over)]
    return before[-2] if before[-1] == "be" and before[-2] in _MODALS - {"will"} else before[-1]


def _without_modal(lead: str, span: _Run) -> str:
    """ "Must be chosen" as "is chosen", and "must pay" as "does pay"."""
    if lead not in _MODALS:
        return lead
    return "is" if span[0].before == "be" else "does"


def _role(parts: tuple[str, ...], spans: list[tuple[Token, ...]], leads: list[str]) -> _Role:
    first = parts[0]
    if first in english.ARTICLES or any(_is_noun(span, parts) for span in spans):
        return _Role.NOUN
    if first in english.PREPOSITIONS or _COPULAS.intersection(leads):
        return _Role.DESCRIPTION
    if _is_third_person(first) or first == "have" or (_DO | _BEFORE_A_VERB).intersection(leads):
        return _Role.VERB
    follows_subject = any(
        lead and lead not in english.FUNCTION_WORDS and lead.isalpha() for lead in leads
    )
    return _Role.VERB if follows_subject and not first.endswith("ing") else _Role.DESCRIPTION


def _is_noun(span: tuple[Token, ...], parts: tuple[str, ...]) -> bool:
    first, last = span[0], span[-1]
    if first.before in _BEFORE_A_NOUN or (first.before == "the" and last.after == "of"):
        is_before_a_noun = last.after in ("thing", "person") or (
            last.after.isalpha() and last.after not in english.FUNCTION_WORDS
        )
        return not is_before_a_noun or _is_third_person(last.after)
    is_made_plural = last.word != parts[-1] and parts[-1] in english.singulars(last.word)
    is_bare = first.word == parts[0] or len(parts) == 1
    is_verb = _is_third_person(parts[0]) and len(parts) > 1
    return is_made_plural and is_bare and not is_verb and first.before in _BEFORE_A_PLURAL


def _is_plural(subject: str) -> bool:
    last = subject.split()[-1]
    return subject == _YOU or (
        subject.islower() and english.singulars(last) != {last} and _is_third_person(last)
    )


def _is_third_person(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 2


def _plain(verb: str) -> str:
    if verb == "has":
        return "have"
    if re.search(r"..ies$", verb):
        return verb[:-3] + "y"
    return verb[:-2] if re.search(r"(?:ss|sh|ch|x|zz|o)es$", verb) else verb[:-1]


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search(r"(?:s|sh|ch|x|z|o)$", verb) else "s")


def _conjugated(verb: str, positive: bool, is_plural: bool) -> str | None:
    if not _is_third_person(verb) and english.bases(verb) != {verb} and not verb.endswith("eed"):
        return verb if positive else None
    plain = _plain(verb) if _is_third_person(verb) else verb
    if not positive:
        return f"{'do' if is_plural else 'does'} not {plain}"
    return plain if is_plural else _third_person(plain)


def so(clause: str) -> str:
    return f"So {clause}."


def whether(clause: str) -> str:
    return f"whether {clause}"


def comparison(sign: str, positive: bool, *, of_dates: bool) -> str:
    if sign == "=":
        return "is" if positive else "is not"
    return "is " + (_OF_DATES if of_dates else _OF_NUMBERS)[sign if positive else _OPPOSITES[sign]]
