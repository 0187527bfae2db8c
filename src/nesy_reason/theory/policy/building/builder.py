"""Build a policy from a document, or bring one up to date with it."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from nesy_reason.core.diagnostics import Diagnostic, Status
from nesy_reason.core.evidence import Usage
from nesy_reason.core.limits import DOCUMENT, LimitError
from nesy_reason.core.problem import Problem
from nesy_reason.errors import NesyError, UsageError
from nesy_reason.languages.base import Reading, read
from nesy_reason.logic.program import Statement
from nesy_reason.models import Model, get_model
from nesy_reason.models.gate import Gate
from nesy_reason.models.local import weights
from nesy_reason.models.local.embedded import EmbeddedModel
from nesy_reason.models.transcript import Transcript
from nesy_reason.runtime import cancellation
from nesy_reason.runtime.progress import progress_bar
from nesy_reason.settings import Settings
from nesy_reason.theory.findings import OpenFinding
from nesy_reason.theory.policy.building import merging, prompts
from nesy_reason.theory.policy.building.jobs import SectionJob, VocabularyJob
from nesy_reason.theory.policy.building.merging import Earlier
from nesy_reason.theory.policy.building.outcome import Translated, code_of
from nesy_reason.theory.policy.document import sections_of, without_label
from nesy_reason.theory.policy.snippet_job import SnippetReading
from nesy_reason.theory.policy.snippets import NOTHING_ASKED, PLAN, TYPED, line_of
from nesy_reason.theory.policy.source import Section, Source

_CALLS_AT_ONCE = 6
_OTHER_MODEL = "Name a strong model, with model= or --model: see docs/models.md."

Clashes = Callable[[str], Sequence[Diagnostic]]
"""Finds where the rules of a valid program disagree."""


class Built(NamedTuple):
    program: str
    source: Source
    findings: tuple[OpenFinding, ...]
    usage: Usage


def build(
    text: str | Sequence[str],
    settings: Settings,
    earlier: Earlier | None,
    clashes: Clashes,
    progress: bool | None,
) -> Built:
    blanks = _sections(text)
    transcript = Transcript(get_model(settings.model, settings.model_options), settings.cache)
    due = [place for place, s in enumerate(blanks) if not (earlier and earlier.unchanged(s))]
    if due:
        _require_able(transcript.model)
    with progress_bar("Vocabulary", len(due), show=progress) as bar:
        start = earlier or _vocabulary(blanks, settings, transcript)
        builder = _Builder(blanks, start, settings, transcript)
        bar.set_description("Sections")
        new = _at_once({place: partial(builder.first, place) for place in due}, bar.update)
        if settings.max_repairs and (faults := builder.faults(new, clashes)):
            bar.total += len(faults)
            again = {at: partial(builder.again, at, new, own) for at, own in faults.items()}
            new |= _at_once(again, bar.update)
    return builder.finished(builder.without_faults(new))


def _sections(given: str | Sequence[str]) -> list[Section]:
    is_list = isinstance(given, list | tuple) and all(isinstance(each, str) for each in given)
    text = "\n\n".join(given) if is_list else given
    if not isinstance(text, str):
        raise UsageError(f"The document must be text, not {type(text).__name__}. Read it first.")
    try:
        DOCUMENT.enforce(len(text))
    except LimitError as passed:
        fix = "Split it into policies of their own, such as returns and delivery."
        raise UsageError(f"The document has {len(text):,} characters. {passed} {fix}") from None
    if not (sections := sections_of(text)):
        raise UsageError("The document is empty. Pass the policy's text.")
    return sections


def _require_able(model: Model) -> None:
    is_embedded = isinstance(model, EmbeddedModel)
    if model.only_language or model.name == f"local:{weights.DEFAULT_REPOSITORY}":
        cause = "The embedded model is too small to turn a document into rules."
        raise UsageError(f"{cause} {_OTHER_MODEL}")
    if is_embedded:
        cause = f"{model.name} runs on this machine, and a small model gets many rules wrong."
        warnings.warn(f"{cause} Review each one, or use a strong model.", stacklevel=2)


def _vocabulary(blanks: Sequence[Section], settings: Settings, transcript: Transcript) -> Earlier:
    prompt = prompts.vocabulary(blanks)
    unchecked = replace(settings, checks=False)  # a declaration translates no sentence
    job = VocabularyJob(
        NOTHING_ASKED, unchecked, transcript, is_solved=False, settled="", prompt=prompt
    )
    reading = job.run().candidate.reading
    if reading.status is not Status.OK or not isinstance(reading, SnippetReading):
        cause = reading.diagnostics[0].message
        raise NesyError(f"The document's vocabulary could not be settled. {cause}")
    source = Source(plan="\n".join(reading.snippet.notes[PLAN]), sections=())
    return Earlier(reading.text, reading.program.premises if reading.program else (), source)


def _at_once(
    calls: Mapping[int, Callable[[], Translated]], advance: Callable[[], object]
) -> dict[int, Translated]:
    """If one fails, the others still finish, so that their replies are in the cache for a rerun."""
    with Gate(_CALLS_AT_ONCE).installed():
        futures = {place: cancellation.start_thread(call) for place, call in calls.items()}
        for _ in as_completed(futures.values()):
            advance()
    for future in futures.values():
        if isinstance(failure := future.exception(), Exception):  # before any that it cancelled
            raise failure
    return {place: future.result() for place, future in futures.items()}


@dataclass(frozen=True)
class _Builder:
    blanks: Sequence[Section]
    earlier: Earlier
    settings: Settings
    transcript: Transcript

    def first(self, place: int) -> Translated:
        earlier = self.earlier
        return self._translate(place, earlier, earlier.rules_of(self.blanks[place]))

    def again(self, place: int, new: Mapping[int, Translated], faults: list[str]) -> Translated:
        """Translate a section in sight of the others' rules. If that goes worse, keep the first."""
        sound = self._reading(self.without_faults(new))
        if sound.program is None:
            return new[place]
        now = replace(self.earlier, premises=sound.program.premises)
        second = self._translate(place, now, new[place].rules, faults)
        second = replace(second, statements=[*new[place].declarations, *second.statements])
        return second if len(second.faults) <= len(new[place].faults) else new[place]

    def faults(self, new: Mapping[int, Translated], clashes: Clashes) -> dict[int, list[str]]:
        """What shows only when the sections are put together, for each section that is at fault."""
        reading = self._reading(new)
        found = clashes(reading.text) if reading.program and new else reading.diagnostics
        by_section = defaultdict(list)
        for place, rule, fault in _blamed(reading, found, new):
            by_section[place].append(f"`{code_of(rule)}`: {fault.message}")
        return by_section

    def without_faults(self, new: Mapping[int, Translated]) -> dict[int, Translated]:
        new = dict(new)
        while (reading := self._reading(new)).program is None:
            errors = [d for d in reading.diagnostics if d.severity == "error"]
            if not (blamed := _blamed(reading, errors, new)):
                break  # the fault is in a person's own line, and the policy's status will say so
            for place, rule, fault in blamed:
                new[place] = new[place].without(rule, f"`{code_of(rule)}`: {fault.message}")
        return new

    def finished(self, new: Mapping[int, Translated]) -> Built:
        source = Source(plan=self.earlier.source.plan, sections=tuple(self._sections(new)))
        texts = {passage.text for passage in source.passages}
        retried = {text for place in new for text in self.blanks[place].texts}
        kept = [f for f in self.earlier.findings if f.statement or f.sentence in texts - retried]
        reviewed = set(map(code_of, self.earlier.rules))
        found = [f for each in new.values() for f in each.findings if f.statement not in reviewed]
        findings = dict.fromkeys([*kept, *found, *merging.outdated_edits(self.earlier, source)])
        return Built(self._reading(new).text, source, tuple(findings), self.transcript.usage)

    def _sections(self, new: Mapping[int, Translated]) -> list[Section]:
        return [
            merging.respecting_edits(new[place].section, self.earlier)
            if place in new
            else self.earlier.unchanged(blank) or blank
            for place, blank in enumerate(self.blanks)
        ]

    def _reading(self, new: Mapping[int, Translated]) -> Reading:
        text = merging.merged(self.earlier, self._sections(new), new)
        return read(text, TYPED, problem=NOTHING_ASKED)

    def _translate(
        self, place: int, whole: Earlier, own: Sequence[Statement[Any]], faults: Sequence[str] = ()
    ) -> Translated:
        blank, plan = self.blanks[place], whole.source.plan
        others = [code_of(rule) for rule in whole.rules if rule not in own]
        context = prompts.rules_so_far(others, map(code_of, own)) if others or own else []
        context += [prompts.faults_when_joined(faults)] if faults else []
        declarations = "\n".join(map(line_of, whole.declarations))
        job = SectionJob(
            Problem(
                "\n".join([blank.title, *blank.texts]), tuple(map(without_label, blank.texts)), ""
            ),
            self.settings,
            self.transcript,
            is_solved=False,
            settled="",
            prompt=prompts.section(blank, declarations, plan, context),
            passages=blank.texts,
            declarations=whole.declarations,
            foreign_passages=[text for each in self.blanks for text in each.texts],
        )
        return Translated.of(blank, job, job.run().candidate)


def _blamed(
    reading: Reading, faults: Sequence[Diagnostic], new: Mapping[int, Translated]
) -> list[tuple[int, Statement[Any], Diagnostic]]:
    """Each fault that is on a new rule's line, with that rule and its section's place."""
    lines = dict(enumerate(reading.text.split("\n"), 1))
    owners = {line_of(rule): (place, rule) for place, each in new.items() for rule in each.rules}
    at_fault = ((lines.get(fault.line or 0), fault) for fault in faults)
    return [(*owners[line], fault) for line, fault in at_fault if line in owners]
