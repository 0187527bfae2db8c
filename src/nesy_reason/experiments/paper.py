"""The 11 scenarios of Beiser and Penz, "Making LLMs Reason?", as settings of `solve`."""

import functools
from typing import Any

from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.terms import Atom
from nesy_reason.translation.exemplars import Exemplar, built_in, rendered
from nesy_reason.translation.prompts import CONTEXT_LEVELS

_METHOD = {
    "strategy": "whole",
    "exemplars": 1,
    "reading": "strict",
    "decoding": "free",
    "checks": False,
    "mend": False,
    "assume": False,
    "max_repairs": 0,
}
_SCENARIOS: dict[str, dict[str, Any]] = {
    "standard": {"method": "standard"},
    "cot": {"method": "cot"},
    "logic-lm": {**_METHOD, "language": "logic-lm", "context_level": "text"},
    **{
        f"{language}-{level}": {**_METHOD, "language": language, "context_level": level}
        for language in ("pyke", "asp")
        for level in CONTEXT_LEVELS
    },
}
NAMES = tuple(_SCENARIOS)


def settings_of(name: str) -> dict[str, Any]:
    if name == "logic-lm":
        return {**_SCENARIOS[name], "exemplars": (_exemplar_with_legend(),)}
    return _SCENARIOS[name]


@functools.cache
def _exemplar_with_legend() -> Exemplar:
    """The exemplar of the other scenarios, opened as Logic-LM's are, by its predicates."""
    language = LANGUAGES.get("logic-lm")
    source = built_in(language)[0]
    program = rendered(source, language, numbered=False)
    rules = [premise.form for premise in program.premises]
    atoms = [atom for rule in rules for atom in (*rule.body, *rule.head)]
    return Exemplar(
        premises=[
            (sentence, language.format(premise.form))
            for sentence in source.sentences
            for premise in program.premises
            if premise.comment == sentence
        ],
        question=(source.question[0], language.format(program.query)),
        language=language.name,
        legend=list(dict.fromkeys(map(_legend_line, atoms))),
    )


def _legend_line(atom: Atom) -> str:
    places = "xyz"[: len(atom.args)]
    signature = ", ".join([*(f"${place}" for place in places), "bool"])
    return (
        f"{atom.predicate}({signature}) ::: Does {atom.predicate} hold of {' and '.join(places)}?"
    )
