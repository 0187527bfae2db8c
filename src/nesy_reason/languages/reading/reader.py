"""Read a program from text, as written or as a chat model wraps it.

Tolerant reading recovers only what has one reading. A line that looks like code is read, or makes
the program invalid.
"""

from collections.abc import Sequence
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.core.problem import Problem
from nesy_reason.languages.reading import layout, prose, selection
from nesy_reason.languages.reading.blocks import ParsedBlock, quoted
from nesy_reason.languages.reading.leftovers import Leftovers
from nesy_reason.languages.reading.line_ends import with_plain_line_ends
from nesy_reason.languages.reading.notation import Notation
from nesy_reason.logic.program import AnyProgram, Statement


def read_program(
    text: str,
    language: Notation,
    strict: bool,
    problem: Problem | None,
    background: Sequence[Statement[Any]] = (),
) -> tuple[AnyProgram | None, list[Diagnostic], str]:
    """The program, what is wrong with it, and its text without any rival programs."""
    text, in_comments = with_plain_line_ends(text, language.split_comment)
    blocks = [
        ParsedBlock(language, strict).take(block) for block in layout.blocks(text, language, strict)
    ]
    source = None if strict else problem
    chosen = selection.pick_program(blocks, source)
    if chosen is None or (strict and blocks[1:]):
        message = f"The text holds {len(blocks)} programs, and nothing singles one out. Give one."
        return None, [error("several-programs", message)], text
    found = [*chosen.diagnostics, *_code_in_comments(in_comments, language)]
    queries = []
    if problem is None or problem.question:
        queries = _queries(chosen, source, found)
    program = language.assemble(_joined(background, chosen.premises, language), queries)
    if not _has_error(found):
        found += language.faults(program)
    leftovers = Leftovers(text, program, chosen, blocks)
    return program, found + leftovers.diagnostics(), leftovers.text_without_rivals()


def _joined(
    background: Sequence[Statement[Any]], premises: list[Statement[Any]], language: Notation
) -> list[Statement[Any]]:
    """A line that only repeats the background is not new."""
    known = {statement.form for statement in background}
    new = [statement for statement in premises if not known or statement.form not in known]
    kept = [
        Statement(old.form, comment=old.comment)
        for old in background
        if not any(language.supersedes(statement.form, old.form) for statement in new)
    ]
    return [*kept, *new]


def _queries(
    block: ParsedBlock, problem: Problem | None, found: list[Diagnostic]
) -> list[Statement[Any]]:
    """What the program asks. If that is too much or nothing, `found` gains an error."""
    queries, language = block.queries, block.language
    if len(queries) > 1 and not language.takes_together(queries):
        queries = selection.pick_query(queries, problem)
        if len(queries) > 1:
            message = f"There are {len(queries)} queries, and nothing singles one out. Give one."
            found.append(error("several-queries", message, queries[1].line))
    if not queries and not _has_error(found):
        header = next(s.header for s in language.sections if s.role == "query")
        message = f"There is nothing to decide. End with {header!r} and a statement."
        found.append(error("no-query", message))
    return queries


def _code_in_comments(pieces: list[str], language: Notation) -> list[Diagnostic]:
    reason = "follows an unusual line separator inside a comment, and was read as part of it."
    return [
        warning("code-not-run", f"{quoted(piece)} {reason}")
        for piece in pieces
        if prose.holds_code(piece, language)
    ]


def _has_error(found: list[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in found)
