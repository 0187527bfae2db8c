"""A baseline with no model: of the lines that the grammar allows, take the one that repeats most
of the sentence's words in order. What it scores is the work of the grammar alone.
"""

import functools
from typing import NamedTuple

from nesy_reason import Model, Reply
from nesy_reason.english.words import bases, words
from nesy_reason.translation.constrained import gbnf
from nesy_reason.translation.constrained.nodes import (
    ROOT,
    Characters,
    Choice,
    Ref,
    Repeat,
    Series,
    Text,
)

DEEPEST = 24  # rules within rules: enough for a quantifier around a bracket
MOST_EXTRA_REPEATS = 5


class Picker(Model):
    takes_grammar, default_strategy = True, "sentences"

    def generate(self, request):
        search = Search(gbnf.read_grammar(request.grammar), words(request.messages[-1]["content"]))
        lines = search.lines(Ref(ROOT), 0, DEEPEST).values()
        return Reply(max(lines, key=Line.rank).text if lines else "")


class Line(NamedTuple):
    text: str = ""
    repeated: int = 0
    """How many of the sentence's words it has in order."""
    length: int = 0
    """In words."""

    def rank(self):
        return self.repeated, -self.length

    def followed_by(self, other):
        return Line(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


def best_by_end(found):
    """Of the lines that end at one word of the sentence, the best; of equals, the first."""
    best = {}
    for end, line in found:
        if end not in best or line.rank() > best[end].rank():
            best[end] = line
    return best


class Search:
    def __init__(self, grammar, said):
        self.grammar, self.said = grammar, said
        self.lines = functools.cache(self._lines)

    def _lines(self, node, start, depth):
        """What `node` can write from word `start` of the sentence on, by the word it ends at."""
        match node:
            case Text(text):
                return self._copied(text, start)
            case Characters(members):
                return {start: Line(members[0], length=1)} if members[0].isalnum() else {}
            case Ref(name):
                return self.lines(self.grammar[name], start, depth - 1) if depth else {}
            case Choice(parts):
                return best_by_end(e for p in parts for e in self.lines(p, start, depth).items())
            case Series(parts):
                lines = {start: Line()}
                for part in parts:
                    lines = self._extended(lines, part, depth)
                return lines
            case Repeat(part, least, most):
                lines, found = {start: Line()}, []
                for count in range(least + MOST_EXTRA_REPEATS + 1):
                    if count >= least:
                        found += lines.items()
                    if count == most:
                        break
                    lines = self._extended(lines, part, depth)
                return best_by_end(found)

    def _extended(self, lines, node, depth):
        return best_by_end(
            (end, line.followed_by(more))
            for middle, line in lines.items()
            for end, more in self.lines(node, middle, depth).items()
        )

    def _copied(self, text, start):
        """Its words count as repeated, or as not, which leaves the sentence's for later."""
        written, place, repeated = words(text), start, 0
        for word in written:
            later = (n for n in range(place, len(self.said)) if bases(self.said[n]) & bases(word))
            if (found := next(later, None)) is not None:
                place, repeated = found + 1, repeated + 1
        return {start: Line(text, 0, len(written)), place: Line(text, repeated, len(written))}
