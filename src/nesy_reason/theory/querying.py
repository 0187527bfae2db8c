"""Questions put to a theory as it stands at one moment."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.checks import CHECKS
from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Finding, Stakes
from nesy_reason.core.diagnostics import Answer, Diagnostic, Status, error, warning
from nesy_reason.core.limits import TEXT, LimitError
from nesy_reason.core.problem import Problem
from nesy_reason.core.result import Result
from nesy_reason.english.questions import STAND_IN, as_statement, asks_for_names, asks_why
from nesy_reason.english.sentences import is_open_question, statement_of
from nesy_reason.english.words import words
from nesy_reason.errors import UsageError
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.arithmetic import RELATIONS, has_arithmetic, values_in, written
from nesy_reason.logic.formulas import Quantified
from nesy_reason.logic.instances import substituted
from nesy_reason.logic.neighbourhoods import Neighbourhoods
from nesy_reason.logic.program import AnyProgram, Span, Statement
from nesy_reason.logic.terms import Apply, Atom, Node, Term, constants, find, rewrite, variables
from nesy_reason.logic.verdict import Verdict
from nesy_reason.logic.vocabulary import Vocabulary
from nesy_reason.pipeline import path
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.job import Job
from nesy_reason.pipeline.results import result_of
from nesy_reason.pipeline.second_opinion import classical_note
from nesy_reason.settings import Settings
from nesy_reason.solvers import Solver
from nesy_reason.solvers.base import GAP
from nesy_reason.solvers.process import pool
from nesy_reason.theory.editing import NOTHING_ASKED, with_statements
from nesy_reason.theory.findings import OpenFinding, standing
from nesy_reason.theory.questions import (
    Matches,
    Proofs,
    is_code,
    kind_predicates,
    misspelling,
    respelled,
)


@dataclass(frozen=True)
class Querier:
    reading: Reading
    findings: Sequence[OpenFinding]
    settings: Settings
    solver: Solver

    def ask(self, question: str) -> Result:
        if (refusal := self._refusal(question)) is not None:
            return refusal
        if is_code(question, self.reading.language, "query"):
            return self._decide(question.strip().removesuffix("?"))
        if is_open_question(question.strip()) and not self.finds_value(question):
            said = error("not-logic", "This is neither true nor false. To list names, use who().")
            return Result(status=Status.NOT_LOGIC, diagnostics=(said,))
        form, supposing, asked = self._translate(question)
        if form is None:
            return asked
        code = self.reading.language.format(form)
        result = supposing._decide(code, asked.statement, asked.diagnostics)
        return result.model_copy(update={"attempts": asked.attempts, "usage": asked.usage})

    def finds_value(self, question: str) -> bool:
        """Whether an open question is for `ask`. Undeclared individuals are listed by `who`."""
        if self.reading.program is None or asks_why(question.strip()):
            return False
        if self.reading.language.has_declarations:
            return True
        forms = tuple(statement.form for statement in self._program.premises)
        return bool(has_arithmetic(forms) or values_in(forms)) and not asks_for_names(question)

    def who(self, question: str) -> Matches:
        if (refusal := self._refusal(question)) is not None:
            return Matches(refusal.status, {}, diagnostics=refusal.diagnostics)
        if self.reading.language.has_declarations:
            return self._who_among_members(question)
        form, kind, asked = self._open_form(question)
        if asked.status is not Status.OK:
            return Matches(asked.status, {}, diagnostics=asked.diagnostics, usage=asked.usage)
        kinds = kind_predicates(kind, self._vocabulary) if kind else []
        if kinds is None:
            lost = error("unknown-kind", f"The theory has no kind {kind!r}. Ask 'Who ...?'.")
            return Matches(Status.INVALID, {}, diagnostics=(lost,), usage=asked.usage)
        wanted = (*(Atom(predicate, (GAP,)) for predicate in kinds), form)
        program = replace(self._program, queries=tuple(map(Statement, wanted)))
        names = pool.run(self.solver, program, self.settings.solver_timeout, "matches")
        if isinstance(names, Verdict):
            return Matches(names.status, {}, diagnostics=names.diagnostics, usage=asked.usage)
        return self._matches(self._proofs(form, names), asked, self._unmentioned(form))

    def _who_among_members(self, question: str) -> Matches:
        """Where the theory lists its individuals, each is asked about in turn."""
        language, supposing, asked = self.reading.language, self, Result(status=Status.OK)
        if is_code(question, language, "query"):
            form = self._parsed(question)
        else:
            form, supposing, asked = self._translate(question)
        if asked.status is not Status.OK:
            return Matches(asked.status, {}, diagnostics=asked.diagnostics, usage=asked.usage)
        claims = language.claims_by_member(form, supposing._program)
        if claims is None:
            code = language.format(form)
            message = f"`{code}` does not range over one type with listed members. Use ask()."
            cause = error("no-members", message)
            return Matches(Status.INVALID, {}, diagnostics=(cause,), usage=asked.usage)
        results = {name: supposing._decide(language.format(c)) for name, c in claims.items()}
        return supposing._matches(results, asked, ())

    def _matches(
        self, results: dict[str, Result], asked: Result, notes: tuple[Diagnostic, ...]
    ) -> Matches:
        for result in results.values():
            if result.status not in (Status.OK, Status.SUSPECT):
                return Matches(result.status, {}, diagnostics=result.diagnostics, usage=asked.usage)
        proofs = {name: results[name] for name in sorted(results) if results[name].answer == "True"}
        withheld = tuple(name for name, r in results.items() if r.candidate == Answer.TRUE)
        notes = asked.diagnostics + notes
        return Matches(Status.OK, Proofs(proofs, self._lead), withheld, notes, asked.usage)

    def _proofs(self, form: Any, names: Sequence[Term]) -> dict[str, Result]:
        """Each is sought first among the premises that are nearest to its name."""
        premises, line = self._program.premises, self._lead.count("\n") + 1
        neighbourhoods = Neighbourhoods(premises)
        last_used: set[int] = set()  # what one proof needed from afar, the next may need too
        results = {}
        for name in names:
            query = Statement(substituted(form, {GAP: name}), Span(line))
            for near in neighbourhoods.around([name, *constants(form)]):
                chosen = sorted(near | last_used)
                part = tuple(premises[index] for index in chosen)
                program = replace(self._program, premises=part, queries=(query,))
                verdict = pool.decide(self.solver, program, self.settings.solver_timeout)
                if verdict.answer is Answer.TRUE:
                    last_used = {chosen[step.premise] for step in verdict.proof}
                    break
            results[written(name)] = self._result(replace(self.reading, program=program), verdict)
        return results

    def consequences(self) -> tuple[Atom, ...] | Verdict:
        found: tuple[Atom, ...] | Verdict = pool.run(
            self.solver, self._program, self.settings.solver_timeout, "consequences"
        )
        return found

    @property
    def _program(self) -> AnyProgram:
        assert self.reading.program is not None
        return self.reading.program

    @property
    def _lead(self) -> str:
        """The theory's text, up to where a query goes."""
        return f"{self.reading.text.rstrip()}\n{self.reading.language.sections[-1].header}\n"

    @functools.cached_property
    def _standing(self) -> list[Diagnostic]:
        return standing(self.findings, self.reading)

    @functools.cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary.of(statement.form for statement in self._program.premises)

    def _refusal(self, question: str) -> Result | None:
        if not isinstance(question, str) or not question.strip():
            raise UsageError("The question must be text that is not empty.")
        if len(question) > TEXT.value:
            passed = error("limit", str(TEXT.passed()))
            return Result(status=Status.TOO_LARGE, diagnostics=(passed,))
        if self.reading.program is None:
            return result_of(Candidate(self.reading), None, None)
        return None

    def _translate(self, question: str) -> tuple[Any, "Querier", Result]:
        """The query, if there is one; the theory with any facts that the question gives; and the
        call, with what the checks made of it."""
        repairs = self.settings.max_repairs if self.reading.language.has_declarations else 0
        settings = replace(self.settings, strategy="sentences", max_repairs=repairs)
        problem = Problem("", (), " ".join(question.split()))
        job = Job.of(problem, settings, background=self._program.premises, is_solved=False)
        found, transcript = path.run(job).candidate, job.transcript
        notes = (d for d in found.diagnostics if d.code != "unmentioned-query")
        asked = Result(
            status=found.status,
            statement=statement_of(problem.question),
            diagnostics=tuple(d.model_copy(update={"line": None, "column": None}) for d in notes),
            attempts=tuple(transcript.attempts),
            usage=transcript.usage,
        )
        if (program := found.reading.program) is None:
            return None, self, asked
        given = [statement for statement in program.premises if statement.line]
        return respelled(program.query, self._vocabulary), self._supposing(given), asked

    def _supposing(self, statements: Sequence[Statement[Any]]) -> "Querier":
        if not statements:
            return self
        text = with_statements(self.reading, statements)
        return replace(self, reading=read(text, self.reading.language, problem=NOTHING_ASKED))

    def _parsed(self, code: str) -> Any:
        try:
            return self.reading.language.parse_statement(code.strip().removesuffix("?"), "query")[0]
        except (ParseError, LimitError) as problem:
            raise UsageError(f"Cannot read {code!r}. {problem}") from None

    def _open_form(self, question: str) -> tuple[Any, str | None, Result]:
        """A query with `GAP` in it, and the kind of thing that is asked for."""
        language = self.reading.language
        if is_code(question, language, "query"):
            settled, doubts = language.settle(Statement(self._parsed(question)), "query")
            form = settled.form
            if any(doubt.code == "free-variable" for doubt in doubts):
                form = form.body  # reading put a quantifier round it
            bound = {quantified.variable for quantified in find(form, Quantified)}
            free = [variable for variable in variables(form) if variable not in bound]
            if len(free) != 1 or sum(doubt.code == "free-variable" for doubt in doubts) > 1:
                raise UsageError(
                    f"who() needs code with exactly one free variable; got {question!r}."
                )
            return substituted(form, {free[0]: GAP}), None, Result(status=Status.OK)
        if (reworded := as_statement(question)) is None:
            raise UsageError(f"who() takes a question with who, what or which; got {question!r}.")
        form, _, asked = self._translate(reworded[0])
        gaps = [name for name in constants(form) if words(str(name)) == words(STAND_IN)]
        if form is not None and not gaps:
            lost = error("name-left-out", "The translation leaves no place for a name.")
            asked = asked.model_copy(update={"status": Status.INVALID, "diagnostics": (lost,)})
        return _with_gap(form, gaps), reworded[1], asked

    def _unmentioned(self, form: Any) -> tuple[Diagnostic, ...]:
        known = (*RELATIONS, *self._vocabulary.predicates)
        names = [atom.predicate for atom in find(form, Atom) if atom.predicate not in known]
        return tuple(warning("unmentioned-query", f"No premise mentions {name}.") for name in names)

    def _decide(
        self, code: str, statement: str | None = None, notes: Sequence[Diagnostic] = ()
    ) -> Result:
        reading = read(f"{self._lead}{code}\n", self.reading.language)
        if reading.program is None:
            return result_of(Candidate(reading), None, None)
        verdict = pool.decide(self.solver, reading.program, self.settings.solver_timeout)
        return self._result(reading, verdict, statement, notes)

    def _result(
        self,
        reading: Reading,
        verdict: Verdict,
        statement: str | None = None,
        notes: Sequence[Diagnostic] = (),
    ) -> Result:
        language, program, findings = reading.language, reading.program, list(self._standing)
        assert program is not None
        statement = statement or language.format(program.query)
        if findings:
            ties = ((),) * len(program.premises)
            alignment = Alignment(Problem("", (), statement), program, ties)
            used = {program.premises[step.premise].line for step in verdict.proof}
            weighed = [self._weighed(each, Stakes(alignment, verdict)) for each in findings]
            findings = [d for d in weighed if d.severity == "error" or d.line in used or not used]
        findings += [*notes, *self._unmentioned(program.query)]
        if slip := misspelling(program.query, self._vocabulary):
            findings.append(error("similar-names", slip, program.queries[0].line))
        findings += classical_note(program, verdict)
        candidate = Candidate(reading, verdict=verdict, notes=tuple(findings))
        result = result_of(candidate, None, self.solver)
        return result.model_copy(update={"statement": statement})

    def _weighed(self, stored: Diagnostic, stakes: Stakes) -> Diagnostic:
        """A finding from the time of translation, with the severity that it has for this answer."""
        checks = {check.code: check for check in (*CHECKS.all(), *self.settings.all_checks)}
        if stored.code not in checks:
            return stored
        finding = Finding(stored.message, stored.line, stored.sentence)
        severity = checks[stored.code].severity(finding, stakes) or "info"
        return stored.model_copy(update={"severity": severity})


def _with_gap(form: Any, stand_ins: Sequence[Term]) -> Any:
    def fill(node: Node) -> Node:
        if not isinstance(node, Atom | Apply):
            return node
        return replace(node, args=tuple(GAP if arg in stand_ins else arg for arg in node.args))

    return rewrite(form, fill)
