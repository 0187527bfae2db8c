"""One sentence with the statements that translate it."""

import functools
from dataclasses import dataclass
from typing import Any

from nesy_reason.english.anchors import Anchor, Sentence, sentence_of
from nesy_reason.english.negation import cues
from nesy_reason.english.tokens import Token
from nesy_reason.logic.mentions import Mention
from nesy_reason.logic.program import AnyProgram, Statement


@dataclass(frozen=True, eq=False)
class Passage:
    sentence: str
    statements: tuple[Statement[Any], ...]
    program: AnyProgram
    is_question: bool = False
    """If so, its statements are the query and whatever the question supposes."""

    @functools.cached_property
    def forms(self) -> tuple[Any, ...]:
        return tuple(statement.form for statement in self.statements)

    @functools.cached_property
    def symbols(self) -> list[str]:
        """Its names, without numerals."""
        return [name for name in self.program.symbols(self.forms) if any(map(str.isalpha, name))]

    @functools.cached_property
    def individuals(self) -> frozenset[str]:
        return frozenset(self.program.individuals(self.forms))

    @property
    def prose(self) -> Sentence:
        return sentence_of(self.sentence)

    @functools.cached_property
    def anchors(self) -> dict[str, Anchor]:
        return {name: self.prose.anchor(name) for name in self.symbols}

    @functools.cached_property
    def mentions(self) -> list[Mention]:
        return self.program.mentions(self.forms)

    @functools.cached_property
    def negation_cues(self) -> list[Token]:
        return cues(self.sentence, " ".join(self.symbols))

    @functools.cached_property
    def predicate_spans(self) -> list[range]:
        """Where its predicates stand, in the order in which they end."""
        predicates = (name for name in self.symbols if name not in self.individuals)
        spans = (span for name in predicates for span in self.anchors[name].spans)
        return sorted(spans, key=lambda span: span[-1])

    def anchor(self, name: str) -> Anchor:
        return self.anchors.get(name) or self.prose.anchor(name)

    @functools.cached_property
    def unclaimed(self) -> list[Token]:
        """The content words that no name accounts for."""
        return self.prose.unclaimed(self.anchors.values())
