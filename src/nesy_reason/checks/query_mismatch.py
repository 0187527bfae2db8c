"""A query that asks something else than the question."""

from collections.abc import Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding, Stakes
from nesy_reason.checks.passage import Passage
from nesy_reason.checks.tracing import Trace, trace
from nesy_reason.english import conditions
from nesy_reason.english.lexicon import TIME_ADVERBS
from nesy_reason.logic.arithmetic import is_calculation
from nesy_reason.logic.terms import Apply, find, variables

_OPENING = "The query does not ask what the question does:"


class _LeftOut(Finding):
    """The query lacks one more thing that the question says of its subject."""


class QueryMismatch(Check):
    code = "query-mismatch"
    doubt = "the translation asks something other than {it}"
    kinds = withholds = RELATIONAL

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        if not alignment.program.queries:
            return
        passage = alignment.passages[-1]
        place = alignment.program.queries[0].line, passage.sentence
        for fault in (*_foreign_names(passage, alignment), *_other_shape(passage, alignment)):
            yield Finding(f"{_OPENING} {fault}.", *place)
            return
        for name in _left_out(passage, alignment):
            kind = Finding if name in alignment.uses.individuals else _LeftOut
            yield kind(f"{_OPENING} it leaves out {name}.", *place)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        """What does not hold holds no more when something is added to it."""
        program, verdict = stakes.alignment.program, stakes.verdict
        match program.stated(program.query):
            case [only] if isinstance(finding, _LeftOut) and verdict and stakes.is_proved:
                is_refuted = verdict.answer == str(not only.is_positive)
                return not is_refuted or conditions.offers_alternatives(finding.sentence or "")
        return True


def _foreign_names(passage: Passage, alignment: Alignment) -> Iterator[str]:
    """A word may be read as a name only if the text does not use that word itself."""
    program = alignment.program
    parts = [name for name in alignment.passed_over(passage) if _is_part_of_amount(name, alignment)]
    is_comparison = len(alignment.amount_names.intersection(passage.symbols)) > 1  # "Will it do?"
    is_worked_out = _is_calculation(passage) or is_comparison or len(parts) > 1
    for name in (name for name in program.symbols(program.query) if name in passage.anchors):
        how, word, is_guess = trace(name, passage, alignment)
        is_individual = name in passage.individuals
        if is_worked_out and (word in parts or not (is_individual and how is Trace.SWAPPED)):
            continue  # "How much altogether?" does not name the parts of the sum
        is_known_word = (
            is_guess
            and not is_individual
            and alignment.functions != {name}  # the one measure that there is
            and all(alignment.is_in_text(token.word) for token in passage.unclaimed)
        )
        is_another = (
            is_guess
            and is_individual
            and bool(alignment.spoken_words(name))
            and not passage.prose.points_at_someone
        )
        if (
            how is Trace.SWAPPED
            or is_another
            or (is_known_word and not _is_beside(name, passage, alignment))
        ):
            yield f"it has {name} where the question says {word}"
        elif how is Trace.ADDED and not (
            _is_stated(name, passage, alignment) or _narrows(name, passage)
        ):
            yield f"the question does not speak of {name}"


def _left_out(passage: Passage, alignment: Alignment) -> Iterator[str]:
    prose = passage.prose
    claimed = frozenset().union(*(anchor.everywhere for anchor in passage.anchors.values()))
    for name in [] if _is_calculation(passage) else alignment.passed_over(passage):
        first = prose.tokens[min(passage.anchor(name).spans[0])]
        if name in alignment.uses.individuals:
            is_aside = (
                prose.follows_preposition(first)
                or first.word in TIME_ADVERBS
                or prose.is_owner(name)
                or bool(passage.anchor(name).everywhere & claimed)
            )
        else:
            is_aside = prose.describes(first) or _is_stated(name, passage, alignment)
        is_not_counted = alignment.program.asks_for_values and prose.sets_aside(first)
        is_aside = is_aside or is_not_counted or _is_part_of_amount(name, alignment)
        if not is_aside and not _is_dropped_elsewhere(name, passage, alignment):
            yield name


def _is_part_of_amount(name: str, alignment: Alignment) -> bool:
    """Whether the query is about an amount that a line works out from it, as a total is."""
    program = alignment.program
    if program.mentions(program.query):
        return False
    asked = set(program.symbols(program.query))
    sums = (s.form for s in program.premises if _calculates(s.form))
    return any(name in names and asked & names for names in map(set, map(program.symbols, sums)))


def _calculates(form: Any) -> bool:
    return any(map(is_calculation, find(form, Apply)))


def _is_calculation(passage: Passage) -> bool:
    return _calculates(passage.program.query)


def _is_dropped_elsewhere(name: str, passage: Passage, alignment: Alignment) -> bool:
    """Whether a premise too lets one of the query's predicates stand for a phrase with it."""
    predicates = set(passage.symbols) - passage.individuals
    return any(
        other is not passage
        and not predicates.isdisjoint(other.symbols)
        and name not in other.symbols
        and other.anchor(name).is_wholly_said
        for other in alignment.passages
    )


def _is_beside(name: str, passage: Passage, alignment: Alignment) -> bool:
    """Whether it is a known fact that stands beside what is really asked."""
    has_others = len({m.name for m in passage.program.mentions(passage.program.query)}) > 1
    return has_others and _is_stated(name, passage, alignment)


def _narrows(name: str, passage: Passage) -> bool:
    """Whether it only says which things a general question is about, as context may."""
    mentions = passage.program.mentions(passage.program.query)
    is_general = any(m.name == name and variables(m.args) for m in mentions)
    return is_general and not passage.unclaimed


def _is_stated(name: str, passage: Passage, alignment: Alignment) -> bool:
    """Whether the text says it of someone in the question, so that it only describes them."""
    program, uses = alignment.program, alignment.uses
    return any(
        not passage.individuals.isdisjoint(map(str, fact.args)) and fact.is_positive
        for statement in uses.predicates.get(name) or uses.individuals.get(name, [])
        if statement.line != program.queries[0].line
        for fact in program.stated(statement.form)
        if name in (fact.name, *fact.args)
    )


def _other_shape(passage: Passage, alignment: Alignment) -> Iterator[str]:
    program, question = alignment.program, passage.sentence
    if not alignment.is_english or len(passage.statements) > 1:
        return
    mentions = program.mentions(program.query)
    is_plain = len(program.stated(program.query)) == len(mentions) > 1
    if (
        is_plain
        and conditions.offers_alternatives(question)
        and not conditions.names_alternatives(passage.symbols)
    ):
        yield "it claims each part, and the question says 'or'"
    elif is_plain and conditions.only_supposes(question):
        yield "it claims what the question only supposes"


CHECK = QueryMismatch()
