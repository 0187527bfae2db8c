"""The words of a sentence that negate, and how far each reaches."""

import functools
import re
from dataclasses import dataclass

from nesy_reason.english import words as english
from nesy_reason.english.lexicon import opposites
from nesy_reason.english.tokens import Token, tokens

_QUANTIFIERS = frozenset("no none nobody nothing nowhere".split())
_UNIVERSAL = frozenset("all every everyone everybody everything".split())
_EXCLUSIVE = re.compile(r"\b(?:exactly|precisely|just|only) one\b|and only if", re.IGNORECASE)
_IDIOM = re.compile(
    r"no (?:\w+ than|matter|doubt|\d)|not (?:\w+ than|only|just|to exceed|exceed|over|under|above|"
    r"below|before|after|until|be \w+ than|[\w ]{0,24}\b(?:more|less|fewer|than|exceed))"
)
"""Negations that a comparison, or nothing at all, may translate: "no later than", "No. 7"."""
_IMPLIED = english.IMPLIED_NEGATIONS | frozenset(
    "out outside off free absent missing miss missed lost lose forgot forget stop stopped stops "
    "cease ceased skip skipped skips avoid avoids reject rejected rejects void until instead "
    "rather other others different else far closed cancelled canceled expired waived ineligible "
    "empty refused decline declined declines excused spared waive waives escape escapes blocked "
    "bar prevents prevent excludes exclude excluding besides apart aside save alone sole".split()
)
_RESHAPING = frozenset("unless without except but until only else other otherwise".split())
"""With one of these, a faithful formula may have no negation: "no entry without a ticket"."""
OPPOSING = frozenset("out off outside without against away".split())
_NECESSITY = frozenset("must need needs require requires required minimum maximum limit".split())
_PLAIN = english.ARTICLES | set("is are was were do does did has have not".split())
_JOINS = frozenset({"and", "or", ","})
_AFFIX = re.compile(r"^(?:un|in|im|il|ir|dis|non)(?=\w{3})|(?<=\w{3})less$")


@dataclass(frozen=True)
class Negation:
    token: Token
    reach: range
    """The places of the words that it plainly negates."""
    is_idiom: bool

    @property
    def is_determiner(self) -> bool:
        """As in "no bike"."""
        return self.token.word == "no"

    @property
    def is_quantifier(self) -> bool:
        """Whether it denies the rest of its clause: "No cat is a fish", "not all cats purr"."""
        opens = not self.token.before[:1].isalnum() or self.token.before in english.CONNECTIVES
        is_partial = self.token.word == "not" and self.token.after in _UNIVERSAL
        return (opens and self.token.word in _QUANTIFIERS) or is_partial


@functools.lru_cache(maxsize=2048)
def negations(sentence: str) -> tuple[Negation, ...]:
    line, found = tokens(sentence), []
    for token in line:
        if token.word in english.NEGATIONS:
            clause = [other.place for other in line if other.clause == token.clause]
            following = " ".join(other.word for other in line[token.place : token.place + 8])
            # "Whether or not", and "or, if not, ...", only mark another case.
            is_aside = not token.after[:1].isalnum() and any(
                t.word in ("or", "if") for t in line[max(token.place - 3, 0) : token.place]
            )
            is_idiom = is_aside or _IDIOM.match(following) is not None
            found.append(Negation(token, range(token.place + 1, clause[-1] + 1), is_idiom))
    return tuple(found)


def may_vanish(sentence: str) -> bool:
    """Whether a faithful formula may hold none of the sentence's negations."""
    return not _RESHAPING.isdisjoint(token.word for token in tokens(sentence))


def cues(sentence: str, names: str) -> list[Token]:
    """The words that a negation sign could translate, unless these names hold them already."""
    named = set(english.words(names))
    free = [token for token in tokens(sentence) if token.word not in named]
    implied = [token for token in free if token.word in _IMPLIED - _RESHAPING - {"either"}]
    affixed = [
        t for t in free if _AFFIX.search(t.word) and english.is_said(_AFFIX.sub("", t.word), names)
    ]
    return [*(negation.token for negation in negations(sentence)), *implied, *affixed]


def may_reach(cue: Token, span: range, sentence: str) -> bool:
    """Whether a negation could cover these words: in its clause, or in a later one of its list."""
    line = tokens(sentence)
    if cue.clause in (line[span[0]].clause, line[span[-1]].clause):
        return True
    between = {token.word for token in line[cue.place : span[0]]}
    return cue.place < span[0] and not between & {"then", ";", "if", "but"}


def shared_out(sentence: str, cue: Token) -> int:
    """How many more things one negation could cover: "not red or blue"."""
    return sum(token.word in _JOINS for token in tokens(sentence)[cue.place :])


def may_be_contraposed(sentence: str) -> bool:
    """Whether it states a necessary condition, which code often writes as "if not, then not"."""
    return not (_NECESSITY | {"only"}).isdisjoint(english.words(sentence))


def may_be_reshaped(sentence: str) -> bool:
    """Whether faithful code may have negations that no single word accounts for."""
    said = set(english.words(sentence))
    return bool(said & _RESHAPING - {"only", "but"}) or _EXCLUSIVE.search(sentence) is not None


def is_opposite(name: str, sentence: str) -> bool:
    """Whether the sentence has the name's opposite: "happy" for `Unhappy`, "shut" for `Open`."""
    named, said = set(english.words(name)), set(english.words(sentence))
    unsaid = (word for word in named if not english.is_said(word, sentence))
    return any(opposites(word) & english.forms_in(sentence) for word in unsaid) or any(
        _AFFIX.search(word) and _AFFIX.sub("", word) in there
        for here, there in ((said, named), (named, said))
        for word in here - there
    )


def denied_part(name: str) -> tuple[str, ...]:
    """The words after "not" in a name such as `NotFurry`, if it plainly negates them all."""
    first, *rest = english.words(name) or ("",)
    is_plain = first == "not" and not {"and", "or", "nor", "only", "not"} & set(rest)
    return tuple(rest) if is_plain else ()


def plain_sign(statement: str, names: str) -> bool | None:
    """Whether a statement affirms what the names say, if it has just their words and at most
    one "not". A preposition counts as a word: "out of stock" is not `InStock`."""
    said, named = english.words(statement), english.words(names)
    is_negative_question = (
        statement.endswith("?") and "not" in said
    )  # "Isn't it red?" asks if it is
    if said.count("not") > 1 or is_negative_question or english.count_negations(names):
        return None
    is_all_named = all(word in _PLAIN or english.is_said(word, names) for word in said)
    is_all_said = all(word in _PLAIN or english.is_said(word, statement) for word in named)
    is_plain = is_all_named and is_all_said and english.IMPLIED_NEGATIONS.isdisjoint(said)
    return "not" not in said if is_plain else None


def is_contrast(cue: Token) -> bool:
    """Whether it denies a verb that it does not repeat: "pays for repairs but not for parts"."""
    return cue.word in ("not", "never") and cue.before in ("but", "though", ",")
