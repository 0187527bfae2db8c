"""Run checks on a program, and weigh what they find against its verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Repair, Stakes
from nesy_reason.core.diagnostics import Diagnostic

Found = tuple[Check, Finding]


@dataclass(frozen=True)
class Weighed:
    check: Check
    diagnostic: Diagnostic


class _Skipped(Check):
    """Stands for the checks that could not run."""

    code, repair = "checks-not-run", Repair.NEVER

    def find(self, alignment: Alignment) -> Iterable[Finding]:
        return ()


def check(alignment: Alignment, checks: Sequence[Check]) -> list[Found]:
    found = [
        (each, finding)
        for each in checks
        if each.applies_to(alignment)
        for finding in dict.fromkeys(each.find(alignment))
    ]
    skipped = [
        e.code for e in checks if alignment.program.kind in e.kinds and not e.applies_to(alignment)
    ]
    if skipped and not alignment.is_english:
        message = f"The text is not English, so these checks did not run: {', '.join(skipped)}."
        found.append((_Skipped(), Finding(message)))
    return found


def weigh(found: Iterable[Found], stakes: Stakes) -> tuple[Weighed, ...]:
    return tuple(
        Weighed(each, each.report(finding, severity))
        for each, finding in found
        if (severity := each.severity(finding, stakes))
    )
