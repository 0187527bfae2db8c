"""What a question asks for."""

import re

from nesy_reason.english import words as english

STAND_IN = "Quillon"
"""Takes the place of "who", so that a question is translated as any statement is."""
_WHO = re.compile(r"(?i)(whom?|what|which) (.+?)\??")
_INVERTED = re.compile(
    r"(do|does|did|can|may|must|will) ((?:the \w+|[A-Z]\w*(?: [A-Z\d]\w*)*)) (.+)"
)
_POSSIBILITY = re.compile(r"\b(?:could|can|cannot|possibl[ey]|except|accurate|acceptable)\b", re.I)
_NECESSITY = re.compile(r"\b(?:must|true|false|correct|minimum|maximum)\b", re.I)
_ALL_OR_SOME = re.compile(
    r"(?:(?:is|are|do|does|can|must) )?(?:all|every\w*|some\w*|any\w*|no|nobody|nothing"
    r"|there (?:is|are|exists?) some)\b"
    r"(?! (?:of )?(?:the|my|our|his|her|their|these|us|them)\b)",
    re.IGNORECASE,
)
_TWO_WAY = re.compile(r"\btrue or false\b(?!,? or)", re.I)
_VERDICTS = {
    "True": "true|yes|correct|entailment|entailed",
    "False": "false|no|incorrect|contradiction|contradicted",
    "Unknown": "unknown|uncertain|undetermined|neutral|maybe|cannot be determined"
    "|cannot tell|can't tell|not enough information",
}


def spelled_verdict(text: str) -> str | None:
    """True, False or Unknown, if the text is a word for one of them."""
    word = text.strip().rstrip(".").lower()
    return next((verdict for verdict, ways in _VERDICTS.items() if word in ways.split("|")), None)


def offers_two_ways(question: str) -> bool:
    return _TWO_WAY.search(question) is not None


def asks_what_could_be(question: str) -> bool:
    return _POSSIBILITY.search(question) is not None


def asks_what_holds(question: str) -> bool:
    """Whether it is a puzzle's question: what is true, must be, or could be."""
    return asks_what_could_be(question) or _NECESSITY.search(question) is not None


def points_to_options(question: str) -> bool:
    return re.search(r"(?i)\bof (?:the following|these)\b", question) is not None


def asks_for_names(question: str) -> bool:
    """Whether it asks "who" or "which", and not "how much", "when" or "what is the total"."""
    wants_amount = re.match(r"(?i)what (?:is|was|will|does|do|time|date|day)\b(?! an? )", question)
    return as_statement(question) is not None and not wants_amount


def asks_why(question: str) -> bool:
    return re.match(r"(?i)(?:why|how come)\b.*\?$", question) is not None


def is_about_all_or_some(statement: str) -> bool:
    """Whether it speaks of a whole kind, and not of things that the text lists."""
    return _ALL_OR_SOME.match(statement) is not None


def as_statement(question: str) -> tuple[str, str | None] | None:
    """A question such as "Which cats purr?" as a statement, with the kind that it asks for."""
    found = _WHO.fullmatch(" ".join(question.split()))
    if not found:
        return None
    kind, rest = _kind_and_rest(found[2]) if found[1].lower() == "which" else (None, found[2])
    if inverted := _INVERTED.fullmatch(rest):  # "Whom does Ann manage?"
        verb, subject, tail = inverted.groups()
        modal = "" if verb.startswith("d") and not tail.startswith("not ") else f"{verb} "
        return f"{subject[0].upper()}{subject[1:]} {modal}{tail} {STAND_IN}.", kind
    return f"{STAND_IN} {re.sub(r'^are ', 'is ', rest)}.", kind


def _kind_and_rest(text: str) -> tuple[str | None, str]:
    """The kind ends before an auxiliary or at a plural; failing both, it is one word."""
    said = re.sub(r"^of (?:the |these |our )?", "", text).split()
    ends = (
        place + (word not in english.AUXILIARIES)
        for place, word in enumerate(said[:4])
        if word in english.AUXILIARIES or english.singulars(word) - {word}
    )
    end = min(next(ends, 1), len(said) - 1)
    kind = [word for word in said[:end] if word not in english.GENERAL]
    return " ".join(kind) or None, " ".join(said[end:])
