"""The grammar that holds one reply to its language, and to its sentence."""

import re
from collections import defaultdict
from dataclasses import replace

from nesy_reason.languages import Language, gbnf
from nesy_reason.logic.formulas import rule_as_formula
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Term, Var
from nesy_reason.text.words import IMPLIED_NEGATIONS, NEGATIONS, PARTIAL, words
from nesy_reason.translation.vocabulary import Offer, Slot

DECODINGS = ("source", "grammar", "free")
_MOST_STATEMENTS = 4


def line_grammar(language: Language, sentence: str, role: str, offer: Offer | None) -> str:
    """GBNF for one sentence's code. With an `offer`, only its atoms can appear."""
    said = set(words(sentence))
    root = "query" if role == "query" else "statement"
    if role != "query" and language.kind != "fol" and _may_say_several(sentence):
        root += rf' ("\n" statement){{0,{_MOST_STATEMENTS - 1}}}'
    if offer is None or not offer.shapes:
        return gbnf.derive(language, root)
    atoms, ground = _atoms(language, offer, ground=False), _atoms(language, offer, ground=True)
    if language.kind == "fol":
        negates = said & (NEGATIONS | IMPLIED_NEGATIONS - {"only"})
        rules = {"atom": atoms, "negation": '"¬" (group | quantified)' if negates else None}
        if atoms == ground:
            rules |= {"negation": '"¬" group' if negates else None, "quantified": None}
            return gbnf.derive(language, root, rules)
        scope = gbnf.derive(language, "group | quantified", rules, prefix="scope-")
        # Outside a quantifier's scope there are no variables.
        quantifier = '"∃"' if words(sentence)[0] in PARTIAL else '("∀" | "∃")'
        rules |= {"atom": ground, "quantified": f'{quantifier} [xyz] " " scope-root'}
        return gbnf.derive(language, root, rules, given=["scope-root"]) + scope
    if ground and (role == "query" or offer.is_simple):
        return gbnf.derive(language, root, {"atom": ground, "implication": None, '":-"': None})
    return gbnf.derive(language, root, {"atom": atoms, "fact": ground})


def turned_grammar(language: Language, offer: Offer, rejected: Rule, fault: str) -> str | None:
    """GBNF for a rule that does not repeat the direction, or the signs, of `rejected`.

    Told that a rule runs the wrong way, a small model writes the same line again.
    """

    def without(atom: Atom) -> str | None:
        taken = set(words(atom.predicate))
        shapes = tuple(s for s in offer.shapes if not taken & set(words(s.predicate)))
        if fault == "inverted-rule":
            own = (s for s in offer.shapes if s.predicate == atom.predicate)
            shapes = tuple(dict.fromkeys(replace(s, positive=not atom.positive) for s in own))
        return _atoms(language, replace(offer, shapes=shapes), ground=not rejected.variables)

    conditions, conclusions = without(rejected.body[0]), without(rejected.head[0])
    if not conditions or not conclusions or (fault == "inverted-rule" and rejected.body[1:]):
        return None
    hole = Atom("HOLE", (Var(language.variable_name("x")) if rejected.variables else "c",))
    rule = Rule((replace(hole, predicate="END"),), (hole, hole))
    printed = language.format(rule_as_formula(rule) if language.kind == "fol" else rule)
    before, separator, after = printed.split(language.literal(hole))

    def around(text: str) -> str:
        parts = text.split(language.literal(rule.head[0]))
        return " conclusion ".join(map(gbnf.quote, parts))

    return (
        f"root ::= {around(before)} condition ({gbnf.quote(separator)} condition){{0,3}} "
        f"{around(after)}\ncondition ::= {conditions}\nconclusion ::= {conclusions}\n"
    )


def _may_say_several(sentence: str) -> bool:
    said = words(sentence)
    return bool({"and", "or", "nor", "but"} & set(said)) or (
        "a" in said[1:-2] or "an" in said[1:-2]
    )


def _spelled(language: Language, term: Term) -> str:
    before, _, after = language.literal(Atom("p", ("TERM",))).partition("TERM")
    return language.literal(Atom("p", (term,))).removeprefix(before).removesuffix(after)


def _either(texts: list[str]) -> str:
    return f"({' | '.join(map(gbnf.quote, dict.fromkeys(texts)))})"


def _atoms(language: Language, offer: Offer, ground: bool) -> str | None:
    """Every atom on offer. Its punctuation is taken from the language's own printer."""
    unknowns: list[Term] = [] if ground else [Var(language.variable_name(name)) for name in "xyz"]
    groups: defaultdict[tuple[tuple[Slot, ...], bool], list[str]] = defaultdict(list)
    for shape in offer.shapes:
        groups[shape.slots, shape.positive].append(shape.predicate)
    alternatives = []
    for (slots, positive), names in groups.items():
        fillers = [
            [term for name in slot for term in ([name] if name else unknowns)] for slot in slots
        ]
        if all(fillers):
            choices = iter(
                [names, *([_spelled(language, term) for term in slot] for slot in fillers)]
            )
            pieces = re.split(
                "(HOLE)", language.literal(Atom("HOLE", ("HOLE",) * len(slots), positive))
            )
            alternatives.append(
                " ".join(
                    _either(next(choices)) if p == "HOLE" else gbnf.quote(p) for p in pieces if p
                )
            )
    return " | ".join(alternatives) or None
