"""The sign of a query whose statement has no other words."""

import re
from dataclasses import replace

from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.core.diagnostics import note
from nesy_reason.core.problem import Problem
from nesy_reason.english.negation import plain_sign
from nesy_reason.english.words import words
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.reading import layout
from nesy_reason.languages.rule_syntax import SignedLanguage
from nesy_reason.logic.formulas import stated_literals
from nesy_reason.logic.terms import Atom, find

_PLACEHOLDER = re.compile(r"(?<=[, ])(?:\?|bool|unknown|uncertain)(?=\s*\))", re.IGNORECASE)
_MESSAGE = "The query's sign was set from the statement: "


class QuerySign(Mend):
    code = "mend-query-sign"
    kinds = RELATIONAL
    is_english = True
    order = 60

    def apply(self, edit: Edit) -> None:
        program, statement = edit.alignment.program, edit.alignment.problem.statement
        literals = list(stated_literals(edit.forms[-1])) if program.queries else []
        if len(literals) != 1 or len(list(find(edit.forms[-1], Atom))) != 1:
            return
        sign = plain_sign(statement, " ".join(program.symbols(literals[0])))
        is_relation = bool(words(literals[0].predicate))  # not a comparison
        if is_relation and sign is not None and sign != literals[0].positive:
            edit.replace(-1, program.literal_form(literals[0].opposite), _MESSAGE + statement)

    def recover(self, reading: Reading, problem: Problem) -> Reading:
        """Replace a placeholder, as in `Red(Bob, ?)`, if the statement settles the sign."""
        number = reading.diagnostics[0].line if reading.diagnostics else None
        lines = layout.split_lines(reading.text)
        if not number or not isinstance(reading.language, SignedLanguage):
            return reading
        faulty = lines[number - 1]
        for sign in (True, False) if _PLACEHOLDER.search(faulty) else ():
            lines[number - 1] = _PLACEHOLDER.sub(str(sign), faulty, count=1)
            filled = read("\n".join(lines), reading.language, problem=problem)
            program = filled.program
            if not program or not program.queries or program.queries[0].line != number:
                break
            if plain_sign(problem.statement, " ".join(program.symbols(program.query))) == sign:
                said = note(self.code, _MESSAGE + problem.statement, number)
                return replace(filled, diagnostics=(*filled.diagnostics, said))
        return reading


MEND = QuerySign()
