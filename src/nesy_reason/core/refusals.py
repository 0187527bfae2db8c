"""Why there is no answer, in one sentence: which of the user's sentences, the doubt, the remedy."""

import re
import textwrap
from collections.abc import Callable, Sequence

from nesy_reason.core.diagnostics import Diagnostic, Status
from nesy_reason.core.evidence import ResultFields

_LONGEST_QUOTE = 160
_MOST_QUOTED = 4
_REWORD = "reword it more plainly, or try a stronger model"
_RETRY = "try a stronger model, or put the text in shorter sentences"

_SENTENCE_BREAK = re.compile(r"\.\s+(?=[A-Z][a-z]*\b)")
_COMMON_OPENING = re.compile(
    r"(?:A|An|The|This|That|There|It|Its|No|Not|Over|To|For|If|Raise|Try|Use|Give|Ask|Set|Make)\b"
)
_VOTES = ("lone-proof", "tied-vote", "not-unanimous")


def lead(result: ResultFields) -> str:
    """For a result whose status is not `ok`."""
    return f"No answer ({result.status}): {_LEADS[result.status](result)}."


def main_cause(result: ResultFields) -> Diagnostic | None:
    """The error that the lead speaks of: if it can, one about a sentence of the user's."""
    errors = [found for found in result.diagnostics if found.severity == "error"]
    return min(errors, key=lambda found: found.sentence is None, default=None)


def quoted(sentence: str) -> str:
    return f"“{textwrap.shorten(sentence, _LONGEST_QUOTE, placeholder='…').removesuffix('.')}”"


def _suspect(result: ResultFields) -> str:
    cause = main_cause(result)
    if cause is None:
        return f"the translation failed a check; {_RETRY}"
    subject = _subject(cause)
    template = cause.doubt
    if template and (subject or "{it}" not in template):
        doubt = template.replace("{it}", subject)
    else:
        doubt = f"the translation{subject and ' of '}{subject} is doubtful ({as_clause(cause)})"
    if not result.attempts and cause.line:  # a stored program
        return f"{doubt}; check line {cause.line}, and correct it"
    can_reword = cause.sentence and subject in doubt
    return f"{doubt}; {cause.remedy or (_REWORD if can_reword else _RETRY)}"


def _invalid(result: ResultFields) -> str:
    cause = main_cause(result)
    if not result.attempts:
        place = f"line {cause.line} of the program" if cause and cause.line else "the program"
        return f"{place} could not be read or run; correct what is listed below"
    if cause and cause.sentence:
        return f"the model's translation of {quoted(cause.sentence)} could not be read; {_REWORD}"
    return f"the model's program for this text could not be read or run; {_RETRY}"


def _inconsistent(result: ResultFields) -> str:
    stated = (step for step in result.proof if not step.assumed)
    said = [quoted(s.sentence) if s.sentence else f"line {s.line}" for s in stated]
    said += ["an assumption"] * any(step.assumed for step in result.proof)
    parts = list(dict.fromkeys(said))
    if len(parts) == 1:
        clash = f"{parts[0]} cannot hold"
    else:
        clash = f"{_listed(parts) or 'the premises'} contradict each other"
    if not result.attempts:
        return f"{clash}; correct or remove what is wrong"
    return f"as translated, {clash}; correct the text, or if it is right, try a stronger model"


def _undecided(result: ResultFields) -> str:
    cause = main_cause(result)
    if cause and cause.code in _VOTES:
        tally = ", ".join(f"{count} for {answer}" for answer, count in result.votes.items())
        return f"the translations of your text do not agree enough ({tally}); {_RETRY}"
    if not result.options:
        return _with_remedy(result, "check that the question has exactly one answer")
    passing = [option.letter for option in result.options if option.passes]
    if passing:
        doubt = f"options {_listed(passing)} {'all' if passing[2:] else 'both'} fit"
        remedy = "check that no clue is missing"
    else:
        doubt, remedy = "none of the options fits", "check the clues and the options"
    return f"{doubt}; {remedy}" + ", or try a stronger model" * bool(result.attempts)


def _not_logic(result: ResultFields) -> str:
    cause = main_cause(result)
    if cause and cause.remedy:
        return f"{as_clause(cause)}; {cause.remedy}"
    doubt = "this is not a logic problem" + (f" ({as_clause(cause)})" if cause else "")
    return f"{doubt}; give some facts or rules, and a question that they can settle"


def _with_remedy(result: ResultFields, remedy: str) -> str:
    """The cause in its own words. If that is more than one sentence, it gives its own remedy."""
    cause = main_cause(result)
    doubt = as_clause(cause) if cause else "no cause was recorded"
    return doubt if cause and _SENTENCE_BREAK.search(cause.message) else f"{doubt}; {remedy}"


_LEADS: dict[Status, Callable[[ResultFields], str]] = {
    Status.SUSPECT: _suspect,
    Status.INVALID: _invalid,
    Status.INCONSISTENT: _inconsistent,
    Status.UNDECIDED: _undecided,
    Status.TIMEOUT: lambda _: (
        "the solver ran out of time on this problem; raise solver_timeout, or make the problem "
        "smaller"
    ),
    Status.TOO_LARGE: lambda result: _with_remedy(
        result, "make the problem smaller, or raise that limit"
    ),
    Status.TRUNCATED: lambda result: _with_remedy(result, "try again, or use another model"),
    Status.NOT_LOGIC: _not_logic,
    Status.UNPROVED: lambda _: (
        "no program ran, so nothing proves what the model itself answers; check that yourself, "
        "or try a stronger model"
    ),
}


def _subject(cause: Diagnostic) -> str:
    if cause.sentence:
        return quoted(cause.sentence)
    return f"line {cause.line}" if cause.line else ""


def as_clause(cause: Diagnostic) -> str:
    """A message of any number of sentences, as a part of one."""
    sentences = _SENTENCE_BREAK.split(" ".join(cause.message.split()).removesuffix("."))
    return "; ".join(map(_in_lower_case, sentences))


def _in_lower_case(sentence: str) -> str:
    opens_with_a_common_word = _COMMON_OPENING.match(sentence)
    return sentence[0].lower() + sentence[1:] if opens_with_a_common_word else sentence


def _listed(parts: Sequence[str]) -> str:
    shown = list(parts[:_MOST_QUOTED])
    shown += [f"{len(parts) - _MOST_QUOTED} more"] if parts[_MOST_QUOTED:] else []
    return " and ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))
