"""One problem under one scenario with one model: the unit of a sweep."""

from dataclasses import dataclass
from typing import Any

from nesy_reason.core.diagnostics import Status, error
from nesy_reason.core.limits import LimitError
from nesy_reason.core.problem import Problem
from nesy_reason.core.result import Result
from nesy_reason.errors import PromptTooLongError
from nesy_reason.experiments import golds
from nesy_reason.experiments.items import Item
from nesy_reason.experiments.rows import Key, Row, was_executed
from nesy_reason.models import Messages, get_model
from nesy_reason.models.transcript import Transcript, TruncatedError
from nesy_reason.pipeline import baselines, path
from nesy_reason.pipeline.job import Job
from nesy_reason.settings import Settings


@dataclass(frozen=True)
class Trial:
    dataset: str
    item: Item
    model: str
    scenario: str
    settings: dict[str, Any]
    """Those of `solve`, and `method` for a baseline."""

    @property
    def key(self) -> Key:
        return self.dataset, self.item.id, self.model, self.scenario

    @property
    def options(self) -> tuple[str, ...] | None:
        """Where False and Unknown are one answer, either may be given."""
        offered = self.item.options
        return golds.THREE_WAY if offered == golds.FOLLOWS_OR_NOT else offered or None

    @property
    def problem(self) -> Problem:
        return Problem.of(self.item.context, self.item.question, self.options)

    def __call__(self) -> Row:
        item, is_baseline = self.item, "method" in self.settings
        if is_baseline:
            result = self._ask_directly()
        else:
            settings = Settings(**self.settings)
            result = path.answer(item.context, item.question, self.options, settings)
        choice = golds.choice_of(result, item.options) if golds.is_answered(result) else None
        return Row(
            **{**dict(result), "choice": choice},
            id=item.id,
            dataset=self.dataset,
            model=self.model,
            scenario=self.scenario,
            gold=item.answer,
            correct=golds.grade(result, item.answer, item.options) == "right",
            executed=None if is_baseline else was_executed(result),
            context=item.context,
            question=item.question,
            offered=item.options,
            level=item.level,
        )

    def prompts(self) -> list[Messages]:
        """About what would be sent, if nothing needs a repair."""
        problem = self.problem
        if "method" in self.settings:
            return [baselines.messages(problem, **self._manner)]
        found = []
        for sample in Job.of(problem, Settings(**self.settings)).samples():
            first = sample.strategy().opening()
            by_sentence = problem.sentences and first[-1]["content"] == problem.sentences[0]
            found += [first] * (len(problem.sentences) + 1 if by_sentence else 1)
        return found

    @property
    def _manner(self) -> dict[str, bool]:
        """How a baseline is asked."""
        return {"reasoning": self.settings["method"] == "cot", "wants_value": not self.item.options}

    def _ask_directly(self) -> Result:
        model = get_model(self.settings["model"], self.settings["model_options"])
        transcript = Transcript(model, self.settings["cache"])
        status, said, fault = (
            Status.INVALID,
            None,
            error("no-answer", "The reply states no answer."),
        )
        try:
            said = baselines.ask(self.problem, transcript, **self._manner)
        except TruncatedError as cut:
            status, fault = Status.TRUNCATED, error(cut.code, str(cut))
        except (PromptTooLongError, LimitError) as passed:
            status, fault = Status.TOO_LARGE, error("limit", str(passed))
        return Result(
            status=status if said is None else Status.UNPROVED,
            statement=self.item.question,
            candidate=None if said is None else str(said),
            diagnostics=(fault,) if said is None else (),
            attempts=tuple(transcript.attempts),
            usage=transcript.usage,
        )
