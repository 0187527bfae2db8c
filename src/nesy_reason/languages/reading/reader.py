"""Read a program from text, as written or as a chat model wraps it.

Tolerant reading recovers only what has one reading. A line that looks like code is read, refused
or reported: never dropped in silence.
"""

from nesy_reason.core.diagnostics import Diagnostic, error, warning
from nesy_reason.core.problem import Problem
from nesy_reason.languages.reading import layout, selection
from nesy_reason.languages.reading.blocks import ParsedBlock, quoted
from nesy_reason.languages.reading.notation import Notation
from nesy_reason.logic.program import AnyProgram


def read_program(
    text: str, language: Notation, strict: bool, problem: Problem | None
) -> tuple[AnyProgram | None, list[Diagnostic], str]:
    """The program, what is wrong with it, and its text without any rival programs."""
    drafts = [
        ParsedBlock(language, strict).take(block) for block in layout.blocks(text, language, strict)
    ]
    draft = selection.pick_program(drafts, None if strict else problem)
    if draft is None or (strict and drafts[1:]):
        message = f"The text holds {len(drafts)} programs, and nothing singles one out. Give one."
        return None, [error("several-programs", message)], text
    found = list(draft.diagnostics)
    wants_query = problem is None or bool(problem.question)
    queries = draft.queries if wants_query else []
    if len(queries) > 1 and not language.has_options:
        queries = selection.pick_query(queries, None if strict else problem)
        if len(queries) > 1:
            message = f"There are {len(queries)} queries, and nothing singles one out. Give one."
            found.append(error("several-queries", message, queries[1].line))
    if wants_query and not queries and not any(d.severity == "error" for d in found):
        header = next(s.header for s in language.sections if s.role == "query")
        found.append(
            error("no-query", f"There is nothing to decide. End with {header!r} and a statement.")
        )
    program = language.assemble(draft.premises, queries)
    if not any(d.severity == "error" for d in found):
        found += language.faults(program)
    if drafts[1:] or draft.afterwards or len(queries) < len(draft.queries):
        text = _report_unused(text, program, draft, drafts, found)
    return program, found, text


def _report_unused(
    text: str,
    program: AnyProgram,
    chosen: ParsedBlock,
    drafts: list[ParsedBlock],
    found: list[Diagnostic],
) -> str:
    """Say what code was not run, and blank other programs and queries so that the rest reruns."""
    known = {statement.form for statement in program.statements}
    lines = layout.split_lines(text)
    for draft in drafts:
        mine = draft is chosen
        rivals = (
            [q for q in draft.queries if q.form not in known]
            if mine
            else [*draft.premises, *draft.queries]
        )
        unused = [s for s in (*rivals, *draft.afterwards) if s.form not in known]
        if unused:
            what = "is not part of the program" if mine else "belongs to another program"
            more = f", nor were {len(unused) - 1} more" if unused[1:] else ""
            message = f"{quoted(lines[unused[0].line - 1])} {what} and was not run{more}."
            found.append(warning("code-not-run", message, unused[0].line))
        spare = {s.line for s in rivals} - {s.line for s in program.statements}
        others = {*draft.header_lines, *(line.number for line in draft.lines)}
        for number in spare if mine else others:
            lines[number - 1] = ""
    return "\n".join(lines)
