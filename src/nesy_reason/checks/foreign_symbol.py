"""A symbol that is not in its sentence."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, RULES, Check, Finding
from nesy_reason.english import words as english
from nesy_reason.english.names import is_about
from nesy_reason.english.words import words


class ForeignSymbol(Check):
    code = "foreign-symbol"
    kinds = RELATIONAL
    withholds = RULES

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            sentence, said = passage.sentence, set(words(passage.sentence))
            refers_back = (
                said & {"he", "she", "it", "they", "him", "her", "his", "their", "its"}
                and not said & english.GENERAL
            )
            source = alignment.problem.text if refers_back else sentence
            for statement in passage.statements:
                for symbol in alignment.program.symbols(statement.form):
                    if not is_about(symbol, source):
                        yield Finding(
                            f"{symbol} is not in the sentence: {sentence}", statement.line, sentence
                        )


CHECK = ForeignSymbol()
