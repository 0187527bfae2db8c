"""One predicate for two opposites, as `Sails` for "sails to" and "sails from"."""

from collections import defaultdict
from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding
from nesy_reason.english.words import OPPOSITE_PREPOSITIONS, content_words, is_said, words
from nesy_reason.logic.terms import Atom, find

_PREPOSITIONS = frozenset(word for pair in OPPOSITE_PREPOSITIONS for word in pair)


class LostContrast(Check):
    code = "lost-contrast"
    doubt = "the translation of {it} loses a difference that your wording makes"
    kinds = RELATIONAL
    is_english = True
    withholds = RELATIONAL

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        # By predicate and argument, and then by preposition: the line and its sentence.
        uses: defaultdict[tuple[str, int], dict[str, list[tuple[int, str]]]] = defaultdict(dict)
        for passage in alignment.passages:
            if _PREPOSITIONS.isdisjoint(words(passage.sentence)):
                continue
            for statement in passage.statements:
                for atom in find(statement.form, Atom):
                    for preposition, slot in _left_out(atom, passage.sentence):
                        places = uses[atom.predicate, slot].setdefault(preposition, [])
                        places.append((statement.line, passage.sentence))
        for (predicate, _), found in uses.items():
            for one, other in OPPOSITE_PREPOSITIONS:
                if one in found and other in found:
                    message = (
                        f"{predicate} stands for both '{one}' and '{other}'. "
                        "Put the preposition in the name."
                    )
                    yield from (Finding(message, *use) for use in (*found[one], *found[other]))


def _left_out(atom: Atom, sentence: str) -> Iterator[tuple[str, int]]:
    """Each preposition that follows the predicate's word, with the argument that is its object."""
    said, name = words(sentence), words(atom.predicate)
    spelled = {*name, *(word for arg in atom.args if isinstance(arg, str) for word in words(arg))}
    for place, word in enumerate(said[1:], 1):
        if word in _PREPOSITIONS - spelled and name and is_said(name[-1], said[place - 1]):
            target = content_words(" ".join(said[place + 1 :]))[:1]
            for slot, arg in enumerate(atom.args):
                if target and isinstance(arg, str) and target[0] in words(arg):
                    yield word, slot


CHECK = LostContrast()
