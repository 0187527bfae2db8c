"""Check a chatbot's answer against a policy, claim by claim.

The facts are read in a call that never sees the answer, so nothing in the answer can change them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.evidence import Step
from nesy_reason.core.limits import TEXT
from nesy_reason.core.problem import Problem
from nesy_reason.english.conversation import is_courtesy, is_reply_word
from nesy_reason.english.words import content_words
from nesy_reason.errors import UsageError
from nesy_reason.logic.program import Statement
from nesy_reason.logic.typed import nodes as n
from nesy_reason.models.transcript import Transcript
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.theory.policy.answering import prompts
from nesy_reason.theory.policy.answering.asking import facts_of, require_text, transcript_for
from nesy_reason.theory.policy.answering.briefing import Briefing
from nesy_reason.theory.policy.answering.checks import ClaimNotSaid, NumberNotClaimed, OtherMember
from nesy_reason.theory.policy.answering.claims_job import ClaimsJob
from nesy_reason.theory.policy.answering.judging import Judge
from nesy_reason.theory.policy.answering.question_job import QuestionJob
from nesy_reason.theory.policy.answering.verification import Claim, ClaimVerdict, Verification
from nesy_reason.theory.policy.citations import cited, is_by_number
from nesy_reason.theory.policy.document import passages_of
from nesy_reason.theory.policy.snippet_job import SnippetReading
from nesy_reason.theory.policy.snippets import TYPED, Refused, Snippet

_NO_WORDS = "The policy has no words for it."
_UNKNOWN_WORDS = ("unknown-name", "unknown-member")


@dataclass(frozen=True)
class _Heard:
    """What the customer's question says of the case."""

    facts: Sequence[Statement[Any]] = ()
    steps: tuple[Step, ...] = ()
    faults: tuple[Diagnostic, ...] = ()


def verify(
    policy: Briefing, record: Sequence[Statement[Any]], answer: str, question: str | None
) -> Verification:
    require_text("answer", answer)
    if question is not None:
        require_text("question", question)
    if len(answer) + len(question or "") > TEXT.value:
        raise UsageError(f"The answer and the question are too long. {TEXT.passed()}")
    transcript = transcript_for(policy.settings)
    heard = _hear(question, policy.knowing(record), transcript) if question else _Heard()
    facts = [*record, *heard.facts]
    judge = Judge(policy, facts, has_lost_facts=bool(heard.faults))

    case = policy.knowing([fact for fact in facts if isinstance(fact.form, n.Listing)])
    sentences = passages_of(answer) or (answer,)
    job = ClaimsJob(
        Problem(" ".join([question or "", *sentences]), sentences, ""),
        case.settings,
        transcript,
        is_solved=False,
        settled=case.reading.text,
        prompt=prompts.claims(case, question, sentences),
        own_checks=(ClaimNotSaid(), NumberNotClaimed(question or ""), OtherMember()),
        briefing=case,
    )
    alone = replace(job.settings, samples=1)
    samples = [replace(job, settings=alone, draw=sample.draw) for sample in job.samples()]
    first, *others = (list(_claims(each, each.run().candidate, judge)) for each in samples)
    claims = sorted(_agreed(first, others), key=lambda claim: _place(claim, sentences))
    return Verification(
        claims=tuple(claims),
        understood=heard.steps,
        diagnostics=heard.faults,
        attempts=tuple(transcript.attempts),
        usage=transcript.usage,
    )


def _hear(question: str, briefing: Briefing, transcript: Transcript) -> _Heard:
    """A fact that is in doubt, or that no sentence of the question gives, is left out."""
    once = replace(briefing, settings=replace(briefing.settings, samples=1))
    job = QuestionJob.about(question, once, transcript, is_solved=False)
    candidate = job.run().candidate
    reading = candidate.reading
    faults = tuple(each for each in candidate.diagnostics if each.severity == "error")
    if not isinstance(reading, SnippetReading):
        return _Heard(faults=faults)
    doubted = {fault.line for fault in faults}
    kept = {
        line: fact
        for line, fact in reading.own.items()
        if isinstance(fact.form, n.Listing) or (line not in doubted and job.cited(fact))
    }
    return _Heard(list(kept.values()), facts_of(replace(reading, own=kept)), faults)


def _claims(job: ClaimsJob, candidate: Candidate, judge: Judge) -> Iterator[Claim]:
    reading, sentences = candidate.reading, job.sentences
    if not isinstance(reading, SnippetReading):
        cause = reading.diagnostics[0].message
        yield from (Claim(text=s, verdict=ClaimVerdict.UNCLEAR, reason=cause) for s in sentences)
        return
    doubts = [each for each in candidate.findings if each.severity == "error"]
    for line, claim in reading.own.items():
        text = claim.comment or ""
        own = [d for d in doubts if d.line == line or (not d.line and (d.sentence or "") in text)]
        if own:
            code = TYPED.format(claim.form)
            yield Claim(text=text, verdict=ClaimVerdict.UNCLEAR, reason=own[0].message, code=code)
        else:
            beside = (s for s in reading.own.values() if s.comment == text and s is not claim)
            yield judge.judge(claim.form.condition, text, [s.form.condition for s in beside])
    yield from (_refused(each, sentences) for each in reading.snippet.refused)
    for index, reason in _uncovered(job, reading.snippet):
        yield Claim(text=sentences[index], verdict=ClaimVerdict.NOT_COVERED, reason=reason)


def _refused(refused: Refused, sentences: Sequence[str]) -> Claim:
    said = " ".join(sentences[index] for index in cited(refused.comment, sentences))
    lacks_words = said and refused.fault.code in _UNKNOWN_WORDS
    verdict = ClaimVerdict.NOT_COVERED if lacks_words else ClaimVerdict.UNCLEAR
    return Claim(text=said or refused.comment or "", verdict=verdict, reason=refused.fault.message)


def _uncovered(job: ClaimsJob, snippet: Snippet) -> Iterator[tuple[int, str]]:
    """The sentences of which something is left that no claim says."""
    for index, remark in job.not_covered(snippet).items():
        yield index, f"The policy has no words for: {remark}" if remark else _NO_WORDS
    for index in job.passed_over(snippet):
        yield index, "No claim was found in it that the policy could test."
    for index, sentence in enumerate(job.sentences):
        quotes = [claim.comment for claim in snippet.premises if index in job.cited(claim)]
        if quotes and all(quote and not is_by_number(quote) for quote in quotes):
            quoted = content_words(" ".join(filter(None, quotes)))
            rest = [w for w in content_words(sentence) if w not in quoted and not is_reply_word(w)]
            if rest[1:] and not is_courtesy(" ".join(rest)):
                yield index, f"The claims quote only a part of it, without: {' '.join(rest)}."


def _agreed(claims: list[Claim], others: list[list[Claim]]) -> Iterator[Claim]:
    """Where translations give a sentence different verdicts, its claims are unclear."""

    def verdict_of(text: str, own: list[Claim]) -> ClaimVerdict:
        return Verification(claims=tuple(c for c in own if c.text == text)).verdict

    for claim in claims:
        verdicts = {verdict_of(claim.text, own) for own in (claims, *others)}
        if len(verdicts) > 1:
            reason = f"The translations disagree: {', '.join(sorted(verdicts))}."
            claim = Claim(
                text=claim.text, verdict=ClaimVerdict.UNCLEAR, reason=reason, code=claim.code
            )
        yield claim


def _place(claim: Claim, sentences: Sequence[str]) -> int:
    return min(cited(claim.text, sentences), default=len(sentences))
