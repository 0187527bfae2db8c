"""The grammar of one reply, as GBNF."""

from collections.abc import Sequence

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.problem import Option
from nesy_reason.english import cues
from nesy_reason.languages import Language
from nesy_reason.logic.rules import Rule
from nesy_reason.translation.constrained import gbnf, rules
from nesy_reason.translation.constrained.derivation import derive
from nesy_reason.translation.constrained.formulas import formula_grammar, writes_formulas
from nesy_reason.translation.constrained.nodes import (
    Characters,
    Node,
    Ref,
    Text,
    choice,
    separated,
    series,
    with_leaves,
)
from nesy_reason.translation.constrained.offers import Offer

DECODINGS = ("source", "grammar", "free")
_MOST_STATEMENTS_A_SENTENCE = 4
_ANY_LETTER = Characters("A-Z")
_TURNS = {"reversed-rule": rules.reversed_grammar, "inverted-rule": rules.inverted_grammar}


def line_grammar(language: Language, sentence: str, role: str, offer: Offer | None) -> str:
    """One sentence's code. With an `offer`, only its atoms can appear."""
    is_query = role == "query"
    root: Node = Ref("query" if is_query else "statement")
    if not is_query and not writes_formulas(language) and cues.may_say_several(sentence):
        root = separated(root, "\n", _MOST_STATEMENTS_A_SENTENCE)
    if offer is None or not offer.shapes:
        grammar = derive(language, root)
    elif writes_formulas(language):
        grammar = formula_grammar(language, root, sentence, offer)
    else:
        grammar = rules.rule_grammar(language, root, sentence, offer, is_query=is_query)
    return gbnf.compile_grammar(grammar)


def turned_grammar(
    language: Language, offer: Offer, rejected: Rule, findings: Sequence[Diagnostic]
) -> str | None:
    """A rule that does not repeat the direction, or the signs, that a finding objects to.

    Told that a rule runs the wrong way, a small model writes the same line again.
    """
    turn = next((_TURNS[finding.code] for finding in findings if finding.code in _TURNS), None)
    grammar = turn(language, offer, rejected) if turn else None
    return gbnf.compile_grammar(grammar) if grammar else None


def puzzle_grammar(language: Language, options: Sequence[Option]) -> str:
    """A whole program, with one line for each option and no comment on it but its text.

    Free to go on, a small model makes up options from A to Z, and then starts again.
    """
    lines = series(*(_option_line(language, option) for option in options))
    return gbnf.compile_grammar(derive(language, Ref("start"), {"options": lines}))


def _option_line(language: Language, option: Option) -> Node:
    query = gbnf.read(language.decoding.get("query") or "query")
    code = with_leaves(query, lambda leaf: Text(option.letter) if leaf == _ANY_LETTER else leaf)
    before, _, after = language.commented("\0", option.text).partition("\0")
    return series(choice([code, series(before, code, after)]), "\n")
