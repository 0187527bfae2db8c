"""cvc5, through its SMT-LIB parser."""

from collections.abc import Sequence
from typing import Any

from nesy_reason.errors import NesyError
from nesy_reason.solvers.smt.engine import Engine, ModelValue, milliseconds

_OPTIONS = ("incremental", "produce-models", "produce-unsat-assumptions")


class Cvc5Engine(Engine):
    def __init__(self, quantifies_numbers: bool) -> None:
        try:
            import cvc5
        except ImportError:
            raise NesyError("The solver cvc5 needs: pip install 'nesy-reason[cvc5]'") from None

        self._cvc5 = cvc5
        terms = cvc5.TermManager()
        self._solver, self._symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
        # With neither, it gives up wherever a quantified formula has a model.
        search = "mbqi" if quantifies_numbers else "finite-model-find"
        for option in (*_OPTIONS, search):
            self._solver.setOption(option, "true")
        self._parser = cvc5.InputParser(self._solver, self._symbols)
        self.add("(set-logic ALL)")

    def add(self, commands: str) -> None:
        self._read(commands)
        while not (command := self._parser.nextCommand()).isNull():
            if complaint := command.invoke(self._solver, self._symbols):
                raise RuntimeError(complaint)

    def check(self, assumed: Sequence[str], seconds: float) -> bool | None:
        self._solver.setOption("tlimit-per", str(milliseconds(seconds)))
        outcome = self._solver.checkSatAssuming(*self._terms(assumed))
        if not outcome.isUnknown():
            return bool(outcome.isSat())
        if outcome.getUnknownExplanation() == self._cvc5.UnknownExplanation.MEMOUT:
            raise MemoryError
        return None

    def blamed(self) -> set[str]:
        return set(map(str, self._solver.getUnsatAssumptions()))

    def values(self, terms: Sequence[str]) -> list[ModelValue]:
        return [_plain(self._solver.getValue(term)) for term in self._terms(terms)]

    def _read(self, text: str) -> None:
        self._parser.setStringInput(self._cvc5.InputLanguage.SMT_LIB_2_6, text, "program")

    def _terms(self, texts: Sequence[str]) -> list[Any]:
        self._read(" ".join(texts))
        return [self._parser.nextTerm() for _ in texts]


def _plain(value: Any) -> ModelValue:
    if value.isBooleanValue():
        return bool(value.getBooleanValue())
    return value.getRealValue() if value.isRealValue() else str(value)
