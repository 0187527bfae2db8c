"""In "kind people are calm", being a person is no condition, if nothing says who is one."""

from typing import Any

from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.english.tokens import tokens
from nesy_reason.logic.formulas import Connective, joined
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Node, Var, find, rewrite

_NO_CONDITION = {"person", "people", "thing", "things", "someone", "something"}


class IdleCondition(Mend):
    code = "mend-idle-condition"
    kinds = RELATIONAL
    order = 40

    def apply(self, edit: Edit) -> None:
        said = [
            token for sentence in edit.alignment.problem.sentences for token in tokens(sentence)
        ]
        if any(
            token.word in _NO_CONDITION and "is" in (token.before, said[n - 2].word)
            for n, token in enumerate(said)
        ):
            return

        def needed(conditions: tuple[Any, ...]) -> tuple[Any, ...]:
            idle = [
                c
                for c in conditions
                if isinstance(c, Atom) and c.predicate.lower() in _NO_CONDITION
            ]
            idle = [
                c for c in idle if c.positive and len(c.args) == 1 and isinstance(c.args[0], Var)
            ]
            rest = tuple(condition for condition in conditions if condition not in idle)
            return rest if {c.args[0] for c in idle} <= set(find(rest, Var)) else conditions

        def simplify(node: Node) -> Any:
            match node:
                case Rule(head, body):
                    return Rule(head, needed(body))
                case Connective("→", (Connective("∧", conditions), conclusion)):
                    return Connective("→", (joined("∧", needed(conditions)), conclusion))
            return node

        simpler = [rewrite(form, simplify) for form in edit.forms]
        if not any(atom.predicate.lower() in _NO_CONDITION for atom in find(tuple(simpler), Atom)):
            message = "'People' or 'things' was read as no extra condition."
            edit.change_all(lambda form: rewrite(form, simplify), message)


MEND = IdleCondition()
