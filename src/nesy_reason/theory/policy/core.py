"""`Policy`: rules to review, save, audit, and run on records."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from nesy_reason.core.diagnostics import Diagnostic, Status
from nesy_reason.core.evidence import Usage
from nesy_reason.core.result import Result
from nesy_reason.errors import UsageError
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.program import Statement
from nesy_reason.logic.terms import Node
from nesy_reason.runtime import cancellation, storage
from nesy_reason.solvers.process import pool
from nesy_reason.solvers.smt.typed.audit import Auditor
from nesy_reason.theory.core import Theory
from nesy_reason.theory.findings import standing
from nesy_reason.theory.policy import files
from nesy_reason.theory.policy.answering import asking
from nesy_reason.theory.policy.answering.asking import Response
from nesy_reason.theory.policy.answering.briefing import ON_RECORD, Briefing
from nesy_reason.theory.policy.answering.verification import Verification
from nesy_reason.theory.policy.answering.verifying import verify
from nesy_reason.theory.policy.building.builder import build
from nesy_reason.theory.policy.building.merging import Earlier
from nesy_reason.theory.policy.cells import Conventions
from nesy_reason.theory.policy.deciding import Decider
from nesy_reason.theory.policy.records import Inputs, Record
from nesy_reason.theory.policy.review.contents import Contents
from nesy_reason.theory.policy.review.page import page
from nesy_reason.theory.policy.source import Source
from nesy_reason.theory.policy.trials import Trial, TrialOutcome

_PLAIN = Conventions()


class Policy(Theory):
    """A theory in `typed` whose facts come with each case, as a record.

    A record is a dict or a pydantic model: see `schema`. A key that is absent, `None` or empty is a
    missing input. One policy can be used from many threads.
    """

    def __init__(self, program: str = "", **settings: Any) -> None:
        if LANGUAGES.get(settings.pop("language", None) or "typed").name != "typed":
            raise UsageError("A policy is in typed. For another language, use Theory.")
        super().__init__(program, "typed", **settings)
        self.cases: tuple[Trial, ...] = ()
        """What `test` runs."""
        self.source: Source | None = None
        """The document that it was built from, and what became of each passage."""
        self.usage = Usage()
        """What `from_text` spent on it."""
        self._file_text: str | None = None
        self._latest_decider: Decider | None = None

    @classmethod
    def from_text(
        cls,
        text: str | Sequence[str],
        *,
        previous: "Policy | None" = None,
        progress: bool | None = None,
        **settings: Any,
    ) -> Self:
        """Build a policy from a document in Markdown or plain text. Then review it.

        With `previous`, only the sections that changed or failed are translated, and its edits and
        test cases are kept. `progress` forces the bar on or off.
        """
        if not isinstance(previous, Policy | None):
            raise UsageError("previous must be a Policy. Open a saved one with Policy.load.")
        policy = cls("", **settings)

        def clashes(program: str) -> list[Diagnostic]:
            return [f for f in cls(program, **settings).audit() if f.severity == "error"]

        earlier = previous._as_earlier() if previous else None
        built = build(text, policy._settings, earlier, clashes, progress)
        policy.program, policy.source, policy._findings, policy.usage = built
        if previous:
            policy.cases, policy._file_text = previous.cases, previous._file_text
        return policy

    @classmethod
    async def afrom_text(cls, text: str | Sequence[str], **settings: Any) -> Self:
        """`from_text` that never blocks the event loop."""
        return await cancellation.in_thread(lambda: cls.from_text(text, **settings))

    @classmethod
    def load(cls, path: str | os.PathLike[str], **settings: Any) -> Self:
        """Open a saved policy, or a file that holds only its program."""
        stored, text = files.load(path)
        policy = cls(stored.program, **settings)
        policy.cases, policy.source, policy._findings = stored.cases, stored.source, stored.doubts
        policy._file_text = text
        return policy

    def save(self, path: str | os.PathLike[str]) -> None:
        """As YAML, which keeps the comments that it was loaded with; or as a plain `.typed`."""
        left = tuple(doubt for doubt in self._findings if standing([doubt], self._reading))
        doubts = left if self.status is Status.OK else self._findings
        stored = files.Stored(
            program=self.program, cases=self.cases, doubts=doubts, source=self.source
        )
        files.save(path, stored, self._file_text)

    def schema(self) -> dict[str, Any]:
        """The JSON Schema of a record."""
        return self._inputs.schema()

    def decide(self, record: Record, query: str) -> Result:
        """Decide a query in code, such as `find total`, for one record. No model is called."""
        return self._decide(record, query, _PLAIN)

    def decide_many(self, records: Iterable[Record], query: str) -> Iterator[Result]:
        """`decide` each record as it comes. One that does not fit raises, with its number."""
        if isinstance(records, str | Mapping) or not isinstance(records, Iterable):
            raise UsageError(
                "decide_many takes records, such as a list of dicts. For one, use decide."
            )
        self._decider().queries(query)
        return self._decide_each(records, query)

    def ask(self, question: str, *, facts: Record | None = None, **settings: Any) -> Response:
        """Answer a question in prose. The model only extracts the facts and the query.

        `facts` is the case's record. `settings`, such as `model` or `samples`, hold for this call.
        """
        briefing, record = self._briefing(settings), self._on_record(facts)
        with contextlib.suppress(UsageError):  # a question in code needs no model
            return asking.respond(self.decide(facts or {}, question), briefing, query=question)
        return asking.ask(briefing.knowing(record), question)

    def verify(
        self,
        answer: str,
        question: str | None = None,
        *,
        facts: Record | None = None,
        **settings: Any,
    ) -> Verification:
        """Test each claim of a chatbot's answer. Facts come from `facts` and `question` alone."""
        return verify(self._briefing(settings), self._on_record(facts), answer, question)

    async def aask(self, question: str, **keywords: Any) -> Response:
        """`ask` that never blocks the event loop."""
        return await cancellation.in_thread(lambda: self.ask(question, **keywords))

    async def averify(
        self, answer: str, question: str | None = None, **keywords: Any
    ) -> Verification:
        """`verify` that never blocks the event loop."""
        return await cancellation.in_thread(lambda: self.verify(answer, question, **keywords))

    def review(self, path: str | os.PathLike[str] | None = None) -> str:
        """A page of HTML with each passage beside its rules. It is also written to any `path`."""
        findings = [*self.diagnostics, *self.audit()]
        contents = Contents(self._briefing({}).program, self.source, findings)
        html = page(contents, self.test())
        if path is not None:
            storage.write_text(path, html)
        return html

    def audit(self, *, timeout: float = 60.0) -> list[Diagnostic]:
        """Rules that clash, values that no rule gives, and rules that can never apply.

        Each finding has a `case`: a record that shows it, to `decide` with its `query`.
        """
        program = self._decider().reading.program
        assert program
        return list(pool.decide(Auditor.on(self._solver), program, timeout).diagnostics)

    def add_case(self, record: Record, query: str, *, id: str | None = None) -> Self:
        """Keep a record as a test case, which must go on getting the result that it gets now."""
        result, plain = self.decide(record, query), to_jsonable_python(record, exclude_none=True)
        self.cases += (Trial.expecting(result, id=id, record=plain or {}, query=query),)
        return self

    def test(self, cases: Iterable[Mapping[str, Any] | Trial] | None = None) -> list[TrialOutcome]:
        """Run the policy's own cases, or these. Each outcome has `passed`, `failure`, `result`."""
        outcomes = []
        for number, given in enumerate(self.cases if cases is None else cases, 1):
            try:
                case = Trial.model_validate(given)
            except ValidationError as problem:
                raise UsageError(f"Test case {number}: {files.first_fault(problem)}") from None
            outcomes.append(self._try(case))
        return outcomes

    def __repr__(self) -> str:
        return super().__repr__().replace("Theory in typed", "Policy")

    def _decider(self) -> Decider:
        """It is made again only when the program has been edited."""
        reading, decider = self._reading, self._latest_decider
        if decider is None or decider.reading is not reading:
            decider = Decider(reading, self._solver, self._settings.solver_timeout)
            self._latest_decider = decider
        return decider

    @property
    def _inputs(self) -> Inputs:
        return self._decider().inputs

    def _facts(self, record: Record) -> list[Node]:
        """A record as forms of the Facts section. Raises `UsageError`."""
        return [fact.form for fact in self._inputs.facts({} if record is None else record, _PLAIN)]

    def _on_record(self, record: Record | None) -> list[Statement[Any]]:
        return [Statement(form, comment=ON_RECORD) for form in self._facts(record)]

    def _briefing(self, overrides: Mapping[str, Any]) -> Briefing:
        return Briefing.of(self._decider().reading, self._findings, self._settings, overrides)

    def _as_earlier(self) -> Earlier:
        source = self.source or Source(sections=())
        return Earlier(self.program, self._premises(), source, self._findings)

    def _decide(self, record: Record, query: str, conventions: Conventions) -> Result:
        decider = self._decider()
        facts = decider.inputs.facts({} if record is None else record, conventions)
        return decider.decide(facts, query, standing(self._findings, decider.reading))

    def _decide_each(self, records: Iterable[Record], query: str) -> Iterator[Result]:
        for number, record in enumerate(records, 1):
            try:
                result = self.decide(record, query)
            except UsageError as mistake:
                raise UsageError(f"Record {number}: {mistake}") from None
            yield result

    def _try(self, case: Trial) -> TrialOutcome:
        self._decider()  # a policy that cannot be read is no one case's failure
        try:
            return TrialOutcome.of(case, self.decide(case.record, case.query))
        except UsageError as mistake:
            return TrialOutcome(case, None, str(mistake))
