"""What a typed statement claims, in the terms that checks use for every kind."""

import contextlib
import re
from collections.abc import Iterator
from datetime import date, time
from fractions import Fraction
from typing import Any

from nesy_reason.logic.mentions import Mention
from nesy_reason.logic.quantities import Amount
from nesy_reason.logic.terms import find
from nesy_reason.logic.typed import nodes as n

_TRUTH = {"True": 0, "true": 0, "False": 1, "false": 1}
"""How many negations `== True` and `== False` amount to."""


def mentions(form: Any, negations: int = 0, conditions: int = 0) -> Iterator[Mention]:
    """The symbols that stand where only a Bool can. A default claims nothing of its own."""
    match form:
        case tuple(parts) | n.Logic(_, parts) | n.Query("", parts):
            for part in parts:
                yield from mentions(part, negations, conditions)
        case n.Rule(head, condition, is_default=False):
            yield from mentions(head, negations, conditions)
            yield from mentions(condition, negations, conditions + 1)
        case (
            n.Fact(inner) | n.Requirement(inner) | n.Call("all" | "any", (n.Comprehension(inner),))
        ):
            yield from mentions(inner, negations, conditions)
        case n.Not(inner):
            yield from mentions(inner, negations + 1, conditions)
        case n.Head(_, _, None, is_negated):
            yield from mentions(form.subject, negations + is_negated, conditions)
        case n.Head(_, _, n.Name(truth)) if truth in _TRUTH:
            yield from mentions(form.subject, negations + _TRUTH[truth], conditions)
        case n.Comparison((inner, n.Name(truth)), ("==",)) if truth in _TRUTH:
            yield from mentions(inner, negations + _TRUTH[truth], conditions)
        case n.Call("implies", (condition, conclusion)):
            yield from mentions(condition, negations, conditions + 1)
            yield from mentions(conclusion, negations, conditions)
        case n.Name(name) if name not in _TRUTH:
            yield Mention(name, negations, (), conditions)
        case n.Call(name, args) if name not in ("all", "any", "distinct", "known"):
            yield Mention(name, negations, args, conditions)


def amounts(form: Any) -> list[Amount]:
    """The digits that a result is rounded to are no amount."""
    digits = [call.args[1] for call in find(form, n.Call) if call.name == "round" and call.args[1:]]
    numbers = (each for each in find(form, n.Number) if not any(each is d for d in digits))
    found: list[Amount] = [Fraction(number.value) for number in numbers]
    for text in find(form, n.Text):
        with contextlib.suppress(ValueError):  # a member's name that only looks like a date
            found += map(date.fromisoformat, re.findall(r"\d{4}-\d\d-\d\d", text.text))
            found += (time(int(h), int(m)) for h, m in re.findall(r"(\d\d?):(\d\d)", text.text))
    return found
