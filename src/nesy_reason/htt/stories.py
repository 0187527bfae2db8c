"""For a story, the model states the facts and Clingo finds the path."""

import re
from typing import Any, NamedTuple

from nesy_reason.english.words import FUNCTION_WORDS
from nesy_reason.htt.solving import Clingo
from nesy_reason.htt.tasks.base import plain
from nesy_reason.htt.tasks.kinship import KIN
from nesy_reason.logic.terms import Atom
from nesy_reason.models import Request
from nesy_reason.models.transcript import Transcript
from nesy_reason.translation.constrained.gbnf import compile_grammar
from nesy_reason.translation.constrained.nodes import (
    ROOT,
    Node,
    Ref,
    choice,
    optional,
    separated,
    series,
)
from nesy_reason.translation.prompts import turn

_SYSTEM = (
    "List the family ties that the story states, one pair of people a line. Give each tie in "
    "both directions. Infer no other tie."
)
_EXAMPLES = (
    (
        "Berit drove her father, Nils, to the coast. Ola baked a pie for his mother Berit.",
        "Berit's father is Nils. Nils's daughter is Berit.\n"
        "Ola's mother is Berit. Berit's son is Ola.",
    ),
    (
        "Tariq is the uncle of Salma. Salma and her sister Lina share a room. Idris loves his "
        "wife. Her name is Hiba. Hiba's grandson, Zayd, was ill.",
        "Salma's uncle is Tariq. Tariq's niece is Salma.\n"
        "Salma's sister is Lina. Lina's sister is Salma.\n"
        "Idris's wife is Hiba. Hiba's husband is Idris.\n"
        "Hiba's grandson is Zayd. Zayd's grandmother is Hiba.",
    ),
)
_FACT = re.compile(r"((?:[^\W\d][\w-]* )*?[\w-]+)'s? ([\w-]+) is ([^.,;\n]+)")
_PROGRAM = """
reached(Q, M) :- reached(P, N), tie(P, R, Q), next(N, M).
by(Q, M, P, R) :- reached(P, N), tie(P, R, Q), next(N, M).
"""


class Tie(NamedTuple):
    of: str
    relation: str
    who: str

    def __str__(self) -> str:
        return f"{self.of}'s {self.relation} is {self.who}."


def read_ties(story: str, transcript: Transcript) -> list[Tie]:
    """Both directions come from the model: no table of inverses is built in."""
    messages = [turn("system", _SYSTEM)]
    for shown, ties in _EXAMPLES:
        messages += [turn("user", shown), turn("assistant", ties)]
    request = Request(
        [*messages, turn("user", story)],
        grammar=_grammar(story) if transcript.model.takes_grammar else None,
        max_tokens=200 + 2 * len(story),
        prefix=len(messages),
    )
    found = _FACT.findall(plain(transcript.ask("facts", request)))
    stated = (Tie(of.strip(), relation.lower(), who.strip()) for of, relation, who in found)
    return [tie for tie in dict.fromkeys(stated) if tie.of in story and tie.who in story]


def _grammar(story: str) -> str | None:
    """Lines about two of the story's names, the second half with the same two turned round."""
    capitals = (word for word in re.findall(r"[^\W\d]+", story) if word[0].isupper())
    names = [w for w in dict.fromkeys(capitals) if w.lower() not in {*FUNCTION_WORDS, *KIN}]
    if not 2 <= len(names) <= 40:
        return None

    def line_about(a: str) -> Node:
        turned = (series(f"{b}. {b}'s ", Ref("kin"), f" is {a}.") for b in names if b != a)
        return series(f"{a}'s ", Ref("kin"), " is ", choice(turned))

    rules = {
        ROOT: separated(Ref("line"), "\n", most=len(names) + 2),
        "line": choice(map(line_about, names)),
        "kin": series(optional("grand"), choice(KIN), optional("-in-law")),
    }
    return compile_grammar(rules)


def shortest_path(ties: list[Tie], start: str, end: str, clingo: Clingo) -> list[Tie] | None:
    facts = [Atom("reached", (start, 0)), *(Atom("tie", tie) for tie in ties)]
    facts += [Atom("next", (n, n + 1)) for n in range(len({tie.of for tie in ties}))]
    steps: list[Any] = [atom.args for atom in clingo(_PROGRAM, facts) if atom.predicate == "by"]
    arrivals = {(who, n): Tie(of, relation, who) for who, n, of, relation in steps[::-1]}
    length = min((n for who, n in arrivals if who == end), default=0)
    path: list[Tie] = []
    for n in range(length, 0, -1):
        path.insert(0, arrivals[path[0].of if path else end, n])
    return path or None
