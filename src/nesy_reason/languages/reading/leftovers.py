"""Account for the code in a text that is not part of the program that was read from it.

What repeats the program, reasons from it or belongs to another one is at most a warning. Anything
else may have been meant as a premise, so the program is invalid.
"""

import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.languages.reading import layout, prose
from nesy_reason.languages.reading.blocks import ParsedBlock, Stray, quoted
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.terms import Atom, constants, find, variables


@dataclass
class Leftovers:
    text: str
    program: AnyProgram
    chosen: ParsedBlock
    blocks: list[ParsedBlock]

    def diagnostics(self) -> list[Diagnostic]:
        return [
            *self._passed_over(),
            *self._afterwards(),
            *self._of_other_programs(),
        ]

    def text_without_rivals(self) -> str:
        """The text with other programs and queries blanked, so that it runs again as it is."""
        spare = {query.line for query in self._spare_queries}
        if spare:
            spare -= {statement.line for statement in self.program.statements}
        for block in self.blocks:
            if block is not self.chosen:
                spare |= {*block.header_lines, *(line.number for line in block.lines)}
        if not spare:
            return self.text
        return "\n".join("" if n in spare else line for n, line in enumerate(self._lines, 1))

    @functools.cached_property
    def _lines(self) -> list[str]:
        return layout.split_lines(self.text)

    @functools.cached_property
    def _forms(self) -> set[Any]:
        return {statement.form for statement in self.program.statements}

    @functools.cached_property
    def _symbols(self) -> set[str]:
        return set(self.program.symbols(tuple(self._forms)))

    @functools.cached_property
    def _lone_words(self) -> set[str]:
        """The names that mean something with no arguments: propositions and variables."""
        forms = tuple(self._forms)
        propositions = [atom.predicate for atom in find(forms, Atom) if not atom.args]
        return {name.lower() for name in (*propositions, *(v.name for v in variables(forms)))}

    @property
    def _spare_queries(self) -> list[Statement[Any]]:
        if len(self.chosen.queries) == len(self.program.queries):
            return []
        return [query for query in self.chosen.queries if query.form not in self._forms]

    @functools.cached_property
    def _sequel(self) -> ParsedBlock | None:
        """More sections after the query that ask nothing themselves: they are no other program."""
        place = next(place for place, block in enumerate(self.blocks) if block is self.chosen)
        following = self.blocks[place + 1 : place + 2]
        return next((block for block in following if not block.has_query_section), None)

    def _code(self, statement: Statement[Any]) -> str:
        return self._lines[statement.line - 1]

    def _bears_on_program(self, statement: Statement[Any]) -> bool:
        return not self._symbols.isdisjoint(self.program.symbols(statement.form))

    def _passed_over(self) -> Iterator[Diagnostic]:
        """Chatter that is a word of the program, or applies an operator to one of its names."""
        for line in self.chosen.passed_over:
            word, operands = line.code.strip(" \t.").lower(), prose.operands(line.code)
            is_own_word = word.isidentifier() and word in self._lone_words
            if is_own_word or (operands and operands & self._symbols):
                message = (
                    f"{quoted(line.code)} could be code or a remark. "
                    "Write it as a statement among the others, or as a comment."
                )
                yield error("code-not-run", message, line.number)

    def _afterwards(self) -> Iterator[Diagnostic]:
        strays, is_discussing = list(self.chosen.afterwards), self.chosen.is_discussing
        if self._sequel:
            strays += [
                Stray(statement, is_discussing)
                for statement in self._sequel.premises
                if self._bears_on_program(statement)
            ]
            if not is_discussing:
                yield from (d for d in self._sequel.diagnostics if d.severity == "error")
        unused = self._spare_queries
        for statement, is_discussed in strays:
            if statement.form in self._forms or self._explains_a_name(statement):
                continue
            if is_discussed and self._is_step_of_reasoning(statement):
                unused.append(statement)
            else:
                code = quoted(self._code(statement))
                message = f"{code} stands after the end of the program. Move it, or remove it."
                yield error("code-not-run", message, statement.line)
        yield from self._not_run(unused, "is not part of the program")

    def _explains_a_name(self, statement: Statement[Any]) -> bool:
        """As a legend does: `Cat(x): x is a cat`."""
        atoms = list(find(statement.form, Atom))
        if len(atoms) != 1 or self.chosen.language.code_in_legend.search(self._code(statement)):
            return False
        return bool(statement.comment and variables(atoms[0]) and not constants(atoms[0]))

    def _is_step_of_reasoning(self, statement: Statement[Any]) -> bool:
        """Whether it speaks of particular things, in the program's own predicates."""
        predicates = {atom.predicate for atom in find(statement.form, Atom)}
        return predicates <= self._symbols and not variables(statement.form)

    def _of_other_programs(self) -> Iterator[Diagnostic]:
        for block in self.blocks:
            if block is not self.chosen:
                own = [*block.premises, *block.queries, *(s.statement for s in block.afterwards)]
                unused = [statement for statement in own if statement.form not in self._forms]
                yield from self._not_run(unused, "belongs to another program")

    def _not_run(self, unused: list[Statement[Any]], reason: str) -> Iterator[Diagnostic]:
        if unused:
            more = f", nor were {len(unused) - 1} more" if unused[1:] else ""
            message = f"{quoted(self._code(unused[0]))} {reason} and was not run{more}."
            yield warning("code-not-run", message, unused[0].line)
