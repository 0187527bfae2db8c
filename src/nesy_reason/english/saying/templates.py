"""How each construct of logic and arithmetic is said."""

import re
from collections.abc import Sequence

from nesy_reason.english import wording
from nesy_reason.english.saying.phrases import Phrase, Reach, all_of, with_opposite

_CLOSED = {
    "tuple": "({0:ANY})",
    "anonymous": "something",
    "Bool": "a yes or a no",
    "Int": "a whole number",
    "Number": "a number",
    "Date": "a date",
    "Time": "a time",
    "member": "one of the members of {0}",
    "range": "the whole numbers from {0} to {1}",
    "each value": "each of {0}",
    "any value": "any of {0}",
    "distinct": "{0} are all different",
    "distinct places": "no two of {0} have the same number",
    "among": "{0} among {1}",
    "known": "a fact or a rule gives {0:OPEN}",
    "any number": "any number",
}
_OPEN = {
    "unproved": "it cannot be shown that {0}",
    "whether": "whether {0:OPEN}",
    "negative": "minus {0}",
    "abs": "the absolute value of {0}",
    "distance": "the distance between {0} and {1}",
    "min": "the least of {0:OPEN}",
    "max": "the greatest of {0:OPEN}",
    "sum": "the sum of {0:OPEN}",
    "min over": "the least, over every {0:LIST}, of {1:OPEN}",
    "max over": "the greatest, over every {0:LIST}, of {1:OPEN}",
    "sum over": "the sum, over every {0:LIST}, of {1:OPEN}",
    "remainder": "the remainder of {0} divided by {1}",
    "date": "the date of {0}",
    "weekday": "the weekday (1 for Monday) of {0}",
    **{part: f"the {part} of {{0}}" for part in ("year", "month", "day", "hour", "minute")},
    **{u: f"the number of {u} from {{0}} to {{1}}" for u in ("minutes", "hours", "days")},
    **{u: f"the number of whole {u} from {{0}} to {{1}}" for u in ("months", "years")},
}
_SUMS = {
    "floor": "{0} rounded down",
    "ceil": "{0} rounded up",
    "round": "{0} rounded to a whole number",
    "round to": "{0} rounded to {1} decimal places",
    "floor quotient": "{0} divided by {1}, rounded down",
    "whole quotient": "{0} divided by {1}, without the fraction",
    **{
        f"add_{unit}": f"{{1}} {unit} after {{0}}"
        for unit in ("minutes", "hours", "days", "months", "years")
    },
}
_LISTS = {
    "xor": "either {0} or {1}, but not both",
    "such that": "{0:LIST} such that {1:LIST}",
    "count": "the number of these that hold: {0:LIST}",
    "count over": "the number of {0:LIST}",
    "count different": "the number of different {0:LIST}",
    "count items": "the number of items in {0:LIST}",
    "one if": "1 if {0:LIST}, else 0",
    "each": "{0:SUM}, for each {1:LIST}",
    "every one": "every {0:LIST}",
    "for some": "{0:SUM}, for some {1:LIST}",
    "provided": "{0:SUM}, provided that {1:LIST}",
    "different": "different {0:LIST}",
    "distinct over": "{1:SUM} is different for each {0:LIST}",
    "cost": "{0:SUM}, counted once for each different {1}",
    "priority": "{0:LIST}, at priority {1}",
}
_WHOLE = {
    "implies": "if {0:LIST}, then {1:LIST}",
    "iff": "{0} if and only if {1:LIST}",
    "conditional": "{1:SUM} if {0:LIST}, otherwise {2:ANY}",
    "every": "for every {0:LIST}, {1:ANY}",
    "some": "for some {0:LIST}, {1:ANY}",
    "never": "it is never so that {0}",
    "never for": "for no {0} is it so that {1}",
    "choose": "choose {0:LIST} of these to hold: {1:LIST}",
    "penalty": "where {0:LIST}, there is a cost of {1:LIST}",
    "constant": "{0} stands for {1:SUM}",
    "members": "the members of {0} are, in order: {1}",
    "no members": "{0} has no members",
    "open type": "each case lists the members of {0}",
    "declared": "{0:SUM} is {1}",
    "require": "it is required that {0:ANY}",
    "default": "by default (where no other rule or fact settles it), {0:ANY}",
    "exception": "as an exception to rule {0}, {1:ANY}",
    "has exception": "unless an exception applies, {0:ANY}",
    "labelled": "rule {0}: {1:ANY}",
    "find": "find {0:ANY}",
    "find every": "find every {0:ANY}",
    "example": "find, for one case that fits, {0:ANY}",
    "minimize": "find the least possible value of {0:SUM}",
    "maximize": "find the greatest possible value of {0:SUM}",
    "cheapest": "prefer the least total of {0:LIST}",
    "dearest": "prefer the greatest total of {0:LIST}",
    "must": "it must be that {0:ANY}",
    "could": "it could be that {0:ANY}",
    "cannot": "it cannot be that {0:ANY}",
    "complete list": "each of these could hold, and one of them always does: {0:LIST}",
}
_TEMPLATES = {
    construct: (template, reach)
    for reach, table in zip(Reach, (_CLOSED, _OPEN, _SUMS, _LISTS, _WHOLE), strict=True)
    for construct, template in table.items()
}
OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "**": "to the power of"}
MIRRORED = {"<": ">", "≤": "≥", "<=": ">=", ">": "<", "≥": "≤", ">=": "<=", "=": "=", "!=": "!="}
"""The sign that says the same with its sides exchanged."""
_NUMERAL = re.compile(r"-?[\d.]+")
_SIGNS = {"==": "=", "<=": "≤", ">=": "≥"}


def can_say(construct: str) -> bool:
    return construct in _TEMPLATES


def say(construct: str, *parts: Phrase) -> Phrase:
    template, reach = _TEMPLATES[construct]
    return Phrase(template.format(*parts), reach)


def calculation(operands: Sequence[Phrase], operators: Sequence[str]) -> Phrase:
    """Operators that bind equally tightly, read from the left."""
    *others, last = operands
    pairs = zip(others, operators, strict=True)
    start = " ".join(f"{operand} {OPERATORS[operator]}" for operand, operator in pairs)
    return Phrase(f"{start} {last:OPEN}", Reach.SUM)


def compared(left: Phrase, sign: str, right: Phrase, *, of_dates: bool = False) -> Phrase:
    if sign == "!=":
        return compared(left, "=", right).negated
    if _NUMERAL.fullmatch(left.text) and not _NUMERAL.fullmatch(right.text):
        left, sign, right = right, MIRRORED[_SIGNS.get(sign, sign)], left
    affirmed, denied = (
        f"{left:SUM} {wording.comparison(_SIGNS.get(sign, sign), is_so, of_dates=of_dates)} "
        f"{right:SUM}"
        for is_so in (True, False)
    )
    return with_opposite(affirmed, denied)


def among(item: Phrase, candidates: Phrase) -> Phrase:
    return with_opposite(
        f"{item:SUM} is one of {candidates}", f"{item:SUM} is none of {candidates}"
    )


def how_many(bounds: Sequence[tuple[str, Phrase]]) -> Phrase:
    """ "at least 1 and at most 3", from each sign that the count must bear to a number."""
    names = {"=": "exactly", "!=": "any number but", "<": "fewer than", ">": "more than"}
    names |= {"<=": "at most", ">=": "at least"}
    limits = [Phrase(f"{names[sign]} {number}") for sign, number in bounds]
    return all_of(limits) if limits else say("any number")
