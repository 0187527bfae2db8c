"""A word of the sentence that no symbol has."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment, Passage
from nesy_reason.checks.base import RELATIONAL, RULES, Check, Finding, Repair, Severity, Stakes
from nesy_reason.english import words as english
from nesy_reason.english.names import is_about
from nesy_reason.english.words import content_words, words


class WordNotTranslated(Check):
    code = "word-not-translated"
    kinds = RELATIONAL
    repair = Repair.IF_CHEAP

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            if left := left_out(passage):
                yield Finding(
                    f"The code leaves out: {', '.join(left)}.",
                    passage.statements[0].line,
                    passage.sentence,
                )

    def severity(self, finding: Finding, stakes: Stakes) -> Severity:
        """Formulas paraphrase so freely that this hits right and wrong answers alike."""
        return "warning" if stakes.alignment.program.kind in RULES else "info"


def left_out(passage: Passage) -> list[str]:
    names = " ".join(passage.symbols)
    return [
        word
        for word in dict.fromkeys(content_words(passage.sentence))
        if not is_about(word, names)
        and word not in "".join(words(names))
        and word not in english.IMPLIED_NEGATIONS | english.PARTIAL
    ]


CHECK = WordNotTranslated()
