"""When a reply holds several programs or queries, find the one that the source singles out."""

from typing import Any

from nesy_reason.core.problem import Problem
from nesy_reason.english.words import bases, content_words, forms_in, words
from nesy_reason.languages.reading.blocks import ParsedBlock
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Atom, constants, find

# A fit is the share of content words that code and source have in common.
_CLEAR_LEAD = 0.2
_FAIR_FIT = 0.5
_GOOD_FIT = 0.75


def pick_program(blocks: list[ParsedBlock], problem: Problem | None) -> ParsedBlock | None:
    """The one program, or `None`."""
    first, *others = rivals = _without_quotations(blocks)
    if not others:
        return first
    is_only_whole_one = _is_whole(first) and not any(map(_is_whole, others))
    rest_is_discussion = is_only_whole_one and first.ended
    if problem is None:
        return first if rest_is_discussion else None
    fits = [_fit(block, problem) for block in rivals]
    if rest_is_discussion and fits[0] > _FAIR_FIT:
        return first
    best, second, *_ = sorted(fits, reverse=True)
    return rivals[fits.index(best)] if best >= second + _CLEAR_LEAD else None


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
    best = max(fits)
    if best < _GOOD_FIT:
        return distinct
    return [query for query, fit in zip(distinct, fits, strict=True) if fit > best - _CLEAR_LEAD]


def _without_quotations(blocks: list[ParsedBlock]) -> list[ParsedBlock]:
    """A block that only quotes an earlier one is no rival to it."""
    rivals = blocks[:1]
    for block in blocks[1:]:
        has_unread_code = any(found.severity == "error" for found in block.diagnostics)
        may_correct_it = has_unread_code and _is_whole(block) and not rivals[-1].is_discussing
        forms = block.forms
        if may_correct_it or not any(forms <= rival.forms for rival in rivals):
            rivals.append(block)
    return rivals


def _is_whole(block: ParsedBlock) -> bool:
    return bool(block.premises and block.queries)


def _fit(block: ParsedBlock, problem: Problem) -> float:
    written = " ".join(f"{line.code} {line.comment or ''}" for line in block.lines)
    source = " ".join([problem.text, problem.statement, *map(str, problem.options)])
    return _overlap(written, source)


def _overlap(first: str, second: str) -> float:
    """How far two texts have the same content words, from 0 to 1."""
    return (_share(first, second) + _share(second, first)) / 2


def _share(text: str, other: str) -> float:
    said = {word for word in content_words(text) if len(word) > 1}
    known = forms_in(other)
    shared = [word for word in said if bases(word) & known]
    return len(shared) / len(said) if said else 0.0


def _symbols(query: Statement[Any]) -> str:
    names = [atom.predicate for atom in find(query.form, Atom)]
    return " ".join([*names, *map(str, constants(query.form))])
