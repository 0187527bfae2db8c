"""Rules in words: `when Cat(?x) then not Fish(?x)`."""

from pathlib import Path
from typing import Any

from nesy_reason.plugins import Atom, Builder, Language, Rule, RuleProgram, Section, Var


class _Builder(Builder):
    """One method for each rule of the grammar."""

    def fact(self, parts: list[Atom]) -> Rule:
        return Rule((parts[0],))

    def implication(self, parts: list[tuple[Atom, ...]]) -> Rule:
        return Rule(head=parts[1], body=parts[0])

    def atoms(self, parts: list[Atom]) -> tuple[Atom, ...]:
        return tuple(parts)

    def atom(self, parts: list[Atom]) -> Atom:
        return parts[0]

    def negative(self, parts: list[Atom]) -> Atom:
        return parts[0].opposite

    def positive(self, parts: list[Any]) -> Atom:
        return Atom(str(parts[0]), tuple(parts[1:]))

    def constant(self, parts: list[str]) -> str:
        return str(parts[0])

    def variable(self, parts: list[str]) -> Var:
        return Var(parts[0][1:])


class When(Language):
    name = "when"
    program_type = RuleProgram
    grammar_file = Path(__file__).with_name("when.lark")
    builder = _Builder
    sections = (Section("Given:", "premises"), Section("Decide:", "query"))
    instructions = "A rule is 'when', conditions joined by 'and', 'then' and the conclusion."
    # Spaces are ignored by the parser, so held decoding must be told where they go.
    decoding = {  # noqa: RUF012
        '"when"': '"when "',
        '"then"': '" then "',
        '"and"': '" and "',
        '"not"': '"not "',
        '","': '", "',
    }

    def format(self, form: Rule | Atom) -> str:
        if isinstance(form, Atom):
            args = (f"?{arg.name}" if isinstance(arg, Var) else str(arg) for arg in form.args)
            return f"{'' if form.positive else 'not '}{form.predicate}({', '.join(args)})"
        head, body = ([self.format(atom) for atom in side] for side in (form.head, form.body))
        return f"when {' and '.join(body)} then {' and '.join(head)}" if body else "\n".join(head)
