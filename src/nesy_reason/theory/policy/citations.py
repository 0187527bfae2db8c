"""Find the sentences that a line's comment cites, by their numbers or by their words."""

import re
from collections.abc import Sequence

from nesy_reason.english.words import count_negations, share, words

_NUMBERS = re.compile(r"[\s*-]*(?:(?:\[[\d\s,–-]+\][\s,]*)+|\d+(?:\s*,\s*\d+)*\s*$)")
_RUN = re.compile(r"(\d{1,6})(?:\s*[–-]\s*(\d{1,6}))?")
_LEAST_SHARE = 0.8


def numbered(sentences: Sequence[str]) -> str:
    return "\n".join(f"[{number}] {sentence}" for number, sentence in enumerate(sentences, 1))


def cited(comment: str | None, sentences: Sequence[str]) -> tuple[int, ...]:
    """Indices into `sentences`; none if the comment is about something else."""
    if not comment or not words(comment):
        return ()
    if comment in sentences:  # which may itself open with a number, as a footnote does
        return (sentences.index(comment),)
    if marks := _NUMBERS.match(comment):
        runs = [(int(first), int(last or first)) for first, last in _RUN.findall(marks[0])]
        numbers = range(1, len(sentences) + 1)
        return tuple(n - 1 for n in numbers if any(first <= n <= last for first, last in runs))
    said, texts = _spaced(comment), list(map(_spaced, sentences))
    if said in texts:
        return (texts.index(said),)
    if quoted := tuple(index for index, text in enumerate(texts) if text.strip() and text in said):
        return quoted
    holders = [index for index, text in enumerate(texts) if said in text]
    return tuple(holders[:1]) or _paraphrased(comment, sentences)


def is_by_number(comment: str | None) -> bool:
    return bool(_NUMBERS.match(comment or ""))


def remarks(lines: Sequence[str], sentences: Sequence[str]) -> dict[int, str]:
    """What lines such as "[3] A greeting." say of each sentence."""
    found: dict[int, str] = {}
    for line in lines:
        marks = _NUMBERS.match(line)
        about, _, remark = line.partition(":::")
        if marks:
            about, remark = marks[0], line[marks.end() :]
        found |= dict.fromkeys(cited(about, sentences), remark.strip(" :–-*"))
    return found


def _paraphrased(comment: str, sentences: Sequence[str]) -> tuple[int, ...]:
    shares = {
        index: share(comment, sentence)
        for index, sentence in enumerate(sentences)
        if count_negations(comment) <= count_negations(sentence)
    }
    best = max(shares, key=shares.__getitem__, default=None)
    return (best,) if best is not None and shares[best] >= _LEAST_SHARE else ()


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "
