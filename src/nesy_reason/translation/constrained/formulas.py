"""The shape of a line in a language of quantified formulas."""

from nesy_reason.english import cues
from nesy_reason.languages import Language
from nesy_reason.translation.constrained.derivation import defines, derive
from nesy_reason.translation.constrained.nodes import (
    ROOT,
    Characters,
    Grammar,
    Node,
    Ref,
    choice,
    prefixed,
    series,
)
from nesy_reason.translation.constrained.offers import Offer
from nesy_reason.translation.constrained.printing import VARIABLES, atoms

_SCOPE = "scope-"


def writes_formulas(language: Language) -> bool:
    """Whether its grammar has the rules that are narrowed here. Then a sentence is one line."""
    return defines(language, "atom", "negation", "quantified", "group")


def formula_grammar(language: Language, root: Node, sentence: str, offer: Offer) -> Grammar:
    """Variables stand only in a quantifier's scope, and a negation needs a word for it."""
    general = atoms(language, offer.shapes)
    ground = atoms(language, offer.shapes, ground=True)

    def negation(operand: Node) -> Node | None:
        return series("¬", operand) if cues.may_negate(sentence) else None

    if general == ground:
        unquantified = {"atom": ground, "negation": negation(Ref("group")), "quantified": None}
        return derive(language, root, unquantified)
    compound = choice([Ref("group"), Ref("quantified")])
    inside = {"atom": general, "negation": negation(compound)}
    scope = prefixed(derive(language, compound, inside), _SCOPE)
    quantifier = choice(["∃"] if cues.speaks_of_some(sentence) else ["∀", "∃"])
    quantified = series(quantifier, Characters(VARIABLES), " ", Ref(_SCOPE + ROOT))
    return derive(language, root, {**inside, "atom": ground, "quantified": quantified, **scope})
