"""Compare the direction in which a sentence uses each word with that of its code."""

import bisect
from collections import defaultdict
from typing import Any, NamedTuple

from nesy_reason.checks.passage import Passage
from nesy_reason.english import conditions, negation
from nesy_reason.english import words as english
from nesy_reason.english.lexicon import synonyms
from nesy_reason.english.tokens import Token
from nesy_reason.english.words import count_negations, forms_in, words
from nesy_reason.logic.mentions import Mention
from nesy_reason.logic.terms import variables


class Misfit(NamedTuple):
    name: str
    """One that the code uses the other way than the sentence."""
    is_turned: bool
    """Whether both of its parts are, as when condition and conclusion change places."""
    advice: str


def misfit(passage: Passage) -> Misfit | None:
    shape, program = conditions.shape(passage.sentence), passage.program
    rules = [
        form for form in passage.forms if program.sides(form) or _is_denied_existence(form, passage)
    ]
    if shape is None or (not rules and (passage.is_question or shape.needs_rule)):
        return None
    hedged = [
        form for form in passage.forms if len(program.stated(form)) < len(program.mentions(form))
    ]

    if _covers_both_cases(passage):
        return None
    uses = _uses(program.mentions(tuple(hedged)), passage)
    if shape.takes_in_negations:
        uses = [u._replace(denied=None if _has_own_sign(u.name, passage) else False) for u in uses]
    first, *others = shape.parts
    wrong = [name for part in shape.parts if (name := _against(part, uses, passage))]
    # Once one end is wrong, any name of the other that is wrong too shows that they are exchanged.
    if _against(first, uses, passage) and any(
        not use.fits(part) for part in others for use in _in(part, uses)
    ):
        return Misfit(wrong[0], True, shape.advice)
    # One end alone is too weak a sign, unless the code has negations that could be astray.
    is_sure = shape.is_strict or (not shape.needs_rule and program.negations(passage.forms))
    return Misfit(wrong[0], False, shape.advice) if wrong and is_sure else None


def _has_own_sign(name: str, passage: Passage) -> bool:
    """Whether the name may hold a negation itself, as `Barred` or `WithoutTicket` does."""
    return (
        bool(negation.cues(" ".join(words(name)), ""))
        or negation.may_vanish(" ".join(words(name)))
        or (passage.anchor(name).share < 0.5 or negation.is_opposite(name, passage.sentence))
    )


def _is_denied_existence(form: Any, passage: Passage) -> bool:
    """Whether it is a rule in another shape: "there is no cat that is not a pet"."""
    mentions = passage.program.mentions(form)
    return len(mentions) > 1 and all(m.negations and variables(m.args) for m in mentions)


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
    denied: bool | None

    def fits(self, part: conditions.Part) -> bool:
        is_only_here = bool(self.spans) and all(span[-1] in part.places for span in self.spans)
        if not is_only_here or self.denied is None or None in self.polarities:
            return True
        return (part.is_positive != self.denied) in self.polarities


def _uses(mentions: list[Mention], passage: Passage) -> list[_Use]:
    by_name = defaultdict(list)
    for mention in mentions:
        by_name[mention.name].append(mention)
    unsaid = [name for name in by_name if passage.anchor(name).share < 0.5]
    uses = []
    for name, own in by_name.items():
        spans = passage.anchor(name).spans
        if name in unsaid:
            spans = _free_run(passage) if len(unsaid) == 1 else []
        is_plain = not (
            passage.negation_cues or count_negations(name) or any(m.negations for m in own)
        )
        denied = False if is_plain else is_denied(name, passage)
        uses.append(_Use(name, spans, {mention.polarity for mention in own}, denied))
    return uses


def _free_run(passage: Passage) -> list[range]:
    """Where the one name that is not said must stand: at the free words, if they are together."""
    free = [token.place for token in passage.unclaimed]
    run = range(min(free), max(free) + 1) if free else range(0)
    is_together = bool(run) and not any(span[-1] in run for span in passage.predicate_spans)
    return [run] if is_together else []


def _in(part: conditions.Part, uses: list[_Use]) -> list[_Use]:
    """The names that stand in a part, in the sentence's order."""
    here = [use for use in uses if any(span[-1] in part.places for span in use.spans)]
    here.sort(key=lambda use: use.spans[0][-1])
    return here[1:] if part.holds_of == "some later" else here


def _against(part: conditions.Part, uses: list[_Use], passage: Passage) -> str | None:
    """A name that the code uses against the direction of this part, if that is a fault."""
    here = _in(part, uses)
    misfits = [use for use in here if not use.fits(part)]
    is_all_placed = all(use.spans for use in uses)
    if not misfits:
        return None
    if part.holds_of == "first":
        leads = here[0] in misfits and _leads(here[0].spans[0], part, passage, is_all_placed)
        return here[0].name if leads else None
    for use in misfits:
        is_main_verb = not conditions.is_in_relative_clause(passage.sentence, use.spans[0][0])
        if part.holds_of == "all" or (use.denied and is_main_verb):
            return use.name
    return misfits[-1].name if len(misfits) == len(here) and is_all_placed else None


def _leads(span: range, part: conditions.Part, passage: Passage, is_all_placed: bool) -> bool:
    """Whether a name opens its part, and does not only follow a subject that has no predicate."""
    before = frozenset(place for place in part.places if place < span[0])
    if any(
        passage.anchor(name).everywhere & before
        for name in passage.individuals & set(passage.symbols)
    ):
        return False
    named = " ".join(passage.symbols)
    passed = [
        t for t in passage.unclaimed if t.place in before and not synonyms(t.word) & forms_in(named)
    ]
    is_whole_sentence = 0 in part.places
    return not passed or (
        is_all_placed
        and is_whole_sentence
        and not conditions.has_verb_before(passage.sentence, span[0])
    )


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
    """Whether its clause leans on another for what it negates: "but Jo doesn't"."""
    start = cue.place if cue.word == "not" else 0
    clause = [token for token in passage.prose.tokens[start:] if token.clause == cue.clause]
    return not any(token.is_content and token != cue for token in clause)


def _first_in(reach: range, passage: Passage) -> range | None:
    """Where the first predicate after a negation stands."""
    spans = passage.predicate_spans
    place = bisect.bisect_left(spans, reach.start, key=lambda span: span[-1])
    return spans[place] if place < len(spans) and spans[place][-1] in reach else None


def may_be_antonym(name: str, passage: Passage) -> bool:
    """Whether the name has a word that the sentence lacks, as `InStock` for "sold out"."""
    if negation.is_opposite(name, passage.sentence):
        return True
    anchor, prose = passage.anchor(name), passage.prose
    own = [word for word in words(name) if word not in english.AUXILIARIES | english.ARTICLES]
    if all(prose.places(word) or prose.synonym_of(word) for word in own):
        return False
    if anchor.is_wholly_said:  # only a preposition differs
        return any(token.word in negation.OPPOSING for token in prose.tokens)
    clauses = {prose.tokens[place].clause for place in anchor.everywhere}
    return any(not clauses or token.clause in clauses for token in passage.unclaimed)
