"""Remove a reasoning model's thinking from its reply."""

import re

_TAG = r"(?:think|thinking|thought|reasoning)"
_BLOCK = re.compile(rf"<({_TAG})>.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_UNOPENED = re.compile(rf"\A.*</{_TAG}>", re.DOTALL | re.IGNORECASE)  # the template opened it


def blank_thinking(text: str) -> str:
    """Drop thinking but keep its line breaks, so that line numbers still point into the reply."""
    if "<" not in text:
        return text
    for pattern in (_BLOCK, _UNOPENED):
        text = pattern.sub(lambda found: "\n" * found[0].count("\n"), text)
    return text
