"""What the `logic-lm` and `pyke` syntaxes share: atoms whose last argument is their sign."""

import re
from typing import Any

from nesy_reason.languages.base import Language
from nesy_reason.languages.reading.names import camel
from nesy_reason.languages.reading.notation import Section
from nesy_reason.languages.reading.shapes import PlainNames
from nesy_reason.languages.reading.syntax import Builder, ParseError, whole_number
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.terms import Atom, Term, Var

FACTS = Section("Facts:", "premises", ("fact",))
RULES = Section("Rules:", "premises", ("rule",))
QUERY = Section("Query:", "query", ("queries",))
_IMPLIES = object()
_KEYWORDS = ("true", "false", "not", "no", "or", "facts", "foreach", "assert")
_NOT_A_SIGN = ("bool", "boolean", "unknown", "uncertain", "none")


class SignedBuilder(Builder):
    plain_names = PlainNames(
        re.compile(r"(?:[\w\s(),$&>]|(?<=\sfacts)\.)*", re.ASCII),
        re.compile(rf"(?<![\w$])(?!(?i:{'|'.join((*_KEYWORDS, *_NOT_A_SIGN))})\b)([A-Za-z]\w*)"),
    )

    def statement(self, parts: list[Any]) -> list[Rule]:
        return list(parts[0])

    def fact(self, parts: list[Any]) -> list[Rule]:
        return [Rule((part,)) for part in parts if part is not None]

    loose_facts = fact

    def implication(self, parts: list[Any]) -> list[Rule]:
        split = parts.index(_IMPLIES)
        body, head = (
            tuple(part for part in side if isinstance(part, Atom))
            for side in (parts[:split], parts[split:])
        )
        return [Rule(head, body)]

    def implies(self, _: list[Any]) -> object:
        return _IMPLIES

    def atom(self, parts: list[Any]) -> Atom:
        return Atom(str(parts[0]), tuple(parts[1:-1]), parts[-1])

    def loose_unsigned(self, parts: list[Any]) -> Atom:
        if str(parts[-1]).lower() in _NOT_A_SIGN:
            raise ParseError(f"{parts[-1]} is not a sign. End the atom with True or False.")
        return Atom(str(parts[0]), tuple(parts[1:]))

    def sign(self, parts: list[Any]) -> bool:
        return str(parts[0]).lower() == "true"

    def loose_sign(self, parts: list[Any]) -> str:
        return str(parts[0])

    def variable(self, parts: list[Any]) -> Var:
        return Var(str(parts[0][1:]))

    def constant(self, parts: list[Any]) -> str | int:
        name = str(parts[0])
        return whole_number(name) if re.fullmatch(r"0|-?[1-9][0-9]*", name) else name

    def loose_words(self, parts: list[Any]) -> str:
        if {"not", "no", "or"} & {part.lower() for part in parts}:
            raise ParseError(
                f"{' '.join(parts)!r} is not a name. Use an atom's sign, or two rules."
            )
        return "_".join(parts)

    def quoted(self, parts: list[Any]) -> str:
        return "_".join(parts[0][1:-1].split()) or "_"

    loose_quoted = quoted


class SignedLanguage(Language):
    program_type = RuleProgram
    solver = "pyke"

    def section_of(self, form: Rule) -> Section:
        return RULES if form.body else FACTS

    def constant_name(self, name: str) -> str:
        return camel(name) + ("_" if name.lower() in ("true", "false", "not") else "")

    def format_atom(self, atom: Atom) -> str:
        return f"{atom.predicate}({', '.join([*map(_term, atom.args), str(atom.positive)])})"


def _term(term: Term) -> str:
    if isinstance(term, Var):
        return f"${term.name}"
    plain = re.fullmatch(r"(?!(?i:true|false|not)$)[^\W\d]\w*", str(term))
    if plain or isinstance(term, int):
        return str(term)
    return f'"{term}"' if "'" in str(term) else f"'{term}'"
