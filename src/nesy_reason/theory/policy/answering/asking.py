"""Answer a customer's question from a policy, or say what to ask them next."""

from nesy_reason.core.diagnostics import Status, Value, error
from nesy_reason.core.evidence import Step
from nesy_reason.core.limits import TEXT
from nesy_reason.core.result import Result
from nesy_reason.english.conversation import as_answer, question_for
from nesy_reason.errors import UsageError
from nesy_reason.languages.typed.language import FACTS
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.spelling import spell
from nesy_reason.models import get_model
from nesy_reason.models.transcript import Transcript
from nesy_reason.runtime.terminal import printable
from nesy_reason.settings import Settings
from nesy_reason.theory.policy.answering.briefing import Briefing
from nesy_reason.theory.policy.answering.question_job import QuestionJob
from nesy_reason.theory.policy.snippet_job import SnippetReading
from nesy_reason.theory.policy.snippets import TYPED, line_of


class FollowUp(Value):
    """A question to put to the customer."""

    input: str
    """As `depends_on` names it."""
    question: str
    phrase: str

    def answered(self, reply: str) -> str:
        """The customer's reply as a sentence, to add to their message before asking again."""
        return as_answer(self.phrase, reply)


class Response(Result):
    """A result, with what the question was taken to mean."""

    understood: tuple[Step, ...] = ()
    """The facts that were read from the question, each with its sentence."""
    query: str | None = None
    follow_ups: tuple[FollowUp, ...] = ()
    """For Unknown: a question for each of `depends_on`."""

    def explain(self, *, verbose: bool = False) -> str:
        understood = [f"{step.statement}  ({step.sentence})" for step in self.understood]
        asked = [f"asked: {self.query}"] if self.query else []
        parts = {
            "Understood:": [*understood, *asked],
            "Ask the customer:": [follow_up.question for follow_up in self.follow_ups],
        }
        more = ("\n  ".join([title, *lines]) for title, lines in parts.items() if lines)
        return printable("\n\n".join([super().explain(verbose=verbose), *more]))

    __str__ = explain


def ask(briefing: Briefing, question: str) -> Response:
    require_text("question", question)
    if len(question) > TEXT.value:
        return Response(status=Status.TOO_LARGE, diagnostics=(error("limit", str(TEXT.passed())),))
    job = QuestionJob.about(question, briefing, transcript_for(briefing.settings), is_solved=True)
    result, candidate = job.run()
    reading = candidate.reading
    queries = reading.program.queries if reading.program else ()
    understood = facts_of(reading) if isinstance(reading, SnippetReading) else ()
    return respond(result, briefing, TYPED.format(queries[0].form) if queries else None, understood)


def respond(
    result: Result, briefing: Briefing, query: str | None, understood: tuple[Step, ...] = ()
) -> Response:
    to_ask = follow_ups(result, briefing)
    return Response(**dict(result), understood=understood, query=query, follow_ups=to_ask)


def require_text(name: str, given: object) -> None:
    if not isinstance(given, str) or not any(map(str.isalnum, given)):
        raise UsageError(f"The {name} must be text that is not empty.")


def transcript_for(settings: Settings) -> Transcript:
    model = get_model(settings.model, settings.model_options)
    if model.only_language not in (None, TYPED.name):
        cause = f"{model.name} writes only {model.only_language}, and a policy is in typed."
        raise UsageError(f"{cause} Name another model.")
    return Transcript(model, settings.cache)


def facts_of(reading: SnippetReading) -> tuple[Step, ...]:
    return tuple(
        Step(
            line=line,
            text=line_of(statement),
            statement=TYPED.format(statement.form),
            sentence=statement.comment,
            assumed=statement.is_assumed,
        )
        for line, statement in reading.own.items()
        if not isinstance(statement.form, n.Query) and TYPED.section_of(statement.form) == FACTS
    )


def follow_ups(result: Result, briefing: Briefing) -> tuple[FollowUp, ...]:
    found = []
    for name in result.depends_on if result.status is Status.OK else ():
        phrase = result.phrases.get(name, name)
        symbol = briefing.symbols.get(name.partition("(")[0])
        members = briefing.types.get(symbol.result) if symbol else None
        choices = [spell(each).strip('"') for each in members] if isinstance(members, tuple) else []
        found.append(FollowUp(input=name, question=question_for(phrase, choices), phrase=phrase))
    return tuple(found)
