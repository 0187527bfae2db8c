"""The sign of a query whose statement has no other words."""

import re
from dataclasses import replace

from nesy_reason.checks.base import RELATIONAL
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.core.diagnostics import note
from nesy_reason.core.problem import Problem
from nesy_reason.english import words as english
from nesy_reason.english.words import content_words, is_said, words
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.reading import layout
from nesy_reason.languages.rule_syntax import SignedLanguage
from nesy_reason.logic.formulas import Connective, Quantified, stated_literals

_PLACEHOLDER = re.compile(r"(?<=[, ])(?:\?|bool|unknown|uncertain)(?=\s*\))", re.IGNORECASE)
_SIGN_SET = "The query's sign was set from the statement: "
_PLAIN = (
    english.ARTICLES
    | english.PREPOSITIONS
    | set("is are was were do does did has have not".split())
)


class QuerySign(Mend):
    code = "mend-query-sign"
    kinds = RELATIONAL
    order = 60

    def apply(self, edit: Edit) -> None:
        if not edit.alignment.program.queries:
            return
        query, statement = edit.forms[-1], edit.alignment.problem.statement
        for atom in () if isinstance(query, Connective | Quantified) else stated_literals(query):
            if atom.positive == ("not" in words(statement)) and _settles_sign(
                statement, edit.alignment.program.symbols(query)
            ):
                edit.replace(
                    -1, edit.alignment.program.literal_form(atom.opposite), _SIGN_SET + statement
                )

    def recover(self, reading: Reading, problem: Problem) -> Reading:
        """Replace a placeholder, as in `Red(Bob, ?)`, if the statement settles the sign."""
        lines = layout.split_lines(reading.text)
        for fault in (
            reading.diagnostics[:1] if isinstance(reading.language, SignedLanguage) else ()
        ):
            if fault.line and _PLACEHOLDER.search(lines[fault.line - 1]):
                sign = "False" if "not" in words(problem.statement) else "True"
                lines[fault.line - 1] = _PLACEHOLDER.sub(sign, lines[fault.line - 1], count=1)
                filled = read("\n".join(lines), reading.language, problem=problem)
                query = next(iter(filled.program.queries), None) if filled.program else None
                if (
                    filled.program
                    and query
                    and query.line == fault.line
                    and _settles_sign(problem.statement, filled.program.symbols(query.form))
                ):
                    return replace(
                        filled,
                        diagnostics=(
                            *filled.diagnostics,
                            note(self.code, _SIGN_SET + problem.statement, fault.line),
                        ),
                    )
        return reading


def _settles_sign(statement: str, symbols: list[str]) -> bool:
    """Whether the query has all of the statement's words and no others, with one "not" at most."""
    said, names = words(statement), " ".join(symbols)
    is_negative_question = (
        statement.endswith("?") and "not" in said
    )  # "Isn't it red?" asks if it is
    if said.count("not") > 1 or is_negative_question or english.count_negations(names):
        return False
    return (
        not english.IMPLIED_NEGATIONS & set(said)
        and all(word in _PLAIN or is_said(word, names) for word in said)
        and all(is_said(word, statement) for word in content_words(names))
    )


MEND = QuerySign()
