"""Ask the model whether a text is a logic problem at all."""

from nesy_reason.core.problem import Problem
from nesy_reason.models import Request
from nesy_reason.models.transcript import Transcript
from nesy_reason.translation.constrained.gbnf import compile_grammar
from nesy_reason.translation.constrained.nodes import ROOT, choice
from nesy_reason.translation.prompts import turn

_KINDS = {
    "claim": None,
    "request": "is a request or an instruction",
    "chat": "is a greeting, a feeling or small talk",
    "nonsense": "has no meaning",
}
_SYSTEM = (
    "Name the kind of the text. claim: it states, or asks whether, something is so. request: it "
    "tells someone to do something. chat: a greeting, thanks or an exclamation. nonsense: no "
    "meaning. Reply with one word."
)
_EXAMPLES = (
    ("Summarise this for me.", "request"),
    ("The gate is open.", "claim"),
    ("Thanks, see you soon!", "chat"),
    ("Is Pim a florp?", "claim"),
    ("qwv zzkt 81 lorp", "nonsense"),
    ("Stir until smooth.", "request"),
    ("Every heron must wade.", "claim"),
)


def why_no_claim(problem: Problem, transcript: Transcript) -> str | None:
    prefix = [turn("system", _SYSTEM)]
    for text, kind in _EXAMPLES:
        prefix += [turn("user", text), turn("assistant", kind)]
    grammar = compile_grammar({ROOT: choice(_KINDS)})
    request = Request(
        [*prefix, turn("user", problem.statement)],
        grammar=grammar,
        max_tokens=8,
        prefix=len(prefix),
    )
    reason = _KINDS.get(transcript.ask("screen", request).strip())
    return reason and f"'{problem.statement}' {reason}, so it is neither true nor false."
