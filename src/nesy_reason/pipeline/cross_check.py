"""Put the lines that an answer rests on back into words, and ask the model if they are faithful."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Finding, Stakes
from nesy_reason.checks.cross_check import CHECK as DENIED
from nesy_reason.checks.cross_check_unanswered import CHECK as UNANSWERED
from nesy_reason.checks.running import Weighed
from nesy_reason.core.diagnostics import Status
from nesy_reason.english.judgements import Judgement, Said
from nesy_reason.errors import PromptTooLongError
from nesy_reason.languages.plain_words import in_words
from nesy_reason.logic.program import Statement
from nesy_reason.models.transcript import TruncatedError
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.job import Job
from nesy_reason.translation.comparing import Pair, compare


class _Claim(NamedTuple):
    """That some statements say what a sentence does; or with no sentence, what the text implies."""

    sentence: str | None
    statements: tuple[Statement[Any], ...]


class CrossChecker:
    """For one sample. A repair that changes nothing gets no second chance of a yes."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._judged: dict[tuple[Pair, ...], list[Judgement]] = {}

    def check(self, candidate: Candidate, stakes: Stakes) -> Candidate:
        """An answer that is withheld already costs no call."""
        if not self._job.settings.cross_check or candidate.status is not Status.OK:
            return candidate
        claims = list(_claims(stakes))
        pairs = _pairs(claims, candidate, stakes.alignment)
        found = filter(None, map(_finding, claims, pairs, self._judge(pairs)))
        return replace(candidate, weighed=(*candidate.weighed, *found))

    def _judge(self, pairs: tuple[Pair, ...]) -> list[Judgement]:
        if pairs not in self._judged:
            try:
                self._judged[pairs] = compare(pairs, self._job.problem.text, self._job.transcript)
            except (TruncatedError, PromptTooLongError) as failure:
                self._judged[pairs] = [Judgement(Said.NEITHER, str(failure))] * len(pairs)
        return self._judged[pairs]


def _claims(stakes: Stakes) -> Iterator[_Claim]:
    """A sentence is compared with all of its lines, if the answer rests on any of them."""
    alignment, program = stakes.alignment, stakes.alignment.program
    for passage in alignment.passages:
        if any(statement.line in stakes.lines for statement in passage.statements):
            yield _Claim(passage.sentence, passage.statements)
    open_lines = stakes.lines - alignment.settled
    for premise, tie in zip(program.premises, alignment.ties, strict=True):
        needs_no_sentence = premise.is_assumed or program.is_declaration(premise.form)
        if not tie and not needs_no_sentence and premise.line in open_lines:
            yield _Claim(None, (premise,))
    yield from _options(stakes)


def _options(stakes: Stakes) -> Iterator[_Claim]:
    """The option that was chosen; with no verdict, any could be."""
    problem, program = stakes.alignment.problem, stakes.alignment.program
    offered = {option.letter: option.text for option in problem.options}
    for place, letter in enumerate(program.letters):
        if stakes.verdict is None or stakes.verdict.options[place].passes:
            asked = f"{problem.question} {letter}) {offered.get(letter, '')}".strip()
            yield _Claim(asked, (program.queries[place],))


def _pairs(claims: list[_Claim], candidate: Candidate, alignment: Alignment) -> tuple[Pair, ...]:
    reading = candidate.reading
    statements = [statement for claim in claims for statement in claim.statements]
    context: dict[str, Any] = {"sentences": alignment.sources, "text": reading.text}
    said = iter(in_words(alignment.program, reading.language, statements, **context))
    return tuple(Pair(c.sentence, " ".join(next(said) for _ in c.statements)) for c in claims)


def _finding(claim: _Claim, pair: Pair, judgement: Judgement) -> Weighed | None:
    if judgement.said is Said.YES:
        return None
    if judgement.said is Said.NO:
        check, source = DENIED, "its sentence" if claim.sentence else "the text"
        reason = f": {judgement.reason}" if judgement.reason else ""
        message = f"The code says: {pair.reading} That is not what {source} says{reason}."
    else:
        check = UNANSWERED
        message = f"The model gave no yes or no on whether it is faithful. {judgement.reason}"
    found = Finding(message.strip(), claim.statements[0].line, claim.sentence)
    return Weighed(check, check.report(found, "error"))
