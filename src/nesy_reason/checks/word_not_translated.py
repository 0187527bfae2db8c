"""A word of the sentence that no symbol has."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, RULES, Check, Finding, Repair, Severity, Stakes
from nesy_reason.checks.passage import Passage
from nesy_reason.english import words as english
from nesy_reason.english.words import words


class WordNotTranslated(Check):
    code = "word-not-translated"
    doubt = "the translation of {it} leaves out some of its words"
    kinds = RELATIONAL
    is_english = True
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
    minor = english.IMPLIED_NEGATIONS | english.PARTIAL
    names = "".join(words(" ".join(passage.program.symbols(passage.forms))))
    free = (token.word for token in passage.unclaimed if not token.text[0].isdigit())
    return [word for word in dict.fromkeys(free) if word not in minor and word not in names]


CHECK = WordNotTranslated()
