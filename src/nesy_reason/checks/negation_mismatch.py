"""A negation that the code lost, or added."""

from collections.abc import Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import TRACED, Check, Finding, Stakes
from nesy_reason.checks.passage import Passage
from nesy_reason.checks.polarity import is_denied, may_be_antonym, misfit
from nesy_reason.checks.tracing import with_same_free_word
from nesy_reason.english import conditions, negation
from nesy_reason.english.bounds import operator_for
from nesy_reason.english.quantities import quantities
from nesy_reason.english.words import count_negations
from nesy_reason.logic.mentions import Mention

_LOST = "The sentence has a negation, and its code has none."
_ADDED = "The code has a negation, and the sentence has none."


class NegationMismatch(Check):
    code = "negation-mismatch"
    doubt = 'the translation of {it} may have lost or gained a "not"'
    kinds = withholds = TRACED
    is_lexical = False
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            if alignment.has_words:
                message = _lost(passage) or _lost_with_opposite(passage, alignment)
                message = message or _added(passage, alignment) or _against_the_rule(passage)
            else:
                message = _on_one_side(passage)
            if message:
                yield from (Finding(message, s.line, passage.sentence) for s in passage.statements)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        """If a statement is Unknown, so is its opposite."""
        program = stakes.alignment.program
        is_query = any(query.line == finding.line for query in program.queries)
        is_one_literal = is_query and len(program.mentions(program.query)) == 1
        return not (stakes.is_unknown and is_one_literal) and stakes.include(finding)


def _lost(passage: Passage) -> str | None:
    program = passage.program
    spoken = [each for each in negation.negations(passage.sentence) if not each.is_idiom]
    if not spoken or negation.may_vanish(passage.sentence):
        return None
    if conditions.shape(passage.sentence) and len(spoken) == 2 and not misfit(passage):
        return None  # "if not A then not B" may be written "if B then A"
    mentions = passage.mentions
    negated = {mention.name for mention in mentions if mention.negations}
    if any(each.is_determiner for each in spoken):  # "no bike on it": if a bike, not on it
        negated |= {mention.name for mention in mentions if negated and mention.polarity is False}
    is_either = any(mention.polarity is None for mention in mentions)
    for name in dict.fromkeys(mention.name for mention in mentions):
        if is_denied(name, passage) and name not in negated and not is_either:
            return f"The sentence negates {name}, and its code does not."
    has_none = not program.negations(passage.forms) and not count_negations(
        " ".join(passage.symbols)
    )
    if (
        has_none
        and mentions
        and any(_is_about_the_code(each, mentions, passage) for each in spoken)
    ):
        return _LOST
    return None


def _lost_with_opposite(passage: Passage, alignment: Alignment) -> str | None:
    """ "It is shut" as `Open(it)`, where the text itself says "open" elsewhere."""
    names = " ".join(passage.symbols)
    has_other_cue = any(not negation.is_opposite(names, cue.word) for cue in passage.negation_cues)
    if has_other_cue or passage.program.negations(passage.forms):
        return None
    for fact in (fact for form in passage.forms for fact in passage.program.stated(form)):
        is_the_texts = any(
            p.anchor(fact.name).is_wholly_said for p in alignment.passages_with(fact.name)
        )
        if is_the_texts and negation.is_opposite(fact.name, passage.sentence):
            return f"The sentence says the opposite of {fact.name}, and its code has no negation."
    return None


def _is_about_the_code(
    spoken: negation.Negation, mentions: list[Mention], passage: Passage
) -> bool:
    """Not if it stands in an aside that has no code, or if an antonym or a comparison may
    translate it."""
    if any(may_be_antonym(mention.name, passage) for mention in mentions):
        return False
    if passage.program.amounts(passage.forms):
        return False  # "no fee" may be a fee of 0
    clause = {token.place for token in passage.prose.tokens if token.clause == spoken.token.clause}
    predicates = set(passage.symbols) - passage.individuals
    in_clause = {name for name in predicates if passage.anchor(name).everywhere & clause}
    if in_clause - {mention.name for mention in mentions}:
        return False
    return bool(in_clause) or not any(token.place in clause for token in passage.unclaimed)


