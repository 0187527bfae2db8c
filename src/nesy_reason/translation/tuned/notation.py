"""The text that the tuned translator continues: one `sentence ==> formula` a line.

    Every courier owns a van. ==> courier( x) -> owns van( x)
    Mira is a courier. ==> courier( Mira)
    Question: Has she got a van? ==> owns van( Mira)

It is `fol` with a space before every word, in place of underscores, and with the text's capitals. A
word is then the same token in the formula as in the sentence, which makes it easier to copy.
Assumptions depend on what is asked, so they come in the question's line: `assume A; assume B; Q`.
"""

import re
from collections.abc import Sequence

from nesy_reason.english.words import FUNCTION_WORDS

OPENING = "\n"
"""The model parks its attention on the first token, and cannot copy a name that stands there."""
NOTHING = "none"
"""The formula of a sentence that states no fact or rule."""
ASSUME = "assume"
SEPARATOR = ";"

_ASCII = str.maketrans(
    {"¬": "~", "∧": "&", "∨": "|", "→": "->", "↔": "<->", "≠": "!=", "≤": "<=", "≥": ">="}
)
_NEVER_CAPITALISED = FUNCTION_WORDS | set(
    "assume find exists date days me we my our question".split()
)
_WORD = re.compile(r"[^\W\d_]{2,}")
_KEYWORD = re.compile(r"^find_|\bexists_(?=[xyz]\.)")


def cue(sentence: str, *, is_question: bool) -> str:
    """The start of a line, which the model completes."""
    return f" {'Question: ' if is_question else ''}{sentence} ==>"


def completion(formula: str, assumptions: Sequence[str] = (), document: str = "") -> str:
    """The rest of the line, for a formula in `fol`. `document` is all that stands before it."""
    parts = [*(f"{ASSUME} {assumption}" for assumption in assumptions), formula]
    words = spelled(f"{SEPARATOR} ".join(parts), document)
    return " " + re.sub(r"([(~])(?=\w)", r"\1 ", words) + "\n"


def in_ascii(printed: str) -> str:
    """A formula as `fol` prints it, in the operators of the training stories."""
    return re.sub(r"∃(\w) ", r"exists \1.", printed).translate(_ASCII)


def spelled(code: str, document: str) -> str:
    """With spaces for underscores, and each word as the document first spells it."""
    first = {word.lower(): word for word in reversed(_WORD.findall(document))}
    own = first.keys() - _NEVER_CAPITALISED
    return _WORD.sub(lambda word: first[word[0]] if word[0] in own else word[0], code).replace(
        "_", " "
    )


def read(completed: str) -> tuple[str, list[str]]:
    """The formula and the assumptions of a completion, in `fol`."""
    *assumptions, formula = (part.strip() for part in completed.lower().split(SEPARATOR))
    return _as_fol(formula), [_as_fol(part.removeprefix(f"{ASSUME} ")) for part in assumptions]


def _as_fol(spaced: str) -> str:
    joined = re.sub(r"(?<=\w) (?=\w)", "_", spaced)
    joined = _KEYWORD.sub(lambda keyword: keyword[0].replace("_", " "), joined)
    return re.sub(r"([(~]) ", r"\1", joined)
