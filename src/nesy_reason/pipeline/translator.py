"""The settings of a translation, and the loop that asks, checks and repairs."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from nesy_reason.core.diagnostics import Status, error
from nesy_reason.core.evidence import Translation
from nesy_reason.core.limits import LimitError
from nesy_reason.core.problem import Problem
from nesy_reason.errors import (
    ConversionError,
    PromptTooLongError,
    UsageError,
    require_choice,
    require_count,
    unknown_choice,
)
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.base import Reading, read
from nesy_reason.logic.program import Statement
from nesy_reason.models import Messages, ModelChoice, get_model
from nesy_reason.models.transcript import Transcript, TruncatedError
from nesy_reason.pipeline.candidate import Candidate, Judge, assess
from nesy_reason.translation import prompts, routing, screening
from nesy_reason.translation.constrained.grammars import DECODINGS
from nesy_reason.translation.exemplars import Exemplar, built_in
from nesy_reason.translation.strategies import STRATEGIES
from nesy_reason.translation.strategies.base import Draft, Strategy
from nesy_reason.translation.strategies.sentences import Sentences
from nesy_reason.translation.strategies.whole import Whole

READINGS = ("tolerant", "strict")


@dataclass(frozen=True, kw_only=True)
class Translator:
    """Translation settings, checked once and reusable from any thread. See `solve` for each."""

    model: ModelChoice = None
    model_options: Mapping[str, Any] | None = field(default=None, repr=False)
    language: str | Language = "auto"
    context_level: str = "comment"
    strategy: str | None = None
    exemplars: Sequence[Exemplar] | int | None = None
    reading: str = "tolerant"
    decoding: str = "source"
    checks: bool = True
    mend: bool = True
    max_repairs: int = 2
    cache: bool = True

    def __post_init__(self) -> None:
        if isinstance(self.language, str) and self.language not in ("auto", *LANGUAGES.built_in):
            require_choice("language", self.language, ["auto", *LANGUAGES.names()])
        if self.language != "auto":
            LANGUAGES.get(self.language)
        require_choice("context_level", self.context_level, prompts.CONTEXT_LEVELS)
        if self.strategy not in (None, *STRATEGIES):
            raise unknown_choice("strategy", self.strategy, STRATEGIES)
        require_choice("reading", self.reading, READINGS)
        require_choice("decoding", self.decoding, DECODINGS)
        require_count("max_repairs", self.max_repairs, 0)
        for name in ("checks", "mend", "cache"):
            if not isinstance(getattr(self, name), bool):
                raise UsageError(f"{name} must be True or False; got {getattr(self, name)!r}.")
        given = self.exemplars
        if isinstance(given, int):
            require_count("exemplars", given, 0)
        elif given is not None and not (
            isinstance(given, list | tuple) and all(isinstance(e, Exemplar) for e in given)
        ):
            raise UsageError(
                "exemplars must be a list of Exemplar, or how many built-in ones to use."
            )
        get_model(self.model, self.model_options)

    @classmethod
    def of(cls, **settings: Any) -> "Translator":
        """As the constructor, with an error that names the nearest setting for an unknown one."""
        for name in settings:
            require_choice("setting", name, [setting.name for setting in fields(cls)])
        return cls(**settings)

    def translate(
        self,
        premises: str | Sequence[str],
        question: str | None = None,
        *,
        options: Sequence[str] | None = None,
    ) -> Translation:
        """The checked program for a problem. No solver runs."""
        try:
            problem = Problem.of(premises, question, options)
        except LimitError as passed:
            return Translation(status=Status.TOO_LARGE, diagnostics=(error("limit", str(passed)),))
        transcript = self.transcript()
        best = self.attempt(problem, transcript)
        return Translation(
            status=best.status,
            language=best.reading.language.name,
            program=best.reading.text,
            diagnostics=best.diagnostics,
            attempts=tuple(transcript.attempts),
            usage=transcript.usage,
        )

    def prompt(
        self,
        premises: str | Sequence[str],
        question: str | None = None,
        *,
        options: Sequence[str] | None = None,
    ) -> Messages:
        """The exact messages of the first call, without making it."""
        return self._strategy(
            Problem.of(premises, question, options), self.transcript(), None
        ).opening()

    def transcript(self) -> Transcript:
        return Transcript(get_model(self.model, self.model_options), self.cache)

    def attempt(
        self,
        problem: Problem,
        transcript: Transcript,
        judge: Judge | None = None,
        draw: int | None = None,
        background: Sequence[Statement[Any]] = (),
    ) -> Candidate:
        """The best program that the model gives within `max_repairs`."""
        strategy = self._strategy(problem, transcript, draw, background)

        def stopped(status: Status, code: str, reason: object) -> Candidate:
            return Candidate(
                Reading("", strategy.language, None, (error(code, str(reason)),), status), Draft("")
            )

        screens = self.checks and self.language == "auto"
        if screens and (reason := routing.why_not_logic(problem)):
            return stopped(Status.NOT_LOGIC, "not-logic", reason)
        try:
            if (
                screens
                and strategy.must_screen
                and (reason := screening.why_no_claim(problem, transcript))
            ):
                return stopped(Status.NOT_LOGIC, "not-logic", reason)
            draft = strategy.first()
        except TruncatedError as cut:
            return stopped(Status.TRUNCATED, "truncated", cut)
        except PromptTooLongError as refused:
            return stopped(Status.TOO_LARGE, "prompt-too-long", refused)
        if reason := prompts.declined(draft.text):
            return stopped(Status.NOT_LOGIC, "not-logic", reason)
        best, failed = self._assess(draft, strategy, judge), 0
        for _ in range(self.max_repairs):
            if not (complaints := strategy.complaints(best.complaints, best.findings, best.draft)):
                break
            failed += 1
            with contextlib.suppress(TruncatedError, PromptTooLongError):
                new = self._assess(
                    strategy.repair(best.draft, complaints, failed - 1), strategy, judge
                )
                if new.badness < best.badness:
                    best, failed = new, 0
        return best

    def language_for(self, problem: Problem) -> Language:
        if self.language != "auto":
            return LANGUAGES.get(self.language)
        if isinstance(self.exemplars, Sequence) and self.exemplars:
            return LANGUAGES.get(self.exemplars[0].language)
        return routing.choose(problem)

    def _strategy(
        self,
        problem: Problem,
        transcript: Transcript,
        draw: int | None,
        background: Sequence[Statement[Any]] = (),
    ) -> Strategy:
        language, level, model = self.language_for(problem), self.context_level, transcript.model
        exemplars = (
            self.exemplars
            if isinstance(self.exemplars, Sequence)
            else built_in(language)[: self.exemplars]
        )
        decoding = self.decoding if model.takes_grammar else "free"
        if decoding == "source" and (
            level == "no-context" or language.kind not in ("rules", "fol")
        ):
            decoding = "grammar"
        try:
            # A puzzle's declarations depend on its whole text, so it is never taken by sentence.
            strategy = self.strategy or model.default_strategy
            if strategy == "sentences" and not language.has_options:
                prefix = prompts.sentence_prefix(language, level, exemplars)
                return Sentences(problem, language, transcript, prefix, decoding, draw, background)
            prefix = prompts.whole_prefix(language, level, exemplars, may_decline=self.checks)
        except ConversionError as refusal:
            raise UsageError(f"An exemplar cannot be shown in {language.name}: {refusal}") from None
        return Whole(problem, language, transcript, prefix, decoding, draw)

    def _assess(self, draft: Draft, strategy: Strategy, judge: Judge | None) -> Candidate:
        problem, strict = strategy.problem, self.reading == "strict"
        if self.language == "auto":
            reading = routing.read_any(draft.text, strategy.language, strict, problem)
        else:
            reading = read(draft.text, strategy.language, strict=strict, problem=problem)
        lexical = self.context_level != "no-context"
        return assess(
            reading, draft, problem, judge, mend=self.mend, check=self.checks, lexical=lexical
        )
