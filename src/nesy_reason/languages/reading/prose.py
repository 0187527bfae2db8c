"""Tell code from prose by its looks, in any language."""

import re
from collections.abc import Iterator

from nesy_reason.english.chatter import LOGICAL_WORD, QUALIFIER
from nesy_reason.languages.reading.notation import Notation

_SIGN = r"(?:[=!<>]=|[=<>≠≤≥∈∧∨⊕→↔]|:[-~]|&&|\|\||<?[-=]>|>>>)"
_OPERATOR = re.compile(rf"""[\w)"] *{_SIGN} *[\w("$-]|[¬∀∃]|^\s*[!~-][^\W\d]""")
_BEFORE_A_SIGN = re.compile(rf"\b(\w+) *{_SIGN}")
_AFTER_A_SIGN = re.compile(rf"(?:{_SIGN}|[¬~]) *(\w+)")
_STARTS_AS_CODE = re.compile(
    r"""\W*+(?:(?:not\ |[A-Z]\)\ *)?         # a negation, or an option's letter
        [\w.]+(?:\(|\s*(?:[=<>!]=|[=<>≠≤≥∧∨⊕→↔\[]|:-)))  # a name, then a bracket or an operator
        |\W*[∀∃]""",
    re.VERBOSE,
)
_ENDS_AS_CODE = re.compile(r"\w\([^()]*\)[\s).]*$")
ATOM = re.compile(r"\w\((?!s\))")
"""A name with arguments, and no plural such as "rule(s)"."""
_ARGUMENTS = re.compile(r"\b\w+\([^()]*\)")
_WORD = re.compile(r"\b[^\W\d_]{2,}\b(?!\()|\bI\b")
_CAPITALISED = re.compile(r"[\W\d]*[^\W\da-z_]")
TAG = re.compile(r"^\s*<[/|]?\w[^<>]*>\s*$")
_COLON = re.compile(r":(?![-~])")
_COMMENT_MARKS = ("//", "#", "%")
_REMARK = re.compile(
    r""":(?!-)                       # code: words
        |\s[-–—]\s(?=\w+\ \w+\ \w)   # code - three or more words
        |\s\((?=\w+\ \w+\ \w)        # code (three or more words)
        |\s(?://|\#|%)               # a comment in another language's way""",
    re.VERBOSE,
)
_MOST_MARKS_TRIED = 8
_MOST_BRACKETS_TRIED = 40
_FEWEST_WORDS_OF_A_SENTENCE = 2
_MOST_WORDS_OF_A_FRAGMENT = 3


def holds_code(text: str, language: Notation) -> bool:
    return bool(language.code_mark.search(text) or _OPERATOR.search(text))


def starts_as_code(text: str) -> bool:
    return _STARTS_AS_CODE.match(text) is not None and not TAG.match(text)


def ends_as_code(text: str) -> bool:
    return _ENDS_AS_CODE.search(text) is not None


def is_sentence(text: str) -> bool:
    """Whether it reads as words, though it may quote code."""
    if starts_as_code(text) or not _CAPITALISED.match(text):
        return False
    return has_words(text)


def has_words(text: str) -> bool:
    return _plain_words(text) >= _FEWEST_WORDS_OF_A_SENTENCE


def is_fragment(text: str) -> bool:
    """Whether it is a few small words or numbers, more like broken code than like a remark."""
    if TAG.match(text) or not any(map(str.isalnum, text)):
        return False
    return not _CAPITALISED.match(text) and _plain_words(text) <= _MOST_WORDS_OF_A_FRAGMENT


def _plain_words(text: str) -> int:
    words = _WORD.findall(_ARGUMENTS.sub(" ", text))
    return sum(not LOGICAL_WORD.fullmatch(word) for word in words)


def captions_code(text: str) -> bool:
    """Whether it is `words: code`."""
    colon = _COLON.search(text)
    return colon is not None and starts_as_code(text[colon.end() :])


def operands(text: str) -> set[str]:
    """The names that stand next to an operator."""
    return {*_BEFORE_A_SIGN.findall(text), *_AFTER_A_SIGN.findall(text)}


def squeezed(code: str) -> str:
    """Code without its spaces and final period, to compare a quotation with."""
    return "".join(code.split()).removesuffix(".")


def squeezed_beginnings(text: str) -> list[str]:
    """The text up to each closing bracket, where a quoted statement could end."""
    code = squeezed(text)
    ends = [place + 1 for place, character in enumerate(code) if character == ")"]
    return [code[:end] for end in ends[:_MOST_BRACKETS_TRIED]]


def without_remark(text: str, language: Notation) -> Iterator[tuple[str, str]]:
    """Ways to split `code: words` or `words: code` into the code and the words."""
    for mark in list(_REMARK.finditer(text))[:_MOST_MARKS_TRIED]:
        before, after = text[: mark.start()], text[mark.end() :]
        if holds_code(before, language):
            if _is_remark(after, mark[0].strip(), language):
                yield before, after
        elif (
            mark[0] == ":" and language.code_mark.search(after) and not QUALIFIER.fullmatch(before)
        ):
            yield " " * mark.end() + after, before


def _is_remark(words: str, mark: str, language: Notation) -> bool:
    """Words after code may mention other code, but must not go on with the statement."""
    if starts_as_code(words):
        return False
    if mark in _COMMENT_MARKS or not holds_code(words, language):
        return True
    return is_sentence(words.strip().capitalize()) and not ends_as_code(words)
