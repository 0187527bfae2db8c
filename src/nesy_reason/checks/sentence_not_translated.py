"""A sentence with no line. An idle one withholds nothing."""

from collections.abc import Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import TRACED, Check, Finding, Severity, Stakes
from nesy_reason.english.anchors import Sentence, sentence_of
from nesy_reason.english.bounds import compares
from nesy_reason.english.conditions import is_conditional
from nesy_reason.english.cues import has_surmising_verb, only_surmises
from nesy_reason.english.negation import may_be_reshaped, negations
from nesy_reason.english.quantities import quantities
from nesy_reason.english.words import content_words, words
from nesy_reason.logic.program import AnyProgram, Statement


class SentenceNotTranslated(Check):
    code = "sentence-not-translated"
    doubt = "{it} was left out of the translation, and could change the answer"
    withholds = TRACED
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        if not alignment.is_traceable:
            return
        sentences = alignment.problem.sentences
        translated = {
            words(alignment.sources[index])
            for index, statements in alignment.lines_of.items()
            if not all(_only_gives_meaning(s, alignment.program) for s in statements)
        }
        # A puzzle's opening sentences set the scene, and declarations translate them.
        start = min(alignment.lines_of, default=0) if alignment.program.letters else 0
        for sentence in sentences[start:]:
            if words(sentence) not in translated and content_words(sentence):
                yield Finding(f"No line translates: {sentence}", None, sentence)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        alignment, prose = stakes.alignment, sentence_of(finding.sentence or "")
        if stakes.is_final or not alignment.has_words:
            return not stakes.is_final
        if alignment.program.is_relational:
            return _could_link(prose, stakes)
        return _could_give_or_override(prose, stakes)

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        return "error" if super().severity(finding, stakes) == "error" else "info"


def _only_gives_meaning(statement: Statement[Any], program: AnyProgram) -> bool:
    """ "Whether Ann is a member" may echo a sentence, but does not state it."""
    if not program.is_declaration(statement.form):
        return False
    return any(name in program.meanings() for name in program.symbols(statement.form)[:1])


def _could_give_or_override(prose: Sentence, stakes: Stakes) -> bool:
    """Whether it could give a value that is open or defaulted, or be an exception to a rule."""
    program, verdict = stakes.alignment.program, stakes.verdict
    said = set(stakes.alignment.names_in(prose))
    leading = said if stakes.leading is None else said & stakes.leading
    if verdict is None or not stakes.is_proved:
        return (
            not leading.isdisjoint(program.meanings())
            or _picks_member(said, stakes)
            or _measures_what_is_missing(prose, stakes)
        )
    defaults = (program.premises[step.premise].form for step in verdict.proof if step.is_assumed)
    if not leading.isdisjoint(program.symbols(tuple(defaults))):
        return True
    concluded = program.concluded()
    unread = said.intersection(program.meanings()) - leading
    reads_as_rule = (
        is_conditional(prose.text) or may_be_reshaped(prose.text) or negations(prose.text)
    )
    return bool(leading & concluded) and bool(unread or reads_as_rule)


def _missing(stakes: Stakes) -> set[str]:
    depends_on = stakes.verdict.depends_on if stakes.verdict else ()
    return {name.partition("(")[0] for name in depends_on}


def _measures_what_is_missing(prose: Sentence, stakes: Stakes) -> bool:
    """Whether it has an amount, and a word of a symbol with no value: "Leo is six", "Leo's age"."""
    program = stakes.alignment.program
    meanings = program.meanings()
    lines = tuple(s.form for s in program.premises if not program.is_declaration(s.form))
    open_ones = _missing(stakes) | (meanings.keys() - program.symbols(lines))
    phrases = (f"{name} {meanings.get(name, '')}" for name in open_ones)
    has_amount = any(not quantity.is_label for quantity in quantities(prose.text))
    return has_amount and any(prose.anchor(phrase).share > 0 for phrase in phrases)


def _picks_member(said: set[str], stakes: Stakes) -> bool:
    """Whether it names one member of a type that matters. To name several is only to list them."""
    program, missing = stakes.alignment.program, _missing(stakes)
    declared = [program.symbols(s.form) for s in program.premises if program.is_declaration(s.form)]
    their_types = {names[-1] for names in declared if names and names[0] in missing}
    return any(
        len(said.intersection(names[1:])) == 1 for names in declared if their_types & set(names[:1])
    )


def _could_link(prose: Sentence, stakes: Stakes) -> bool:
    """Whether it could tie something that leads to the query to something else in the program."""
    alignment = stakes.alignment
    said = alignment.names_in(prose)
    individuals = [name for name in said if name in alignment.uses.individuals]
    predicates = [name for name in said if name not in individuals]
    leading = [name for name in predicates if stakes.leading is None or name in stakes.leading]
    if not leading:
        rest = prose.unclaimed(map(prose.anchor, said))
        return bool(individuals) and prose.is_elliptical and len(rest) <= 1
    if only_surmises(prose.text) and not any(map(has_surmising_verb, predicates)):
        return False  # the program is about what is so, and not about who thinks it
    if _is_stated_elsewhere(prose, leading, individuals, alignment):
        return False
    if predicates[1:] or individuals or prose.is_general:
        return True
    (only,) = leading
    if only in alignment.functions:
        return bool(quantities(prose.text)) or compares(prose.text.lower())
    first = prose.tokens[min(prose.anchor(only).spans[0])]
    takes_no_one = not max(alignment.uses.arities.get(only, [0]))
    is_named_unknown = any(token.is_label for token in prose.unclaimed([prose.anchor(only)]))
    return takes_no_one or (
        (not prose.describes(first) or bool(negations(prose.text))) and not is_named_unknown
    )


def _is_stated_elsewhere(
    prose: Sentence, predicates: list[str], individuals: list[str], alignment: Alignment
) -> bool:
    """Whether it is a plain fact that the line of another sentence holds already."""

    def is_stated(name: str) -> bool:
        users = alignment.uses.predicates.get(name, ())
        premises = (s for s in users if not any(s is query for query in alignment.program.queries))
        facts = (
            fact for statement in premises for fact in alignment.program.stated(statement.form)
        )
        return any(f.name == name and f.is_positive and list(f.args) == individuals for f in facts)

    return not prose.is_general and not negations(prose.text) and all(map(is_stated, predicates))


CHECK = SentenceNotTranslated()
