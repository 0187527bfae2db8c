"""A case, evaluated as far as its facts allow. That often decides it, with no solver."""

from collections.abc import Iterable, Iterator
from typing import Any

from nesy_reason.core.diagnostics import Answer
from nesy_reason.english import inputs
from nesy_reason.logic.contradiction import contradiction
from nesy_reason.logic.typed import residue as r
from nesy_reason.logic.typed.case import Case, Stated
from nesy_reason.logic.typed.evaluation import Evaluation
from nesy_reason.logic.typed.questions import Finding, Question, Valuation
from nesy_reason.logic.typed.residue import Term, Value
from nesy_reason.logic.typed.types import BOOL
from nesy_reason.logic.typed.unknowns import Unknown
from nesy_reason.logic.typed.working import Proof, Use, Working, argument_names, reads_first
from nesy_reason.logic.verdict import Inference, Verdict


class Asked:
    """A question, evaluated."""

    def __init__(self, question: Question, run: Evaluation) -> None:
        def compute() -> dict[str, Finding]:
            return {text: item(run, {}) for text, item in question.items.items()}

        self.verb, self.line, self._signature = question.form.verb, question.line, run.signature
        self._findings, self.reads = run.outcome(compute, _parts)
        self.parts = _parts(self._findings)
        """Every value that the result is made of."""

    def values(self, case: Valuation) -> dict[str, Any]:
        return {text: found.shown(case, self._signature) for text, found in self._findings.items()}

    def verdict(self, case: Valuation, proof: tuple[Inference, ...]) -> Verdict:
        """Given a case that fits, if the result is the same in all."""
        if self.verb:
            return Verdict(values=self.values(case), proof=proof)
        return Verdict(answer=Answer.TRUE if case(self.parts[0]) else Answer.FALSE, proof=proof)


def _parts(findings: dict[str, Finding]) -> list[Value]:
    return [part for finding in findings.values() for part in finding.parts()]


class Reduction:
    """Raises `MistakeError` for a value that depends on itself, and `LimitError`."""

    def __init__(self, case: Case, evaluation: type[Evaluation] = Evaluation) -> None:
        self.case, self.run = case, evaluation(case)
        evaluated = [*map(self._evaluated, case.conditions), *self._agreements()]
        self.conditions = [each for each in evaluated if each.value is not True]
        """The facts and requirements that are not known to hold."""
        self.asked = [Asked(question, self.run) for question in case.questions]

    def verdict(self, *, is_consistent: bool = False) -> Verdict | None:
        """`None` where it takes a solver. One may have found that `conditions` can all hold."""
        if broken := next((each for each in self.conditions if each.value is False), None):
            return contradiction(self.case.program, self._proof([broken]))
        asked = self.asked[0]
        is_known = not any(isinstance(part, Term) for part in asked.parts)
        if is_known and (is_consistent or not self.conditions) and asked.verb in ("", "find"):
            return asked.verdict(lambda known: known, self._proof(asked.reads))
        return None

    def phrase(self, missing: Unknown) -> str:
        """An input in the user's words."""
        signature, cell = self.case.signature, missing.cell
        if cell is None:
            return inputs.list_phrase(missing.name, signature.meanings[missing.name])
        symbol, members = cell.symbol, argument_names(cell, signature)
        subjects = list(map(inputs.subject, members, (kind.name for kind in symbol.parameters)))
        return inputs.input_phrase(symbol.name, subjects, symbol.meaning, symbol.result is BOOL)

    def _proof(self, roots: Iterable[Working]) -> tuple[Inference, ...]:
        return Proof(self.case.signature).of(reads_first(roots))

    def _evaluated(self, stated: Stated) -> Working:
        run = self.run
        value, reads = run.outcome(lambda: stated.code.value(run, {}), lambda found: [found])
        return Working(value, reads, [Use(stated.premise)])

    def _agreements(self) -> Iterator[Working]:
        """Where a fact gives a value that rules also conclude, the two must be the same."""
        for cell in self.case.given:
            if self.case.rulebook.is_input(cell.symbol):
                continue
            given = self.run.working(cell)
            if given.by_rules:
                agrees = r.equal(given.by_rules.value, given.value)
                yield Working(agrees, [given.by_rules, *given.reads], given.uses)
