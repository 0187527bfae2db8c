"""What came of one section: its rules, its passages' fates, and the checks' findings."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from nesy_reason.logic.program import Statement
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.theory.findings import OpenFinding
from nesy_reason.theory.policy.building.jobs import DECLARATION, SectionJob, Statements
from nesy_reason.theory.policy.citations import cited
from nesy_reason.theory.policy.doubts import FAILED_PASSAGE
from nesy_reason.theory.policy.snippet_job import SnippetReading
from nesy_reason.theory.policy.snippets import TYPED
from nesy_reason.theory.policy.source import Passage, Section

_NO_REASON = "The model gave neither a rule nor a reason."


def code_of(statement: Statement[Any]) -> str:
    return TYPED.format(statement.form)


@dataclass(frozen=True)
class Translated:
    blank: Section
    """As the document has it."""
    statements: Statements = ()
    reasons: Mapping[int, str] = field(default_factory=dict)
    """Why the model left passages out."""
    faults: Mapping[int, str] = field(default_factory=dict)
    """Why passages could not be translated."""
    doubts: tuple[OpenFinding, ...] = ()

    @classmethod
    def of(cls, blank: Section, job: SectionJob, candidate: Candidate) -> "Translated":
        reading = candidate.reading
        if not isinstance(reading, SnippetReading) or reading.program is None:
            cause = reading.diagnostics[0].message
            return cls(blank, faults=dict.fromkeys(range(len(blank.passages)), cause))
        whole = dict(zip(job.problem.sentences, blank.texts, strict=True))
        doubts = tuple(
            OpenFinding(
                code=found.code,
                message=found.message,
                statement=code_of(reading.own[found.line]) if found.line else None,
                sentence=whole.get(found.sentence or "", found.sentence),
            )
            for found in candidate.findings
            if found.line or found.sentence
        )
        reasons = job.left_out(reading.snippet)
        translated = cls(blank, list(reading.own.values()), reasons, doubts=doubts)
        for refused in reading.snippet.refused:
            translated = translated.failing(refused.comment, refused.fault.message)
        return translated

    @property
    def declarations(self) -> list[Statement[Any]]:
        return [s for s in self.statements if isinstance(s.form, DECLARATION)]

    @property
    def rules(self) -> list[Statement[Any]]:
        """Half a passage could decide a case wrongly, so one with a fault keeps no rule."""
        rules = (s for s in self.statements if not isinstance(s.form, DECLARATION))
        return [rule for rule in rules if self.faults.keys().isdisjoint(self._cited(rule))]

    def failing(self, comment: str | None, cause: str) -> "Translated":
        """With a fault in the passages that `comment` cites."""
        if places := cited(comment, self.blank.texts):
            return replace(self, faults={**dict.fromkeys(places, cause), **self.faults})
        lost = OpenFinding(code="line-lost", message=cause, sentence=self.blank.title)
        return replace(self, doubts=(*self.doubts, lost))

    def without(self, rule: Statement[Any], cause: str) -> "Translated":
        left = [statement for statement in self.statements if statement != rule]
        return replace(self, statements=left).failing(rule.comment, cause)

    @property
    def section(self) -> Section:
        places = {code_of(rule): self._cited(rule) for rule in self.rules}
        assumed = tuple(code for code, own in places.items() if not own)
        return Section(title=self.blank.title, passages=tuple(self._passages()), assumed=assumed)

    @property
    def findings(self) -> list[OpenFinding]:
        failed = [
            OpenFinding(
                code=FAILED_PASSAGE, message=f"No rule for: {p.text} {p.left_out}", sentence=p.text
            )
            for p in self._passages()
            if p.failed
        ]
        return [*self.doubts, *failed]

    def _passages(self) -> Iterator[Passage]:
        citing = [(code_of(rule), self._cited(rule)) for rule in self.rules]
        for index, text in enumerate(self.blank.texts):
            if rules := tuple(dict.fromkeys(code for code, own in citing if index in own)):
                yield Passage(text=text, rules=rules)
            elif index in self.reasons and index not in self.faults:
                yield Passage(text=text, left_out=self.reasons[index])
            else:
                cause = self.faults.get(index, _NO_REASON)
                yield Passage(text=text, left_out=f"It was not translated. {cause}", failed=True)

    def _cited(self, rule: Statement[Any]) -> tuple[int, ...]:
        return () if rule.is_assumed else cited(rule.comment, self.blank.texts)