def _added(passage: Passage, alignment: Alignment) -> str | None:
    program, sentence = passage.program, passage.sentence
    if negation.may_be_reshaped(sentence):
        return None
    cues = passage.negation_cues
    for form in passage.forms:
        mentions = program.mentions(form)
        negated = [
            m for m in mentions if m.negations and not _may_be_opposite(m.name, passage, alignment)
        ]
        if not negated or _is_reworded(form, negated, passage):
            continue
        most = len(cues) + max((negation.shared_out(sentence, cue) for cue in cues), default=0)
        if min(program.negations(form), sum(mention.negations for mention in negated)) > most:
            return _ADDED if not cues else "The code has more negations than the sentence."
        has_opener = any(each.is_quantifier for each in negation.negations(sentence))
        is_shared = program.negations(form) < len(negated)  # one sign over a bracket
        for mention in [] if has_opener or is_shared or (cues and cues[0].place == 0) else negated:
            if is_denied(mention.name, passage) is False and not _is_contrasted(mention, passage):
                return f"The code negates {mention.name}, and the sentence does not."
    return None


def _is_contrasted(negated: Mention, passage: Passage) -> bool:
    """Whether the code affirms the name of one thing, and denies it of what follows "but not"."""
    mentions = passage.mentions
    is_affirmed = any(m.name == negated.name and not m.negations for m in mentions)
    its_condition = [m.name for m in mentions[: mentions.index(negated)][-1:] if m.conditions]
    about = passage.anchors.keys() & {*map(str, negated.args), *its_condition}
    places = [place for name in about for place in passage.anchor(name).everywhere]
    return is_affirmed and any(
        negation.is_contrast(each.token) and any(place in each.reach for place in places)
        for each in negation.negations(passage.sentence)
    )


def _may_be_opposite(name: str, passage: Passage, alignment: Alignment) -> bool:
    """Not if another line has the name, with no negation, for the same word."""
    if not may_be_antonym(name, passage):
        return False
    others = (other for other, _ in with_same_free_word(name, passage, alignment))
    return not any(
        not (
            other.anchor(name).is_said
            or other.negation_cues
            or other.program.negations(other.forms)
        )
        for other in others
    )


def _is_reworded(form: Any, negated: list[Mention], passage: Passage) -> bool:
    """Whether its negations come from another way to say the same."""
    program, sentence = passage.program, passage.sentence
    sides = program.sides(form)
    is_denied_throughout = sides is not None and all(
        program.negations(side) or _may_be_turned(side, passage) for side in sides
    )
    is_nested = any(mention.negations > 1 for mention in negated)
    if is_denied_throughout or is_nested:  # a contrapositive, or "not (A and not B)"
        is_checked = conditions.shape(sentence) is not None and not misfit(passage)
        if is_checked or negation.may_be_contraposed(sentence):
            return True
    affirmed = {(m.name, m.args) for m in passage.mentions if not m.negations}
    is_spelled_out = all((mention.name, mention.args) in affirmed for mention in negated)
    if not conditions.offers_alternatives(sentence):
        # "Knights tell the truth and knaves lie": a free word may be the other's opposite.
        return is_spelled_out and len(passage.forms) > 1 and bool(passage.unclaimed)
    is_by_elimination = all(mention.conditions for mention in negated) and not (
        conditions.is_conditional(sentence) or passage.prose.is_general
    )
    return is_spelled_out or is_by_elimination


def _may_be_turned(side: Any, passage: Passage) -> bool:
    """Whether it has a comparison that may be the opposite of the sentence's, and so negate."""
    program, sentence = passage.program, passage.sentence
    said = {operator_for(quantity, sentence) for quantity in quantities(sentence)}
    bounds = program.bounds(side)
    is_as_said = bool(bounds) and all({bound.operator} == said for bound in bounds)
    return any(program.comparisons(side)) and not is_as_said


def _against_the_rule(passage: Passage) -> str | None:
    found = misfit(passage)
    if found and not found.is_turned and not conditions.has_exception(passage.sentence):
        return f"{found.name} has the wrong sign, or is on the wrong side of the rule."
    return None


def _on_one_side(passage: Passage) -> str | None:
    """With numbered names, only whether there is any negation can be compared."""
    sentence, coded = passage.sentence, passage.program.negations(passage.forms)
    if negation.may_vanish(sentence) or conditions.offers_alternatives(sentence):
        return None
    if not coded and sum(not each.is_idiom for each in negation.negations(sentence)) == 1:
        return _LOST
    return _ADDED if coded and not negation.cues(sentence, "") else None


CHECK = NegationMismatch()
