"""The shape of a line in a language of facts and rules."""

from collections.abc import Sequence
from dataclasses import replace

from nesy_reason.english import cues
from nesy_reason.english.words import words
from nesy_reason.languages import Language
from nesy_reason.languages.base import MOST_CONDITIONS
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom
from nesy_reason.translation.constrained.derivation import Overrides, derive
from nesy_reason.translation.constrained.nodes import (
    ROOT,
    Grammar,
    Node,
    Ref,
    Repeat,
    choice,
    separated,
    series,
)
from nesy_reason.translation.constrained.offers import Offer, Shape
from nesy_reason.translation.constrained.printing import RuleLayout, atoms, fact

_MOST_IF_CLAUSES = 4
_MOST_CONDITIONS_OF_A_LONE_CLAUSE = 4
_MOST_CONDITIONS_OF_EACH_CLAUSE = 2


def rule_grammar(
    language: Language, root: Node, sentence: str, offer: Offer, *, is_query: bool
) -> Grammar:
    """A query or a plain statement about a name is a fact; anything else may be a rule too."""
    if not is_query and (sided := _if_then(language, sentence, offer)):
        return sided
    ground = atoms(language, offer.shapes, ground=True)
    if ground and (is_query or offer.is_simple):
        return derive(language, root, {"atom": ground, "implication": None, '":-"': None})
    statements = _conclusion_first(language, offer, ground)
    narrowed = {"atom": atoms(language, offer.shapes), "fact": ground, **statements}
    return derive(language, root, narrowed)


def reversed_grammar(language: Language, offer: Offer, rejected: Rule) -> Grammar | None:
    """A rule that has neither the first condition of `rejected` nor its conclusion in place."""

    def other_than(atom: Atom) -> list[Shape]:
        taken = set(words(atom.predicate))
        return [shape for shape in offer.shapes if taken.isdisjoint(words(shape.predicate))]

    return _turned(language, rejected, other_than(rejected.body[0]), other_than(rejected.head[0]))


def inverted_grammar(language: Language, offer: Offer, rejected: Rule) -> Grammar | None:
    """`rejected` with both its signs changed, if it has one condition."""

    def opposite_of(atom: Atom) -> list[Shape]:
        own = (shape for shape in offer.shapes if shape.predicate == atom.predicate)
        return [replace(shape, positive=not atom.positive) for shape in own]

    if len(rejected.body) > 1:
        return None
    return _turned(language, rejected, opposite_of(rejected.body[0]), opposite_of(rejected.head[0]))


def _turned(
    language: Language, rejected: Rule, conditions: list[Shape], conclusions: list[Shape]
) -> Grammar | None:
    is_general = bool(rejected.variables)
    condition = atoms(language, conditions, ground=not is_general)
    conclusion = atoms(language, conclusions, ground=not is_general)
    if not condition or not conclusion:
        return None
    return _one_rule(RuleLayout.of(language, is_general=is_general), [condition], conclusion)


def _if_then(language: Language, sentence: str, offer: Offer) -> Grammar | None:
    """For a plain "if ... then ...": a condition from each clause, then one conclusion.

    Free to choose, a small model drops a condition, or concludes one and repeats it for ever.
    """
    clauses = cues.clauses_of_plain_conditional(sentence)
    if not clauses or len(clauses[:-1]) > _MOST_IF_CLAUSES:
        return None
    *by_clause, conclusion = (
        atoms(language, [shape for shape in offer.shapes if shape.place in places])
        for places in clauses
    )
    conditions = [condition for condition in by_clause if condition]
    if not conditions or not conclusion:
        return None
    return _one_rule(RuleLayout.of(language), conditions, conclusion)


def _one_rule(layout: RuleLayout, conditions: Sequence[Node], conclusion: Node) -> Grammar:
    """A rule with one or more conditions from each of `conditions`, in order."""
    groups = {f"condition{number}": group for number, group in enumerate(conditions, 1)}
    most = _MOST_CONDITIONS_OF_EACH_CLAUSE if len(groups) > 1 else _MOST_CONDITIONS_OF_A_LONE_CLAUSE
    first, *later = (separated(Ref(name), layout.joint, most) for name in groups)
    body = series(first, *(series(layout.joint, group) for group in later))
    return {ROOT: layout.rule(body, Ref("conclusion")), **groups, "conclusion": conclusion}


def _conclusion_first(language: Language, offer: Offer, ground: Node | None) -> Overrides:
    """Where rules open with their conclusion: a fact, or a rule that goes on with another word.

    Writing against the order of the sentence, a small model loses its place. It stops after the
    conclusion, variable and all, or repeats the conclusion as the condition.
    """
    layout = RuleLayout.of(language)
    if not layout.opens_with_conclusion:
        return {}
    by_word = {
        f"word{place}": found
        for place in sorted({shape.place for shape in offer.shapes})
        if (found := atoms(language, [shape for shape in offer.shapes if shape.place == place]))
    }
    more_conditions = Repeat(series(layout.joint, Ref("atom")), most=MOST_CONDITIONS - 1)
    statements = [
        layout.rule(series(choice(others), more_conditions), Ref(word))
        for word in by_word
        if (others := [Ref(other) for other in by_word if other != word])
    ]
    if ground:
        statements.append(fact(language, ground))
    return {"statement": choice(statements), **by_word} if statements else {}
