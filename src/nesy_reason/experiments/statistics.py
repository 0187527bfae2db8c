"""Intervals and tests for counts of right answers."""

import math
from collections.abc import Sequence

_Z = 1.959964


def wilson(right: int, n: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which holds up for small n and near 0 and 1."""
    if not n:
        return 0.0, 1.0
    centre = (right + _Z**2 / 2) / (n + _Z**2)
    half = _Z * math.sqrt(right * (n - right) / n + _Z**2 / 4) / (n + _Z**2)
    return 0.0 if right == 0 else centre - half, 1.0 if right == n else centre + half


def percent(count: int, n: int) -> str:
    """A share with its interval, as tables show it."""
    low, high = wilson(count, n)
    return f"{100 * count / n:.2f} ({100 * low:.1f}–{100 * high:.1f})" if n else "n/a"


def mcnemar(only_first: int, only_second: int) -> float:
    """The exact two-sided p-value, from the problems that just one of the two got right."""
    n = only_first + only_second
    whole = math.lgamma(n + 1) - n * math.log(2)
    tail = sum(
        math.exp(whole - math.lgamma(k + 1) - math.lgamma(n - k + 1))
        for k in range(min(only_first, only_second) + 1)
    )
    return min(1.0, 2 * tail)


def holm(values: Sequence[float]) -> list[float]:
    """P-values, adjusted for being several."""
    adjusted, highest = [1.0] * len(values), 0.0
    for rank, place in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        adjusted[place] = highest = max(highest, min(1.0, values[place] * (len(values) - rank)))
    return adjusted
