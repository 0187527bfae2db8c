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
NOTATION = ("x", "y", "z", "true", "false")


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
    """In words and later arguments. An individual as subject counts twice."""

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
                return {start: Line(members[0])} if members[0].isalnum() else {}
            case Ref(name):
                return self.lines(self.grammar[name], start, depth - 1) if depth else {}
            case Choice(parts):
                return best_by_end(e for p in parts for e in self.lines(p, start, depth).items())
            case Series([predicate, Text("("), subject, *rest]):
                return self._series(self._opening(predicate, subject, start, depth), rest, depth)
            case Series(parts):
                return self._series({start: Line()}, parts, depth)
            case Repeat(part, least, most):
                lines, found = {start: Line()}, []
                for count in range(least + MOST_EXTRA_REPEATS + 1):
                    if count >= least:
                        found += lines.items()
                    if count == most:
                        break
                    lines = self._extended(lines, part, depth)
                return best_by_end(found)

    def _opening(self, predicate, subject, start, depth):
        """`Sees(Tom` is read as a sentence has it, with the subject first."""
        return best_by_end(
            (end, verb.followed_by(Line("(", length=noun.length)).followed_by(noun))
            for middle, noun in self.lines(subject, start, depth).items()
            for end, verb in self.lines(predicate, middle, depth).items()
        )

    def _series(self, lines, parts, depth):
        for part in parts:
            lines = self._extended(lines, part, depth)
        return lines

    def _extended(self, lines, node, depth):
        """In a tie, the earlier part keeps the words."""
        return best_by_end(
            (end, line.followed_by(more))
            for middle, line in sorted(lines.items(), reverse=True)
            for end, more in self.lines(node, middle, depth).items()
        )

    def _copied(self, text, start):
        """Its words count as repeated, or as not, which leaves the sentence's for later."""
        written = [word for word in words(text) if word not in NOTATION]
        place, repeated = start, 0
        for word in written:
            later = (n for n in range(place, len(self.said)) if bases(self.said[n]) & bases(word))
            if (found := next(later, None)) is not None:
                place, repeated = found + 1, repeated + 1
        length = len(written) + (text == ", ")
        return {start: Line(text, 0, length), place: Line(text, repeated, length)}
