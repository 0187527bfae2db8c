"""The text that the tuned translator continues: one `sentence ==> formula` a line.

    Every courier owns a van. ==> courier( x) -> owns van( x)
    Mira is a courier. ==> courier( mira)
    Question: Has she got a van? ==> owns van( mira)

It is `fol` with a space before every word, in place of underscores. A word is then the same token
in the formula as in the sentence, which makes it easier to copy and the line an eighth shorter.
Assumptions depend on what is asked, so they come in the question's line: `assume A; assume B; Q`.
"""

import re
from collections.abc import Sequence

NOTHING = "none"
"""The formula of a sentence that states no fact or rule."""
ASSUME = "assume"
SEPARATOR = ";"

_ASCII = str.maketrans(
    {"¬": "~", "∧": "&", "∨": "|", "→": "->", "↔": "<->", "≠": "!=", "≤": "<=", "≥": ">="}
)
_KEYWORD = re.compile(r"^find_|\bexists_(?=[xyz]\.)")


def cue(sentence: str, *, is_question: bool) -> str:
    """The start of a line, which the model completes."""
    return f"{'Question: ' if is_question else ''}{sentence} ==>"


def completion(formula: str, assumptions: Sequence[str] = ()) -> str:
    """The rest of the line, for a formula in `fol`."""
    parts = [*(f"{ASSUME} {assumption}" for assumption in assumptions), formula]
    words = spaced(f"{SEPARATOR} ".join(parts))
    return " " + re.sub(r"([(~])(?=\w)", r"\1 ", words) + "\n"


def in_ascii(printed: str) -> str:
    """A formula as `fol` prints it, in the operators of the training stories."""
    return re.sub(r"∃(\w) ", r"exists \1.", printed).translate(_ASCII)


def spaced(code: str) -> str:
    return code.replace("_", " ")


def read(completed: str) -> tuple[str, list[str]]:
    """The formula and the assumptions of a completion, in `fol`."""
    *assumptions, formula = (part.strip() for part in completed.split(SEPARATOR))
    return _as_fol(formula), [_as_fol(part.removeprefix(f"{ASSUME} ")) for part in assumptions]


def _as_fol(spaced: str) -> str:
    joined = re.sub(r"(?<=\w) (?=\w)", "_", spaced)
    joined = _KEYWORD.sub(lambda keyword: keyword[0].replace("_", " "), joined)
    return re.sub(r"([(~]) ", r"\1", joined)
