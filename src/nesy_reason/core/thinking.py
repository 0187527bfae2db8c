"""Remove a reasoning model's thinking from its reply."""

import re

from nesy_reason.english.chatter import THINKING_LEADS

_TAG = r"(?:[a-z]+[:_])?(?:think|thinking|thoughts?|reasoning|analysis|reflection|scratchpad)"
_FORMS = (
    (rf"<{_TAG}>", rf"</{_TAG}>"),
    (r"(?-i:\[(?:THINK|THINKING|THOUGHT)\])", r"\[/(?:think|thinking|thought)\]"),  # Magistral
    ("◁think▷", "◁/think▷"),  # Kimi
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),  # OpenThinker
    (r"<\|start_thinking\|>", r"<\|end_thinking\|>"),  # Command A
    (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),  # Apertus
    (r"<\|channel\|>analysis<\|message\|>", r"<\|channel\|>final<\|message\|>"),  # gpt-oss
    (r"<\|channel>thought", r"<channel\|>"),  # Gemma
    (r"<unused94>thought", r"<unused95>"),  # MedGemma
)
"""How each family of models opens its thinking, and how it closes it."""
_MARK = re.compile(
    r"""(?<!["'`])(?=[<\[◁])(?:"""  # a mark in quotes is only mentioned
    + "|".join(
        f"(?P<open{form}>{opening})|(?P<close{form}>{closing})"
        for form, (opening, closing) in enumerate(_FORMS)
    )
    + ")",
    re.IGNORECASE,
)
_AROUND_THE_REPLY = re.compile(
    r"</?(?:answer|response|output)>|\[END FINAL RESPONSE\]"
    r"|<\|(?:(?:begin|end)_of_(?:solution|box)|(?:START|END)_RESPONSE|return|end)\|>"
)
_LEADS = {**THINKING_LEADS, "analysis": "assistantfinal"}  # gpt-oss without its special tokens
_WITHIN_A_LINE = re.compile("[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")


def blank_thinking(text: str) -> str:
    """Drop thinking but keep its line breaks, so that line numbers still point into the reply."""
    spans = _marked(text) or _led(text)
    if not spans:
        return text
    parts, position = [], 0
    for start, end in spans:
        parts += [text[position:start], _WITHIN_A_LINE.sub("", text[start:end])]
        position = end
    return _AROUND_THE_REPLY.sub("", "".join([*parts, text[position:]]))


def _marked(text: str) -> list[tuple[int, int]]:
    """Where thinking stands between marks. It may lack either: the template opens it, or the
    reply is cut."""
    spans: list[tuple[int, int]] = []
    start, awaited = 0, None
    for mark in _MARK.finditer(text) if "<" in text or "[" in text or "◁" in text else ():
        kind = str(mark.lastgroup)
        if awaited is None and kind.startswith("open"):
            start, awaited = mark.start(), kind.replace("open", "close")
        elif awaited is None:
            spans = [(0, mark.end())]
        elif kind == awaited:
            spans.append((start, mark.end()))
            awaited = None
    return [*spans, (start, len(text))] if awaited else spans


def _led(text: str) -> list[tuple[int, int]]:
    """Where thinking stands between plain words. They count only as a pair, at the very start."""
    opening = text.lstrip()
    for lead, closing in _LEADS.items():
        if opening.startswith(lead) and closing in text:
            return [(0, text.index(closing) + len(closing))]
    return []
