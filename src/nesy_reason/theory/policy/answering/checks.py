"""Checks that a customer's fact, or a chatbot's claim, is what its sentence says."""

from collections.abc import Iterator
from typing import Any

from nesy_reason.checks import amounts
from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import EVERY_KIND, Check, Finding, Repair, Severity, Stakes
from nesy_reason.checks.passage import Passage
from nesy_reason.checks.unasked_symbol import UnaskedSymbol
from nesy_reason.checks.wrong_kind_of_answer import WrongKindOfAnswer
from nesy_reason.english.anchors import sentence_of
from nesy_reason.english.conversation import leans_on_question
from nesy_reason.english.quantities import quantities
from nesy_reason.english.words import content_words, is_said
from nesy_reason.logic.terms import Node, find
from nesy_reason.logic.typed import nodes as n
from nesy_reason.theory.policy.snippets import TYPED


def conditional(claim: Node) -> tuple[list[Node], Node]:
    """A claim's conditions, and what it says under them."""
    if isinstance(claim, n.Call) and claim.name == "implies":
        condition, rest = claim.args
        inner, conclusion = conditional(rest)
        return [condition, *inner], conclusion
    return [], claim


def _facts(alignment: Alignment) -> Iterator[tuple[Passage, Any]]:
    for passage in alignment.passages:
        yield from ((passage, s) for s in passage.statements if isinstance(s.form, n.Fact))


def _touches(form: Node, text: str, alignment: Alignment) -> bool:
    """Whether the text has a number of the form's, or a word of its names or their meanings."""
    program = alignment.program
    if any(amounts.is_said(amount, text) for amount in program.amounts(form)):
        return True
    names, meanings = program.symbols(form), program.meanings()
    own = content_words(" ".join([*names, *(meanings.get(name, "") for name in names)]))
    return any(is_said(word, text) for word in own)


class OtherMember(Check):
    """`tier == gold`, from "I am a silver member"."""

    code = "other-member"
    doubt = "the translation of {it} names another choice than the sentence does"
    withholds = EVERY_KIND

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program, problem = alignment.program, alignment.problem
        whole = sentence_of(f"{problem.text} {problem.question}")
        types = find(tuple(s.form for s in program.premises), n.TypeDeclaration)
        lists = [program.symbols(each.members) for each in types]
        for passage, fact in _facts(alignment):
            used = program.symbols(fact.form)
            for members in lists:
                unsaid = [m for m in members if m in used and not whole.anchor(m).is_said]
                said = [m for m in members if passage.anchor(m).is_wholly_said]
                if unsaid and said and set(said).isdisjoint(passage.symbols):
                    message = f"The line has {unsaid[0]}, and its sentence says {said[0]}."
                    yield Finding(message, fact.line, passage.sentence)


class UnaskedOutcome(UnaskedSymbol):
    """A customer's question names much in passing, so only an outcome said in full is a rival."""

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program = alignment.program
        forms = tuple(statement.form for statement in program.premises)
        question = sentence_of(alignment.problem.statement)
        outcomes = {head.symbol for head in find(forms, n.Head)}
        kept = {name for name in outcomes if question.anchor(name).is_wholly_said}
        kept.update(program.symbols(tuple(query.form for query in program.queries)))
        others = [
            statement
            for statement in program.premises
            if isinstance(statement.form, n.SymbolDeclaration) and statement.form.name not in kept
        ]
        return super().find(Alignment(alignment.problem, program.without(others), ()))


class VerdictForValue(WrongKindOfAnswer):
    """Not the other way round: customers ask for values in any form, such as "fee in euros?"."""

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        return iter(()) if alignment.program.asks_for_values else super().find(alignment)


class FactReadIn(Check):
    """A fact with no word of its sentence. It may be right, as weather is for "a hurricane"."""

    code = "fact-read-in"
    repair = Repair.NEVER
    is_assumption = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage, fact in _facts(alignment):
            if not _touches(fact.form, passage.sentence, alignment):
                message = f'"{passage.sentence}" means {TYPED.format(fact.form)}'
                yield Finding(message, fact.line, passage.sentence)

    def severity(self, finding: Finding, stakes: Stakes) -> Severity | None:
        return "warning" if stakes.is_proved and finding.line in stakes.lines else None


class ClaimNotSaid(Check):
    """A claim, or a condition of it, that has nothing of its sentence."""

    code = "claim-not-tied"
    withholds = EVERY_KIND

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        whole = alignment.problem.text
        for passage, claim in _facts(alignment):
            conditions, conclusion = conditional(claim.form.condition)
            said = whole if leans_on_question(passage.sentence) else passage.sentence
            parts = [
                (conclusion, said),
                *((part, whole) for c in conditions for part in n.conjuncts(c)),
            ]
            for part, text in parts:
                if not _touches(part, text, alignment):
                    message = f"The sentence does not speak of {TYPED.format(n.Fact(part))}."
                    yield Finding(message, claim.line, passage.sentence)


class NumberNotClaimed(Check):
    """A number in the answer that no claim tests, and that the customer did not give."""

    code = "number-not-claimed"
    withholds = EVERY_KIND
    is_lexical = False

    def __init__(self, question: str) -> None:
        self._given = [value for each in quantities(question) for value in each.values]

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            claimed = alignment.program.amounts(passage.forms)
            used = amounts.Used([*claimed, *self._given], passage.symbols)
            for quantity in used.left_in(passage.sentence):
                if quantity.is_numeral and not quantity.is_label:
                    message = f"No claim has the {quantity.text} in: {passage.sentence}"
                    yield Finding(message, None, passage.sentence)
