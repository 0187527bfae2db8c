"""A sentence with no line."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RULES, Check, Finding
from nesy_reason.english.words import content_words, words


class SentenceNotTranslated(Check):
    code = "sentence-not-translated"
    withholds = RULES
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        if not alignment.is_traceable:
            return
        sentences = alignment.problem.sentences
        translated = {words(sentences[index]) for index in alignment.lines_of}
        # A puzzle's opening sentences set the scene, and declarations translate them.
        start = min(alignment.lines_of, default=0) if alignment.program.letters else 0
        for sentence in sentences[start:]:
            if words(sentence) not in translated and content_words(sentence):
                yield Finding(f"No line translates: {sentence}", None, sentence)


CHECK = SentenceNotTranslated()
