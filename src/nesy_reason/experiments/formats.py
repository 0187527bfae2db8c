"""One table as text, Markdown, CSV, LaTeX or HTML. Whatever a cell holds stays text."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from nesy_reason.runtime.terminal import inert, printable

_LATEX = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "–": "--",
}


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    labels: int = 1
    """How many leading columns are names. The rest are figures, set to the right."""
    note: str = ""

    def cells(self) -> list[list[str]]:
        rows = (self.header, *self.rows)
        return [[_one_line(str(cell)) for cell in row] for row in rows]


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def as_text(table: Table) -> str:
    rows = table.cells()
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = [
        "  ".join(
            cell.ljust(width) if place < table.labels else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
    return "\n".join(filter(None, [_one_line(table.title), *lines, table.note])) + "\n"


def as_markdown(table: Table) -> str:
    def plain(text: str) -> str:
        return re.sub(r"([\\`*|\[\]$~]|\b_|_\b)", r"\\\1", escape(text, quote=False))

    rows = [list(map(plain, row)) for row in table.cells()]
    rows.insert(1, ["---" if n < table.labels else "---:" for n in range(len(table.header))])
    body = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    title = f"### {plain(_one_line(table.title))}"
    return "\n\n".join(filter(None, [title, body, plain(table.note)])) + "\n"


def as_latex(table: Table) -> str:
    def plain(text: str) -> str:
        return "".join(_LATEX.get(character, character) for character in _one_line(text))

    header, *rows = (" & ".join(map(plain, row)) + r" \\" for row in table.cells())
    columns = "l" * table.labels + "r" * (len(table.header) - table.labels)
    lines = [
        r"\begin{table}",
        r"\centering\small",
        rf"\caption{{{plain(f'{table.title}. {table.note}')}}}",
        rf"\begin{{tabular}}{{{columns}}}",
        *(r"\hline", header, r"\hline", *rows, r"\hline"),
        r"\end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def as_html(table: Table) -> str:
    def row(cells: list[str], tag: str) -> str:
        kinds = ("" if place < table.labels else " class=n" for place in range(len(cells)))
        parts = (f"<{tag}{k}>{escape(c)}</{tag}>" for k, c in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(parts)}</tr>"

    header, *rows = table.cells()
    body = row(header, "th") + "".join(row(cells, "td") for cells in rows)
    note = f"<p class=note>{escape(table.note)}</p>" if table.note else ""
    return f"<h3>{escape(table.title)}</h3><div class=wide><table>{body}</table></div>{note}"


def as_csv(records: Sequence[dict[str, object]]) -> str:
    def cell(value: object) -> object:
        return inert(value) if isinstance(value, str) else value

    text, columns = io.StringIO(), list({name: None for record in records for name in record})
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(cell, columns))
    writer.writerows([cell(record.get(name)) for name in columns] for record in records)
    return text.getvalue()
