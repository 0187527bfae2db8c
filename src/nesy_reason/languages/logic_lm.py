"""Logic-LM's rule programs: `Cat($x, True) >>> Fish($x, False)`."""

import re
from typing import Any

from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.rule_syntax import FACTS, QUERY, RULES, SignedBuilder, SignedLanguage
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom


class _Builder(SignedBuilder):
    def loose_negated(self, parts: list[Any]) -> Atom:
        atom: Atom = parts[1]
        return atom if parts[-1] is False else atom.opposite

    def loose_equated(self, parts: list[Any]) -> Atom:
        atom: Atom = parts[0]
        return atom if parts[1] else atom.opposite


class LogicLM(SignedLanguage):
    name = "logic-lm"
    grammar_file = "logic-lm.lark"
    builder = _Builder
    joiner = " && "
    sections = (Section("Predicates:", "legend", ("predicate",)), FACTS, RULES, QUERY)
    code_mark = re.compile(r"\w\(|>>>|<<<|&&|=>")
    code_in_legend = re.compile(r">>>|\([^$]*, *(?:True|False)\)")
    instructions = (
        "An atom ends with its sign: True, or False for a negation. $x and $y are variables. "
        "A fact is one atom with no variable. A rule is conditions joined by &&, then >>>, then "
        "the conclusion. There is no 'or': write one rule for each case. The query is one atom."
    )
    hints = (
        (r"\?\s*\)", "Give the sign that the statement claims: True or False."),
        (r"\|\||∨| or ", "There is no 'or'. Write one rule for each case, or use fol."),
        (r"<<<|:-", "Write the conditions first: Condition($x, True) >>> Conclusion($x, True)."),
        (r">>>.*>>>", "A rule has one >>>. Join its conditions with &&."),
        (r"\w\([^()]*\w\(", "Atoms do not nest. Join them with &&."),
        (r"", "Write Name(Subject, True), or Name($x, True) >>> Other($x, False)."),
    )
    decoding = {  # noqa: RUF012
        '">>>"': '" >>> "',
        '"&&"': '" && "',
        '","': '", "',
        "NAME": "[A-Z] [A-Za-z0-9]{0,40}",
        "VARIABLE": '"$" [xyz]',
    }

    def format(self, form: Rule | Atom) -> str:
        if isinstance(form, Atom):
            return self.format_atom(form)
        head, body = ([self.format_atom(atom) for atom in side] for side in (form.head, form.body))
        return f"{' && '.join(body)} >>> {' && '.join(head)}" if body else "\n".join(head)


LANGUAGE = LogicLM()
