"""A review as one HTML page, which loads nothing and runs no script."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.theory.policy.review.contents import Contents, Name, Row, Rule
from nesy_reason.theory.policy.trials import TrialOutcome

_FILTERS = {
    "all": "All passages",
    "only-rules": "With rules",
    "only-left-out": "Left out",
    "only-findings": "With findings",
}


def page(contents: Contents, tests: Sequence[TrialOutcome]) -> str:
    template = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        title=escape(contents.title), body="\n".join(_Page(contents, tests).parts())
    )


class _Page:
    def __init__(self, contents: Contents, tests: Sequence[TrialOutcome]) -> None:
        self.contents, self.tests = contents, tests
        self.sections, self.assumptions = contents.sections(), contents.assumptions()
        self.shown: set[int] = set()

    def parts(self) -> Iterator[str]:
        yield self._summary()
        yield "<h2 id=findings>Findings</h2>"
        none = "<p class=note>The checks and the audit found nothing.</p>"
        yield from (
            map(_linked_finding, self.contents.findings) if self.contents.findings else [none]
        )
        yield "<div id=passages><h2>Passages and their rules</h2>"
        yield "<p class=note>The plain words are made from the code, with no model.</p>"
        yield f"<p>{''.join(map(_filter, _FILTERS))}</p>"
        for title, rows in self.sections:
            yield from (f"<section><h3>{escape(title)}</h3>", *map(self._row, rows), "</section>")
        yield "</div><h2 id=assumptions>Assumptions</h2>"
        yield from list(map(self._row, self.assumptions)) or ["<p class=note>There are none.</p>"]
        yield "<h2 id=vocabulary>Vocabulary</h2>"
        for title, names in self.contents.vocabulary().items():
            yield from (f"<h3>{title}</h3>", *map(_name, names))
        if self.tests:
            yield from ("<h2 id=tests>Test cases</h2>", *map(_test, self.tests))

    def _summary(self) -> str:
        rows = [row for _, own in self.sections for row in own]
        counts = [
            ("findings", len(self.contents.findings), "Findings"),
            ("passages", len(self.contents.rules), "Rules"),
            ("passages", sum(bool(row.rules) for row in rows), "Passages with rules"),
            ("passages", sum(bool(row.left_out) for row in rows), "Left out"),
            ("assumptions", len(self.assumptions), "Assumptions"),
        ]
        if self.tests:
            counts.append(("tests", sum(not test.passed for test in self.tests), "Failing tests"))
        links = (f"<a href='#{to}'>{label} <b>{count}</b></a>" for to, count, label in counts)
        return f"<nav class=summary>{''.join(links)}</nav>"

    def _row(self, row: Row) -> str:
        right = [*map(self._rule, row.rules), *map(_finding, row.findings)]
        if row.left_out:
            right.insert(0, f"<p><span class=tag>left out</span> {escape(row.left_out)}</p>")
        return _columns(escape(row.text), "".join(right), "left-out" if row.left_out else "")

    def _rule(self, rule: Rule) -> str:
        """One that cites several passages is shown once, and the others link to it."""
        if rule.line in self.shown:
            link = f"<a href='#line-{rule.line}'>line {rule.line}</a>"
            return f"<div class='rule note'>Part of the rule on {link}.</div>"
        self.shown.add(rule.line)
        edited = " <span class=tag>edited by hand</span>" if rule.is_edited else ""
        return (
            f"<div class=rule id=line-{rule.line}>"
            f"<p>{escape(rule.words)} <span class=tag>line {rule.line}</span>{edited}</p>"
            f"<code>{escape(rule.code)}</code>{''.join(map(_finding, rule.findings))}</div>"
        )


def _columns(left: str, right: str, kind: str = "") -> str:
    return f"<div class='row {kind}'><div>{left}</div><div>{right}</div></div>"


def _filter(name: str) -> str:
    state = " checked" if name == "all" else ""
    return f"<label><input type=radio name=show id={name}{state}> {_FILTERS[name]}</label> "


def _finding(finding: Diagnostic, place: str = "") -> str:
    said = f"<b>{escape(finding.code)}</b>{place}: {escape(finding.message)}"
    return f"<div class='finding {finding.severity}'>{said}</div>"


def _linked_finding(finding: Diagnostic) -> str:
    line = finding.line
    return _finding(finding, f", <a href='#line-{line}'>line {line}</a>" if line else "")


def _name(name: Name) -> str:
    return _columns(f"<code id=line-{name.line}>{escape(name.code)}</code>", escape(name.meaning))


def _test(test: TrialOutcome) -> str:
    asked = f"{escape(test.case.id or '')} <code>{escape(test.case.query)}</code>"
    failure = f"<div class='finding error'>{escape(test.failure or '')}</div>"
    return _columns(asked, f"passes: {escape(test.case.expected)}" if test.passed else failure)
