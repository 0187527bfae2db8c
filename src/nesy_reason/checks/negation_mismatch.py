"""A negation on one side only."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment, Passage, negations
from nesy_reason.checks.base import RELATIONAL, RULES, Check, Finding, Stakes
from nesy_reason.english import words as english
from nesy_reason.english.names import has_negative_affix, is_about
from nesy_reason.english.tokens import signs, tokens
from nesy_reason.english.words import content_words, is_said, words
from nesy_reason.logic.formulas import as_rule
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, find


class NegationMismatch(Check):
    code = "negation-mismatch"
    kinds = RELATIONAL
    withholds = RELATIONAL
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            sentence, lexical = passage.sentence, alignment.has_words
            if message := _count_differs(passage, lexical):
                yield from (Finding(message, s.line, sentence) for s in passage.statements)
            elif (
                lexical
                and all(isinstance(f, Rule | Atom) for f in passage.forms)
                and _signs_show(passage)
            ):
                for statement in passage.statements:
                    for atom in _wrongly_signed(statement.form, sentence):
                        yield Finding(
                            f"The sentence gives {atom.predicate} the other sign.",
                            statement.line,
                            sentence,
                        )

    def matters(self, finding: Finding, stakes: Stakes) -> bool:
        """A formula can hold a negation without a ¬, as ⊕ does."""
        program = stakes.alignment.program
        forms = (s.form for s in program.statements if s.line == finding.line)
        return (program.kind in RULES or all(map(as_rule, forms))) and stakes.include(finding)


def _count_differs(passage: Passage, lexical: bool) -> str | None:
    sentence = passage.sentence
    said, names = set(words(sentence)), " ".join(passage.symbols)
    may_hide_one = said & (english.IMPLIED_NEGATIONS | {"only"}) or has_negative_affix(said, names)
    if may_hide_one or _rephrased(sentence, names, lexical):
        return None
    spoken, coded = english.count_negations(sentence), negations(passage.program, passage.forms)
    if spoken == 1 and not coded:
        return "The sentence has a negation, and its code has none."
    if coded and not spoken and "or" not in said:
        return "The code has a negation, and the sentence has none."
    return None


def _rephrased(sentence: str, names: str, lexical: bool) -> bool:
    """An antonym may stand for a negation: "not alive" as Dead."""
    return lexical and any(not is_about(name, sentence) for name in names.split())


def _signs_show(passage: Passage) -> bool:
    """Whether each atom's sign can be compared with the words before its predicate."""
    sentence = passage.sentence
    said = set(words(sentence))
    if said & {"no", "nobody", "none", "nothing", "only", "that"}:
        return False
    spoken = english.count_negations(sentence)
    if bool(spoken) == bool(negations(passage.program, passage.forms)):
        return spoken <= 3
    return "or" in said and not spoken


def _wrongly_signed(form: Rule | Atom, sentence: str) -> Iterator[Atom]:
    line = tokens(sentence)
    for atom in find(form, Atom):
        first = content_words(atom.predicate)[:1]
        places = [token for token in line if first and is_said(first[0], token.text)]
        agrees = not places or any(atom.positive in signs(token, line) for token in places)
        if not agrees and not english.count_negations(atom.predicate):
            yield atom


CHECK = NegationMismatch()
