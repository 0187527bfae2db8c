"""Code that claims more than its sentence: "some" as all, "or" as both, "if" as a fact."""

from collections.abc import Iterable, Iterator
from typing import Any

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import RELATIONAL, Check, Finding
from nesy_reason.checks.passage import Passage
from nesy_reason.english import conditions
from nesy_reason.english import words as english
from nesy_reason.logic.formulas import Quantified
from nesy_reason.logic.mentions import Mention
from nesy_reason.logic.program import Statement
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, find, variables

Fault = tuple[str, Iterable[Statement[Any]]]


class Overstated(Check):
    code = "overstated"
    doubt = "the translation of {it} claims more than the sentence does"
    kinds = withholds = RELATIONAL
    is_lexical = False
    is_english = True

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        for passage in alignment.passages:
            if passage.is_question:
                continue
            for message, statements in (
                *_some_as_all(passage),
                *_or_as_both(passage),
                *_if_as_fact(passage),
            ):
                yield from (Finding(message, each.line, passage.sentence) for each in statements)


def _some_as_all(passage: Passage) -> Iterator[Fault]:
    word = conditions.is_partial(passage.sentence)
    quantifiers = {node.quantifier for node in find(passage.forms, Quantified)}
    is_denied = passage.program.negations(passage.forms) and not any(
        map(passage.program.sides, passage.forms)
    )
    if word and variables(passage.forms) and "∃" not in quantifiers and not is_denied:
        yield f"The sentence says '{word}', and its code speaks of all.", passage.statements


def _or_as_both(passage: Passage) -> Iterator[Fault]:
    rules = [form for form in passage.forms if isinstance(form, Rule)]
    is_named = conditions.names_alternatives(passage.symbols)
    if (
        not conditions.offers_alternatives(passage.sentence)
        or is_named
        or len(rules) < len(passage.forms)
    ):
        return
    heads = [atom for rule in rules for atom in rule.head]
    if len({rule.body for rule in rules}) == 1 and _stand_around_or(heads, passage):
        yield (
            "The sentence says 'or', and its code claims both. Rules cannot say this: use fol.",
            passage.statements,
        )


def _stand_around_or(atoms: list[Atom], passage: Passage) -> bool:
    """Whether two of them differ in words that stand on either side of an "or"."""
    names = [set(passage.program.symbols(atom)) for atom in atoms]
    own = [mine - set.intersection(*names) for mine in names]
    starts = [min(places) for mine in own for n in mine if (places := passage.anchor(n).everywhere)]
    ors = conditions.places_of_or(passage.sentence)
    return len(atoms) > 1 and (
        not starts or any(min(starts) < place < max(starts) for place in ors)
    )


def _if_as_fact(passage: Passage) -> Iterator[Fault]:
    """A fact that another line of the sentence has only under a condition, or as one case."""
    program, sentence = passage.program, passage.sentence
    if not (conditions.is_conditional(sentence) or conditions.offers_alternatives(sentence)):
        return
    facts = [(statement, program.stated(statement.form)) for statement in passage.statements]
    hedged = {
        (mention.name, mention.args)
        for statement, stated in facts
        if not stated
        for mention in program.mentions(statement.form)
    }
    is_all_facts = all(len(stated) == len(program.mentions(s.form)) for s, stated in facts)
    is_supposed = is_all_facts and conditions.only_supposes(passage.sentence)
    for statement, stated in facts:
        claims = [m for m in stated if not _is_part_of_name(m)]
        if any(is_supposed or (m.name, m.args) in hedged for m in claims):
            yield "The sentence does not say this outright, only as a case.", (statement,)


def _is_part_of_name(fact: Mention) -> bool:
    return any(english.share(fact.name, str(arg)) == 1 for arg in fact.args)


CHECK = Overstated()
