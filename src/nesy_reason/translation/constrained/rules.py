"""The shape of a line in a language of facts and rules."""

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

    return _one_rule(language, other_than(rejected.body[0]), other_than(rejected.head[0]), rejected)


def inverted_grammar(language: Language, offer: Offer, rejected: Rule) -> Grammar | None:
    """`rejected` with both its signs changed, if it has one condition."""

    def opposite_of(atom: Atom) -> list[Shape]:
        own = (shape for shape in offer.shapes if shape.predicate == atom.predicate)
        return [replace(shape, positive=not atom.positive) for shape in own]

    if len(rejected.body) > 1:
        return None
    return _one_rule(
        language, opposite_of(rejected.body[0]), opposite_of(rejected.head[0]), rejected
    )


def _if_then(language: Language, sentence: str, offer: Offer) -> Grammar | None:
    """Conditions from before "then", and a conclusion from after it.

    Free to choose, a small model concludes a condition, and may repeat it for ever.
    """
    then = cues.place_of_then(sentence)
    if then is None:
        return None
    conditions = [shape for shape in offer.shapes if shape.place < then]
    return _one_rule(language, conditions, [s for s in offer.shapes if s.place > then])


def _one_rule(
    language: Language, conditions: list[Shape], conclusions: list[Shape], like: Rule | None = None
) -> Grammar | None:
    """It has no variable if it is to be `like` a rule that has none."""
    is_general = like is None or bool(like.variables)
    condition = atoms(language, conditions, ground=not is_general)
    conclusion = atoms(language, conclusions, ground=not is_general)
    if not condition or not conclusion:
        return None
    layout = RuleLayout.of(language, is_general=is_general)
    body = separated(Ref("condition"), layout.joint, MOST_CONDITIONS)
    return {ROOT: layout.rule(body, conclusion), "condition": condition}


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
