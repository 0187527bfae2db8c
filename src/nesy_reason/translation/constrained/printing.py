"""Atoms and rules as grammar nodes, in a language's own punctuation.

All that a language must offer is a printer. So each function here prints a template, which is a
form whose names are placeholders, and `_filled` puts a node in the place of each.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from nesy_reason.english.arguments import Slot
from nesy_reason.languages import Language
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Term, Var
from nesy_reason.translation.constrained.nodes import Node, choice, series
from nesy_reason.translation.constrained.offers import Shape

VARIABLES = "xyz"


def _filled(template: str, nodes: Mapping[str, Node]) -> Node:
    pieces = re.split(f"({'|'.join(map(re.escape, nodes))})", template)
    return series(*(nodes.get(piece, piece) for piece in pieces))


def atoms(language: Language, shapes: Iterable[Shape], *, ground: bool = False) -> Node | None:
    """Any atom of these shapes, or `None` if there is none. A `ground` one has no variable."""
    predicates: defaultdict[tuple[tuple[Slot, ...], bool], list[str]] = defaultdict(list)
    for shape in shapes:
        predicates[shape.slots, shape.positive].append(shape.predicate)
    families = []
    for (slots, positive), names in predicates.items():
        fillers = {f"TERM{n}": _fillers(language, slot, ground) for n, slot in enumerate(slots)}
        if all(fillers.values()):
            template = language.literal(Atom("PREDICATE", tuple(fillers), positive))
            parts = {"PREDICATE": names, **fillers}
            families.append(_filled(template, {key: choice(parts[key]) for key in parts}))
    return choice(families) if families else None


def _fillers(language: Language, slot: Slot, ground: bool) -> list[str]:
    terms: list[Term] = list(slot.individuals)
    if slot.takes_variable and not ground:
        terms += [Var(language.variable_name(name)) for name in VARIABLES]
    before, _, after = language.literal(Atom("p", ("TERM",))).partition("TERM")
    printed = (language.literal(Atom("p", (term,))) for term in terms)
    return [text.removeprefix(before).removesuffix(after) for text in printed]


def fact(language: Language, atom: Node) -> Node:
    placeholder = Atom("FACT", ("c",))
    template = language.format(language.program_type.rule_form(Rule((placeholder,), ())))
    return _filled(template, {language.literal(placeholder): atom})


@dataclass(frozen=True)
class RuleLayout:
    """How a language writes a rule."""

    template: str
    conditions: str
    conclusion: str
    joint: str
    """What stands between two conditions."""

    @classmethod
    def of(cls, language: Language, *, is_general: bool = True) -> "RuleLayout":
        subject = Var(language.variable_name("x")) if is_general else "c"
        condition, conclusion = Atom("IF", (subject,)), Atom("THEN", (subject,))
        rule = Rule((conclusion,), (condition, condition))
        template = language.format(language.program_type.rule_form(rule))
        printed = language.literal(condition)
        _, joint, _ = template.split(printed)
        return cls(template, printed + joint + printed, language.literal(conclusion), joint)

    @property
    def opens_with_conclusion(self) -> bool:
        return self.template.index(self.conclusion) < self.template.index(self.conditions)

    def rule(self, conditions: Node, conclusion: Node) -> Node:
        return _filled(self.template, {self.conditions: conditions, self.conclusion: conclusion})
