"""Read a model's yes or no to each of some numbered questions."""

import enum
import re
from collections import defaultdict
from typing import NamedTuple

_DECORATION = re.compile(r"[*`#\"“”{}\[\]|]")
_YES_OR_NO = r"(?:(?:answer|verdict)\W+)?(yes|no)(?![\w'])(.*)"
_BARE = re.compile(rf"(?i)\W*(?:final )?{_YES_OR_NO}")
_NUMBERED = re.compile(rf"(?i)\W*(?:(?:pair|item)\W*)?(\d{{1,4}})\W+{_YES_OR_NO}")
_ONLY_VERDICTS = re.compile(r"(?i)(?:\W*+\d++\W++(?:yes|no))++\W*+")
_ONE_VERDICT = re.compile(r"(?i)\d+\W+(?:yes|no)")
_TAKEN_BACK = re.compile(
    r"(?i)\b(?:but(?! not both)|however|except|although|apart from|wrong|incorrect)\b"
    r"|^\W*(?:(?:and|or|wait|actually)\W+)*no\b|\?"
)
_LONGEST_REASON = 200


class Said(enum.Enum):
    YES = enum.auto()
    NO = enum.auto()
    NEITHER = enum.auto()


class Judgement(NamedTuple):
    said: Said
    reason: str = ""


_UNREAD = Judgement(Said.NEITHER)


def judgements(reply: str, count: int) -> list[Judgement]:
    """One for each question. A bare yes or no answers them all. A yes must be unqualified."""
    lines = _lines(reply)
    numbered = defaultdict(list)
    for line in lines:
        if found := _NUMBERED.fullmatch(line):
            numbered[int(found[1])].append(_judgement(found[2], found[3]))
    if numbered:
        return [_agreed(numbered[number]) for number in range(1, count + 1)]
    matches = map(_BARE.fullmatch, lines)
    bare = [_judgement(found[1], found[2]) for found in matches if found]
    if len(bare) == count > 1:
        return bare
    is_qualified = any(_TAKEN_BACK.search(line) for line in lines if not _BARE.fullmatch(line))
    is_partial = len(bare) > 1 and len(bare) < count
    overall = _agreed(bare)
    if overall.said is Said.YES and (is_qualified or is_partial):
        overall = _UNREAD
    return [overall] * count


def _lines(reply: str) -> list[str]:
    """With a line for each verdict of "1: yes, 2: no"."""
    lines: list[str] = []
    for line in _DECORATION.sub(" ", reply).splitlines():
        lines += _ONE_VERDICT.findall(line) if _ONLY_VERDICTS.fullmatch(line) else [line]
    return lines


def _judgement(word: str, rest: str) -> Judgement:
    if word.lower() == "no":
        return Judgement(Said.NO, " ".join(rest.split()).strip(" .,:;!-–—")[:_LONGEST_REASON])
    return _UNREAD if _TAKEN_BACK.search(rest) else Judgement(Said.YES)


def _agreed(found: list[Judgement]) -> Judgement:
    """Any no outweighs a yes, and so does any doubt."""
    for said in (Said.NO, Said.NEITHER, Said.YES):
        if same := [judgement for judgement in found if judgement.said is said]:
            return same[0]
    return _UNREAD
