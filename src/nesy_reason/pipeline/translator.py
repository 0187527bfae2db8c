"""`Translator`: the path as far as the checked program."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nesy_reason.core.evidence import Translation
from nesy_reason.core.problem import Problem
from nesy_reason.errors import UsageError
from nesy_reason.languages import Language
from nesy_reason.logic.program import Statement
from nesy_reason.models import Messages, get_model
from nesy_reason.models.transcript import Transcript
from nesy_reason.pipeline import path
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.job import Job, Judge
from nesy_reason.settings import Settings, TranslationSettings, translation_part


@dataclass(frozen=True, kw_only=True)
class Translator(TranslationSettings):
    """Translation settings, checked once and reusable from any thread. See `solve` for each."""

    def translate(
        self,
        premises: str | Sequence[str],
        question: str | None = None,
        *,
        options: Sequence[str] | None = None,
    ) -> Translation:
        """The checked program for a problem. No solver runs."""
        result = path.answer(premises, question, options, self._settings, is_solved=False)
        return Translation(**{name: getattr(result, name) for name in Translation.model_fields})

    def prompt(
        self,
        premises: str | Sequence[str],
        question: str | None = None,
        *,
        options: Sequence[str] | None = None,
    ) -> Messages:
        """The exact messages of the first call, without making it."""
        return Job.of(Problem.of(premises, question, options), self._settings).strategy().opening()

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
        job = Job(problem, self._settings, transcript, background, False, judge, draw)
        return path.run(job).candidate

    def language_for(self, problem: Problem) -> Language:
        return Job.of(problem, self._settings).language

    @property
    def _settings(self) -> Settings:
        return Settings(**translation_part(self))


def settings_of(translator: Translator | None = None, **given: Any) -> Settings:
    """The `Settings` that the keywords of `solve` amount to."""
    if translator is None:
        return Settings.of(**given)
    if not isinstance(translator, Translator):
        raise UsageError(f"translator must be a Translator, not {type(translator).__name__}.")
    held = translation_part(translator)
    if isinstance(given.get("language"), list | tuple):  # these vote, in place of its own
        del held["language"]
    for name in held.keys() & given.keys():
        if given[name] != getattr(Settings, name):
            raise UsageError(f"Set {name} on the Translator, or pass no translator.")
    return Settings.of(**given | held)
