"""Unicode has more line separators than LF and CR. Reading turns them into plain ones.

The text that is kept holds none of them, so no later step can split it in another way.
"""

import re
from collections.abc import Callable

LINE_END = re.compile(r"\r\n|\n|\r")
_SEPARATOR = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
_LINE = re.compile(r"[^\r\n]+")

SplitComment = Callable[[str], tuple[str, str | None]]


def with_plain_line_ends(text: str, split_comment: SplitComment) -> tuple[str, list[str]]:
    """The text with no other separators, and what followed each of them inside a comment.

    A separator ends a line. But in a text whose lines end the usual way, one inside a comment
    came with the sentence, and is a space: the rest of the sentence is no premise.
    """
    if not _SEPARATOR.search(text):
        return text, []
    if not LINE_END.search(text.strip()):
        return _SEPARATOR.sub("\n", text), []
    in_comments: list[str] = []

    def plain(line: re.Match[str]) -> str:
        pieces = [piece for piece in _SEPARATOR.split(line[0]) if piece]
        for place, piece in enumerate(pieces):
            if split_comment(piece)[1] is not None:
                in_comments.extend(pieces[place + 1 :])
                return "\n".join([*pieces[:place], " ".join(pieces[place:])])
        return "\n".join(pieces)

    return _LINE.sub(plain, text), in_comments
