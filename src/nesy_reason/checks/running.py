"""Run checks on a program, and weigh what they find against its verdict."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding, Stakes
from nesy_reason.core.diagnostics import Diagnostic

Found = tuple[Check, Finding]


@dataclass(frozen=True)
class Weighed:
    check: Check
    diagnostic: Diagnostic


def check(alignment: Alignment, checks: Sequence[Check]) -> list[Found]:
    return [
        (each, finding)
        for each in checks
        if alignment.program.kind in each.kinds and (alignment.has_words or not each.is_lexical)
        for finding in dict.fromkeys(each.find(alignment))
    ]


def weigh(found: Iterable[Found], stakes: Stakes) -> tuple[Weighed, ...]:
    return tuple(
        Weighed(
            each,
            Diagnostic(
                severity=severity,
                code=each.code,
                message=finding.message,
                line=finding.line,
                sentence=finding.sentence,
            ),
        )
        for each, finding in found
        if (severity := each.severity(finding, stakes))
    )
