"""A problem as the user gave it: sentences, a question, and perhaps options."""

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Answer
from nesy_reason.english import questions
from nesy_reason.english import sentences as prose
from nesy_reason.errors import UsageError

_LABEL = re.compile(r"\(?([A-Za-z])(?:\)\s*|[.:]\s+)(.*)", re.DOTALL)


def spelled_answer(text: str) -> Answer | None:
    """The answer that a word such as "Uncertain" spells, if any."""
    verdict = questions.spelled_verdict(text)
    return None if verdict is None else Answer(verdict)


@dataclass(frozen=True)
class Option:
    letter: str
    text: str

    def __str__(self) -> str:
        return f"{self.letter}) {self.text}"


@dataclass(frozen=True)
class Problem:
    text: str
    sentences: tuple[str, ...]
    question: str
    """Empty for the text of a theory, which is translated before anything is asked."""
    options: tuple[Option, ...] = ()

    @classmethod
    def of(
        cls,
        premises: str | Sequence[str],
        question: str | None = None,
        options: Sequence[str] | None = None,
    ) -> "Problem":
        """Check and split what a caller passed. With no question, the text must end with it."""
        text = premises_text(premises)
        if question is not None and (not isinstance(question, str) or not question.strip()):
            raise UsageError("The question must be text that is not empty.")
        limits.TEXT.enforce(len(text) + len(question or ""))
        sentences = prose.split_sentences(text)
        if question is None:
            if options is None:
                text, options = _trailing_options(text)
                sentences = prose.split_sentences(text)
            sentences, question = _take_question(sentences)
            text = " ".join(sentences)
        return cls(text, tuple(sentences), prose.tidy(question), parse_options(options))

    @classmethod
    def without_question(cls, premises: str | Sequence[str]) -> "Problem":
        text = premises_text(premises)
        limits.TEXT.enforce(len(text))
        return cls(text, tuple(prose.split_sentences(text)), "")

    @property
    def statement(self) -> str:
        return prose.statement_of(self.question)

    @property
    def is_puzzle(self) -> bool:
        """Whether the options are claims to test, not spellings of True, False and Unknown."""
        return any(spelled_answer(option.text) is None for option in self.options)

    @property
    def is_two_way(self) -> bool:
        """Whether the asker offers only True and False."""
        if self.options:
            return not self.is_puzzle and self.letter_of(Answer.UNKNOWN) is None
        return questions.offers_two_ways(self.question)

    def letter_of(self, answer: Answer) -> str | None:
        return next((o.letter for o in self.options if spelled_answer(o.text) is answer), None)


def premises_text(premises: str | Sequence[str]) -> str:
    if isinstance(premises, list | tuple) and all(isinstance(p, str) for p in premises):
        premises = "\n\n".join(premises)
    if not isinstance(premises, str):
        raise UsageError(
            f"The premises must be text or a list of sentences, not {type(premises).__name__}."
        )
    if not prose.tidy(premises):
        raise UsageError("The premises are empty. Pass the text to reason from.")
    return prose.tidy(premises)


def parse_options(options: Sequence[str] | None) -> tuple[Option, ...]:
    if options is None:
        return ()
    if not isinstance(options, list | tuple) or not all(isinstance(o, str) for o in options):
        raise UsageError('options must be a list of strings, such as ["A) red", "B) blue"].')
    if len(options) > len(string.ascii_uppercase) or not all(o.strip() for o in options):
        raise UsageError("Give at most 26 options, none of them empty.")
    texts = [prose.tidy(option) for option in options]
    labelled = [found for text in texts if (found := _LABEL.fullmatch(text))]
    letters = "".join(found[1].upper() for found in labelled)
    bracketed = all(")" in found[0][:3] for found in labelled)  # "J. Smith" is no label
    if len(labelled) == len(texts) and (bracketed or string.ascii_uppercase.startswith(letters)):
        if len(set(letters)) < len(letters):
            raise UsageError(f"Two options have the same letter: {', '.join(letters)}.")
        return tuple(Option(found[1].upper(), found[2]) for found in labelled)
    return tuple(map(Option, string.ascii_uppercase, texts))


def _trailing_options(text: str) -> tuple[str, list[str] | None]:
    lines = text.splitlines()
    for start, line in enumerate(lines):
        rest = [item.strip() for item in lines[start:] if item.strip()] if "A)" in line[:5] else []
        if len(rest) > 1 and all(re.match(r"\(?[A-Z]\)", item) for item in rest):
            return re.sub(r"(?i)\boptions:\s*$", "", "\n".join(lines[:start])), rest
    return text, None


def _take_question(sentences: list[str]) -> tuple[list[str], str]:
    framed = len(sentences) > 1 and any(map(prose.is_frame, sentences[-2:]))
    cut = -2 if framed else -1
    return sentences[:cut], " ".join(sentences[cut:])
