"""Answer one question with a rule library."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from nesy_reason.core import limits
from nesy_reason.core.diagnostics import Status, error
from nesy_reason.errors import PromptTooLongError, UsageError, require_choice
from nesy_reason.htt import reasoning, solving, stories
from nesy_reason.htt.knowledge import Knowledge
from nesy_reason.htt.library import RuleLibrary
from nesy_reason.htt.prompts import Prompting, Prompts
from nesy_reason.htt.results import Deduction
from nesy_reason.htt.tasks import Task, get_task
from nesy_reason.htt.tasks.kinship import Stories
from nesy_reason.models import Model, ModelChoice, get_model
from nesy_reason.models.transcript import Transcript, TruncatedError
from nesy_reason.settings import require_valid

EXECUTORS = ("solver", "hybrid", "cot", "ltm")


def deduce(
    question: str,
    library: RuleLibrary | None = None,
    *,
    task: Task | str | None = None,
    executor: str = "solver",
    model: ModelChoice = None,
    model_options: Mapping[str, Any] | None = None,
    shots: int | None = None,
    tags: int | None = None,
    order: str = "sorted",
    random_rules: bool = False,
    summary: str | None = None,
    seed: int = 0,
    solver_timeout: float = 10.0,
    cache: bool = True,
) -> Deduction:
    """Apply a library's rules to a question.

    Args:
        library: Filter it first. `None` is the baseline with no library.
        task: By default, the one that the library was learned for.
        executor: `solver` abstains if a rule is missing; `hybrid` asks the model for just that
            rule; `cot` and `ltm` have the model apply the rules.
        shots: How many exemplars the model sees. By default, all.
        tags: The depth of XML tags. By default, the deepest with a library, and 0 without.
        order: `sorted` or `unsorted`.
        random_rules: Show the model the rules with random conclusions, as an ablation.
        summary: Text from `summarise`, shown in place of the rules.
        seed: For `unsorted` and `random_rules`.
    """
    how = Prompting(
        shots=shots, tags=tags, order=order, random_rules=random_rules, summary=summary, seed=seed
    )
    knowledge = Knowledge.of(library, task_for(library, task))
    deducer = Deducer(
        knowledge, executor, get_model(model, model_options), how, solver_timeout, cache
    )
    return deducer(question)


def task_for(library: RuleLibrary | None, task: Task | str | None) -> Task:
    if task is not None:
        return get_task(task)
    if (name := getattr(library, "task", None)) is None:
        raise UsageError("Say which task this is, such as task='kinship' or task='base-16'.")
    try:
        return get_task(name)
    except UsageError:
        message = f"The library is for your own task {name!r}. In Python, pass that Task as task=."
        raise UsageError(message) from None


@dataclass(frozen=True)
class Deducer:
    knowledge: Knowledge
    executor: str
    model: Model
    how: Prompting = field(default_factory=Prompting)
    solver_timeout: float = 10.0
    cache: bool = True

    def __post_init__(self) -> None:
        require_choice("executor", self.executor, EXECUTORS)
        require_valid(solver_timeout=self.solver_timeout)
        if self.executor == "solver" and self.how != Prompting(seed=self.how.seed):
            raise UsageError("The solver takes no prompt settings. Use executor='cot' or 'ltm'.")
        self._prompts()

    @property
    def uses_model(self) -> bool:
        return self.executor != "solver" or isinstance(self.knowledge.task, Stories)

    def __call__(self, question: str) -> Deduction:
        if not isinstance(question, str) or not question.strip():
            raise UsageError("The question must be text that is not empty.")
        transcript = Transcript(self.model, self.cache)
        work = self._reason if self.executor in ("cot", "ltm") else self._solve
        try:
            limits.TEXT.enforce(len(question))
            found = work(question, transcript)
        except TruncatedError as cut:
            found = _refusal(Status.TRUNCATED, cut.code, cut)
        except (PromptTooLongError, limits.LimitError) as passed:
            found = _refusal(Status.TOO_LARGE, "limit", passed)
        except solving.StoppedError as stop:
            found = Deduction(status=stop.verdict.status, diagnostics=stop.verdict.diagnostics)
        spent = {"attempts": tuple(transcript.attempts), "usage": transcript.usage}
        return found.model_copy(update={"executor": self.executor, **spent})

    def _prompts(self) -> Prompts:
        """The hybrid asks only for what the library lacks, so it does not show the library."""
        shown = self.knowledge.rules if self.executor in ("cot", "ltm") else ()
        return Prompts(self.knowledge.task, shown, self.how)

    def _reason(self, question: str, transcript: Transcript) -> Deduction:
        think = reasoning.chain_of_thought if self.executor == "cot" else reasoning.least_to_most
        task, text = self.knowledge.task, think(question, self._prompts(), transcript)
        answer = task.answer_in(text, question)
        unread = error("no-answer", "The last sentence does not hold exactly one answer.")
        return Deduction(
            status=Status.UNDECIDED if answer is None else Status.UNPROVED,
            answer=answer,
            proof=tuple(map(self.knowledge.cite, task.rules_in(text))),
            reasoning=text,
            diagnostics=(unread,) if answer is None else (),
        )

    def _solve(self, question: str, transcript: Transcript) -> Deduction:
        task, clingo = self.knowledge.task, solving.Clingo(self.solver_timeout)
        path: list[stories.Tie] | None = []
        if isinstance(task, Stories):
            story, of, who = task.parts(question)
            path = stories.shortest_path(stories.read_ties(story, transcript), of, who, clingo)
            if not path:
                cause = f"The facts that the model read give no path from {of} to {who}."
                return _refusal(Status.UNDECIDED, "no-path", cause)
            question = ", ".join(tie.relation for tie in path)
        prompts = self._prompts()
        derived = solving.derive(
            question,
            self.knowledge,
            clingo,
            (lambda c: reasoning.one_rule(c, prompts, transcript))
            if self.executor == "hybrid"
            else None,
        )
        proof = tuple(map(self.knowledge.cite, derived.used))
        status = Status.OK if all(use.verified for use in proof) else Status.UNPROVED
        return Deduction(
            status=Status.UNDECIDED if derived.answer is None else status,
            answer=derived.answer,
            facts=tuple(map(str, path or ())),
            proof=proof,
            missing=tuple(map(task.spell, derived.missing)),
            program=clingo.program,
        )


def _refusal(status: Status, code: str, cause: object) -> Deduction:
    return Deduction(status=status, diagnostics=(error(code, str(cause)),))
