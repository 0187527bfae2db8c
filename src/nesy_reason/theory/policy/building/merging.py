"""Write new rules into a policy's text, and leave a person's layout and edits as they are."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from nesy_reason.languages.reading import layout
from nesy_reason.languages.typed.language import DECLARATIONS, RULES
from nesy_reason.logic.program import Statement
from nesy_reason.theory.findings import OpenFinding
from nesy_reason.theory.policy.building.jobs import DECLARATION, Statements, widened
from nesy_reason.theory.policy.building.outcome import Translated, code_of
from nesy_reason.theory.policy.snippets import TYPED, line_of
from nesy_reason.theory.policy.source import Section, Source


@dataclass(frozen=True)
class Earlier:
    """The policy that a build starts from. For a first build, it is only the vocabulary."""

    text: str
    premises: Statements
    source: Source
    findings: Sequence[OpenFinding] = ()

    @property
    def declarations(self) -> list[Statement[Any]]:
        return [s for s in self.premises if isinstance(s.form, DECLARATION)]

    @property
    def rules(self) -> list[Statement[Any]]:
        return [s for s in self.premises if TYPED.section_of(s.form) == RULES]

    @functools.cached_property
    def codes(self) -> dict[int, str]:
        """The code of each rule, by its line."""
        return {rule.line: code_of(rule) for rule in self.rules}

    def unchanged(self, blank: Section) -> Section | None:
        for section in self.source.sections:
            is_same = (section.title, section.texts) == (blank.title, blank.texts)
            if is_same and not any(passage.failed for passage in section.passages):
                return section
        return None

    def rules_of(self, blank: Section) -> list[Statement[Any]]:
        """What stands in the program for an earlier form of this section."""
        codes = {
            code
            for section in self.source.sections
            if section.title == blank.title or not set(section.texts).isdisjoint(blank.texts)
            for code in section.rules
        }
        return [s for s in self.rules if self.codes[s.line] in codes or s.comment in blank.texts]

    def edited_passages(self) -> set[str]:
        """Those with a rule that a person has changed or deleted."""
        standing = set(self.codes.values())
        return {p.text for p in self.source.passages if not standing.issuperset(p.rules)}


def merged(earlier: Earlier, sections: Sequence[Section], new: Mapping[int, Translated]) -> str:
    """`new` has those of the document's `sections` that were translated now, by their places."""
    editor = _Editor(earlier.text)
    _declare(editor, earlier, [s for each in new.values() for s in each.declarations])
    standing = {code_of(rule): rule for rule in earlier.rules}
    wanted = {code for section in sections for code in section.rules}
    dropped = earlier.source.rules - wanted
    outdated = [rule for code, rule in standing.items() if code in dropped]
    for rule in outdated:
        editor.replace(rule, [])

    texts = {passage.text for section in sections for passage in section.passages}
    taken = {*standing, *earlier.source.rules}  # what a person deleted does not come back
    anchor = None  # the last rule so far, in the document's order
    for place, section in enumerate(sections):
        before = earlier.rules_of(section)
        anchor = max(before, key=lambda rule: rule.line, default=anchor)
        lines = []
        for rule in new[place].rules if place in new else ():
            code = code_of(rule)
            if code in standing and _cites_what_is_gone(standing[code], earlier.source, texts):
                editor.replace(standing[code], [line_of(rule)])
            elif code in section.rules and code not in taken:
                taken.add(code)
                if old := _predecessor(rule, [each for each in before if each in outdated]):
                    outdated.remove(old)
                    editor.replace(old, [line_of(rule)])
                else:
                    lines.append(line_of(rule))
        editor.add_rules(anchor, lines)
    return editor.text()


def _predecessor(rule: Statement[Any], outdated: Statements) -> Statement[Any] | None:
    """One about the same symbol, whose place it takes so that the file's diff is short."""
    subject = TYPED.program_type.symbols(rule.form)[:1]
    return next((s for s in outdated if TYPED.program_type.symbols(s.form)[:1] == subject), None)


def respecting_edits(section: Section, earlier: Earlier) -> Section:
    """A passage that is unchanged, and whose rules a person edited, takes none from the model."""
    edited = earlier.edited_passages()
    before = {p.text: p for p in earlier.source.passages if p.text in edited}
    passages = tuple(before.get(passage.text, passage) for passage in section.passages)
    return section.model_copy(update={"passages": passages})


def outdated_edits(earlier: Earlier, source: Source) -> Iterator[OpenFinding]:
    """A person's rules whose passages have changed. They are kept, for that person to judge."""
    texts = {passage.text for passage in source.passages}
    message = "This rule was edited by hand, and its passage has changed since. Check it."
    for rule in earlier.rules:
        is_edited = code_of(rule) not in earlier.source.rules
        if is_edited and _cites_what_is_gone(rule, earlier.source, texts):
            yield OpenFinding(
                code="edit-outdated",
                message=message,
                statement=code_of(rule),
                sentence=rule.comment,
            )


def _cites_what_is_gone(rule: Statement[Any], before: Source, texts: set[str]) -> bool:
    gone = (passage.text for passage in before.passages if passage.text not in texts)
    return rule.comment not in texts and any(text in (rule.comment or "") for text in gone)


def _declare(editor: "_Editor", earlier: Earlier, added: Statements) -> None:
    old = earlier.declarations
    known = {statement.form.name: statement for statement in old}
    fresh = []
    for statement in widened(old, added):
        if statement.form.name not in known:
            fresh.append(line_of(statement))
        elif statement != known[statement.form.name]:
            editor.replace(statement, [line_of(statement)])
    editor.add_declarations(max(old, key=lambda s: s.line, default=None), fresh)


class _Editor:
    """Changes to a text, each placed by the lines that the text had at first."""

    def __init__(self, text: str) -> None:
        self._lines = {n: [line] for n, line in enumerate(layout.split_lines(text.rstrip()), 1)}
        self._after: dict[int, list[str]] = defaultdict(list)
        self._declarations: list[str] = []
        self._rules: list[str] = []

    def replace(self, statement: Statement[Any], lines: list[str]) -> None:
        for number in range(statement.line, statement.span.end_line + 1):
            self._lines[number] = []
        self._lines[statement.line] = lines

    def add_declarations(self, after: Statement[Any] | None, lines: list[str]) -> None:
        (self._after[after.span.end_line] if after else self._declarations).extend(lines)

    def add_rules(self, after: Statement[Any] | None, lines: list[str]) -> None:
        if after:
            self._after[after.span.end_line] += lines
        elif lines:
            self._rules += ["", *lines]

    def text(self) -> str:
        lines = [line for n, own in self._lines.items() for line in (*own, *self._after[n])]
        for section, added in ((DECLARATIONS, self._declarations), (RULES, self._rules[1:])):
            if added:
                lines += ["", section.header, *added]
        return "\n".join(lines) + "\n"
