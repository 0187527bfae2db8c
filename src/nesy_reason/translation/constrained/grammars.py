"""The grammar that holds one reply to its language, and to its sentence."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from nesy_reason.core.problem import Option
from nesy_reason.english.tokens import tokens
from nesy_reason.english.words import IMPLIED_NEGATIONS, NEGATIONS, PARTIAL, words
from nesy_reason.languages import Language
from nesy_reason.logic.formulas import rule_as_formula
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Term, Var
from nesy_reason.translation.constrained import gbnf
from nesy_reason.translation.constrained.offers import Offer, Slot

DECODINGS = ("source", "grammar", "free")
_MOST_STATEMENTS = 4
_MOST_IF_CLAUSES = 4
_MOST_CONDITIONS = 6


def puzzle_grammar(language: Language, options: Sequence[Option]) -> str:
    """GBNF for a whole program, with one line for each option and no comment on it but its text.

    Free to go on, a small model makes up options from A to Z, and then starts again.
    """
    query, lines = language.decoding.get("query") or "query", []
    for option in options:
        code = query.replace("[A-Z]", gbnf.quote(option.letter))
        before, _, after = map(gbnf.quote, language.commented("\0", option.text).partition("\0"))
        lines.append(rf'({code} | {before} {code} {after}) "\n"')
    return gbnf.derive(language, "start", {"options": " ".join(lines)})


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
    if role != "query" and (sided := _if_then_grammar(language, sentence, offer)):
        return sided
    if ground and (role == "query" or offer.is_simple):
        return gbnf.derive(language, root, {"atom": ground, "implication": None, '":-"': None})
    rules = {"atom": atoms, "fact": ground, **_conclusion_first(language, offer, ground)}
    return gbnf.derive(language, root, rules)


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
    return _rule_grammar(language, [conditions], conclusions, bool(rejected.variables))


def _if_then_grammar(language: Language, sentence: str, offer: Offer) -> str | None:
    """For a plain "if ... then ...": a condition from each clause, then one conclusion.

    Free to choose, a small model drops a condition, or concludes one and repeats it for ever.
    """
    line = tokens(sentence)
    then = next((token for token in line if token.word == "then"), None)
    if then is None or line[0].word != "if" or {"or", "nor", "unless"} & set(words(sentence)):
        return None
    conclusion = " ".join(token.text for token in line[then.place + 1 :])
    if (
        then.clause > _MOST_IF_CLAUSES
        or line[-1].clause > then.clause
        or _may_say_several(conclusion)
    ):
        return None
    *conditions, conclusions = (
        _atoms(language, replace(offer, shapes=shapes), ground=False)
        for clause in range(then.clause + 1)
        for shapes in [tuple(s for s in offer.shapes if line[s.place].clause == clause)]
    )
    if not conclusions or not any(conditions):
        return None
    return _rule_grammar(language, list(filter(None, conditions)), conclusions, is_general=True)


def _conclusion_first(language: Language, offer: Offer, ground: str | None) -> dict[str, str]:
    """Where rules open with their conclusion: a fact, or a rule that goes on with another word.

    Writing against the order of the sentence, a small model loses its place. It stops after the
    conclusion, variable and all, or repeats the conclusion as the condition.
    """
    before, separator, after, conclusion = _rule_parts(language, is_general=True)
    if conclusion not in before:
        return {}
    opening, arrow, joint, end = map(gbnf.quote, (*before.split(conclusion), separator, after))
    by_word = {}
    for place in sorted({shape.place for shape in offer.shapes}):
        shapes = tuple(shape for shape in offer.shapes if shape.place == place)
        if atoms := _atoms(language, replace(offer, shapes=shapes), ground=False):
            by_word[f"word{place}"] = atoms
    more = f"({joint} atom){{0,{_MOST_CONDITIONS - 1}}}"
    choices = [
        f"{opening} {word} {arrow} ({others}) {more} {end}"
        for word in by_word
        if (others := " | ".join(other for other in by_word if other != word))
    ]
    if ground:
        fact = Atom("HOLE", ("c",))
        left, right = language.format(Rule((fact,), ())).split(language.literal(fact))
        choices.append(f"{gbnf.quote(left)} ({ground}) {gbnf.quote(right)}")
    return {"statement": " | ".join(choices), **by_word} if choices else {}


def _rule_parts(language: Language, is_general: bool) -> tuple[str, str, str, str]:
    """A printed rule: what is before, between and after its conditions, and its conclusion."""
    hole = Atom("HOLE", (Var(language.variable_name("x")) if is_general else "c",))
    rule = Rule((replace(hole, predicate="END"),), (hole, hole))
    printed = language.format(rule_as_formula(rule) if language.kind == "fol" else rule)
    before, separator, after = printed.split(language.literal(hole))
    return before, separator, after, language.literal(rule.head[0])


def _rule_grammar(
    language: Language, conditions: list[str], conclusions: str, is_general: bool
) -> str:
    """One or more conditions from each group, in order."""
    before, separator, after, conclusion = _rule_parts(language, is_general)

    def around(text: str) -> str:
        return " conclusion ".join(map(gbnf.quote, text.split(conclusion)))

    joint, more = gbnf.quote(separator), 1 if conditions[1:] else 3
    groups = {f"condition{place or ''}": atoms for place, atoms in enumerate(conditions)}
    body = f" {joint} ".join(f"{name} ({joint} {name}){{0,{more}}}" for name in groups)
    rules = {
        "root": f"{around(before)} {body} {around(after)}",
        **groups,
        "conclusion": conclusions,
    }
    return "".join(f"{name} ::= {text}\n" for name, text in rules.items())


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
