"""Figures as SVG, which need no script and print well."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from nesy_reason.experiments.metrics import Arm, Mark
from nesy_reason.experiments.statistics import wilson

BLUE, RED, AMBER, GREY = "#2563b0", "#d1352b", "#f0b429", "#e4e7eb"
_ERRORS = {Mark.SYNTAX_ERROR: RED, Mark.NO_ANSWER: AMBER, Mark.REASONING_ERROR: BLUE}
_COLOURS = {Mark.RIGHT: GREY, **_ERRORS}
_MUTED = "#6b7280"
_SERIES = (BLUE, "#d97706", "#0f766e", "#7c3aed", RED, "#52525b")
_WIDTH, _LEFT, _PLOT, _ROW = 960, 230, 700, 22


class Baseline(NamedTuple):
    name: str
    share: float


def _svg(title: str, height: float, parts: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height:g}" role="img" '
        f'aria-label="{escape(title)}" font-size="13" font-family="system-ui, sans-serif">'
        f"{''.join(parts)}</svg>"
    )


def _text(x: float, y: float, text: object, anchor: str = "middle", colour: str = "#333") -> str:
    whole = str(text)
    short = whole if len(whole) <= 32 else f"{whole[:12]}…{whole[-19:]}"
    return (
        f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}" fill="{colour}">{escape(short)}'
        f"<title>{escape(whole)}</title></text>"
    )


def _path(steps: str, stroke: str = "none", fill: str = "none", width: float = 1) -> str:
    return f'<path d="{steps}" stroke="{stroke}" fill="{fill}" stroke-width="{width}"/>'


def _dashed(steps: str) -> str:
    return f'<path d="{steps}" stroke="{_MUTED}" fill="none" stroke-dasharray="4 3"/>'


def _box(x: float, y: float, width: float, height: float) -> str:
    return f"M{x:.6g} {y:g}h{width:.4g}v{height:g}h{-width:.4g}z"


def accuracy(names: Sequence[str], arms: Sequence[Arm], baseline: Baseline) -> str:
    bottom, span, parts = _ROW * len(arms) + 4, _PLOT - 40, []
    for percent in range(0, 101, 25):
        x = _LEFT + span * percent / 100
        parts += [_path(f"M{x} 0V{bottom}", GREY), _text(x, bottom + 16, f"{percent}%")]
    for place, (name, arm) in enumerate(zip(names, arms, strict=True)):
        y, share = _ROW * place + 4, arm.right / arm.n
        low, high = (_LEFT + span * end for end in wilson(arm.right, arm.n))
        parts += [
            _text(_LEFT - 8, y + 13, name, "end"),
            _path(_box(_LEFT, y, span * share, 16), fill="#8fb8e6"),
            _path(f"M{low:g} {y + 3}v10m0 -5H{high:g}m0 -5v10", "#222"),
            _text(_WIDTH - 8, y + 13, f"{share:.1%}", "end"),
        ]
    x = _LEFT + span * baseline.share
    parts += [_dashed(f"M{x:g} 0V{bottom}"), _text(x, bottom + 32, baseline.name, colour=_MUTED)]
    return _svg("Overall accuracy", bottom + 40, parts)


class _Axis(NamedTuple):
    """Shares from `least` to 1, drawn from `start` to `end`."""

    least: float
    start: float
    end: float

    @classmethod
    def holding(cls, shares: Sequence[float], start: float, end: float) -> "_Axis":
        lowest = min(shares, default=0.0)
        return cls(next((low for low in (0.9, 0.75, 0.5) if lowest > low), 0.0), start, end)

    def at(self, share: float) -> float:
        along = max(share - self.least, 0) / (1 - self.least)
        return round(self.start + (self.end - self.start) * along, 1)

    def ticks(self) -> list[float]:
        return [self.least + (1 - self.least) * step / 5 for step in range(6)]


def trust(names: Sequence[str], arms: Sequence[Arm], baseline: Baseline) -> str:
    """How often an answer is right, against how often one is given. The top right is best."""
    answering = [arm for arm in arms if arm.answered]
    across = _Axis.holding([arm.answered / arm.n for arm in answering], 70, 560)
    up = _Axis.holding([baseline.share, *(a.right / a.answered for a in answering)], 290, 40)
    parts = [
        _text(across.start, 14, "Then right", "start"),
        _text((across.start + across.end) / 2, up.start + 44, "Answered"),
        _text(_WIDTH - 8, 14, "Answered, then right", "end", _MUTED),
        *_grid(across, up),
        _dashed(f"M{across.start} {up.at(baseline.share)}H{across.end}"),
        _text(across.start + 6, up.at(baseline.share) - 5, baseline.name, "start", _MUTED),
    ]
    for number, (name, arm) in enumerate(zip(names, arms, strict=True), 1):
        line, said = up.end + _ROW * (number - 1), "no answers"
        if arm.answered:
            x, share = across.at(arm.answered / arm.n), arm.right / arm.answered
            low, high = map(up.at, wilson(arm.right, arm.answered))
            parts += [_path(f"M{x} {low}V{high}", _MUTED), _marker(x, up.at(share), number)]
            said = f"{arm.answered / arm.n:.1%}, {share:.1%}"
        parts += [
            _marker(across.end + 50, line, number),
            _text(across.end + 66, line + 4, name, "start"),
            _text(_WIDTH - 8, line + 4, said, "end"),
        ]
    height = max(up.start + 52, up.end + _ROW * len(arms))
    return _svg("Right answers against answers given", height, parts)


def _grid(across: _Axis, up: _Axis) -> list[str]:
    parts = []
    for share in across.ticks():
        x = across.at(share)
        parts += [_path(f"M{x} {up.start}V{up.end}", GREY), _text(x, up.start + 24, f"{share:.0%}")]
    for share in up.ticks():
        y = up.at(share)
        parts.append(_path(f"M{across.start} {y}H{across.end}", GREY))
        parts.append(_text(across.start - 14, y + 4, f"{share:.0%}", "end"))
    return parts


def _marker(x: float, y: float, number: int) -> str:
    colour = _SERIES[(number - 1) % len(_SERIES)]
    circle = f'<circle cx="{x:g}" cy="{y:g}" r="9" fill="{colour}" stroke="#fff"/>'
    return circle + _text(x, y + 4.5, number, colour="#fff")


def _problem_axis(problems: int, top: float, bottom: float) -> list[str]:
    """The axis, and the area in which a click picks a problem."""
    ticks = sorted({round(step * (problems - 1) / 5) for step in range(6)})
    return [
        *(_text(_LEFT + _PLOT * (n + 0.5) / problems, bottom + 16, n + 1) for n in ticks),
        _text(_LEFT + _PLOT / 2, bottom + 34, "Problem"),
        f'<rect class="pick" x="{_LEFT}" y="{top}" width="{_PLOT}" height="{bottom - top}" '
        'fill="transparent"/>',
    ]


def errors_per_problem(arms: Sequence[Arm], problems: int) -> str:
    step, unit, bottom = _PLOT / problems, 150 / len(arms), 160
    width = step * (0.9 if step > 6 else 1)
    counts = Counter((problem, mark) for arm in arms for problem, (mark, _) in arm.marks.items())
    parts = [_text(_LEFT - 44, 90, "Scenarios that fail", "end")]
    for tick in sorted({0, len(arms) // 2, len(arms)}):
        y = bottom - tick * unit
        parts += [_path(f"M{_LEFT} {y:g}h{_PLOT}", GREY), _text(_LEFT - 8, y + 4, tick, "end")]
    below: Counter[int] = Counter()
    for mark, colour in _ERRORS.items():
        boxes = []
        for n in (n for n in range(problems) if counts[n, mark]):
            y = bottom - below[n] * unit
            boxes.append(_box(_LEFT + n * step, y, width, -counts[n, mark] * unit))
            below[n] += counts[n, mark]
        parts.append(_path("".join(boxes), fill=colour))
    return _svg("Errors per problem", bottom + 42, [*parts, *_problem_axis(problems, 10, bottom)])


def problem_by_scenario(names: Sequence[str], arms: Sequence[Arm], problems: int) -> str:
    step, bottom, parts = _PLOT / problems, _ROW * len(arms), []
    width = step * (0.9 if step > 6 else 1)
    for place, (name, arm) in enumerate(zip(names, arms, strict=True)):
        parts.append(_text(_LEFT - 8, _ROW * place + 15, name, "end"))
        for mark, colour in _COLOURS.items():
            marked = (n for n, (own, _) in arm.marks.items() if own is mark)
            boxes = "".join(_box(_LEFT + n * step, _ROW * place + 2, width, 18) for n in marked)
            parts.append(_path(boxes, fill=colour))
    return _svg("Problem by scenario", bottom + 42, [*parts, *_problem_axis(problems, 0, bottom)])


def lines(
    title: str, axis: str, steps: Sequence[object], series: Mapping[str, Sequence[float | None]]
) -> str:
    """Evenly spaced steps against one line for each series. A title with % runs to 100."""
    values = [value for line in series.values() for value in line if value is not None]
    top = 100 if "%" in title else 4 * (int(max(values, default=0)) // 4 + 1)
    left, span, bottom = 70, 620, 230
    xs = [left + span * (place + 0.5) / len(steps) for place in range(len(steps))]
    parts = [_text(left, 14, title, "start"), _text(left + span / 2, bottom + 36, axis)]
    parts += [_text(x, bottom + 18, step) for x, step in zip(xs, steps, strict=True)]
    for quarter in range(5):
        y = bottom - 50 * quarter
        parts += [
            _path(f"M{left} {y}h{span}", GREY),
            _text(left - 8, y + 4, top * quarter // 4, "end"),
        ]
    for place, (name, line) in enumerate(series.items()):
        colour = _SERIES[place % len(_SERIES)]
        points = [
            (x, bottom - 200 * v / top) for x, v in zip(xs, line, strict=True) if v is not None
        ]
        if points:
            parts.append(_path("M" + "L".join(f"{x:g} {y:g}" for x, y in points), colour, width=2))
        parts += [f'<circle cx="{x:g}" cy="{y:g}" r="3.5" fill="{colour}"/>' for x, y in points]
        parts.append(_text(left + span + 16, 40 + 18 * place, name, "start", colour))
    return _svg(title, max(bottom + 44, 40 + 18 * len(series)), parts)
