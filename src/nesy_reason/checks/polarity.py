"""Compare the direction in which a sentence uses each word with that of its code."""

import bisect
from typing import NamedTuple

from nesy_reason.checks.passage import Passage
from nesy_reason.english import conditions, negation
from nesy_reason.english import words as english
from nesy_reason.english.tokens import Token
from nesy_reason.english.words import count_negations, words
from nesy_reason.logic.mentions import Mention


class Misfit(NamedTuple):
    names: list[str]
    """One for each part of the sentence that the code uses the other way."""
    is_turned: bool
    """Whether both of its parts are, as when condition and conclusion change places."""
    advice: str


def misfit(passage: Passage) -> Misfit | None:
    shape, program = conditions.shape(passage.sentence), passage.program
    rules = [form for form in passage.forms if program.sides(form)]
    if shape is None or (not rules and (passage.is_question or shape.needs_rule)):
        return None
    hedged = [
        form for form in passage.forms if len(program.stated(form)) < len(program.mentions(form))
    ]

    if _covers_both_cases(passage):
        return None
    uses = _uses(program.mentions(tuple(hedged)), passage)
    wrong = [name for part in shape.parts if (name := _against(part, uses, passage))]
    is_turned = len(wrong) == 2
    # One end alone is too weak a sign, unless the code has negations that could be astray.
    is_sure = (
        is_turned or shape.is_strict or (not shape.needs_rule and program.negations(passage.forms))
    )
    return Misfit(wrong, is_turned, shape.advice) if wrong and is_sure else None


def _covers_both_cases(passage: Passage) -> bool:
    """Whether its lines also say what holds otherwise, as a rule and its exception do."""
    program = passage.program
    concluded = [program.mentions(sides[1]) for sides in map(program.sides, passage.forms) if sides]
    signed = {(mention.name, mention.is_positive) for own in concluded for mention in own}
    is_both_signs = len(concluded) > 1 and any((name, not sign) in signed for name, sign in signed)
    has_default = any(
        not program.mentions(form) and not program.amounts(form) for form in passage.forms
    )
    return is_both_signs or has_default


class _Use(NamedTuple):
    name: str
    spans: list[range]
    """Where the sentence says it; nowhere, if that cannot be told."""
    polarities: set[bool | None]

    def fits(self, part: conditions.Part, passage: Passage) -> bool:
        denied = is_denied(self.name, passage)
        is_only_here = bool(self.spans) and all(span[-1] in part.places for span in self.spans)
        if not is_only_here or denied is None or None in self.polarities:
            return True
        return (part.is_positive != denied) in self.polarities


def _uses(mentions: list[Mention], passage: Passage) -> list[_Use]:
    uses: dict[str, _Use] = {}
    for mention in mentions:
        anchor = passage.anchor(mention.name)
        spans = anchor.spans if anchor.share >= 0.5 else []
        uses.setdefault(mention.name, _Use(mention.name, spans, set())).polarities.add(
            mention.polarity
        )
    return list(uses.values())


def _against(part: conditions.Part, uses: list[_Use], passage: Passage) -> str | None:
    """A name that the code uses against the direction of this part, if that is a fault."""
    here = [use for use in uses if any(span[-1] in part.places for span in use.spans)]
    here.sort(key=lambda use: use.spans[0][-1])
    here = here[1:] if part.holds_of == "some later" else here
    unplaced = [use for use in uses if not use.spans]
    misfits = [use for use in here if not use.fits(part, passage)]
    if not misfits:
        return None
    if part.holds_of == "first":
        first = here[0]
        passed = [
            t for t in passage.unclaimed if t.place in part.places and t.place < first.spans[0][0]
        ]
        return (
            first.name
            if first in misfits
            and not (passed and (unplaced or part.places != _everything(passage)))
            else None
        )
    for use in misfits:
        is_main_verb = not conditions.is_in_relative_clause(passage.sentence, use.spans[0][0])
        if part.holds_of == "all" or (is_denied(use.name, passage) and is_main_verb):
            return use.name
    return misfits[-1].name if len(misfits) == len(here) and not unplaced else None


def _everything(passage: Passage) -> frozenset[int]:
    return frozenset(range(len(passage.prose.tokens)))


def is_denied(name: str, passage: Passage) -> bool | None:
    """Whether the sentence negates what a name says; `None` if its wording leaves that open."""
    spans, sentence = passage.anchor(name).spans, passage.sentence
    if not spans or count_negations(name) or may_be_antonym(name, passage):
        return None
    opener = [each.token for each in negation.negations(sentence) if each.token.place == 0]
    cues = [cue for cue in passage.negation_cues if cue not in opener]
    near = [cue for cue in cues if any(negation.may_reach(cue, span, sentence) for span in spans)]
    if not near:
        return None if any(_is_loose(cue, passage) for cue in cues) else False
    plain = [
        each for each in negation.negations(sentence) if not each.is_idiom and each.token in near
    ]
    reaching = [each for each in plain if all(span[-1] in each.reach for span in spans)]
    if len(reaching) == 1 and _first_in(reaching[0].reach, passage) in spans:
        return True if not reaching[0].is_quantifier else None
    is_before = all(span[-1] < cue.place for cue in near for span in spans)
    is_taken = len(plain) == len(near) and all(_first_in(each.reach, passage) for each in plain)
    return False if is_before and is_taken else None


def _is_loose(cue: Token, passage: Passage) -> bool:
    """Whether its clause leans on another for what it negates: "and they aren't there"."""
    clause = [token for token in passage.prose.tokens if token.clause == cue.clause]
    return not any(token.is_content and token != cue for token in clause)


def _first_in(reach: range, passage: Passage) -> range | None:
    """Where the first predicate after a negation stands."""
    spans = passage.predicate_spans
    place = bisect.bisect_left(spans, reach.start, key=lambda span: span[-1])
    return spans[place] if place < len(spans) and spans[place][-1] in reach else None


def may_be_antonym(name: str, passage: Passage) -> bool:
    """Whether the name has a word that the sentence lacks, as `InStock` for "sold out"."""
    if negation.is_opposite_by_affix(name, passage.sentence):
        return True
    anchor, prose = passage.anchor(name), passage.prose
    own = [word for word in words(name) if word not in english.AUXILIARIES | english.ARTICLES]
    if all(prose.places(word) or prose.synonym_of(word) for word in own):
        return False
    if anchor.is_wholly_said:  # only a preposition differs
        return any(token.word in negation.OPPOSING for token in prose.tokens)
    clauses = {prose.tokens[place].clause for place in anchor.everywhere}
    return any(not clauses or token.clause in clauses for token in passage.unclaimed)
