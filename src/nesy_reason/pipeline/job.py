"""One problem with all that is needed to work on it."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.core.problem import Problem
from nesy_reason.errors import ConversionError, UsageError
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.recognition import headers_shown
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.verdict import Verdict
from nesy_reason.models import get_model
from nesy_reason.models.transcript import Transcript
from nesy_reason.settings import Settings
from nesy_reason.solvers import SOLVERS
from nesy_reason.solvers.process import pool
from nesy_reason.translation import routing
from nesy_reason.translation.exemplars import Exemplar
from nesy_reason.translation.strategies import STRATEGIES
from nesy_reason.translation.strategies.base import Strategy

Judge = Callable[[Reading, AnyProgram], Verdict]


@dataclass(frozen=True)
class Job:
    problem: Problem
    settings: Settings
    transcript: Transcript
    background: Sequence[Statement[Any]] = ()
    """A theory that the problem's sentences join."""
    is_solved: bool = True
    """False to stop at the checked program."""
    judge: Judge | None = None
    """Takes the solver's place, for `Translator.attempt`."""
    draw: int | None = None
    """The sample's number, or `None` for the one reply at temperature 0."""

    @classmethod
    def of(cls, problem: Problem, settings: Settings, **more: Any) -> "Job":
        transcript = Transcript(get_model(settings.model, settings.model_options), settings.cache)
        return cls(problem, settings, transcript, **more)

    def samples(self) -> list["Job"]:
        """A job for each translation that votes: one language, and one draw."""
        settings = self.settings
        draws = range(settings.samples) if settings.samples > 1 else [self.draw]
        by_language = [settings]
        if settings.languages != [settings.language]:
            by_language = [replace(settings, language=each) for each in settings.languages]
        return [replace(self, settings=own, draw=draw) for own in by_language for draw in draws]

    @property
    def has_words(self) -> bool:
        """False where the model is shown numbered symbols."""
        return self.settings.context_level != "no-context"

    @property
    def is_routed(self) -> bool:
        """Whether the choice of language is ours."""
        solver = self.settings.solver
        return self.settings.language == "auto" and (
            solver is None or routing.language_for_solver(SOLVERS.get(solver)) is None
        )

    @functools.cached_property
    def language(self) -> Language:
        settings = self.settings
        if settings.language != "auto":
            return LANGUAGES.get(settings.language)
        if tuned_for := self.transcript.model.only_language:
            return LANGUAGES.get(tuned_for)
        if settings.solver is not None and (
            own := routing.language_for_solver(SOLVERS.get(settings.solver))
        ):
            return own
        if isinstance(settings.exemplars, Sequence) and settings.exemplars:
            return LANGUAGES.get(settings.exemplars[0].language)
        return routing.choose(self.problem, self._language_for_quantities)

    @property
    def _language_for_quantities(self) -> Language:
        """The model's best, unless the solver or the strategy that was asked for cannot take it."""
        solver, strategy = self.settings.solver, self.settings.strategy
        best = LANGUAGES.get(self.transcript.model.quantity_language)
        can_solve = solver is None or best.kind in SOLVERS.get(solver).accepts
        can_ask = strategy is None or STRATEGIES[strategy].suits(best)
        return best if can_solve and can_ask else LANGUAGES.get("fol")

    def strategy(self) -> Strategy:
        settings, language, model = self.settings, self.language, self.transcript.model
        decoding = settings.decoding if model.takes_grammar else "free"
        if decoding == "source" and not (self.has_words and language.program_type.is_relational):
            decoding = "grammar"
        asked = None if model.only_language else settings.strategy
        wanted = STRATEGIES[asked or model.default_strategy]
        chosen = wanted if wanted.suits(language) else STRATEGIES["whole"]
        strategy = chosen(
            self.problem,
            language,
            self.transcript,
            settings.context_level,
            self._exemplars() if chosen.shows_exemplars else (),
            decoding,
            self.draw,
            may_decline=settings.is_checked,
            may_assume=settings.assume,
            background=self.background,
        )
        try:
            _ = strategy.prefix
        except ConversionError as refusal:
            raise UsageError(f"An exemplar cannot be shown in {language.name}: {refusal}") from None
        return strategy

    def _exemplars(self) -> Sequence[Exemplar]:
        exemplars = self.settings.exemplars
        if not isinstance(exemplars, Sequence):
            exemplars = routing.exemplars_for(self.problem, self.language)[:exemplars]
        if self.settings.assume:
            return exemplars
        return [exemplar.without_assumptions() for exemplar in exemplars]

    def read(self, text: str) -> Reading:
        strict = self.settings.reading == "strict"
        if self.is_routed:
            return routing.read_any(text, self.language, strict, self.problem)
        if self.background and self.language.has_declarations:
            return self._read_as_addition(text, strict)
        return read(text, self.language, strict=strict, problem=self.problem)

    def _read_as_addition(self, text: str, strict: bool) -> Reading:
        """It must fit the whole background, but the checks get only that one's declarations."""
        language = self.language
        if not (strict or headers_shown(text, language, strict)):
            *_, facts, query = language.sections
            text = f"{(query if self.problem.question else facts).header}\n{text}"
        reading = read(
            text, language, strict=strict, problem=self.problem, background=self.background
        )
        if (program := reading.program) is None:
            return reading
        settled = (s for s in program.premises if not (s.line or program.is_declaration(s.form)))
        return replace(reading, program=program.without(settled))

    def solve(self, reading: Reading, program: AnyProgram) -> Verdict | None:
        if self.judge:
            return self.judge(reading, program)
        if not self.is_solved:
            return None
        solver = self.settings.solver_for(reading.language)
        return pool.decide(solver, program, self.settings.solver_timeout)
