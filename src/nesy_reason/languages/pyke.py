"""Pyke's own syntax: facts, and named `foreach` / `assert` rules."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from nesy_reason.languages.reading.notation import Line, Section
from nesy_reason.languages.rule_syntax import FACTS, QUERY, RULES, SignedBuilder, SignedLanguage
from nesy_reason.logic.program import AnyProgram
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom


class _Builder(SignedBuilder):
    def premise(self, parts: list[Any]) -> Any:
        return parts[0]

    loose_premise = premise
    lower_sign = SignedBuilder.loose_sign


class Pyke(SignedLanguage):
    name = "pyke"
    grammar_file = "pyke.lark"
    builder = _Builder
    sections = (Section("Predicates:", "legend"), FACTS, RULES, QUERY)
    comment_mark = "#"
    comment_above = True
    code_mark = re.compile(r"\w\(|^\s*(?:foreach|assert|python|check|fc_extras|notany)\b|\$\w+ *=")
    instructions = (
        "An atom ends with its sign: True, or False for a negation. $x and $y are variables. "
        "A fact is one atom with no variable. A rule has a name, its conditions under foreach and "
        "its conclusions under assert, one on a line, each starting with 'facts.'. There is no "
        "'or': write one rule for each case. The query is one atom."
    )
    hints = (
        (
            r"\b(?:python|check|fc_extras|bc_extras|special)\b|\$\w+ *(?:=|in )",
            "Clauses that run code are refused. Use only facts.Name(...) lines.",
        ),
        (r"\b(?:notany|forall|first|use|when)\b", "Only plain foreach / assert rules are read."),
        (r"\bnot\b", "Negate with the sign: facts.Name($x, False)."),
        (r"foreach", "Write: name, foreach, facts.A($x, True), assert, facts.B($x, True)."),
        (r"", "Write a fact as Name(Subject, True)."),
    )
    decoding = {  # noqa: RUF012
        "label": '"rule"',
        '"foreach"': r'"\n    foreach"',
        '"assert"': r'"\n    assert"',
        '"facts"': r'"\n        facts"',
        '","': '", "',
        "NAME": "[A-Z] [A-Za-z0-9]{0,40}",
        "VARIABLE": '"$" [xyz]',
        "quoted": None,
        "lower_sign": None,
    }

    def format(self, form: Rule | Atom) -> str:
        if isinstance(form, Atom):
            return self.format_atom(form)
        if not form.body:
            return "\n".join(map(self.format_atom, form.head))
        body, head = (
            [f"        facts.{self.format_atom(atom)}" for atom in side]
            for side in (form.body, form.head)
        )
        return "\n".join(["rule", "    foreach", *body, "    assert", *head])

    def section_lines(self, section: Section, program: AnyProgram, comments: bool) -> list[str]:
        numbers = itertools.count(1)
        return [
            re.sub(r"(?m)^rule$", lambda _: f"rule{next(numbers)}", text)
            for text in super().section_lines(section, program, comments)
        ]

    def split_comment(self, text: str) -> tuple[str, str | None]:
        found = re.match(r"""((?:"[^"]*"|'[^']*'|[^#])*)#(.*)""", text) if "#" in text else None
        return (found[1], found[2].strip()) if found else (text, None)

    def chunks(self, lines: list[Line], role: str) -> Iterator[list[Line]]:
        rule: list[Line] = []
        for line, following in itertools.zip_longest(lines, lines[1:]):
            code = line.code.strip()
            is_name = following and following.code.strip() == "foreach" and "(" not in code
            is_nameless = code == "foreach" and len(rule) != 1
            if rule and not is_name and not is_nameless and _belongs(rule, line):
                rule.append(line)
                continue
            if rule:
                yield rule
            rule = [line] if is_name or is_nameless else []
            if not rule:
                yield [line]
        if rule:
            yield rule


def _belongs(rule: list[Line], line: Line) -> bool:
    def indent(of: Line) -> int:
        return len(of.code) - len(of.code.lstrip())

    if indent(line) > indent(rule[0]) or line.code.strip() in ("foreach", "assert"):
        return True
    is_flat = indent(rule[-1]) == indent(rule[0])
    return is_flat and line.code.lstrip().startswith("facts.")


LANGUAGE = Pyke()
