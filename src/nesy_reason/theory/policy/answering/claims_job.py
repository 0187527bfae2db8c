"""From a chatbot's answer to its claims.

For the checks, each claim stands as a fact that translates its sentence. That program is never
solved: `judging` asks each claim as a query of its own.
"""

from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.running import Found
from nesy_reason.core.diagnostics import Diagnostic, error
from nesy_reason.english.conversation import is_courtesy
from nesy_reason.languages.base import Reading
from nesy_reason.languages.typed.language import QUERY
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.typed import nodes as n
from nesy_reason.theory.policy.answering.briefing import Briefing
from nesy_reason.theory.policy.citations import cited, remarks
from nesy_reason.theory.policy.snippet_job import SnippetJob, SnippetReading
from nesy_reason.theory.policy.snippets import NOT_COVERED, Refused, Snippet


@dataclass(frozen=True, kw_only=True)
class ClaimsJob(SnippetJob):
    usual_section = QUERY
    # `omissions` and the checks of claims do the work of these, sentence by sentence.
    skipped_checks = (
        "sentence-not-translated",
        "unrelated-program",
        "assumed-answer",
        "number-not-used",
    )
    briefing: Briefing

    def select(self, snippet: Snippet) -> Snippet:
        """Any facts or rules are passed over. They could only have come from the answer."""
        claims = []
        for query in snippet.queries:
            if fault := self._fault(query):
                snippet.refused.append(Refused.of(query, *fault))
            else:
                claims += [
                    replace(query, form=n.Fact(part)) for part in _parts(query.form.items[0])
                ]
        return replace(snippet, premises=claims, queries=[])

    def omissions(self, snippet: Snippet) -> list[Diagnostic]:
        fix = "Give its claims, or list it under `Not covered:`."
        return [
            error("sentence-not-translated", f"Sentence [{index + 1}] is passed over. {fix}")
            for index in self.passed_over(snippet)
        ]

    def examine(self, reading: Reading, program: AnyProgram) -> tuple[Alignment, list[Found]]:
        """What the claims lack of a sentence is no fault if it is listed as not covered."""
        assert isinstance(reading, SnippetReading)
        alignment, found = super().examine(reading, program)
        listed = {self.sentences[index] for index in self.not_covered(reading.snippet)}
        return alignment, [(c, f) for c, f in found if f.line or f.sentence not in listed]

    def passed_over(self, snippet: Snippet) -> list[int]:
        seen = {index for claim in snippet.premises for index in self.cited(claim)}
        seen.update(i for each in snippet.refused for i in cited(each.comment, self.sentences))
        seen.update(self.not_covered(snippet))
        return [i for i, text in enumerate(self.sentences) if not (i in seen or is_courtesy(text))]

    def not_covered(self, snippet: Snippet) -> dict[int, str]:
        listed = remarks(snippet.notes[NOT_COVERED], self.sentences)
        return {i: remark for i, remark in listed.items() if not is_courtesy(self.sentences[i])}

    def _fault(self, query: Statement[Any]) -> tuple[str, str] | None:
        if query.form.verb:
            return "bad-claim", "A claim is true or false. Compare with the answer's own value."
        if not self.cited(query):
            return "claim-not-tied", "No sentence of the answer is cited for it."
        if not all(self.briefing.program.symbols(part) for part in _parts(query.form.items[0])):
            return "bad-claim", "It names nothing of the policy's."
        return None


def _parts(claim: Any) -> list[Any]:
    """What `and` joins is judged part by part."""
    if isinstance(claim, n.Logic) and claim.operator == "and":
        return [part for operand in claim.operands for part in _parts(operand)]
    return [claim]
