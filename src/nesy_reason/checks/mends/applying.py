"""Run mends on a program, and write their changes back into its text."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from nesy_reason.checks.alignment import align
from nesy_reason.checks.mends.base import Edit, Mend
from nesy_reason.core.problem import Problem
from nesy_reason.languages.base import Reading, read, rewritten
from nesy_reason.languages.reading import layout
from nesy_reason.logic.program import Span, Statement


def mend(
    reading: Reading, problem: Problem, owners: Mapping[int, int], mends: Sequence[Mend]
) -> tuple[Reading, dict[int, int]]:
    """The reading of the mended text, with a note for each mend, and `owners` for that text."""
    for each in mends:
        if reading.program is None and reading.language.kind in each.kinds:
            reading = each.recover(reading, problem)
    program = reading.program
    if program is None or not any(program.kind in each.kinds for each in mends):
        return reading, dict(owners)
    forms = [statement.form for statement in program.statements]
    edit = Edit(align(problem, program, owners), reading.language, forms)
    for each in mends:
        if each.applies_to(edit.alignment):
            edit.code = each.code
            each.apply(edit)
    if not edit.notes:
        return reading, dict(owners)

    lines = layout.split_lines(rewritten(reading, _changes(edit)))
    end = max((statement.span.end_line for statement in program.premises), default=len(lines))
    added = _added_lines(edit)
    mended = read("\n".join([*lines[:end], *added, *lines[end:]]), edit.language, problem=problem)
    if mended.program is None:
        return reading, dict(owners)
    moved = {line + len(added) if line > end else line: owner for line, owner in owners.items()}
    return replace(mended, diagnostics=(*reading.diagnostics, *edit.notes)), moved


def _changes(edit: Edit) -> dict[Span, str]:
    """The new code of each place that changed. Several statements may share one."""
    pairs = list(zip(edit.alignment.program.statements, edit.forms, strict=True))
    touched = {statement.span for statement, form in pairs if form != statement.form}
    codes = defaultdict(list)
    for statement, form in pairs:
        if statement.span in touched:
            is_query = any(statement is query for query in edit.alignment.program.queries)
            mended = replace(statement, form=form)
            code = edit.language.format(form) if is_query else edit.language.premise(mended)
            codes[statement.span].append(code)
    return {span: edit.language.joiner.join(parts) for span, parts in codes.items()}


def _added_lines(edit: Edit) -> list[str]:
    language = edit.language
    texts = (
        language.commented(language.premise(Statement(form)), said) for form, said in edit.added
    )
    return [line for text in texts for line in text.split("\n")]
