"""When a reply holds several programs or queries, find the one that the source singles out."""

from typing import Any

from nesy_reason.core.problem import Problem
from nesy_reason.english.words import bases, content_words, forms_in, words
from nesy_reason.languages.reading.blocks import ParsedBlock
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Atom, constants, find

_CLEAR_LEAD = 0.2


def _overlap(first: str, second: str) -> float:
    """How far two texts have the same content words, from 0 to 1."""

    def share(text: str, other: str) -> float:
        said, known = {w for w in content_words(text) if len(w) > 1}, forms_in(other)
        return sum(bool(bases(word) & known) for word in said) / max(len(said), 1)

    return (share(first, second) + share(second, first)) / 2


def pick_program(drafts: list[ParsedBlock], problem: Problem | None) -> ParsedBlock | None:
    """The one program, or `None`. A block that only quotes an earlier one is no rival."""
    rivals: list[ParsedBlock] = []
    for draft in drafts:
        forms = {s.form for s in (*draft.premises, *draft.queries)} if rivals else set()
        if not any(forms <= {s.form for s in (*r.premises, *r.queries)} for r in rivals):
            rivals.append(draft)
    if len(rivals) == 1:
        return rivals[0]
    complete = [draft for draft in rivals if draft.queries and draft.premises]
    rest_is_discussion = complete == rivals[:1] and rivals[0].ended
    if rest_is_discussion and (problem is None or _fit(rivals[0], problem) > 0.5):
        return rivals[0]
    if problem is None:
        return None
    scored = sorted(((_fit(draft, problem), draft) for draft in rivals), key=lambda pair: -pair[0])
    return scored[0][1] if scored[0][0] >= scored[1][0] + _CLEAR_LEAD else None


def _fit(draft: ParsedBlock, problem: Problem) -> float:
    written = " ".join(f"{line.code} {line.comment or ''}" for line in draft.lines)
    return _overlap(
        written, " ".join([problem.text, problem.statement, *map(str, problem.options)])
    )


def pick_query(queries: list[Statement[Any]], problem: Problem | None) -> list[Statement[Any]]:
    """The queries that remain once repeats, and those about something else, are set aside."""
    distinct = list(dict.fromkeys(queries))
    if problem is None or len(distinct) == 1:
        return distinct
    asked = words(problem.statement)
    quoting = [query for query in distinct if words(query.comment or "")[-len(asked) :] == asked]
    if len(quoting) == 1:
        return quoting
    fits = [_overlap(_symbols(query), problem.statement) for query in distinct]
    close = [q for q, fit in zip(distinct, fits, strict=True) if fit > max(fits) - _CLEAR_LEAD]
    return close if max(fits) >= 0.75 else distinct


def _symbols(query: Statement[Any]) -> str:
    names = [atom.predicate for atom in find(query.form, Atom)]
    return " ".join([*names, *map(str, constants(query.form))])
