"""Words, their inflections, and the words that negate."""

import re
import unicodedata
from functools import lru_cache

NEGATIONS = frozenset("not no never none nobody nothing neither nor nowhere cannot non".split())
IMPLIED_NEGATIONS = frozenset(
    "unless without except only fail fails failed lack lacks lacking false untrue deny denies "
    "denied refuse refuses either otherwise hardly rarely seldom impossible unable prohibited "
    "forbidden barred banned excluded exempt".split()
)
"""Words that a correct translation may, or may not, turn into a negation."""
ARTICLES = frozenset({"a", "an", "the"})
AUXILIARIES = frozenset(
    "is are am was were be been being do does did has have had having can could may might must "
    "shall should will would".split()
)
PREPOSITIONS = frozenset(
    "of in on at to by for with from into onto as about than up out off over under".split()
)
OPPOSITE_PREPOSITIONS = tuple(
    tuple(pair.split(":"))
    for pair in "to:from into:from onto:from for:against over:under on:under on:off above:below "
    "before:after inside:outside".split()
)
CONNECTIVES = frozenset(
    "if then and or but unless when whenever while because so also both either neither nor "
    "that which who whom whose where only otherwise".split()
)
GENERAL = frozenset(
    "all every each any some someone somebody something anyone anybody anything everyone "
    "everybody everything whoever whatever nobody nothing none no people person persons thing "
    "things those one ones".split()
)
"""Words that range over individuals and name no condition."""
PARTIAL = frozenset("some most many few several usually often sometimes".split())
"""Words that speak of less than all."""
PRONOUNS = frozenset(
    "it its they them their he him his she her this these there itself themselves always".split()
)
FUNCTION_WORDS = (
    NEGATIONS | ARTICLES | AUXILIARIES | PREPOSITIONS | CONNECTIVES | GENERAL | PRONOUNS
)

_IRREGULAR_NUMBER = dict(
    pair.split(":")
    for pair in "men:man women:woman children:child mice:mouse geese:goose feet:foot teeth:tooth "
    "people:person oxen:ox has:have cacti:cactus fungi:fungus criteria:criterion".split()
)
_NOT_PLURAL = frozenset(
    "news goods means series species arms physics politics customs damages glasses manners "
    "premises quarters savings earnings grounds spectacles shorts odds thanks".split()
)
"""Words that end in s, and mean something else without it."""
_ALSO_FOREIGN = frozenset("a an as am do has he her in no non of on or so also was will".split())
_ENGLISH_GLUE, _ENGLISH_WORDS = 0.15, 0.75
"""The least shares, in an English text, of its own function words, or of known words."""
_SAMPLE = 4000  # characters
_WORD = re.compile(r"[^\W_]+")
_CASE_CHANGE = re.compile(
    r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)"
)


def expand(text: str) -> str:
    """Write contracted negations out, and drop possessive endings."""
    text = text.replace("’", "'")
    for short, full in (("can't", "can not"), ("cannot", "can not"), ("won't", "will not")):
        text = re.sub(rf"\b{short}\b", full, text, flags=re.IGNORECASE)
    return re.sub(r"'s\b", "", re.sub(r"n't\b", " not", text))


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    """The lower-case, unaccented words of a sentence or of a symbol such as `BaldEagle`."""
    letters = unicodedata.normalize("NFKD", expand(text))
    plain = "".join(c for c in letters if not unicodedata.combining(c))
    return tuple(word.lower() for word in _WORD.findall(_CASE_CHANGE.sub(" ", plain)))


def content_words(text: str) -> tuple[str, ...]:
    return tuple(word for word in words(text) if word not in FUNCTION_WORDS)


def count_negations(text: str) -> int:
    return sum(word in NEGATIONS for word in words(text))


def is_english(text: str) -> bool:
    """Whether checks that know only English can judge the text. Names and jargon do not count
    against it, as long as English words hold the sentences together."""
    import simplemma

    said = [word for word in _WORD.findall(expand(text)[:_SAMPLE]) if word.isalpha()]
    telling = sum(word.lower() in FUNCTION_WORDS - _ALSO_FOREIGN for word in said)
    if telling >= _ENGLISH_GLUE * len(said):
        return True
    common = [word for word in said if not word[0].isupper()]
    known = sum(simplemma.is_known(word, lang="en") for word in common)
    return known >= _ENGLISH_WORDS * len(common)


@lru_cache(maxsize=8192)
def singulars(word: str) -> frozenset[str]:
    """The word, and what it could be the plural or third person of."""
    found = {word, _IRREGULAR_NUMBER.get(word, word)}
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss") and word not in _NOT_PLURAL:
        found.add(word[:-1])
        if re.search(r"(?:[sxzo]|[cs]h)es$", word):
            found.add(word[:-2])
        if word.endswith("ies"):
            found.add(word[:-3] + "y")
        if re.search(r"(?:l|ea|oa|ar|ie|i)ves$", word) and word not in ("lives", "leaves"):
            found |= {word[:-3] + "f", word[:-3] + "fe"}
    return frozenset(found)


@lru_cache(maxsize=8192)
def bases(word: str) -> frozenset[str]:
    """The word, and what it could be any inflection of.

    The dictionary knows irregular forms. The endings are for words that it lacks, such as jargon
    and made-up words, and for those with several readings, of which it gives one.
    """
    import simplemma  # loading it takes a third of a second, which most commands can spare

    found = {*singulars(word)}
    if word.isalpha() and word not in _NOT_PLURAL:
        found.add(simplemma.lemmatize(word, lang="en").lower())
    if inflected := re.fullmatch(r"(.{2,})(?:ed|ing)", word):
        stem = inflected[1]
        forms = {stem, stem + "e", re.sub(r"i$", "y", stem), re.sub(r"(.)\1$", r"\1", stem)}
        found |= {form for form in forms if len(form) > 2}
    return frozenset(found)


def forms_in(text: str) -> frozenset[str]:
    """Every base form of every word of `text`, to look words up in."""
    return frozenset(base for word in words(text) for base in bases(word))


def same_but_for_number(first: str, second: str) -> bool:
    """Whether two symbols differ at most in case, separators and a plural or third-person s."""
    a, b = words(first), words(second)
    if "".join(a) == "".join(b):
        return True
    return len(a) == len(b) and all(singulars(x) & singulars(y) for x, y in zip(a, b, strict=True))


def same_but_for_inflection(first: str, second: str) -> bool:
    a, b = words(first), words(second)
    return same_but_for_number(first, second) or (
        len(a) == len(b) and all(bases(x) & bases(y) for x, y in zip(a, b, strict=True))
    )


def is_said(word: str, text: str) -> bool:
    return bool(bases(word) & _forms(text))


@lru_cache(maxsize=4096)
def _forms(text: str) -> frozenset[str]:
    return forms_in(text)


def share(text: str, within: str) -> float:
    """The part of `text`'s content words that `within` has too."""
    said = set(content_words(text))
    return sum(is_said(word, within) for word in said) / len(said) if said else 0.0
