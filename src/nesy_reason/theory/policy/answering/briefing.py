"""A policy as it stands at one moment, with what is on record of one case."""

import functools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nesy_reason.errors import require_choice
from nesy_reason.languages.base import Reading
from nesy_reason.languages.reading import layout
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.typed import nodes as n
from nesy_reason.settings import Settings
from nesy_reason.theory.findings import OpenFinding
from nesy_reason.theory.policy.snippets import TYPED, joined, line_of

ON_RECORD = "On record."
_FOR_ONE_CALL = (
    *("model", "model_options", "cache", "checks", "cross_check", "max_repairs"),
    *("samples", "agreement", "solver_timeout"),
)


@dataclass(frozen=True)
class Briefing:
    reading: Reading
    """The policy, and then the facts that are known."""
    findings: Sequence[OpenFinding]
    settings: Settings

    @classmethod
    def of(
        cls,
        reading: Reading,
        findings: Sequence[OpenFinding],
        settings: Settings,
        overrides: Mapping[str, Any],
    ) -> "Briefing":
        for name in overrides:
            require_choice("setting", name, _FOR_ONE_CALL)
        if "model" in overrides:  # the options were for the policy's own
            overrides = {"model_options": None, **overrides}
        return cls(reading, findings, replace(settings, **overrides))

    def knowing(self, facts: Sequence[Statement[Any]]) -> "Briefing":
        return replace(self, reading=joined(self.reading.text, facts).reading) if facts else self

    @property
    def program(self) -> AnyProgram:
        assert self.reading.program is not None
        return self.reading.program

    @functools.cached_property
    def forms(self) -> set[Any]:
        return {statement.form for statement in self.program.premises}

    @functools.cached_property
    def symbols(self) -> dict[str, n.SymbolDeclaration]:
        return {s.form.name: s.form for s in self._statements(n.SymbolDeclaration)}

    @functools.cached_property
    def types(self) -> dict[str, n.Members | None]:
        """Each with its members, which are `None` where the case has yet to list them."""
        lists = (*self._statements(n.TypeDeclaration), *self._statements(n.Listing))
        return {statement.form.name: statement.form.members for statement in lists}

    @functools.cached_property
    def outcomes(self) -> set[str]:
        """The symbols that a rule other than a default concludes."""
        return {s.form.head.symbol for s in self._statements(n.Rule) if not s.form.is_default}

    @functools.cached_property
    def defaulted(self) -> set[str]:
        return {s.form.head.symbol for s in self._statements(n.Rule) if s.form.is_default}

    def without_input_defaults(self, kept: Collection[str]) -> "Briefing":
        """What holds in every case must hold also where an input is not as usual."""
        spared = {*self.outcomes, *kept}
        spans = [s.span for s in self._statements(n.Rule) if s.form.head.symbol not in spared]
        lines = enumerate(layout.split_lines(self.reading.text), 1)
        left = (
            "" if any(s.line <= at <= s.end_line for s in spans) else line for at, line in lines
        )
        return replace(self, reading=joined("\n".join(left), []).reading) if spans else self

    def symbols_in(self, forms: Iterable[Any]) -> list[str]:
        return [name for name in self.program.symbols(tuple(forms)) if name in self.symbols]

    def vocabulary(self) -> str:
        """All that the model is shown: no rule to answer from, and none of the record's values."""
        symbols = self._statements(n.SymbolDeclaration)
        parts = {
            "Types:": self._statements(n.TypeDeclaration),
            "Inputs:": [s for s in symbols if s.form.name not in self.outcomes],
            "Outcomes, which the rules work out:": [
                s for s in symbols if s.form.name in self.outcomes
            ],
        }
        lines = (
            line for title, own in parts.items() if own for line in (title, *map(line_of, own))
        )
        return "\n".join(lines)

    def described_outcomes(self) -> list[str]:
        declarations = self._statements(n.SymbolDeclaration)
        return [line_of(s) for s in declarations if s.form.name in self.outcomes]

    def listings(self) -> list[str]:
        return [TYPED.format(statement.form) for statement in self._statements(n.Listing)]

    def _statements(self, kind: type) -> list[Statement[Any]]:
        return [s for s in self.program.premises if isinstance(s.form, kind)]
