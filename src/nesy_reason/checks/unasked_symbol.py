"""A query about another declared symbol, or another member, than the question names."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.base import Check, Finding
from nesy_reason.english.anchors import Sentence, sentence_of
from nesy_reason.logic.program import AnyProgram


class UnaskedSymbol(Check):
    code = "unasked-symbol"
    doubt = "the translation finds something other than what {it} asks for"
    kinds = withholds = ("typed",)

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program, question = alignment.program, alignment.problem.statement
        if program.letters or not program.queries:
            return
        prose, meanings = sentence_of(question), program.meanings()
        asked = program.symbols(program.query)
        symbols = [name for name in asked if name in meanings]
        members = [name for name in asked if name not in meanings]
        if message := _other_symbol(symbols, prose, program) or _other_member(
            members, prose, program
        ):
            yield Finding(message, program.queries[0].line, question)


def _other_symbol(symbols: list[str], prose: Sentence, program: AnyProgram) -> str | None:
    """The query's symbols hardly have the question's words, and one that it ignores has them."""
    meanings = program.meanings()
    if not symbols:
        return None
    covered = {
        name: prose.anchor(name).everywhere | prose.anchor(meaning).everywhere
        for name, meaning in meanings.items()
    }
    own = frozenset().union(*(covered[name] for name in symbols))
    read = program.leading_to_query() or set()  # these may be named along the way
    is_named = any(prose.anchor(name).share > 0.5 for name in symbols)
    is_given = len(symbols) == 1 and symbols[0] not in program.concluded()
    for name, places in covered.items():
        if name in read or len(places) <= len(own):
            continue
        is_better_named = prose.anchor(name).share > 0.5 and not is_named
        is_the_result = name in program.concluded() and (is_given or not own)
        if is_better_named or (is_the_result and prose.anchor(meanings[name]).share > 0.5):
            return f"The query is about {symbols[0]}, and the question about {name}."
    return None


def _other_member(members: list[str], prose: Sentence, program: AnyProgram) -> str | None:
    """The query names one member of a type, and the question only another."""
    meanings = program.meanings()
    declarations = (s.form for s in program.premises if program.is_declaration(s.form))
    for type_name, *listed in filter(None, map(program.symbols, declarations)):
        unsaid = [name for name in members if name in listed and not prose.anchor(name).is_said]
        said = [
            name for name in listed if name not in members and prose.anchor(name).is_wholly_said
        ]
        if type_name not in meanings and unsaid and said and not prose.has_pronoun:
            return f"The query is about {unsaid[0]}, and the question about {said[0]}."
    return None


CHECK = UnaskedSymbol()
