"""Ask the model for the answer itself: the baselines of experiments, and the fallback."""

import contextlib
import re

from nesy_reason.core.diagnostics import Answer, Status, warning
from nesy_reason.core.problem import Problem, spelled_answer
from nesy_reason.core.result import Result
from nesy_reason.english import tasks
from nesy_reason.english.chatter import FINAL_ANSWER
from nesy_reason.errors import PromptTooLongError
from nesy_reason.models import Messages, Request
from nesy_reason.models.transcript import Transcript, TruncatedError
from nesy_reason.pipeline.job import Job
from nesy_reason.translation.prompts import problem_text, turn

_NO_PROGRAM_RAN = (Status.INVALID, Status.TRUNCATED, Status.TIMEOUT, Status.TOO_LARGE)
_EXAMPLE = (
    "Each kestrel is a falcon. Falcons are hunters. Hunters are not timid. Juno is a kestrel.",
    "Juno is timid.",
    "Juno is a kestrel, so Juno is a falcon. Falcons are hunters, so Juno is a hunter. "
    "Hunters are not timid, so Juno is not timid, which contradicts the statement.",
)
_VALUE_EXAMPLE = (
    "A ferry carries 40 cars. It makes 3 crossings, and the last has 15 empty places.",
    "How many cars cross?",
    "Three full crossings would carry 3 * 40 = 120 cars. With 15 places empty, 105 cars cross.",
)
_VALUE_FORM = (
    "the value alone: a number, a date as YYYY-MM-DD, a name, or several with commas between. "
    "The rows of a table go on the lines below, with | between cells. If the text does not "
    "settle it, the value is Unknown"
)


def messages(problem: Problem, reasoning: bool, wants_value: bool) -> Messages:
    wanted = _VALUE_FORM if wants_value else _choices(problem)
    how = "Reason step by step, then end" if reasoning else "Do not explain. Reply"
    system = f"Answer from the text alone. {how} with one line: 'Answer:' and {wanted}."
    text, question, steps = _VALUE_EXAMPLE if wants_value else _EXAMPLE
    answer = "105" if wants_value else "False"
    shown = [
        turn("user", problem_text(text, question)),
        turn("assistant", f"{steps}\n" * reasoning + f"Answer: {answer}"),
    ]
    asked = problem_text(
        problem.text, problem.question, problem.options if problem.is_puzzle else ()
    )
    return [turn("system", system), *([] if problem.is_puzzle else shown), turn("user", asked)]


def _choices(problem: Problem) -> str:
    if problem.is_puzzle:
        return "the option's letter"
    return "True or False" if problem.is_two_way else "True, False or Unknown"


def ask(
    problem: Problem, transcript: Transcript, reasoning: bool, wants_value: bool
) -> Answer | str | None:
    """The answer, letter or value that the model states, or `None` if it states none."""
    turns = messages(problem, reasoning, wants_value)
    direct_tokens = 256 if wants_value else 64  # a value may be a table
    request = Request(turns, max_tokens=1024 if reasoning else direct_tokens, prefix=len(turns) - 1)
    reply = transcript.ask("cot" if reasoning else "standard", request)
    return stated_value(reply) if wants_value else stated_answer(reply, problem)


def stated_value(reply: str) -> Answer | str | None:
    """The line that follows "Answer:", or the table."""
    lines = (tasks.after_final_answer(reply) or "").splitlines()
    if rows := [line.strip() for line in lines if "|" in line]:
        return "\n".join(rows)
    said = next(iter(lines), "").strip("*` ").rstrip(".*` ")
    return Answer.UNKNOWN if spelled_answer(said) is Answer.UNKNOWN else said or None


def stated_answer(reply: str, problem: Problem) -> Answer | str | None:
    final = [*FINAL_ANSWER.findall(reply)][-1:] or [reply.strip()]
    said = final[0].strip("*`$. ()")
    for option in problem.options:
        if re.match(
            rf"{option.letter}(?:[).:*]|$)", said
        ) or said.lower() == option.text.lower().rstrip("."):
            return option.letter if problem.is_puzzle else spelled_answer(option.text)
    if problem.is_puzzle or re.match(r"\w+,? or ", said):
        return None
    return spelled_answer(re.split(r"[^\w]", said)[0])


def with_fallback(result: Result, job: Job) -> Result:
    """Where no program ran and the settings allow it, add what the model itself says."""
    if not job.settings.fallback or result.status not in _NO_PROGRAM_RAN:
        return result
    problem = job.problem
    wants_value = not problem.options and tasks.asks_for_value(problem.question)
    stated: Answer | str | None = None
    with contextlib.suppress(TruncatedError, PromptTooLongError):
        stated = ask(problem, job.transcript, reasoning=True, wants_value=wants_value)
    if stated is None:
        said = warning("fallback-failed", "The chain-of-thought fallback gave no answer either.")
        return result.model_copy(update={"diagnostics": (*result.diagnostics, said)})
    return result.model_copy(update={"status": Status.UNPROVED, "candidate": str(stated)})
