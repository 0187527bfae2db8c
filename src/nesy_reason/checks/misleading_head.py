"""An ASP head that says less than it seems to: `a, b` is "a or b", and `not a` is no fact."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Stakes
from nesy_reason.logic.asp import AspProgram
from nesy_reason.logic.asp.nodes import Clause, Naf, body_of
from nesy_reason.logic.terms import Atom

_COMMAS = "Commas in a head mean 'or'. For 'and', write one statement for each conclusion."
_NOT = "not in a head only forbids, and concludes nothing. Write -p(a) for 'a is not p'."


class MisleadingHead(Check):
    code = "misleading-head"
    doubt = "{it} was translated as a rule that does not mean what it seems to"
    kinds = withholds = (AspProgram.kind,)
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for statement in alignment.program.premises:
            if not isinstance(clause := statement.form, Clause):
                continue
            if clause.has_commas:
                yield Finding(_COMMAS, statement.line)
            elif any(isinstance(p, Naf) and isinstance(p.literal, Atom) for p in clause.head):
                yield Finding(_NOT, statement.line)

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        """Saying less loses proofs and makes none, except through `not`."""
        program = stakes.alignment.program
        if not stakes.is_proved or stakes.verdict is None:
            return True
        used = tuple(program.premises[step.premise].form for step in stakes.verdict.proof)
        return any(isinstance(part, Naf) for form in used for part in body_of(form))


CHECK = MisleadingHead()
