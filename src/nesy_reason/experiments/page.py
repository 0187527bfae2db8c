"""The report as one HTML page that loads nothing.

Rows are kept compressed, in blocks that the browser opens on demand, so a large run stays small.
"""

import base64
import gzip
import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from textwrap import shorten

from nesy_reason.core.values import equations
from nesy_reason.experiments import charts, formats, golds, store
from nesy_reason.experiments.metrics import Arm, Majority, Tally
from nesy_reason.experiments.rows import Row

_BLOCK = 500
_LEGEND = (
    f"<p class=note><i style='background:{charts.RED}'></i> syntax error: no program ran "
    f"<i style='background:{charts.BLUE}'></i> a wrong answer "
    f"<i style='background:{charts.AMBER}'></i> no answer: withheld or undecided "
    f"<i style='background:{charts.GREY}'></i> right. Click a figure to see the problem.</p>"
)


def arm_names(arms: Sequence[Arm]) -> list[str]:
    several = len({arm.model for arm in arms}) > 1
    return [f"{arm.model}, {arm.scenario}" if several else arm.scenario for arm in arms]


def majority_name(majority: Majority) -> str:
    return f"(always {shorten(majority.gold, 20, placeholder=' ...')})"


def document(title: str, body: str) -> str:
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.substitute(title=escape(title), body=body)


def render(tally: Tally, tables: Mapping[str, Sequence[formats.Table]]) -> str:
    parts = [_section(tally, dataset, own) for dataset, own in tables.items()]
    script = Path(__file__).with_name("page.js").read_text(encoding="utf-8")
    parts += [*_blocks(tally), f"<script>const BLOCK = {_BLOCK};\n{script}</script>"]
    return document(
        "Report: " + ", ".join(f.resolve().name for f in tally.folders), "\n".join(parts)
    )


def _section(tally: Tally, dataset: str, tables: Sequence[formats.Table]) -> str:
    arms, problems = tally.on(dataset), tally.problems[dataset]
    names = arm_names(arms)
    index = {
        "ids": [name for name, _ in problems],
        "arms": [
            {"name": name, "marks": [arm.marks.get(n) for n in range(len(problems))]}
            for name, arm in zip(names, arms, strict=True)
        ],
    }
    data = json.dumps(index, separators=(",", ":")).replace("<", "\\u003c")
    accuracy, answers, *others = map(formats.as_html, tables)
    majority = tally.majority(dataset)
    baseline = charts.Baseline(majority_name(majority), majority.right / majority.n)
    return "\n".join(
        [
            f"<section><h2>{escape(dataset)}</h2>",
            accuracy,
            charts.accuracy(names, arms, baseline),
            _by_level(names, arms),
            answers,
            charts.trust(names, arms, baseline),
            *others,
            _errors_per_problem(arms, len(problems)),
            "<h3>Problem by scenario</h3>",
            f"<div class=grid>{charts.problem_by_scenario(names, arms, len(problems))}</div>",
            f"{_LEGEND}<h3>Problems</h3><div class=viewer></div>",
            f"<script type='application/json' class=index>{data}</script></section>",
        ]
    )


def _errors_per_problem(arms: Sequence[Arm], problems: int) -> str:
    if len(arms) == 1:  # it would repeat the strip below
        return ""
    return f"<h3>Errors per problem</h3>{charts.errors_per_problem(arms, problems)}"


def _by_level(names: Sequence[str], arms: Sequence[Arm]) -> str:
    levels = sorted({level for arm in arms for level in arm.levels}, key=lambda v: (len(v), v))
    if not 1 < len(levels) <= 12 or len(arms) > 6:
        return ""
    series = {
        name: [
            100 * counts["right"] / counts.total() if (counts := arm.levels.get(level)) else None
            for level in levels
        ]
        for name, arm in zip(names, arms, strict=True)
    }
    return charts.lines("Accuracy, %", "Level", levels, series)


def _blocks(tally: Tally) -> Iterator[str]:
    rows = (row for folder in tally.folders for row in store.read_rows(folder))
    while block := [_shown(row) for row in itertools.islice(rows, _BLOCK)]:
        packed = base64.b64encode(gzip.compress(json.dumps(block).encode(), 6, mtime=0)).decode()
        yield f"<script type='application/gzip' class=rows>{packed}</script>"


def _shown(row: Row) -> dict[str, str]:
    last = row.attempts[-1].reply if row.attempts else ""
    is_own_word = row.executed is None and golds.is_answered(row)
    said = row.explanation or ("" if is_own_word else row.explain())
    return {
        "Problem": "\n".join(filter(None, [row.context, row.question, *row.offered])),
        "Score": f"Expected {row.gold}; got {_given(row)} ({row.status}).",
        "Answer and proof": said,
        "Program": row.program,
        "Reply": "" if row.program or row.explanation else last,
        "Programs that voted otherwise": "\n".join(
            f"{sample.vote}:\n{sample.program}"
            for sample in {sample.vote: sample for sample in row.samples}.values()
            if sample.vote and len(row.votes) > 1 and sample.vote != _vote_shown(row)
        ),
    }


def _vote_shown(row: Row) -> str | None:
    return next((sample.vote for sample in row.samples if sample.program == row.program), None)


def _given(row: Row) -> str:
    if not golds.is_answered(row):
        return "no answer"
    return row.choice or equations(row.values) or row.candidate or str(row.answer)
